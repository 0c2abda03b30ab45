"""A club's hamlog.toml on the disk: finding it, reading it, and keeping an answer in it."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from hamlog.club.settings import FILE_NAME, ClubFile, Settings
from hamlog.formats.encodings import decode
from hamlog.messages import Message, message
from hamlog.messages.system import system_error
from hamlog.model.problems import Unreadable

MAX_BYTES = 1024 * 1024


def settings_for(file: str, given: Settings) -> Settings:
    """What is given, over the nearest hamlog.toml in or above the file's folder. Raises Unreadable."""
    path = settings_file(file)
    return given if path is None else given.over(_read(path), shown(path))


def settings_file(file: str) -> str | None:
    # Not pathlib, which would cost a folder of small logs a tenth of its time.
    below, folder = "", os.path.dirname(os.path.abspath(file))  # noqa: PTH100, PTH120
    while folder != below:
        if os.path.isfile(path := f"{folder}{os.sep}{FILE_NAME}"):  # noqa: PTH113
            return path
        below, folder = folder, os.path.dirname(folder)  # noqa: PTH120
    return None


def is_unusable(path: str) -> bool:
    """Whether this hamlog.toml keeps the files below it from being read."""
    try:
        _read(path)
    except Unreadable:
        return True
    return False


def keep_answer(path: str, answer: Mapping[str, Any]) -> None:
    """Write the file anew with the answer in it, whole or not at all. Raises OSError and Unreadable."""
    from hamlog.club.answers import with_answer
    from hamlog.formats.saving import save

    before = Path(path).read_bytes() if Path(path).exists() else b""
    club_in(before, shown(path))
    after = with_answer(_text(before), answer).encode()
    club_in(after, shown(path))
    save(path, [after], replace=True)


def shown(path: str) -> str:
    file = Path(path)
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def club_in(data: bytes, file: str) -> ClubFile:
    """Raises Unreadable."""
    if isinstance(found := _parsed(data), Message):
        raise Unreadable(message("settings.bad-file", file=file, why=found))
    return found


def _read(path: str) -> ClubFile:
    try:
        with Path(path).open("rb") as file:
            return club_in(file.read(MAX_BYTES + 1), shown(path))
    except OSError as error:
        why = message("files.cannot-read", why=system_error(error))
        raise Unreadable(message("settings.bad-file", file=shown(path), why=why)) from None


@lru_cache(maxsize=8)
def _parsed(data: bytes) -> ClubFile | Message:
    from hamlog.club.parsing import parsed

    try:
        return message("settings.too-large") if len(data) > MAX_BYTES else parsed(_text(data))
    except Unreadable as error:
        return message("settings.no-toml", number=error.said.line or 1)


def _text(data: bytes) -> str:
    return decode(data, None)[0].removeprefix("\ufeff")
