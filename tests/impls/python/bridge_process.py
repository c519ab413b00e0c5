"""Drives the bridge as catspec does, and builds the values of the protocol."""

import io
import itertools
import json
import os
import subprocess
import sys
from pathlib import Path

PACKAGE_ROOT = Path(__file__).resolve().parents[3] / "impls" / "python"
FULL = os.environ.get("CATSPEC_FULL") == "1"

_numbers = itertools.count()


def environment(**more):
    path = os.pathsep.join([str(PACKAGE_ROOT), str(Path(__file__).parent)])
    return os.environ | {"PYTHONPATH": path} | more


def command(*args, flags=()):
    return [sys.executable, *flags, "-m", "catspec_bridge", *map(str, args)]


def run_bridge(*args, stdin="", flags=(), **env):
    return subprocess.run(
        command(*args, flags=flags),
        input=stdin,
        env=environment(**env),
        capture_output=True,
        encoding="utf-8",
    )


def target_named(library, name, *store):
    """The target that the bridge's command makes of these arguments."""
    from catspec_bridge.iceberg.target import NamedIcebergTarget, SqlIcebergTarget
    from catspec_bridge.paimon.target import PaimonTarget

    if library == "pypaimon":
        return PaimonTarget(str(name))
    if name == "sql":
        return SqlIcebergTarget(str(store[-1]) if store else "")
    return NamedIcebergTarget(name)


class Bridge:
    """A bridge process. `steps` holds its calls and replies as trace lines."""

    def __init__(self, *args, **env):
        self.args = args
        self.steps = []
        self.process = subprocess.Popen(
            command(*args), stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment(**env)
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.communicate()

    def initialize(self, **options):
        self.info = self.ok("initialize", name="test", options=options)
        return self.info

    def send(self, **call):
        self.process.stdin.write(json.dumps(call).encode() + b"\n")
        self.process.stdin.flush()

    def receive(self):
        return json.loads(self.process.stdout.readline())

    def call(self, op, **arguments):
        seq = next(_numbers)
        self.send(seq=seq, op=op, **arguments)
        reply = self.receive()
        assert reply.pop("seq") == seq
        self.steps.append({"op": op, **arguments, **reply})
        return reply

    def ok(self, op, **arguments):
        reply = self.call(op, **arguments)
        assert "ok" in reply, reply
        return reply["ok"]

    def error(self, op, **arguments):
        reply = self.call(op, **arguments)
        assert "error" in reply, reply
        return reply["error"]

    def failure(self, op, **arguments):
        """The error and its attribution."""
        reply = self.call(op, **arguments)
        return reply.get("error"), reply.get("attribution", "")

    def new_namespace(self, **properties):
        namespace = [f"n{next(_numbers)}x"]
        self.ok("createNamespace", namespace=namespace, properties=properties)
        return namespace

    def new_table(self, *columns, **table):
        ident = [*self.new_namespace(), "t"]
        self.ok("createTable", ident=ident, table={"columns": columns or [column("x")], **table})
        return ident


class LocalBridge(Bridge):
    """The bridge's server in this process, which starts at once and can be patched."""

    def __init__(self, *args):
        from catspec_bridge.server import Server

        self.args = args
        self.steps = []
        self.server = Server(target_named(*args))

    def __exit__(self, *exception):
        pass

    def send(self, **call):
        self.output = io.BytesIO()
        self.server.serve(io.BytesIO(json.dumps(call).encode()), self.output)

    def receive(self):
        return json.loads(self.output.getvalue())


def odd_options(name, folder):
    """The options for a catalog of odd_catalogs.py."""
    return {
        "py-catalog-impl": f"odd_catalogs.{name}",
        "uri": f"sqlite:///{folder}/catalog.db",
        "warehouse": f"file://{folder}",
    }


def column(name, kind="long", nullable=True, **more):
    return {"name": name, "type": kind, "nullable": nullable, **more}


def struct(*fields):
    return {"type": "struct", "fields": [{"metadata": {}} | field for field in fields]}


def array(element, contains_null=True):
    return {"type": "array", "elementType": element, "containsNull": contains_null}


def mapping(key, value, contains_null=True):
    return {"type": "map", "keyType": key, "valueType": value, "valueContainsNull": contains_null}


def change(kind, *field, **more):
    return {"change": kind, **({"field": list(field)} if field else {}), **more}


def transform(name, *path, **more):
    return {"transform": name, "columns": [list(path)], **more}


def columns_of(table):
    """The columns as a call gives them, without their ids."""
    return [{k: v for k, v in given.items() if k != "id"} for given in table["columns"]]
