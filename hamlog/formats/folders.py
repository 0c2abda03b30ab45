"""Which files of a folder are read. Each one that is not has its reason, unless nobody would look for games in it."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from hamlog.club.settings import FILE_NAME
from hamlog.formats import known
from hamlog.grid.rows import NO_GAME, OWN_REPORT
from hamlog.messages import Message, message
from hamlog.messages.system import system_error
from hamlog.model.events import Note, Start
from hamlog.model.game import Game
from hamlog.model.problems import NoRecord

# Hidden files, the lock files of office programs, and what file managers leave behind.
_UNREMARKABLE = re.compile(rf"\.|~\$|__MACOSX|(?:{re.escape(FILE_NAME)}|Thumbs\.db|desktop\.ini|Icon\r)\Z")
# How `score --csv` and `replay --csv` begin. They can be read, but repeat games that stand elsewhere.
_FIGURES = re.compile(rb"(?:\xef\xbb\xbf)?(?:file([,;])game\1finished\1|step([,;])line\2)")


class Found(Struct, frozen=True):
    path: str
    # Why it is not opened at all.
    left_out: Message | None = None


def is_unremarkable(name: str) -> bool:
    return _UNREMARKABLE.match(name) is not None


def files_below(folder: str) -> Iterator[Found]:
    """In order of name. A link to a folder is followed, unless that would give any file twice."""
    return _walk(folder, [Path(os.path.realpath(folder))])


def _walk(folder: str, roots: list[Path]) -> Iterator[Found]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        # Opening it fails in the same way, and is reported.
        yield Found(folder)
        return
    for entry in entries:
        if is_unremarkable(entry.name):
            continue
        format = known.by_name(entry.name)
        try:
            # Apple's programs may save a document as a folder.
            is_folder = entry.is_dir() and not (format and isinstance(format.read, Message))
            why = _why_not_followed(entry, roots) if is_folder else _why_not_opened(entry, format)
        except OSError as error:
            is_folder, why = False, None if format else message("files.cannot-read", why=system_error(error))
        if is_folder and not why:
            yield from _walk(entry.path, roots)
        else:
            yield Found(entry.path, why)


def _why_not_followed(entry: os.DirEntry[str], roots: list[Path]) -> Message | None:
    real = Path(os.path.realpath(entry))
    # By the real path, since on Windows a junction is a link that does not say so.
    if real != Path(os.path.realpath(Path(entry).parent), entry.name):
        if any(real.is_relative_to(root) or root.is_relative_to(real) for root in roots):
            return message("files.link-leads-back")
        roots.append(real)
    return None


def _why_not_opened(entry: os.DirEntry[str], format: known.Format | None) -> Message | None:
    if format is None:
        return message("files.unknown-ending")
    if not format.in_folders and isinstance(format.read, Message):
        return format.read
    if not (entry.is_file() or entry.is_dir()) and Path(entry).exists():
        return message("files.no-regular-file")
    with suppress(OSError):
        if format is known.PAGE:
            with Path(entry).open("rb") as file:
                if known.PAGE_MARK.encode() in file.read(known.HEAD):
                    return OWN_REPORT
        if format is known.CSV:
            with Path(entry).open("rb") as file:
                return OWN_REPORT if _FIGURES.match(file.read(40)) else None
        if format is known.PHOTO and not known.is_gzip(entry.name):
            with Path(entry).open("rb") as file:
                return None if known.is_picture(file.read(40)) else NoRecord("photo.no-picture")
    return None if format.in_folders else message("files.web-page")


def why_no_games(games: Sequence[Game], *, in_folder: bool) -> Message | None:
    """The reason to leave out a file that gave only these games, if there is one."""
    if len(games) != 1:
        return None
    (game,) = games
    if game.problem is None:
        is_blank = game.layout and all(isinstance(event, Start | Note) for event in game.events)
        return message("files.blank") if in_folder and is_blank else None
    said = game.problem.said.at(None)
    is_no_record = isinstance(said, NoRecord) or (said == NO_GAME and known.by_name(game.file) is not known.LOG)
    return said if said == OWN_REPORT or (in_folder and is_no_record) else None
