"""Doing one thing to every game of many files, on all cores, in the order of the input."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

from msgspec import Struct

from hamlog.formats.log.reader import Stretch
from hamlog.formats.reading import Batch, batches, without_torn_line
from hamlog.formats.settings import Settings
from hamlog.formats.source import chunks, files_in, unpacked_size
from hamlog.model.game import Game
from hamlog.parallel import mapped

_Report = TypeVar("_Report")

_TASK_BYTES = 400_000
_WORTH_A_POOL = 5
# A byte of a sheet takes about this many times as long to read as a byte of a log.
_SHEET_EFFORT = 20


class _Part(Struct, frozen=True):
    """A whole small file for a worker to open, or one batch of a large one."""

    file: str
    batch: Batch | None
    opens_file: bool
    size: int


def each_game(
    paths: Iterable[str],
    examine: Callable[[Game], _Report],
    *,
    settings: Settings,
    jobs: int | None,
    on_progress: Callable[[float | None], None],
    forgive_torn_line: bool = False,
) -> Iterator[tuple[int, _Report]]:
    """Each game's number in its file, and its report. Games reach `examine` before they are numbered."""
    files = [(file, unpacked_size(file)) for file in files_in(paths)]
    total = sum(size or 0 for _, size in files)
    number = done = 0
    work = partial(_work, examine, settings, forgive_torn_line)
    for parts in mapped(work, _tasks(files, settings), jobs, at_least=_WORTH_A_POOL):
        for opens_file, size, reports in parts:
            number, done = 0 if opens_file else number, done + size
            for report in reports:
                yield (number := number + 1), report
        on_progress(done / total if 0 < done <= total else None)


def _tasks(files: list[tuple[str, int | None]], settings: Settings) -> Iterator[list[_Part]]:
    task: list[_Part] = []
    effort = 0
    for file, size in files:
        is_sheet = file.lower().endswith((".csv", ".tsv", ".xlsx", ".ods"))
        if size is not None and (is_sheet or (size < _TASK_BYTES and not file.lower().endswith(".gz"))):
            parts: Iterable[_Part] = [_Part(file, None, True, size)]
        else:
            found = enumerate(batches(file, chunks(file), settings))
            parts = (
                _Part(file, batch, not index, len(batch.data) if isinstance(batch, Stretch) else 0)
                for index, batch in found
            )
        for part in parts:
            task.append(part)
            effort += max(part.size, 2000) * (
                1 if isinstance(part.batch, Stretch) or file.endswith(".jsonl") else _SHEET_EFFORT
            )
            if effort >= _TASK_BYTES:
                yield task
                task, effort = [], 0
    if task:
        yield task


def _work(
    examine: Callable[[Game], _Report], settings: Settings, forgive_torn_line: bool, task: list[_Part]
) -> list[tuple[bool, int, list[_Report]]]:
    done = []
    for part in task:
        found = batches(part.file, chunks(part.file), settings) if part.batch is None else [part.batch]
        games = (game for batch in found for game in batch)
        reports = list(map(examine, without_torn_line(games) if forgive_torn_line else games))
        done.append((part.opens_file, part.size, reports))
    return done
