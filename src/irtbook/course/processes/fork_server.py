"""Fork servers, which import the libraries once per build and then fork a worker for each job.

Most jobs take less time than importing their libraries. With the servers, a clean build of
irtbook's own course took 152 seconds, and without them 187.

The kinds of worker are "analysis" for irtbook's own computations, "pages" to drive a page's kernel,
"site" to render and assemble, and "kernel" and "author" for an author's code. The last two share a
server, which is the only one with hooks. A server imports only libraries. Each worker imports the
rest itself, so it shares no state with earlier workers.
"""

import gc
import json
import os
import select
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from irtbook.course.processes.worker import ONE_THREAD, run_worker, skip_slow_imports

# Every launcher imports this module, so slow imports are inside the functions that need them.
if TYPE_CHECKING:
    import subprocess

SERVERS_VARIABLE = "IRTBOOK_SERVERS"  # This environment variable names the folder of the sockets.
_NUMERICAL = (
    "numpy.random", "pandas", "pyarrow.parquet", "pyarrow.dataset", "pyarrow.csv", "scipy.special",
    "scipy.stats", "scipy.optimize", "formulaic", "threadpoolctl", "tqdm", "yaml",
)  # fmt: skip
LIBRARIES = {
    "analysis": (*_NUMERICAL, "bs4"),
    "pages": ("papermill", "nbformat", "jupyter_client.manager", "yaml"),
    "site": ("nbformat", "nbconvert", "bs4", "yaml"),
    "kernel": (
        *_NUMERICAL, "ipykernel.kernelapp", "ipykernel.ipkernel", "matplotlib.pyplot",
        "matplotlib.backends.backend_svg", "matplotlib.backends.backend_agg", "jinja2",
    ),
}  # fmt: skip
# Libraries read these variables when they are imported, so the server must already have them.
_ENVIRONMENT = ONE_THREAD | {
    "PYTHONHASHSEED": "0",
    "MATPLOTLIBRC": os.devnull,
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}


def start_servers() -> "subprocess.Popen[bytes] | None":
    """Start the servers and return their process, or None if they cannot be used here.

    A server imports nothing until its first job arrives. All of them end when their standard input
    is closed, which happens when this process ends.
    """
    import subprocess
    import tempfile

    if sys.platform != "linux":  # On other systems, forking after these imports is not safe.
        return None
    try:
        folder = tempfile.mkdtemp(prefix="irtbook-")
        listeners = [
            socket.create_server(f"{folder}/{kind}", family=socket.AF_UNIX) for kind in LIBRARIES
        ]
    except OSError:
        return None
    os.environ[SERVERS_VARIABLE] = folder
    descriptors = [listener.fileno() for listener in listeners]
    servers = subprocess.Popen(
        [
            sys.executable,
            "-P",
            "-m",
            "irtbook.course.processes.fork_server",
            folder,
            *map(str, descriptors),
        ],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=os.environ | _ENVIRONMENT | {"PYTHONPATH": _absolute(os.environ.get("PYTHONPATH", ""))},
        pass_fds=descriptors,
        start_new_session=True,
    )
    for listener in listeners:
        listener.close()
    return servers


def request_worker(kind: str) -> socket.socket | None:
    """Ask a server for a worker and return the connection to it, or None if no server answers.

    The worker takes over this process's arguments, folder, environment and standard streams.
    """
    connection = socket.socket(socket.AF_UNIX)
    request = {"argv": sys.argv, "folder": str(Path.cwd()), "environment": dict(os.environ)}
    try:
        server = "kernel" if kind == "author" else kind
        connection.connect(f"{os.environ[SERVERS_VARIABLE]}/{server}")
        socket.send_fds(connection, [b"!"], [0, 1, 2])
        connection.sendall(json.dumps(request).encode() + b"\n")
    except (KeyError, OSError):
        connection.close()
        return None
    return connection


def _import_libraries(kind: str) -> None:
    from irtbook.course.receipts import fingerprints, hooks

    # The hooks come first, because a library may keep a reference to a function that they wrap.
    if kind == "kernel":
        hooks.install()
    skip_slow_imports()
    for library in LIBRARIES[kind]:
        with suppress(Exception):  # A job that needs the library will report the error.
            import_module(library)
    fingerprints.libraries_by_module()


def _absolute(search_path: str) -> str:
    folders = filter(None, search_path.split(os.pathsep))
    return os.pathsep.join(str(Path(folder).absolute()) for folder in folders)


def _serve(kind: str, listener: socket.socket) -> None:
    """Fork a worker for each connection, until the standard input is closed."""
    has_imported = False
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        if not has_imported:
            # Imports leave little garbage, and collecting it in a worker would copy the shared
            # memory.
            gc.disable()
            _import_libraries(kind)
            gc.freeze()
            signal.signal(signal.SIGCHLD, _reap_workers)
            has_imported = True
            continue
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                listener.close()
                _become_worker(connection)


def _reap_workers(*_: object) -> None:
    """Wait for the workers that have ended, which adds their CPU time to this process's."""
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _become_worker(connection: socket.socket) -> None:
    """In a newly forked process, apply what `request_worker` sent and run the worker."""
    import tempfile

    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        gc.enable()
        for descriptor, stream in enumerate(socket.recv_fds(connection, 1, 3)[1]):
            os.dup2(stream, descriptor)
            os.close(stream)
        with connection.makefile("rb") as lines:
            request = json.loads(lines.readline())
        os.chdir(request["folder"])
        os.environ.clear()
        os.environ.update(request["environment"])
        sys.argv, tempfile.tempdir = request["argv"], None
        run_worker(connection)
    finally:
        os._exit(1)


def _main(folder: str, *descriptors: str) -> None:
    """Fork one server for each listening socket. Each removes its socket when it ends."""
    listeners = dict(zip(LIBRARIES, map(int, descriptors), strict=True))
    for kind in listeners:
        if kind == list(listeners)[-1] or os.fork() == 0:
            break
    for other in listeners.keys() - {kind}:
        os.close(listeners[other])
    try:
        _serve(kind, socket.socket(fileno=listeners[kind]))
    finally:
        with suppress(OSError):
            Path(folder, kind).unlink()
            Path(folder).rmdir()
        os._exit(0)


if __name__ == "__main__":
    _main(*sys.argv[1:])
