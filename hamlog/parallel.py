"""Spreading work over the cores, with results in the order of the work and little of it in flight."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

_Task = TypeVar("_Task")
_Done = TypeVar("_Done")

_AHEAD = 3
_MOST_ON_WINDOWS = 61


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mapped(
    work: Callable[[_Task], _Done],
    tasks: Iterable[_Task],
    jobs: int | None,
    *,
    at_least: int = 4,
    start_method: str | None = None,
) -> Generator[_Done, None, None]:
    """Like map. Fewer tasks than `at_least` are done before a pool would be up, so they get none.

    Both `work` and the tasks must pickle, since some platforms spawn their processes.
    """
    jobs = min(jobs or cores(), _MOST_ON_WINDOWS)
    tasks = iter(tasks)
    first = list(islice(tasks, max(jobs, at_least))) if jobs > 1 else []
    if len(first) < at_least:
        yield from map(work, chain(first, tasks))
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(min(jobs, len(first)), multiprocessing.get_context(start_method), _serve_parent)
    running: deque[Future[_Done]] = deque()
    try:
        for task in chain(first, tasks):
            running.append(pool.submit(work, task))
            if len(running) > _AHEAD * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BaseException as error:
        # Ctrl-C or a closed pipe should not have to wait for the tasks that are under way.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise ChildProcessError("a worker process died; --jobs 1 needs less memory") from None
        raise
    finally:
        pool.shutdown()


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    import multiprocessing
    import threading

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A forked worker has the parent's handler, with which it would survive being terminated.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=leave_with_parent, daemon=True).start()
