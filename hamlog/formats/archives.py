"""Doing one thing to every game of many files, on all cores, in the order of the input."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from hamlog.club.settings import FILE_NAME, Settings
from hamlog.formats import known
from hamlog.formats.club_file import is_unusable, settings_file
from hamlog.formats.folders import Found, files_below, why_no_games
from hamlog.formats.reading import Batch, batches, size_of, unreadable, without_torn_line
from hamlog.formats.source import EMPTY_FOLDER, STDIN, chunks, unpacked_size
from hamlog.grid.rows import NO_GAME, OWN_REPORT
from hamlog.messages import Message, message
from hamlog.model.game import Game
from hamlog.parallel import mapped

_Report = TypeVar("_Report")

_TASK_BYTES = 400_000
_WORTH_A_POOL = 5
# A byte of a sheet takes about this many times as long to read as a byte of a log.
_SHEET_EFFORT = 20


class _File(Struct, frozen=True):
    path: str
    size: int | None
    # The folder that was named, if the file was found in one.
    folder: str | None
    left_out: Message | None
    # The file that comes next, where both are pictures: it may show the back of this one's sheet.
    next_picture: str | None = None
    # All that there is to say of it is said of another.
    is_repeat: bool = False


class _Part(Struct, frozen=True):
    """A whole small file for a worker to open, or one batch of a large one."""

    file: _File
    batch: Batch | None
    opens_file: bool
    size: int


class _Done(Struct, Generic[_Report], frozen=True):
    file: _File
    opens_file: bool
    size: int
    reports: list[_Report]
    left_out: Message | None
    back: str | None


def each_game(
    paths: Iterable[str],
    examine: Callable[[Game], _Report],
    *,
    settings: Settings,
    jobs: int | None,
    on_progress: Callable[[float | None], None] = lambda _share: None,
    on_left_out: Callable[[str, Message], None] = lambda _file, _why: None,
    forgive_torn_line: bool = False,
    for_a_season: bool = False,
) -> Iterator[tuple[int, _Report]]:
    """Each game's number in its file, and its report. Games reach `examine` before they are numbered.

    A folder stands for the files below it. One that gives no game at all is reported like an unreadable file.
    A season reads no file twice, and passes over last week's page in silence.
    """
    named = list(_files_in(paths))
    # "club/*" names the club's settings too.
    named = [file for file in named if os.path.basename(file.path) != FILE_NAME] or named  # noqa: PTH119
    named = _with_one_complaint(_once_each(named) if for_a_season else named)
    files = _with_next_pictures([file for file in named if not file.is_repeat])
    total = sum(file.size or 0 for file in files)
    repeats = {file.folder for file in named if file.is_repeat and not file.left_out}
    barren = dict.fromkeys(file.folder for file in files if file.folder not in repeats)
    number = done = 0
    back = None
    work = partial(_work, examine, settings, forgive_torn_line)
    for parts in mapped(work, _tasks(files, settings), jobs, at_least=_WORTH_A_POOL):
        for part in parts:
            number, done = 0 if part.opens_file else number, done + part.size
            # Its worker could not know that this picture was read together with the one before.
            is_read, back = part.file.path == back, part.back
            if is_read:
                continue
            if not part.left_out:
                barren.pop(part.file.folder, None)
            elif not (for_a_season and part.left_out == OWN_REPORT):
                on_left_out(part.file.path, message("files.left-out", why=part.left_out))
            for report in part.reports:
                yield (number := number + 1), report
        on_progress(done / total if 0 < done <= total else None)
    for folder in barren:
        if folder is not None:
            yield 1, examine(unreadable(folder, EMPTY_FOLDER))
        elif all(file.folder is None for file in files):
            yield 1, examine(unreadable(files[0].path, NO_GAME))


def files_in(paths: Iterable[str]) -> Iterator[str]:
    """The files that `each_game` opens."""
    return (file.path for file in _files_in(paths) if not file.left_out)


def _files_in(paths: Iterable[str]) -> Iterator[_File]:
    for path in paths:
        below = list(files_below(path)) if path != STDIN and os.path.isdir(path) else []  # noqa: PTH112
        # An empty folder stays, and is reported like any other unreadable path.
        for found in below or [Found(path)]:
            size = 0 if found.left_out else unpacked_size(found.path)
            yield _File(found.path, size, path if below else None, found.left_out)


def _once_each(files: list[_File]) -> list[_File]:
    """Of the ways in which a file is reached, its own name counts before a folder's."""
    real = [os.path.normcase(os.path.realpath(file.path)) for file in files]
    kept: dict[str, int] = {}
    for index in sorted(range(len(files)), key=lambda index: (files[index].folder is not None, files[index].path)):
        kept.setdefault(real[index], index)
    return [replace(file, is_repeat=kept[real[index]] != index) for index, file in enumerate(files)]


def _with_one_complaint(files: list[_File]) -> list[_File]:
    """A hamlog.toml that cannot be used is the problem of the first file below it, and not of each."""
    by_folder, unusable, marked = dict[str, str | None](), set[str | None](), []
    for file in files:
        if not (file.left_out or file.is_repeat):
            is_first = (folder := os.path.dirname(file.path)) not in by_folder  # noqa: PTH120
            if is_first:
                by_folder[folder] = settings_file(file.path)
            if (path := by_folder[folder]) in unusable:
                file = replace(file, is_repeat=True)
            elif is_first and path and is_unusable(path):
                unusable.add(path)
        marked.append(file)
    return marked


def _with_next_pictures(files: list[_File]) -> list[_File]:
    pictures = [not file.left_out and known.are_photos(file.path) for file in files]
    for index in range(len(files) - 1):
        if pictures[index] and pictures[index + 1]:
            files[index] = replace(files[index], next_picture=files[index + 1].path)
    return files


def _tasks(files: list[_File], settings: Settings) -> Iterator[list[_Part]]:
    task: list[_Part] = []
    effort = 0
    for file in files:
        format = known.by_name(file.path)
        # Only a log can be cut into batches before it is read.
        is_sheet = format is not None and not format.append
        is_small = (file.size or 0) < _TASK_BYTES and not known.is_gzip(file.path)
        if file.size is not None and (file.left_out or is_sheet or is_small):
            parts: Iterable[_Part] = [_Part(file, None, True, file.size)]
        else:
            found = enumerate(batches(file.path, chunks(file.path), settings))
            parts = (_Part(file, batch, not index, size_of(batch)) for index, batch in found)
        for part in parts:
            task.append(part)
            is_log = format is known.LOG or (part.batch is not None and part.size)
            effort += 0 if file.left_out else max(part.size, 2000) * (1 if is_log else _SHEET_EFFORT)
            if effort >= _TASK_BYTES:
                yield task
                task, effort = [], 0
    if task:
        yield task


def _work(
    examine: Callable[[Game], _Report], settings: Settings, forgive_torn_line: bool, task: list[_Part]
) -> list[_Done[_Report]]:
    done, by_folder = [], dict[str, Settings]()
    for part in task:
        file, reports, first = part.file, [], []
        if not (why := file.left_out):
            whole = batches(
                file.path, chunks(file.path), replace(settings, back=file.next_picture), by_folder=by_folder
            )
            games: Iterator[Game] = chain.from_iterable(whole if part.batch is None else [part.batch])
            first = list(islice(games, 2))
            if not (why := why_no_games(first, in_folder=file.folder is not None) if part.opens_file else None):
                games = chain(first, games)
                reports = list(map(examine, without_torn_line(games) if forgive_torn_line else games))
        done.append(_Done(file, part.opens_file, part.size, reports, why, first[0].back if first else None))
    return done
