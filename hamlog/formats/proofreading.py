"""Whether a game will be judged the same once it is written. Only reading it back can tell."""

from hamlog.club.settings import NO_SETTINGS
from hamlog.engine.verdict import Verdict, validate
from hamlog.formats import known
from hamlog.formats.club_file import settings_for
from hamlog.formats.converting import encoded
from hamlog.formats.reading import batches_as_written, unreadable
from hamlog.messages import Language, Message, message
from hamlog.model.events import Note
from hamlog.model.game import Game
from hamlog.model.problems import Refused


class Proofreader:
    def __init__(self, out: str, language: Language) -> None:
        self._out, self._language = out, language
        self._unchanged = set[object]()

    def change_in(self, game: Game, before: Verdict) -> Message | None:
        """Valid moves always read back the same, so only a game's names and other texts need trying, and each once."""
        notes = frozenset(event.text for event in game.events if isinstance(event, Note))
        texts = game.start and (game.start.players, game.start.title, notes, before.basis, before.finished)
        if before.valid and texts in self._unchanged:
            return None
        after = self._read_back(game)
        found = {"number": game.number, "out": self._out, "before": _in_a_word(before), "after": _in_a_word(after)}
        if found["before"] != found["after"]:
            return message("convert.other-verdict", **found)
        if before.valid and before.scores != after.scores:
            return message("convert.other-scores", **found)
        self._unchanged |= {texts} if before.valid else set()
        return None

    def _read_back(self, game: Game) -> Verdict:
        # A workbook has the same cells as a CSV file, which is far quicker to make.
        format = known.CSV if known.to_write(self._out) is known.XLSX else known.to_write(self._out)
        try:
            data = encoded(self._out, format, [game.events], self._language, {})
            found = batches_as_written(format.endings[0], data, settings_for(self._out, NO_SETTINGS))
            # A game that falls apart is as bad as its worst piece.
            return min((validate(one) for batch in found for one in batch), key=lambda verdict: verdict.valid)
        except Refused as error:
            return validate(unreadable(self._out, error.said))


def _in_a_word(verdict: Verdict) -> Message:
    if verdict.problem:
        return message("convert.broken", code=verdict.problem.code)
    return message("validate.valid" if verdict.finished else "convert.unfinished")
