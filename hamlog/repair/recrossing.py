"""Changes of a game's events as edits of a tick sheet, on which a turn cannot leave its line."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from hamlog.messages import Message
from hamlog.model.events import Action, Start, Tally
from hamlog.model.game import Game
from hamlog.photo.crosses import count_crosses
from hamlog.photo.geometry import RULES_LINE
from hamlog.photo.transcript import CrossedRow, Transcript, row_of, transcript_of
from hamlog.repair.edits import Change, Edit, Kind, in_order


def edits_for(game: Game, changes: Sequence[Change], trusted: Collection[int]) -> tuple[Edit, ...] | None:
    """None where no crosses can say the changes, or not without touching a trusted line."""
    if (transcript := transcript_of(game)) is None or (edits := _turn_edits(game, transcript, changes)) is None:
        return None
    for change in changes:
        if isinstance(change.event, Start):
            edits.append(text_edit(RULES_LINE, "replace", transcript.rules_text(change.event.rules), change.slips))
        elif isinstance(change.event, Tally):
            edits += _count_edits(game, transcript, change)
    return None if any(edit.line in trusted for edit in edits) else in_order(edits)


def _turn_edits(game: Game, transcript: Transcript, changes: Sequence[Change]) -> list[Edit] | None:
    players, by_line, edits = transcript.players(), defaultdict(list), []
    for change in changes:
        if isinstance(change.event, Action):
            by_line[_line_of(change, change.event.player, game, players)].append(change)
    for line, own in by_line.items():
        actions = _changed_turn(game, line, own)
        row = row_of(actions, transcript.start.players)
        if row is None or any(action.player != players.get(line, action.player) for action in actions):
            return None
        slips = dict.fromkeys(slip for change in own for slip in change.slips)
        edits.append(row_edit(transcript, line, row, tuple(slips)))
    return edits


def _line_of(change: Change, player: str, game: Game, players: dict[int, str]) -> int:
    """An action that was left out goes to its player's line on either side, or else to the next line."""
    if change.kind != "insert":
        return game.line(change.index)
    above, below = game.line(change.index - 1), game.line(change.index)
    if players.get(above) == player:
        return above
    return below if players.get(below) == player and isinstance(game.events[change.index], Action) else above + 1


def _changed_turn(game: Game, line: int, changes: Sequence[Change]) -> list[Action]:
    gone = {change.index for change in changes if change.kind != "insert"}
    new = [(change.index, change.event) for change in changes if change.kind != "delete"]
    kept = [(index, event) for index, event in enumerate(game.events) if game.line(index) == line and index not in gone]
    # The sort is stable, so what is put in before an event stays before it.
    return [event for _, event in sorted(new + kept, key=lambda pair: pair[0]) if isinstance(event, Action)]


def _count_edits(game: Game, transcript: Transcript, change: Change) -> Iterator[Edit]:
    old, new, players = game.events[change.index], change.event, transcript.players()
    for line, row in transcript.rows.items():
        if row.seat is not None and isinstance(old, Tally) and isinstance(new, Tally):
            name = players[line]
            count = new.counts[name]
            slips = tuple(slip for slip in change.slips if slip.arguments.get("player", name) == name)
            if change.kind == "delete":
                yield Edit(line, "delete", None, slips=slips)
            elif count != old.counts[name]:
                halves = count_crosses(count.pile), count_crosses(count.hand)
                yield row_edit(transcript, line, CrossedRow(halves, row.seat), slips)


def row_edit(transcript: Transcript, line: int, row: CrossedRow, slips: tuple[Message, ...]) -> Edit:
    if not any(row.halves):
        return Edit(line, "delete", None, slips=slips)
    return text_edit(line, "replace", transcript.text_at(line, row), slips)


def text_edit(line: int, kind: Kind, text: str, slips: tuple[Message, ...]) -> Edit:
    return Edit(line, kind, text, (text,), slips)
