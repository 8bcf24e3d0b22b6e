"""The threads and the progress bar of one long computation."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any, TypeVar

import numpy as np

from irtbook.errors import ConfigError

Result = TypeVar("Result")
_QUIET_SECONDS = 2  # A computation shorter than this shows no progress.
_QUEUED = 32  # Chunks are submitted this many at a time, to limit the memory of results.


@dataclass(frozen=True)
class Workers:
    """A pool of threads and a progress bar, either of which may be absent. See `working`."""

    pool: Executor | None = None
    bar: Any = None

    def map(self, work: Callable[[slice], Result], size: int, chunk: int) -> Iterator[Result]:
        """Call `work` on consecutive slices of `size` rows, `chunk` rows at a time.

        The results come in order, and the slices do not depend on the number of threads. A sum of
        the results is therefore the same to the last bit with any number of threads.
        """
        chunks = [slice(start, min(start + chunk, size)) for start in range(0, size, chunk)]
        if self.pool is None or len(chunks) == 1:
            yield from map(work, chunks)
            return
        for start in range(0, len(chunks), _QUEUED):
            yield from self.pool.map(work, chunks[start : start + _QUEUED])

    def report(self, state: str) -> None:
        """Advance the progress bar by one step, and show this text beside it."""
        if self.bar is not None:
            self.bar.set_postfix_str(state, refresh=False)
            self.bar.update()


@contextmanager
def working(task: str, threads: int = 1, progress: bool | None = None) -> Iterator[Workers]:
    """Provide the `Workers` for a task, and limit BLAS to one thread while it runs.

    The rounding of BLAS's sums depends on its number of threads, and our own threads are faster. If
    `progress` is None, progress is shown only on a terminal.
    """
    if not isinstance(threads, int) or threads < 1:
        raise ConfigError(f"threads is {threads!r}. Give a whole number, 1 or more.")
    # Allocating and freeing one large block raises the size up to which glibc's allocator keeps
    # freed memory. Otherwise it would return each chunk's working memory to the system, and the
    # page faults would take a quarter of a long fit's time. Elsewhere this has no effect.
    np.empty(30_000_000, np.uint8)
    with ExitStack() as stack:
        if installed("threadpoolctl"):
            stack.enter_context(_blas().limit(limits=1, user_api="blas"))
        pool = bar = None
        if threads > 1:
            from concurrent.futures import ThreadPoolExecutor

            pool = stack.enter_context(ThreadPoolExecutor(threads))
        on_terminal = sys.stderr is not None and sys.stderr.isatty()
        if (on_terminal if progress is None else progress) and installed("tqdm"):
            from tqdm import tqdm

            layout = "{desc}: step {n}{postfix} [{elapsed}]"
            bar = stack.enter_context(tqdm(desc=task, delay=_QUIET_SECONDS, bar_format=layout))
        yield Workers(pool, bar)


@cache
def installed(package: str) -> bool:
    """Say whether a package can be imported. In a browser only NumPy is available."""
    return find_spec(package) is not None


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()  # This is cached because it takes longer than a small fit.
