"""The mended copy of a whole file, while it is being made."""

from collections.abc import Sequence
from pathlib import Path

from hamlog.club.settings import Settings
from hamlog.engine.verdict import validate
from hamlog.formats import known
from hamlog.formats.converting import can_hold_games, write_games
from hamlog.formats.reading import peek, read_with
from hamlog.formats.saving import STDOUT, save
from hamlog.formats.source import Snapshot
from hamlog.messages import Language, Message, message
from hamlog.model.events import Event
from hamlog.model.game import Game
from hamlog.model.state import PlayerScore
from hamlog.repair.gathering import FileEdits
from hamlog.repair.mended_file import edited
from hamlog.repair.working_copy import Copy


class Mending:
    def __init__(self, source: str, data: Snapshot, out: str, settings: Settings, *, replace: bool) -> None:
        self.source, self.data, self.out, self.settings, self._replace = source, data, out, settings, replace
        self.format = known.recognised(source, peek(iter(data))[0], settings.encoding)
        self.edits = FileEdits()
        # A picture has no lines to copy, so its games are written anew.
        self.is_of_picture = self.format.mend == "games"
        self._pictured: list[Game] = []
        # The scores of each game of a sheet that is valid by now, by its number.
        self._scores: dict[int, list[int]] = {}

    @property
    def can_be_written_again(self) -> bool:
        """A stream cannot, nor be read back."""
        return self.out != STDOUT and (Path(self.out).is_file() or not Path(self.out).exists())

    def objection(self) -> Message | None:
        """Why the copy cannot have that name. What cannot be read at all is left for the reader to explain."""
        format, named, wanted = self.format, known.by_name(self.source), known.by_name(self.out)
        if format.mend is None:
            return None if isinstance(format.read, Message) else message("fix.export", file=self.source)
        if format.mend == "games":
            fits = can_hold_games(known.to_write(self.out))
            return None if fits else message("photo.fix-format", endings=known.endings(can_hold_games))
        if format.mend == "cells":
            return None if wanted is known.XLSX else message("fix.workbook-name")
        # Any text may be called .txt, and standard input has no name to go by.
        fitting = [None, format, named, known.TEXT, known.MARKDOWN]
        fitting += [known.CSV, known.TSV] if format is known.TEXT and named is None else []
        fitting += [known.JSON] if format is known.LOG else []
        return None if wanted in fitting else message("fix.same-format", file=self.source, suffix=format.endings[0])

    def add(self, game: Game) -> None:
        """Each game of the file, mended or not."""
        self._pictured += [game] if self.is_of_picture else []

    def expect(self, game: Game, scores: Sequence[PlayerScore]) -> None:
        if game.layout and not self.is_of_picture:
            self._scores[game.number] = [line.score for line in scores]

    @property
    def has_contents(self) -> bool:
        return not self.is_of_picture or bool(self._whole_games())

    def _whole_games(self) -> list[Sequence[Event]]:
        """A picture's games as mended. One that is still doubtful is left out, since in a log it would look sure."""
        edits = self.edits.of_game
        copies = (
            Copy(one).edited(edits[one.number][1]) if one.number in edits else Copy(one) for one in self._pictured
        )
        return [copy.game.events for copy in copies if copy and not copy.game.problem]

    def save(self, language: Language) -> None:
        """Raises OSError, Unreadable and UnicodeError."""
        if not self.has_contents:
            return
        if self.is_of_picture:
            write_games(self.out, self._whole_games(), replace=self._replace, language=language)
        else:
            copy = edited(self.source, self.data, self.edits.all(), self.settings.encoding)
            save(self.out, copy, replace=self._replace)
        self._replace = True

    def read_otherwise(self, settings: Settings) -> tuple[int, ...]:
        """Each game was mended on its own, but in the copy it has neighbors, and perhaps another hamlog.toml."""
        if not (self._scores and self.can_be_written_again):
            return ()
        verdicts = ((game.number, validate(game)) for game in read_with(self.out, settings))
        found = {number: [line.score for line in verdict.scores] for number, verdict in verdicts if verdict.valid}
        return tuple(number for number, scores in self._scores.items() if found.get(number) != scores)
