"""A transcript as a game: its events, and the problems of lines that mean nothing or are in doubt."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf

from msgspec.structs import replace

from hamlog.engine.verdict import validate
from hamlog.messages import Message, Spot, message
from hamlog.messages.phrases import spaced
from hamlog.model.events import Count, Event, Foul, Tally
from hamlog.model.game import Game, Layout
from hamlog.model.problems import Problem
from hamlog.photo.crosses import action_of, count_of
from hamlog.photo.geometry import FIELDS, RULES_LINE, count_line
from hamlog.photo.transcript import Transcript

# Where the parts of an event stand, as in a Layout.
_Spots = dict[tuple[str, str], Spot]


def game_of(transcript: Transcript) -> Game:
    players = transcript.players()
    texts = {RULES_LINE: transcript.rules_text(transcript.start.rules)}
    texts |= {line: transcript.text(transcript.rows[line], player) for line, player in players.items()}
    problems = [replace(one, text=texts.get(one.line or 0)) for one in _problems(transcript, players)]
    # An unreadable line ends the game.
    end = min((one.line or 0 for one in problems if one.code == "unreadable"), default=inf)

    lines, events = _moves(transcript, {line: player for line, player in players.items() if line < end})
    spots = _spots_of_moves(events, lines)
    tally, cautions = _tally(transcript, events) if end == inf else (None, [])
    if tally:
        counted = {players[line]: line for line, row in transcript.rows.items() if row.seat is not None}
        lines.append(min(counted.values()))
        events.append(tally)
        spots.append({(field, name): Spot(line) for name, line in counted.items() for field in FIELDS})

    cells = {line: [text] for line, text in texts.items()}
    return Game(
        events,
        lines,
        problem=problems[0] if problems else None,
        more_problems=tuple(problems[1:]),
        source=texts,
        layout=Layout(cells, spots, None, transcript.language, reading=transcript),
        medium="photo",
    ).warned_of(*cautions)


def _problems(transcript: Transcript, players: Mapping[int, str]) -> Iterator[Problem]:
    names = transcript.start.players
    for line, player in players.items():
        row = transcript.rows[line]
        if not row.makes_sense(len(names)):
            kind = "photo.no-action" if row.seat is None else "photo.no-count"
            yield Problem.of("unreadable", message(kind, name=player, text=transcript.text(row, player)).at(line))
        elif row.doubt:
            yield Problem.of("doubtful", spaced(row.doubt.asks, transcript.how_to_answer).at(line), question=row.doubt)
    if players and all(row.seat is not None for row in transcript.rows.values()):
        for seat, name in enumerate(names):
            if not all(transcript.halves(count_line(seat))):
                yield Problem.of("unreadable", message("photo.count-missing", name=name).at(count_line(seat)))


def _moves(transcript: Transcript, players: Mapping[int, str]) -> tuple[list[int], list[Event]]:
    """The start and the actions, and the line of each."""
    lines, events = [RULES_LINE], list[Event]([transcript.start])
    for line, player in players.items():
        if transcript.rows[line].seat is None:
            for crosses in filter(None, transcript.rows[line].halves):
                lines.append(line)
                events.append(action_of(crosses, player, transcript.start.players))
    return lines, events


def _spots_of_moves(events: Sequence[Event], lines: Sequence[int]) -> list[_Spots]:
    """The engine notices a missing action when the next player acts, but the slip is on the line before."""
    spots: list[_Spots] = [{} for _ in events]
    for index in range(1, len(events) - 1):
        is_alone_on_its_line = lines[index - 1] != lines[index] != lines[index + 1]
        if is_alone_on_its_line and not isinstance(events[index], Foul):
            if not validate(Game(events[: index + 1])).finished:
                spots[index + 1]["", ""] = Spot(lines[index])
            break
    return spots


def _tally(transcript: Transcript, moves: Sequence[Event]) -> tuple[Tally | None, list[Message]]:
    """A tally must be whole. Some counts alone are checked against the moves, and kept only to show a difference."""
    crossed = {name: _counts(transcript, seat) for seat, name in enumerate(transcript.start.players)}
    lacking = tuple(name for name, counts in crossed.items() if len(counts) < len(FIELDS))
    if not lacking:
        return Tally({name: Count(**counts) for name, counts in crossed.items()}), []
    if not any(crossed.values()) or not (verdict := validate(Game(moves))).valid or verdict.state is None:
        return None, []
    played = {player.name: Count(player.pile, player.hand) for player in verdict.state.players}
    completed = {name: replace(played[name], **counts) for name, counts in crossed.items()}
    if verdict.finished and completed == played:
        return None, [message("photo.some-counts", names=lacking)]
    return Tally(completed), []


def _counts(transcript: Transcript, seat: int) -> dict[str, int]:
    counts = zip(FIELDS, map(count_of, transcript.halves(count_line(seat))), strict=True)
    return {field: cards for field, cards in counts if cards is not None}
