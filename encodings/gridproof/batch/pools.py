"""Where puzzles are judged: on this machine, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from gridproof.batch.supervisor import Result, end_run, lost
from gridproof.errors import PuzzleError, quoted

CONNECT_SECONDS = 10


class Pool(NamedTuple):
    executor: Executor
    size: int
    result_of: Callable[[Future[Result]], Result] = Future.result


@contextmanager
def local_pool(run: str, jobs: int | None) -> Iterator[Pool]:
    size = jobs or _cores()
    executor = ThreadPoolExecutor(size)
    try:
        yield Pool(executor, size)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        end_run(run)


@contextmanager
def cluster_pool(run: str, address: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise PuzzleError('a scheduler needs Dask: pip install "gridproof[dask]"') from None
    dask: Any = distributed

    def result_of(future: Future[Result]) -> Result:
        try:
            return future.result()
        except dask.KilledWorker:
            return lost("so did each Dask worker that took it over")
        except (CancelledError, OSError):
            raise PuzzleError(f"the scheduler at {quoted(address)} was lost") from None

    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"no scheduler answers at {quoted(address)}: {error}") from None
    with client:
        executor = client.get_executor(pure=False)
        try:
            yield Pool(executor, max(1, sum(client.nthreads().values())), result_of)
        finally:
            # Dask cannot stop a running task. If the scheduler is gone, neither can we.
            if client.status == "running":
                with suppress(OSError):
                    executor.shutdown(wait=False)
                    client.run(end_run, run, on_error="ignore")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
