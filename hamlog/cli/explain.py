"""How a sheet was read: the verdict's line of players, `--explain`, and `passed_over`."""

from collections.abc import Iterator

from hamlog.cli.judging import Report
from hamlog.cli.output import Painted, paint
from hamlog.messages.speaking import words


def as_read(report: Report) -> Iterator[Painted]:
    """Below every verdict: the players, their scores and the date."""
    yield from ()


def explanation(report: Report) -> Iterator[Painted]:
    """Above a verdict, with --explain."""
    yield from (paint(words(role), dim=True) for role in report.roles)


def passed_over(report: Report) -> list[dict[str, object]]:
    return [{"line": one.line, "text": one.text, "why": words(one.why)} for one in report.passed_over]
