"""An adapter that passes calls on to `catspec serve TARGET`, and answers some with a failure.

Usage: failing_adapter.py CATSPEC TARGET PLAN. PLAN is a JSON object: `reply` is the failure, and
the other keys, all optional, say which calls get it.

    share       the share of them, drawn with `seed`
    from, to    the numbers of the first and the last
    ops         a pattern that their operations match
    names       a pattern that is found in one of their names
    done        whether the call is carried out all the same
    delay       seconds that every call takes

The number of calls goes to the file `calls`.
"""

import json
import random
import re
import subprocess
import sys
import time
from pathlib import Path

program, target, plan_text = sys.argv[1:]
plan = json.loads(plan_text)
dice = random.Random(plan.get("seed", 1))
server = subprocess.Popen(
    [program, "serve", target], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
)


def fails(number, call):
    names = [name for key in ("namespace", "ident", "to") for name in call.get(key, [])]
    return (
        "reply" in plan
        and plan.get("from", 1) <= number <= plan.get("to", number)
        and re.fullmatch(plan.get("ops", ".*"), call["op"])
        and re.search(plan.get("names", ""), "/".join(names))
        and dice.random() < plan.get("share", 1)
    )


number = 0
for number, line in enumerate(sys.stdin):
    call = json.loads(line)
    failing = fails(number, call)
    time.sleep(plan.get("delay", 0))
    if not failing or plan.get("done"):
        server.stdin.write(line)
        server.stdin.flush()
        answer = server.stdout.readline()
    if failing:
        answer = json.dumps({"seq": call["seq"], **plan["reply"]}) + "\n"
    print(answer, end="", flush=True)
Path("calls").write_text(str(number))
