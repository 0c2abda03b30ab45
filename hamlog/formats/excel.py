"""Writing a workbook, in which text stays text whatever it begins with."""

import io
import tempfile
from collections.abc import Callable
from typing import TYPE_CHECKING

from hamlog.messages import message
from hamlog.model.problems import Refused

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

_LONGEST_CELL = 32_767
_TEXT_STAYS = {"strings_to_formulas": False, "strings_to_urls": False}


class TooMuchForSheet(Refused):
    """The sheet would pass a limit, and so could not be read again."""


def workbook_bytes(fill: Callable[["Workbook"], None], *, row_by_row: bool = False) -> bytes:
    """If `fill` goes `row_by_row` and never back, only one row is held in memory."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = {"tmpdir": folder, "constant_memory": row_by_row, "in_memory": not row_by_row}
        fill(book := Workbook(data := io.BytesIO(), options | _TEXT_STAYS))
        try:
            book.close()
        except FileCreateError as error:
            # A new error: the old one would keep the zip file alive until its stream is closed, and fail again.
            raise OSError(*error.args[0].args) from None
    return data.getvalue()


def put_cell(tab: "Worksheet", row: int, column: int, value: str | int) -> None:
    """Rows and columns count from 0."""
    if isinstance(value, int):
        tab.write_number(row, column, value)
    elif tab.write_string(row, column, value):
        raise TooMuchForSheet(message("convert.most-characters", characters=_LONGEST_CELL))
