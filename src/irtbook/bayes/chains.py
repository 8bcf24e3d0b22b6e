"""Runs the chains of nutpie's NUTS sampler, either in turn or in parallel processes.

The density is Python code, so nutpie's own threads would wait for the interpreter's lock. A chain's
draws depend only on its seed, and not on how many chains run at once.
"""

import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from irtbook.bayes.density import WhitenedDensity
from irtbook.errors import ConvergenceError
from irtbook.numerics.arrays import Floats

with warnings.catch_warnings():
    warnings.simplefilter("ignore", FutureWarning)  # ArviZ 0.23 warns of its successor on import.
    import nutpie
    from nutpie.compiled_pyfunc import from_pyfunc

START = 2.0  # Chains start up to this many approximate SDs from the mode, in each coordinate.
# The sampler's statistics to keep. The keys are ArviZ's names, and the values are nutpie's.
STATISTICS = {
    "diverging": "diverging",
    "energy": "energy",
    "lp": "logp",
    "n_steps": "n_steps",
    "step_size": "step_size",
    "tree_depth": "depth",
    "acceptance_rate": "mean_tree_accept",
    "gradient": "gradient",
}
# In a worker process, this holds each chain's count of draws and the flag that says to stop.
_shared: Any = None


@dataclass(frozen=True)
class Chain:
    """One chain's draws of the model's parameters, and the sampler's statistics for each draw."""

    parameters: dict[str, Floats]
    statistics: dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Sampler:
    """The density to sample, with the settings that all the chains share."""

    density: WhitenedDensity
    draws: int
    warmup: int
    target_accept: float

    def chains(self, seeds: Sequence[int], threads: int, progress: bool) -> list[Chain]:
        """Run one chain for each seed, up to `threads` of them at once."""
        total = len(seeds) * (self.draws + self.warmup)
        if threads > 1:
            return self._in_processes(seeds, threads, total, progress)
        with _progress_bar(total, progress) as bar:
            return [self.chain(seed, bar.update, lambda: False) for seed in seeds]

    def chain(self, seed: int, on_draw: Callable[[], object], stopped: Callable[[], bool]) -> Chain:
        """Run one chain. It calls `on_draw` after each draw, and gives up once `stopped()`."""
        size = self.density.density.size

        def record(whitened: Floats) -> dict[str, Floats]:
            on_draw()
            return {"white": whitened.copy()}

        model = from_pyfunc(
            size,
            lambda: self.density,
            lambda *_: record,
            [np.dtype(float)],
            [(size,)],
            ["white"],
            make_initial_point_fn=lambda s: np.random.default_rng(s).uniform(-START, START, size),
        )
        with threadpool_limits(1):
            # We poll the sampler, because a blocking call answers Ctrl-C by returning the draws so
            # far as if they were complete.
            sampler = nutpie.sample(
                model,
                draws=self.draws,
                tune=self.warmup,
                target_accept=self.target_accept,
                seed=seed,
                chains=1,
                cores=1,
                save_warmup=False,
                store_gradient=True,
                progress_bar=False,
                blocking=False,
            )
            trace = _wait(sampler, stopped)
            points = map(self.density.point, trace["posterior"]["white"].values[0])
            draws = [self.density.density.parameters(point) for point in points]
        statistics = trace["sample_stats"]
        return Chain(
            {name: np.array([draw[name] for draw in draws]) for name in draws[0]},
            {
                arviz_name: statistics[nutpie_name].values[0]
                for arviz_name, nutpie_name in STATISTICS.items()
            },
        )

    def _in_processes(
        self, seeds: Sequence[int], threads: int, total: int, progress: bool
    ) -> list[Chain]:
        # Forking saves each worker seconds of imports, but it is safe only on Linux.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        counts, stop = context.RawArray("q", len(seeds)), context.RawValue("b")
        workers = min(threads, len(seeds))
        with ProcessPoolExecutor(workers, context, _start_worker, (counts, stop)) as pool:
            try:
                with _ctrl_c_deferred():
                    futures = [
                        pool.submit(_run_chain_in_worker, self, *chain)
                        for chain in enumerate(seeds)
                    ]
                with _progress_bar(total, progress) as bar:
                    while wait(futures, timeout=0.2).not_done:
                        bar.update(sum(counts) - bar.n)
                    bar.update(sum(counts) - bar.n)
                return [future.result() for future in futures]
            except BrokenProcessPool as error:
                raise ConvergenceError(
                    "A chain's process ended early, perhaps for want of memory. Use fewer cores."
                ) from error
            finally:
                stop.value = True


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Delay Ctrl-C until the block ends. It would break a worker or a pool that is starting."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    previous_handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous_handler)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def _progress_bar(total: int, progress: bool) -> tqdm:
    seconds = 0.1 if sys.stderr.isatty() else 5  # A log file should get few lines.
    return tqdm(
        total=total, desc="Sampling", unit="draw", disable=not progress, mininterval=seconds
    )


def _wait(sampler: Any, stopped: Callable[[], bool]) -> Any:
    """Return the sampler's trace when it finishes, or cancel the sampler on an interrupt."""
    try:
        while not stopped():
            try:
                return sampler.wait(timeout=0.2)
            except TimeoutError:
                continue
        raise KeyboardInterrupt
    except KeyboardInterrupt:
        sampler.cancel()
        raise


def _start_worker(*shared: Any) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when its parent dies. After `kill -9` it would otherwise wait for ever."""
    multiprocessing.parent_process().join()  # type: ignore[union-attr]
    os._exit(1)


def _run_chain_in_worker(sampler: Sampler, position: int, seed: int) -> Chain:
    counts, stop = _shared

    def on_draw() -> None:
        counts[position] += 1

    return sampler.chain(seed, on_draw, lambda: stop.value)
