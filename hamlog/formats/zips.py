"""A zip file, which is read like a folder: a club's, or a chat's export with its pictures."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from hamlog.club.settings import FILE_NAME, ClubFile, Settings
from hamlog.formats import club_file, known
from hamlog.formats.folders import is_unremarkable, why_no_games
from hamlog.grid.book import MAX_UNPACKED
from hamlog.grid.rows import whole
from hamlog.messages import Message, message
from hamlog.model.game import Game, PassedOver
from hamlog.model.problems import NoRecord, Unreadable

# Gives the games of a file with this name, these bytes and these settings, and never raises.
Read = Callable[[str, Iterable[bytes], Settings], Iterator[Game]]

_MOST_MEMBERS = 50_000
_CHUNK = 256 * 1024
_OF_A_DOCUMENT = frozenset(("content.xml", "[content_types].xml", "_rels/.rels", "xl/workbook.xml"))
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def read_zip(file: str, chunks: Iterable[bytes], settings: Settings, read: Read) -> Iterator[Game]:
    """Raises Unreadable."""
    # The pictures beside a chat count toward no limit, so they stay on the disk.
    data = None if zipfile.is_zipfile(file) else whole(chunks)
    with _damage_refused():
        archive = zipfile.ZipFile(file if data is None else io.BytesIO(data))
    with archive:
        if _OF_A_DOCUMENT.isdisjoint(map(str.lower, archive.namelist())):
            yield from _games(file, archive, settings, read)
        else:
            from hamlog.formats.scoresheets import read_sheet

            yield from read_sheet(file, chunks if data is None else [data], settings)


def club_of(file: str) -> ClubFile | None:
    """The outermost hamlog.toml in a zip file. Whatever is wrong with it is said when the games are read."""
    with suppress(Unreadable), _damage_refused(), zipfile.ZipFile(file) as archive:
        names = [name for name in archive.namelist() if PurePosixPath(name).name == FILE_NAME]
        return _club(file, archive, min(names, key=len)) if names else None
    return None


def unpacked(file: str, most_bytes: int) -> tuple[dict[PurePosixPath, bytes], int]:
    """Its records and its settings, and how many pictures it has besides. Raises Unreadable."""
    with _damage_refused(), zipfile.ZipFile(file) as archive:
        if not _OF_A_DOCUMENT.isdisjoint(map(str.lower, archive.namelist())):
            return {}, 0
        members = {PurePosixPath(one.filename.lstrip("/")): one for one in _members(archive)}
        hidden = {path for path in members if any(is_unremarkable(part) and part != FILE_NAME for part in path.parts)}
        formats = {path: known.by_name(path.name) for path in members if path not in hidden}
        pictures = {path for path, format in formats.items() if format is known.PHOTO}
        kept = [path for path, format in formats.items() if (format and _is_opened(format)) or path.name == FILE_NAME]
        kept = [path for path in kept if path not in pictures]
        if sum(members[path].file_size for path in kept) > most_bytes:
            raise Unreadable(message("browser.too-large"))
        return {path: archive.read(members[path]) for path in kept}, len(pictures)


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    members = sorted((member for member in archive.infolist() if not member.is_dir()), key=lambda one: one.filename)
    # A member never gives more bytes than it declares, so this bounds what is unpacked.
    if len(members) > _MOST_MEMBERS or sum(one.file_size - one.compress_size for one in members) > MAX_UNPACKED:
        raise Unreadable(message("files.zip-too-large", files=_MOST_MEMBERS))
    return members


def _games(file: str, archive: zipfile.ZipFile, settings: Settings, read: Read) -> Iterator[Game]:
    members = [one for one in _members(archive) if not any(map(is_unremarkable, PurePosixPath(one.filename).parts))]
    records = [
        one
        for one in members
        if (format := known.by_name(one.filename)) and format.mend != "games" and _is_opened(format)
    ]
    held, left_out = None, list[tuple[zipfile.ZipInfo, Message]]()
    for member in members:
        format = known.by_name(member.filename)
        if format is None or not _is_opened(format):
            left_out.append((member, message("files.unknown-ending")))
            continue
        games = read(f"{file}/{member.filename}", _chunks(archive, member), _settings(file, archive, member, settings))
        first = list(islice(games, 2))
        if why := why_no_games(first, in_folder=True):
            left_out.append((member, why))
            continue
        for game in chain(first, games):
            if held:
                yield held
            # A chat's export goes by the name that its user knows.
            held = replace(game, file=file) if records == [member] else game
    if held is None:
        raise Unreadable(NoRecord("files.zip-without-games"))
    asides = [PassedOver(None, member.filename, why) for member, why in left_out]
    warnings = [message("files.zip-left-out", name=one.filename, why=why) for one, why in left_out if one in records]
    yield replace(held, passed_over=(*held.passed_over, *asides)).warned_of(*held.cautions, *warnings)


def _is_opened(format: known.Format) -> bool:
    return format.in_folders and format is not known.ZIP


def _settings(file: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, outside: Settings) -> Settings:
    """The nearest hamlog.toml inside applies, and answers that were given outside add to it."""
    outside = replace(outside, archive=file)
    for folder in PurePosixPath(member.filename).parents:
        with suppress(KeyError):
            return outside.with_club(_club(file, archive, archive.getinfo(str(folder / FILE_NAME)).filename))
    return outside


def _club(file: str, archive: zipfile.ZipFile, name: str) -> ClubFile:
    with _damage_refused(), archive.open(name) as stream:
        data = stream.read(club_file.MAX_BYTES + 1)
    return club_file.club_in(data, str(Path(file, name)))


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    with _damage_refused(), archive.open(member) as stream:
        source = gzip.GzipFile(fileobj=stream) if known.is_gzip(member.filename) else stream
        while chunk := source.read(_CHUNK):
            yield chunk


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except _DAMAGE:
        raise Unreadable(message("files.zip-damaged")) from None
