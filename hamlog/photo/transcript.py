"""A tick sheet's crosses, line by line. Each line also has a text, which problems quote and repairs edit."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from hamlog.messages import Language, Message
from hamlog.model.cards import ACTIONS_PER_TURN
from hamlog.model.events import Action, Rules, Start
from hamlog.model.game import Game
from hamlog.model.problems import Question
from hamlog.notation.names import written
from hamlog.notation.vocabulary import say
from hamlog.notation.writing import write_action, write_rules
from hamlog.photo.crosses import Crosses, Odds, action_forms, action_of, count_forms, count_of, crosses_of
from hamlog.photo.geometry import FIELDS, Box, printed

# For a turn that was played and not crossed, and for a count that is missing.
NOTHING = "?"

# A turn's two actions, or a player's two counts.
Halves = tuple[Crosses, ...]
EMPTY: Halves = ((), ())


class CrossedRow(Struct, frozen=True):
    """A line that is not empty. A turn belongs to whoever is next, so that a line can be left out or put in."""

    halves: Halves
    # Whose counts these are, from 0; None for a turn.
    seat: int | None = None
    # Unless the line was typed.
    odds: tuple[Odds, ...] = ()
    # Why hamlog does not vouch for it, and what else it may be.
    doubt: Question | None = None
    rivals: tuple[Halves, ...] = ()

    def forms(self, seats: int) -> list[Sequence[Crosses]]:
        """The crosses that make sense in either half of the line."""
        return [action_forms(seats) if self.seat is None else count_forms(field) for field in FIELDS]

    def makes_sense(self, seats: int) -> bool:
        is_seated = self.seat is None or self.seat < seats
        return is_seated and all(half in forms for half, forms in zip(self.halves, self.forms(seats), strict=True))


class PaperStrip(Struct, frozen=True):
    """A line of the paper, for a web page."""

    # As JPEG files.
    halves: tuple[bytes, ...]
    # The boxes that are ringed in them, and why.
    ringed: Sequence[Box]
    remark: Message | None


class Transcript(Struct, frozen=True):
    start: Start
    rows: Mapping[int, CrossedRow]
    language: Language
    # What ends the message of a doubt.
    how_to_answer: Message | None = None
    # If the reader was asked for them.
    strips: Mapping[int, PaperStrip] = {}

    def halves(self, line: int) -> Halves:
        return self.rows[line].halves if line in self.rows else EMPTY

    def turns(self) -> list[int]:
        return [line for line, row in sorted(self.rows.items()) if row.seat is None]

    def players(self) -> dict[int, str]:
        """Whose each line is. A seat that nobody had goes by its number."""
        names, players, turns = self.start.players, {}, 0
        for line, row in sorted(self.rows.items()):
            seat = turns % len(names) if row.seat is None else row.seat
            players[line] = names[seat] if seat < len(names) else str(seat + 1)
            # A line that is likely empty is here only for its doubt.
            turns += any(row.halves) or not row.doubt
        return players

    def text_at(self, line: int, row: CrossedRow) -> str:
        """The text that this row would have in that line."""
        return self.text(row, replace(self, rows={**self.rows, line: row}).players()[line])

    def text(self, row: CrossedRow, player: str) -> str:
        """As in a move list. Crosses that mean nothing stand in brackets."""
        parts = []
        for field, crosses, forms in zip(FIELDS, row.halves, row.forms(len(self.start.players)), strict=True):
            if crosses not in forms:
                part = f"[{' '.join(printed(label).worded(self.language) for label in crosses)}]"
            elif row.seat is None:
                part = write_action(action_of(crosses, player, self.start.players), self.language) if crosses else ""
            else:
                part = str(count_of(crosses)) if crosses else NOTHING
            parts.append(part if row.seat is None else f"{say(field, self.language)} {part}")
        return f"{written(player)}: {'; '.join(filter(None, parts)) or NOTHING}"

    def rules_text(self, rules: Rules | None) -> str:
        return f"{say('Rules', self.language)}: {write_rules(rules or Rules(), self.language)}"


def row_of(actions: Iterable[Action], names: Sequence[str]) -> CrossedRow | None:
    """None where one line's crosses cannot say these actions."""
    halves = [crosses_of(action, names) for action in actions]
    if None in halves or len(halves) > ACTIONS_PER_TURN:
        return None
    return CrossedRow((*filter(None, halves), *EMPTY)[:ACTIONS_PER_TURN])


def transcript_of(game: Game) -> Transcript | None:
    """None unless the game is from a photo."""
    return game.layout.reading if game.layout and isinstance(game.layout.reading, Transcript) else None
