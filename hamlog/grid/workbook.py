"""Any workbook to its tabs. The content tells .xlsx, .ods and .fods apart."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from msgspec.structs import replace

from hamlog.grid.book import DAMAGED, MAX_UNPACKED
from hamlog.grid.ods import Ods
from hamlog.grid.rows import OWN_REPORT, SEASON_MARK, ZIP_MAGIC, Tab
from hamlog.grid.xlsx import Xlsx
from hamlog.messages import message
from hamlog.model.problems import Unreadable

_SUMMARY_NAME = re.compile("export[ -]?(summary|zusammenfassung|übersicht)", re.IGNORECASE)
_SMALL_PART = 1024 * 1024
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError),
    # An element out of its place, or a value that is not what its type says.
    *(LookupError, AttributeError, ValueError, OverflowError),
)


def workbook_tabs(data: bytes, *, keep_values: bool = False) -> list[Tab]:
    """Every tab, also those that are not to be read. Raises Unreadable.

    With `keep_values`, the text of a cell that holds anything but text is a `Stored`.
    """
    try:
        if data.startswith(ZIP_MAGIC):
            tabs = _unzipped(data, keep_values=keep_values)
        else:
            tabs = Ods(keep_values=keep_values).read(io.BytesIO(data))
    except Unreadable:
        raise
    except _DAMAGE:
        raise Unreadable(DAMAGED) from None
    if len(tabs) > 1 and _is_export_summary(tabs[0], {tab.name for tab in tabs[1:]}):
        tabs[0] = replace(tabs[0], unread=message("workbook.export-summary"))
    return tabs


def _unzipped(data: bytes, *, keep_values: bool) -> list[Tab]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # A member never gives more bytes than it declares, so this bounds what is unpacked.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise Unreadable(message("workbook.unpacks-too-large"))
        if any(SEASON_MARK.encode() in _beginning(archive, part) for part in ("docProps/core.xml", "meta.xml")):
            raise Unreadable(OWN_REPORT)
        is_encrypted = any(member.flag_bits & 1 for member in archive.infolist())
        if is_encrypted or b"encryption-data" in _beginning(archive, "META-INF/manifest.xml"):
            raise Unreadable(message("workbook.password"))
        if "content.xml" in archive.namelist():
            return Ods(keep_values=keep_values).read(archive.open("content.xml"))
        return Xlsx(archive, keep_values=keep_values).read()


def _beginning(archive: zipfile.ZipFile, part: str) -> bytes:
    if part not in archive.namelist() or archive.getinfo(part).flag_bits & 1:
        return b""
    with archive.open(part) as stream:
        return stream.read(_SMALL_PART)


def _is_export_summary(tab: Tab, others: set[str | None]) -> bool:
    """Apple Numbers puts a tab first that says so, and lists the other tabs in a column about Excel."""
    texts = [text for row in tab.rows[:50] for text in row.texts if text]
    if _SUMMARY_NAME.fullmatch(tab.name or "") and any("Numbers" in text or text in others for text in texts):
        return True
    for index, row in enumerate(tab.rows[:5]):
        if "Excel" in row.texts[-1]:
            listed = {text for below in tab.rows[index + 1 :] for text in below.texts[len(row.texts) - 1 :]}
            if listed and listed <= others:
                return True
    return False
