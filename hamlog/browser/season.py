"""The season of all games that the app holds."""

from functools import partial

from msgspec import Struct

from hamlog.browser.verdicts import Finding, choices
from hamlog.club.settings import ALL_SEASONS, NO_SETTINGS
from hamlog.formats.archives import each_game
from hamlog.messages import Language
from hamlog.pages.season import page, with_replay
from hamlog.pages.sentences import sentence
from hamlog.season.clubs import club_among
from hamlog.season.games import games_among
from hamlog.season.periods import EVER, latest_season, seasons_of
from hamlog.season.report import report_of


class Season(Struct):
    page: str
    name: str
    # Those to choose from, if the club has any.
    names: list[str]
    # About records that may be one game.
    questions: list[Finding]


def season(files: list[str], name: str | None, language: Language) -> Season:
    """Raises Unreadable."""
    club, keep = club_among([".", *files], NO_SETTINGS), partial(with_replay, language=language)
    judged = each_game(files, keep, settings=NO_SETTINGS, jobs=1, forgive_torn_line=True)
    games = games_among([one.numbered(number) for number, (_, outcomes) in judged for one in outcomes], club)
    periods = {str(one.name): one for one in seasons_of(club)}
    periods |= {ALL_SEASONS: EVER} if periods else {}
    period = periods.get(name or "") or latest_season(club, games.counted)
    questions = [
        Finding(sentence(question.asks, language), "doubtful", answers=choices(question, language))
        for _, question in games.questions()
    ]
    return Season(page(report_of(games, period, club), language), period.name or ALL_SEASONS, list(periods), questions)
