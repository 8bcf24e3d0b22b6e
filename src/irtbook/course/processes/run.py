"""The launcher that a rule runs: `python -m irtbook.course.processes.run KIND PARENT ARGUMENTS...`.

The launcher obtains a worker, waits for it, and exits with its status. The worker comes from the
build's fork server for that KIND of work. Where there is no server, as on a cluster's node, the
launcher starts the worker itself.

If either process dies, the other ends too. Both end when the process with the id PARENT does,
because a job that outlived a killed build could overwrite the results of the next build.
"""

import os
import select
import signal
import socket
import sys
from contextlib import suppress

from irtbook.course.processes.fork_server import request_worker

_KILLED, _INTERRUPTED = 137, 130  # A shell gives these exit statuses for SIGKILL and SIGINT.


def launcher_command(kind: str) -> list[str]:
    """Return the start of the command for a kind of worker, which `fork_server` lists."""
    return [sys.executable, "-P", "-m", "irtbook.course.processes.run", kind]


def main(kind: str, parent: str, *_: str) -> int:
    connection = request_worker(kind) or _start_worker()
    worker_id, replies = 0, b""
    try:
        while os.getppid() == int(parent):
            if select.select([connection], [], [], 0.1)[0]:
                if not (reply := connection.recv(64)):
                    break
                replies += reply
                worker_id, *status = map(int, replies.split())
                if status:
                    return status[0]
    except ConnectionError:
        pass
    finally:
        with suppress(OSError):
            if worker_id:
                os.killpg(worker_id, signal.SIGKILL)
    return _KILLED


def _start_worker() -> socket.socket:
    """Start a worker as a new program, and return the connection to it.

    A fork alone would not do. On macOS, a forked process can crash when it looks up the system's
    proxies for a download.
    """
    launcher_end, worker_end = socket.socketpair()
    with worker_end:
        worker_end.set_inheritable(True)
        command = [sys.executable, "-P", "-m", "irtbook.course.processes.worker", *sys.argv[1:]]
        os.posix_spawn(sys.executable, [*command, str(worker_end.fileno())], os.environ)
    return launcher_end


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
