"""The one table of file formats: their endings, how each is recognised, and what hamlog can do with it."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from hamlog.formats import source
from hamlog.formats.encodings import wide_encoding
from hamlog.grid import rows
from hamlog.grid.rows import OWN_REPORT
from hamlog.messages import Message, message

HEAD = 4096
# The generator of every web page.
PAGE_MARK = '<meta name="generator" content="hamlog">'
# It comes right after the styles and the heading.
_SEASON_PAGE, _BEFORE_SEASON = b'<main class="season">', 256 * 1024


class Format(Struct, frozen=True):
    endings: tuple[str, ...]
    # Whether a file that begins with these bytes has this format, whatever it is called.
    recognise: Callable[[bytes], object] | None = None
    # Which reader takes it, or else what to tell the user.
    read: Literal["log", "sheet", "zip", "json", "xml", "photo"] | Message = "sheet"
    write: Literal["log", "list", "csv", "tsv", "xlsx", "page"] | None = None
    append: bool = False
    # A mended copy keeps all other "lines" byte for byte, or has the values of all "cells" in a new .xlsx, or has
    # the "games" in any format that can hold them.
    mend: Literal["lines", "cells", "games"] | None = "lines"
    # Whether it is opened when a folder holds it.
    in_folders: bool = True


def _foreign(advice: str, endings: str, magic: bytes | None = None, *, in_folders: bool = False) -> Format:
    recognise = re.compile(magic).match if magic else None
    return Format(tuple(endings.split()), recognise, message(advice), mend=None, in_folders=in_folders)


_EVENT_LINE = re.compile(rb"""(?:\A|[\r\n])(?:\xef\xbb\xbf)?[ \t]*\{\s*(?:["']|\Z)""")
_EVENT = re.compile(rb'"type"\s*:\s*"(?:start|hamster|block|score|foul|tally|result|undo|note)"')
# A start event that is torn, or so long that its type is not in the head.
_START_OF_A_START = re.compile(rb'\{\s*(?:"\w*"?\s*\Z|\Z|"type"\s*:\s*(?:"[a-z]*)?\s*\Z|"(?:format|meta|hands)")')
_DOCUMENT = re.compile(rb'\{\s*["}]|\[\s*(?:\{\s*"|\]\s*\Z)')
_TWO_OBJECTS = re.compile(rb"\{[^\n]*\}\s*\n\s*\{")
# Even a damaged export must not go to the log's reader, which would quote its owner's address.
_BG_STATS = re.compile(rb'"(?:userInfo|playerScores|isAnonymous)"\s*:')
_PLAYS = re.compile(rb"(?:\s*<[?!][^>]*>)*\s*<plays[\s>/]")
_SEASON_CSV = re.compile(rb"name([,;])games\1wins\1total\1average\1rating")
_OF_PROGRAMS = (".yaml", ".yml", ".toml", ".py", ".js", ".ts", ".r", ".rb", ".sql")
# An object or a tuple, a bracket that opens or closes a block, an assignment, a call, an item of YAML.
_CODE = re.compile(
    r"[-\s\[]*\{.*:|\(.*\)[,;]\s*$|\s*[\w\"']*:? ?[{\[]\s*$|\s*[\]}]\W*$|\s*(?:\w+ )?[\w.]+ = [\[{\"']"
    r"|\s*[\w.]+\(.*\);|\s+- [a-z_]+: [^\d-]"
)
_PHOTO = re.compile(rb"%PDF|\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
_BYTE_ORDER_MARK = "\ufeff".encode()


def _is_document(head: bytes) -> bool:
    """One JSON value, as opposed to a log's one a line."""
    head = head.lstrip()
    if not head.startswith(b"[") and (_EVENT.search(head) or _START_OF_A_START.match(head)):
        return False
    return bool(_BG_STATS.search(head) or (_DOCUMENT.match(head) and not _TWO_OBJECTS.match(head)))


def is_picture(head: bytes) -> bool:
    return _PHOTO.match(head) is not None


def _is_report(head: bytes) -> bool:
    return PAGE_MARK.encode() in head or _SEASON_CSV.match(head) is not None


def is_season_page(path: str) -> bool:
    """Whether `standings` wrote this page, which then holds nothing that it cannot write again."""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                head = file.read(_BEFORE_SEASON)
            return PAGE_MARK.encode() in head[:HEAD] and _SEASON_PAGE in head
    return False


LOG = Format((".jsonl", ".ndjson"), _EVENT_LINE.search, "log", "log", append=True)
# The name may be a log's too, and what is written under it is one.
JSON = Format((".json",), _is_document, "json", "log", append=True, mend=None)
# BG Stats shares single plays under this ending.
BG_PLAY = Format((".bgsplay",), read="json", mend=None)
XML = Format((".xml",), _PLAYS.match, "xml", mend=None)
TEXT = Format((".txt",), write="list")
MARKDOWN = Format((".md", ".markdown"))
CSV = Format((".csv",), write="csv")
TSV = Format((".tsv",), write="tsv")
XLSX = Format((".xlsx",), source.is_workbook, write="xlsx", mend="cells")
# A messenger packs a chat's text together with its pictures.
ZIP = Format((".zip",), read="zip", mend=None)
# A saved web page is seldom meant as a scoresheet, unless it is named.
PAGE = Format((".html", ".htm"), write="page", in_folders=False)
PHOTO = Format((".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".pdf"), is_picture, "photo", mend="games")
REPORT = Format((), _is_report, OWN_REPORT, mend=None)
OLD_OFFICE = _foreign("files.old-office", ".xls", rb"\xd0\xcf\x11\xe0", in_folders=True)
BINARY = Format((), read=rows.BINARY, mend=None)

# A file has the first format that recognises it.
FORMATS = (
    PHOTO,
    _foreign("files.picture", ".gif .tif .tiff .bmp .avif", rb"GIF8"),
    _foreign("files.word-processor", ".docx .odt .pages"),
    # In a folder these three may well be scoresheets, so they count as unreadable.
    _foreign("files.rich-text", ".rtf", rb"\{\\rtf", in_folders=True),
    OLD_OFFICE,
    _foreign("files.numbers", ".numbers", in_folders=True),
    XLSX,
    Format((".xlsm", ".ods", ".fods"), mend="cells"),
    REPORT,
    ZIP,
    JSON,
    BG_PLAY,
    XML,
    LOG,
    TEXT,
    MARKDOWN,
    CSV,
    TSV,
    PAGE,
)
_BY_ENDING = {ending: format for format in FORMATS for ending in format.endings}


def is_gzip(name: str) -> bool:
    return name.lower().endswith(".gz")


def by_name(name: str) -> Format | None:
    """What the ending says, with or without .gz after it."""
    _, dot, ending = name.lower().removesuffix(".gz").rpartition(".")
    return _BY_ENDING.get(dot + ending)


def is_program(name: str, text: str) -> bool:
    """Whether a text is YAML or source code, by its name or by a third of its first lines."""
    lines = [line for line in text[:HEAD].splitlines() if line.strip()]
    code = sum(bool(_CODE.match(line)) for line in lines) if by_name(name) in (None, TEXT) else 0
    return code >= max(2, len(lines) / 3) or name.lower().removesuffix(".gz").endswith(_OF_PROGRAMS)


def are_photos(*names: str) -> bool:
    return all(by_name(name) is PHOTO for name in names)


def to_write(name: str) -> Format:
    """An ending that is no known format gets a log."""
    return by_name(name) or LOG


def endings(can: Callable[[Format], object]) -> tuple[str, ...]:
    """The usual ending of each format that can do something, for a message."""
    return tuple(sorted(format.endings[0] for format in FORMATS if can(format) and format is not JSON))


def recognised(name: str, head: bytes, encoding: str | None = None) -> Format:
    """The format of a file that begins with `head`. The content counts for more than the name."""
    if head.startswith(b'{"type":"start"') and not encoding:
        return LOG
    # Before any talk of encodings, since a picture's zeros can look like UTF-16.
    if is_picture(head):
        return PHOTO
    named = by_name(name)
    if not source.is_workbook(head) and (wide := encoding or wide_encoding(head)):
        head = head.decode(wide, "replace").encode(errors="replace")
    head = head.removeprefix(_BYTE_ORDER_MARK)
    found = next((format for format in FORMATS if format.recognise and format.recognise(head)), None)
    if found is XLSX and named is ZIP:
        return ZIP
    if found is LOG and not (named is LOG or _EVENT.search(head)) and is_program(name, head.decode(errors="replace")):
        return TEXT
    if found and not _is_misled(found, named, head):
        return found
    if named is PHOTO or (named and isinstance(named.read, Message) and (named is not OLD_OFFICE or b"\0" in head)):
        return named
    if b"\0" in head:
        return BINARY
    if named is JSON and not head.lstrip().startswith(b"["):
        return LOG
    # Many programs save text under a workbook's name.
    return named if named and named.mend != "cells" and named not in (OLD_OFFICE, ZIP) else TEXT


def _is_misled(found: Format, named: Format | None, head: bytes) -> bool:
    """Whether the name knows better than the first bytes."""
    is_object = head.lstrip().startswith(b"{")
    if found is XLSX:
        # Word processors and Numbers save zip files too.
        return named is not None and isinstance(named.read, Message) and named is not OLD_OFFICE
    if found is LOG:
        # A page may have JSON among its text.
        return named in (PAGE, MARKDOWN) and not is_object
    # What is called a log has its faults reported line by line.
    return found is JSON and named is LOG and is_object and not _BG_STATS.search(head)
