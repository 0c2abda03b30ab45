"""How a file was read: `--explain` and `passed_over`."""

from collections.abc import Iterator

from hamlog.cli.output import Painted, line, paint
from hamlog.cli.pictures import width
from hamlog.messages.speaking import words
from hamlog.model.strings import shortened
from hamlog.story.reports import GameReport

_WIDEST_ROW = 56


def explanation(report: GameReport) -> Iterator[Painted]:
    """The sheet's rows, each beside its role, and below each what its columns and odd cells were taken for."""
    texts = [shortened(str(role.arguments.get("row", "")), _WIDEST_ROW) for role in report.roles]
    room = max(map(width, texts), default=0)
    for role, text in zip(report.roles, texts, strict=True):
        if text:
            gap = " " * (room - width(text) + 2)
            yield line(paint(f"{role.line:5} | ", dim=True), text, gap, paint(words(role), "cyan"))
        else:
            yield line(paint("      |   " if role.line else "", dim=True), paint(words(role), "cyan"))


def passed_over(report: GameReport) -> list[dict[str, object]]:
    return [{"line": one.line, "text": one.text, "why": words(one.why)} for one in report.passed_over]
