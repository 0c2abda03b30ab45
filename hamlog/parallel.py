"""Spreading work over the cores, with results in the order of the work and little of it in flight."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection

_Task = TypeVar("_Task")
_Done = TypeVar("_Done")

_AHEAD = 3
_MOST_ON_WINDOWS = 61
# A worker holds this between its tasks. If it ended halfway through sending a result, the pool would wait for ever.
_between_tasks = threading.Lock()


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

    context = multiprocessing.get_context(start_method)
    stop_signal, stop = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(jobs, len(first)), context, _serve_parent, (stop_signal,))
    running: deque[Future[_Done]] = deque()
    try:
        for task in chain(first, tasks):
            with _signals_held_back():
                running.append(pool.submit(_stoppably, work, task))
            if len(running) > _AHEAD * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BaseException as error:
        # Ctrl-C or a closed pipe should not have to wait for the tasks that are under way.
        stop.send_bytes(b"stop")
        if isinstance(error, BrokenExecutor):
            raise ChildProcessError("a worker process died; --jobs 1 needs less memory") from None
        raise
    finally:
        pool.shutdown()


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """Handing in a task may fork, and Python swallows whatever a signal raises inside an at-fork handler."""
    try:
        _let_signals_in(allowed=False)
        yield
    finally:
        _let_signals_in(allowed=True)


def _let_signals_in(*, allowed: bool) -> None:
    if hasattr(signal, "pthread_sigmask"):
        ending = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        signal.pthread_sigmask(signal.SIG_UNBLOCK if allowed else signal.SIG_BLOCK, ending)


def _stoppably(work: Callable[[_Task], _Done], task: _Task) -> _Done:
    _between_tasks.release()
    try:
        return work(task)
    finally:
        _between_tasks.acquire()


def _serve_parent(stop_signal: "Connection") -> None:
    """Leave Ctrl-C to the parent, stop when it says so, and do not outlive it."""
    import multiprocessing

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    def leave_when_told() -> None:
        stop_signal.poll(None)
        _between_tasks.acquire()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A forked worker has the parent's handler, with which it would survive being terminated.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _let_signals_in(allowed=True)
    _between_tasks.acquire()
    for watch in (leave_with_parent, leave_when_told):
        threading.Thread(target=watch, daemon=True).start()
