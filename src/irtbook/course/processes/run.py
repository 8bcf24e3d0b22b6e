"""What a rule's shell runs: `python -m irtbook.course.processes.run FAMILY PARENT ARGUMENTS...`.

This process only stands in for a worker. That is forked from the build's warm server, which has
imported the family's libraries already, or from here where there is none, as on a cluster's node.
Each ends when the other does, and both end with PARENT: a job that outlived a killed build could
write old results over those of the next.
"""

import json
import os
import select
import signal
import socket
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

SERVERS = "IRTBOOK_SERVERS"  # in the environment: the folder of their sockets
# Jobs spread their own work over threads. A threaded BLAS would add in another order.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
_KILLED, _INTERRUPTED = 137, 130


def command(family: str) -> list[str]:
    return [sys.executable, "-P", "-m", "irtbook.course.processes.run", family]


def skip_slow_imports() -> None:
    """Optional parts of jsonschema (a grammar for IRIs) and Jupytext (its server) cost seconds."""
    for unused in ("rfc3987_syntax", "jupyter_server"):
        sys.modules.setdefault(unused, None)  # type: ignore[arg-type]


def main(family: str, parent: str, *_: str) -> int:
    connection = _from_server(family) or _forked()
    worker, replies = 0, b""
    try:
        while os.getppid() == int(parent):
            if select.select([connection], [], [], 0.1)[0]:
                if not (reply := connection.recv(64)):
                    break
                replies += reply
                worker, *status = map(int, replies.split())
                if status:
                    return status[0]
    except ConnectionError:
        pass
    finally:
        with suppress(OSError):
            if worker:
                os.killpg(worker, signal.SIGKILL)
    return _KILLED


def work(connection: socket.socket) -> NoReturn:
    """Be the worker: say who, do what `sys.argv` asks, and say how it went."""
    status = 1
    try:
        os.setpgid(0, 0)
        connection.sendall(f"{os.getpid()}\n".encode())
        os.register_at_fork(after_in_child=connection.close)
        threading.Thread(target=_end_with, args=[connection], daemon=True).start()
        os.environ.update(ONE_THREAD)
        skip_slow_imports()
        family, _, *arguments = sys.argv[1:]
        module = import_module(
            f"irtbook.course.processes.{'kernel' if family == 'kernel' else 'job'}"
        )
        status = module.main(family, *arguments)
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        with suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
        with suppress(OSError):
            connection.sendall(f"{status}\n".encode())
        os._exit(status)


def _from_server(family: str) -> socket.socket | None:
    connection = socket.socket(socket.AF_UNIX)
    request = {"argv": sys.argv, "folder": os.getcwd(), "environment": dict(os.environ)}  # noqa: PTH109
    try:
        connection.connect(f"{os.environ[SERVERS]}/{family}")
        socket.send_fds(connection, [b"!"], [0, 1, 2])
        connection.sendall(json.dumps(request).encode() + b"\n")
    except (KeyError, OSError):
        connection.close()
        return None
    return connection


def _forked() -> socket.socket:
    ours, theirs = socket.socketpair()
    if os.fork() == 0:
        ours.close()
        work(theirs)
    theirs.close()
    return ours


def _end_with(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
