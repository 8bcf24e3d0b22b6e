"""Servers that import a family's libraries once, and fork a worker for each job of one build.

Most jobs are shorter than their imports. A server holds libraries alone: a worker imports irtbook
and the author's modules itself, and shares nothing with the workers before it.
"""

import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from irtbook.course.processes.run import ONE_THREAD, SERVERS, skip_slow_imports, work

_NUMERICAL = (
    "numpy.random", "pandas", "pyarrow.parquet", "pyarrow.dataset", "pyarrow.csv", "scipy.special",
    "scipy.stats", "scipy.optimize", "formulaic", "threadpoolctl", "tqdm", "yaml",
)  # fmt: skip
LIBRARIES = {
    "analysis": (*_NUMERICAL, "bs4"),
    "pages": ("papermill", "nbformat", "nbconvert", "jupyter_client.manager", "bs4", "yaml"),
    "kernel": (
        *_NUMERICAL, "ipykernel.kernelapp", "ipykernel.ipkernel", "matplotlib.pyplot",
        "matplotlib.backends.backend_svg", "matplotlib.backends.backend_agg", "jinja2",
    ),
}  # fmt: skip
# What libraries read from the environment as they are imported.
_ENVIRONMENT = ONE_THREAD | {
    "PYTHONHASHSEED": "0",
    "MATPLOTLIBRC": os.devnull,
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}


def start_servers() -> "subprocess.Popen[bytes] | None":
    """They import nothing until the first job comes, and end when this process does."""
    if sys.platform != "linux":  # elsewhere a fork after these imports is not safe
        return None
    try:
        folder = tempfile.mkdtemp(prefix="irtbook-")
        listeners = [
            socket.create_server(f"{folder}/{f}", family=socket.AF_UNIX) for f in LIBRARIES
        ]
    except OSError:
        return None
    os.environ[SERVERS] = folder
    numbers = [listener.fileno() for listener in listeners]
    servers = subprocess.Popen(
        [
            sys.executable,
            "-P",
            "-m",
            "irtbook.course.processes.fork_server",
            folder,
            *map(str, numbers),
        ],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=os.environ | _ENVIRONMENT | {"PYTHONPATH": _absolute(os.environ.get("PYTHONPATH", ""))},
        pass_fds=numbers,
        start_new_session=True,
    )
    for listener in listeners:
        listener.close()
    return servers


def import_libraries(family: str) -> None:
    from irtbook.course.receipts import fingerprints, hooks

    hooks.install()  # first, since a library may keep its own reference to what is wrapped
    skip_slow_imports()
    for library in LIBRARIES[family]:
        with suppress(Exception):  # the job that needs it will say what is wrong
            import_module(library)
    fingerprints.libraries_by_module()


def _absolute(search_path: str) -> str:
    return os.pathsep.join(str(Path(at).absolute()) for at in search_path.split(os.pathsep) if at)


def _serve(family: str, listener: socket.socket) -> None:
    is_warm = False
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        if not is_warm:
            gc.disable()  # imports leave little to collect, and a collection would copy every page
            import_libraries(family)
            gc.freeze()
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
            is_warm = True
            continue
        with listener.accept()[0] as connection:
            if os.fork() == 0:
                listener.close()
                _become_worker(connection)


def _become_worker(connection: socket.socket) -> None:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        gc.enable()
        for number, stream in enumerate(socket.recv_fds(connection, 1, 3)[1]):
            os.dup2(stream, number)
            os.close(stream)
        with connection.makefile("rb") as lines:
            request = json.loads(lines.readline())
        os.chdir(request["folder"])
        os.environ.clear()
        os.environ.update(request["environment"])
        sys.argv, tempfile.tempdir = request["argv"], None
        work(connection)
    finally:
        os._exit(1)


def _main(folder: str, *numbers: str) -> None:
    listeners = dict(zip(LIBRARIES, map(int, numbers), strict=True))
    for family in listeners:
        if family == list(listeners)[-1] or os.fork() == 0:
            break
    for other in listeners.keys() - {family}:
        os.close(listeners[other])
    try:
        _serve(family, socket.socket(fileno=listeners[family]))
    finally:
        with suppress(OSError):
            Path(folder, family).unlink()
            Path(folder).rmdir()
        os._exit(0)


if __name__ == "__main__":
    _main(*sys.argv[1:])
