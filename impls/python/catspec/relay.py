"""The adapter that stands for a Python object. It hands its pipes to the object's process."""

import os
import socket
import sys

# Names the inherited socket on which that process takes them.
SOCKET_VARIABLE = "CATSPEC_OBJECT_SOCKET"


def main() -> None:
    if SOCKET_VARIABLE not in os.environ:
        sys.exit(
            "this target stood for an object in catspec.check(), and ended with it; "
            "name the catalog with another target, such as pyiceberg:NAME"
        )
    until_closed, lifeline = os.pipe()
    with socket.socket(fileno=int(os.environ[SOCKET_VARIABLE])) as server:
        socket.send_fds(server, [b"."], [0, 1, lifeline])
    os.close(lifeline)
    os.read(until_closed, 1)


if __name__ == "__main__":
    main()
