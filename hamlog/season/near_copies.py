"""Two games that may be one game and a slip. Only the earlier counts, until the club says which it is."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from hamlog.club.corrections import Correction, listed
from hamlog.club.settings import Settings
from hamlog.messages import Message, message
from hamlog.model.problems import Answer, Question
from hamlog.season.copies import Copies, Scores, day_of
from hamlog.season.outcomes import Outcome

# So many earlier games are compared with each, which keeps a pad of equal rows quick.
_MOST_COMPARED = 8
_A_WEEK = 7


class Earlier:
    """The games that count so far. They come in the order of play."""

    def __init__(self, club: Settings) -> None:
        self._club = club
        self._filed: defaultdict[Hashable, list[tuple[Outcome, Copies]]] = defaultdict(list)

    def like(self, outcome: Outcome, game: Copies) -> Outcome | None:
        """The game that this may be a copy of. If there is none, it is one of them from now on."""
        if (day := day_of(game.date)) is None:
            return None
        scores, evenings = game.records[0].scores, (day, day - 1) if outcome.is_after_midnight else (day,)
        keys = list(_keys(scores))
        near: list[Hashable] = [(key, evening) for key in keys for evening in evenings]
        near += [(scores, day - days, "whole") for days in range(1, _A_WEEK + 1)]
        for other, copies in (pair for key in near for pair in self._filed.get(key, [])[-_MOST_COMPARED:]):
            if _may_be_one(copies, game) and not self._club.accepts(_subject(outcome)):
                return other
        for key in (*((key, day) for key in keys), (scores, day, "whole")):
            self._filed[key].append((outcome, game))
        return None


def _keys(scores: Scores) -> Iterator[Scores]:
    """The scores, and then the scores without each player's in turn."""
    yield scores
    yield from (scores[:at] + scores[at + 1 :] for at in range(len(scores)))


def _may_be_one(earlier: Copies, later: Copies) -> bool:
    """Two games of one sheet are two, and so are a chat's equal results, unless one is sent the morning after."""
    time = later.records[0].outcome.time
    is_morning_after = time and time.hour < 12 and day_of(later.date) == (day_of(earlier.date) or 0) + 1
    is_apart = earlier.records[0].scores == later.records[0].scores and not is_morning_after
    files = {one.outcome.file for one in earlier.records if is_apart or one.outcome.medium != "chat"}
    is_beside = any(one.outcome.file in files for one in later.records)
    return not (is_beside or earlier.differs(later.moves, later.piles, later.marks))


def _subject(game: Outcome) -> str:
    return f"{game.date}: {', '.join(sorted(listed(game.result)))}"


def _told(game: Outcome) -> Message:
    return message("standings.dated-result", day=game.date, scores=listed(game.result))


def question_about(earlier: Outcome, later: Outcome) -> Question:
    first, second = (Correction(game.result, date=game.date).as_answer() for game in (earlier, later))
    only_earlier = Answer(message("standings.one-game", game=_told(earlier)), second)
    only_later = Answer(message("standings.one-game", game=_told(later)), first)
    both = Answer(message("standings.two-games"), {"accept": [_subject(later)]})
    # What is sent again with a change is likelier to be right. What is merely sent late has the wrong date.
    is_changed = earlier.result != later.result
    answers = (only_later, only_earlier, both) if is_changed else (only_earlier, only_later, both)
    return Question(message("standings.same-game", game=_told(later), other=earlier.place), answers)
