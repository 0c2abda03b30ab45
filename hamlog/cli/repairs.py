"""Repairs, as the commands print them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hamlog.cli.output import Painted, line, paint

if TYPE_CHECKING:
    from hamlog.repair.search import Repair


def repair_lines(repair: "Repair") -> Iterator[Painted]:
    from hamlog.repair.reports import describe, remarks

    if repair.fixes:
        yield line("   Perhaps:")
    for number, fix in enumerate(repair.fixes, 1):
        yield line(f"   {number}. ", paint(describe(fix.edit), "green"))
        yield line(paint(f"      ({fix.why})", dim=True))
    yield from (line(f"   {remark}") for remark in remarks(repair))
