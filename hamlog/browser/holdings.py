"""The files that the app holds. They are an ordinary club folder, which is the worker's current one."""

import datetime
import io
import tomllib
import zipfile
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import Literal

import msgspec

from hamlog.club.settings import FILE_NAME, NO_SETTINGS
from hamlog.formats import club_file, known
from hamlog.formats.encodings import decode
from hamlog.formats.folders import why_no_games
from hamlog.formats.reading import batches, numbered, read_with
from hamlog.messages import message
from hamlog.model.problems import Unreadable

MAX_BYTES = 64 * 1024 * 1024
EVENINGS = "evenings"
# A reader passes over what begins with a dot.
_ORIGINALS = ".originals"
# The size that each file had when it last was somewhere else too. What the app writes only ever grows or is mended.
_ELSEWHERE = ".elsewhere.json"

OnClash = Literal["ask", "replace", "both"]


class Clash(Exception):
    """Other files of these names are held already."""


class Holdings:
    def __init__(self) -> None:
        # What has been written or removed, and is yet to be stored.
        self.touched: set[str] = set()

    def names(self) -> list[str]:
        found = (file.as_posix() for file in Path().rglob("*") if file.is_file())
        return sorted(name for name in found if not name.startswith("."))

    def records(self) -> list[str]:
        return [name for name in self.names() if Path(name).name != FILE_NAME]

    def write(self, name: str, data: bytes) -> None:
        self.touched.add(name)
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)

    def remove(self, name: str) -> None:
        self.touched.add(name)
        Path(name).unlink(missing_ok=True)
        self.mark_elsewhere({name: 0})

    def mend(self, name: str, data: bytes) -> None:
        """The file as it was stays in the zip file."""
        self.write(_free(f"{_ORIGINALS}/{name}"), Path(name).read_bytes())
        self.write(name, data)
        self.mark_elsewhere({name: 0})

    def add_settings(self, path: str, text: str) -> None:
        """Raises Unreadable."""
        self.touched.add(name := Path(path).resolve().relative_to(Path.cwd()).as_posix())
        club_file.keep_answer(name, tomllib.loads(text))

    def add(self, picked: Path, on_clash: OnClash) -> tuple[list[str], int]:
        """The names that its files have here, and how many pictures were left out. Raises Unreadable and Clash."""
        files, pictures = _files_in(picked)
        if on_clash == "ask" and (clashes := [name for name, data in files.items() if _must_ask(name, data)]):
            raise Clash(*clashes)
        names = []
        for name, data in files.items():
            if Path(name).name == FILE_NAME and Path(name).exists():
                self.add_settings(name, decode(data, None)[0].removeprefix("\ufeff"))
                continue
            replaces = on_clash == "replace" and _must_ask(name, data)
            name = name if replaces else _free(name, data)
            if replaces or not Path(name).exists() or Path(name).stat().st_size <= len(data):
                self.write(name, data)
                self.mark_elsewhere({name: len(data)})
            names += [name] * (Path(name).name != FILE_NAME)
        return names, pictures

    def zipped(self) -> tuple[bytes, dict[str, int]]:
        """With the sizes to mark once it is saved."""
        names = self.names()
        with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for file in (*map(Path, names), *Path(_ORIGINALS).rglob("*")):
                archive.write(file)
            if FILE_NAME not in names:
                archive.writestr(FILE_NAME, "")
        return stream.getvalue(), {name: Path(name).stat().st_size for name in names}

    def mark_elsewhere(self, sizes: dict[str, int]) -> None:
        self.write(_ELSEWHERE, msgspec.json.encode(_elsewhere() | sizes))

    def only_here(self) -> list[str]:
        sizes = _elsewhere()
        return [name for name in self.names() if sizes.get(name) != Path(name).stat().st_size]


def tonight() -> str:
    """An evening goes on until six in the morning."""
    return f"{EVENINGS}/{(datetime.datetime.now() - datetime.timedelta(hours=6)).date()}.jsonl"


def _elsewhere() -> dict[str, int]:
    return msgspec.json.decode(Path(_ELSEWHERE).read_bytes(), type=dict[str, int]) if Path(_ELSEWHERE).exists() else {}


def _differs(name: str, data: bytes) -> bool:
    """A log or a chat that has only gained lines is the same file."""
    shorter, longer = sorted((Path(name).read_bytes() if Path(name).exists() else data, data), key=len)
    return shorter != longer and not (longer.startswith(shorter) and shorter.endswith(b"\n"))


def _must_ask(name: str, data: bytes) -> bool:
    """Settings are joined, and a recorded evening is never replaced."""
    return Path(name).name != FILE_NAME and not name.startswith(f"{EVENINGS}/") and _differs(name, data)


def _free(name: str, data: bytes | None = None) -> str:
    """The name, or a numbered one, under which nothing else is held."""
    folder, slash, file = name.rpartition("/")
    stem, dot, endings = file.removesuffix(".gz").rpartition(".")
    endings += ".gz" * known.is_gzip(file)
    names = (f"{folder}{slash}{stem} ({number}){dot}{endings}" if number > 1 else name for number in count(1))
    return next(one for one in names if not Path(one).exists() or (data is not None and not _differs(one, data)))


def _files_in(picked: Path) -> tuple[dict[str, bytes], int]:
    """A zip file is unpacked, since one inside the saved zip file would not be read."""
    from hamlog.formats.zips import unpacked

    members, pictures = unpacked(str(picked), MAX_BYTES) if known.by_name(picked.name) is known.ZIP else ({}, 0)
    if pictures and not members:
        raise Unreadable(message("browser.photo"))
    # A club's folder joins this one. Anything else gets a folder of its own.
    club = min(
        (path.parent for path in members if path.name == FILE_NAME), key=lambda one: len(one.parts), default=None
    )
    files = {
        str(path.relative_to(club) if club and path.is_relative_to(club) else _visible(picked.stem) / path): data
        for path, data in members.items()
        if path.name == FILE_NAME or _has_games(path.name, data)
    } or _single(picked)
    for name in (name for name in files if Path(name).name == FILE_NAME):
        club_file.club_in(files[name], name)
    return files, pictures


def _has_games(name: str, data: bytes) -> bool:
    """As in any folder, a text that never was a record is passed over."""
    return not why_no_games(list(islice(numbered(batches(name, [data])), 2)), in_folder=True)


def _single(picked: Path) -> dict[str, bytes]:
    with picked.open("rb") as stream:
        format = known.recognised(picked.name, stream.read(known.HEAD))
    if format is known.PHOTO:
        raise Unreadable(message("browser.photo"))
    if picked.stat().st_size > MAX_BYTES:
        raise Unreadable(message("browser.too-large"))
    if picked.name == FILE_NAME:
        return {FILE_NAME: picked.read_bytes()}
    first, *more = islice(read_with(str(picked), NO_SETTINGS), 2)
    if first.problem and not (more or first.events or first.problem.line or first.problem.question):
        raise Unreadable(message("browser.unreadable", what=first.problem.said))
    # In a folder, a file is read only if its ending is known.
    ending = "" if known.by_name(picked.name) else format.endings[0]
    return {f"{_visible(picked.name)}{ending}": picked.read_bytes()}


def _visible(name: str) -> PurePosixPath:
    return PurePosixPath(name.lstrip(".~") or "_")
