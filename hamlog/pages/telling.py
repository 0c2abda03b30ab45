"""What the season's page and its workbook say alike."""

from hamlog.messages import Message, message
from hamlog.season.records import Kind
from hamlog.season.report import Report
from hamlog.season.standings import Career, Showing

# A grid grows with the square of its players.
MOST_RIVALS = 100
FORM_GAMES = 10
RECORD_NAMES: dict[Kind, Message] = {
    "best-score": message("season.best-score"),
    "widest-win": message("season.widest-win"),
    "longest-streak": message("season.longest-streak"),
}


def span(report: Report) -> Message:
    """How much was played, and when."""
    parts = [
        message("season.game-count", count=len(report.games)),
        message("season.player-count", count=len(report.careers)),
    ]
    if len(days := report.evenings) > 1:
        parts.append(message("season.evenings", count=len(days), first=days[0], last=days[-1]))
    return message("story.title", parts=(*parts, *days[: len(days) == 1]))


def form_of(career: Career) -> list[Showing]:
    return career.showings[-FORM_GAMES:]
