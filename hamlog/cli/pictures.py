"""What the commands draw in text: problems, score tables, the table itself, and a game's turns."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hamlog.cli.output import Painted, line, paint
from hamlog.engine.rules import blocked_colors
from hamlog.model.cards import CODE, COLORS, Cards, in_order
from hamlog.model.events import Action
from hamlog.model.problems import Problem
from hamlog.model.state import PlayerScore, State
from hamlog.model.words import color_name, counted, harmless, listed, shortened
from hamlog.story.paints import PAINT, PLAYER_PAINT
from hamlog.story.scenes import Scene

if TYPE_CHECKING:
    pass

_LONGEST_QUOTE = 300


def place(file: str, sheet: str | None = None, number: int | None = None) -> str:
    return file + (f"[{sheet}]" if sheet is not None else "") + (f":{number}" if number else "")


def problem_lines(file: str, sheet: str | None, problem: Problem) -> Iterator[Painted]:
    yield line(
        paint(f"{place(file, sheet, problem.line)}: ", bold=True),
        paint(problem.code, "red", bold=True),
        f": {problem.message}",
    )
    if problem.text is not None and problem.line:
        yield line(paint(f"{problem.line:5} | ", dim=True), shortened(problem.text, _LONGEST_QUOTE))


def width(text: str) -> int:
    """In a terminal's columns."""
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in harmless(text)
    )


def table(rows: Sequence[Sequence[object]], marked: Sequence[str] = ()) -> Iterator[Painted]:
    """A header and rows: names to the left, figures to the right. Marked names are the winners."""
    texts = [["-" if value is None else str(value) for value in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*texts, strict=True)]
    for index, (name, *figures) in enumerate(texts):
        text = "  " + name + " " * (widths[0] - width(name))
        text += "".join(f"  {figure:>{room}}" for figure, room in zip(figures, widths[1:], strict=True))
        won = index > 0 and name in marked
        yield paint(text, dim=True) if not index else paint(f"{text}  winner", bold=True) if won else line(text)


def score_table(scores: Sequence[PlayerScore], winners: Sequence[str]) -> Iterator[Painted]:
    rows = [(p.name, p.pile, p.hand, p.blockade, p.score) for p in scores]
    return table([("player", "pile", "hand", "blockade", "score"), *rows], winners)


def cards(some: Cards) -> Painted:
    return line(*(line(paint(CODE[card], PAINT[card][1], PAINT[card][0]), " ") for card in some))


def table_picture(state: State) -> Iterator[Painted]:
    for number, row in enumerate(state.rows, 1):
        yield line(f"  Row {number}  ", cards(row) if row else paint("empty", dim=True))
    yield line(f"  Draw pile: {counted(state.draw, 'card')}")
    if blocked := ({} if state.finished else blocked_colors(state)):
        yield line(f"  Blocked for {state.turn}: {listed(map(color_name, blocked))}")
    yield line()
    room = max(width(name) for name in state.names)
    for seat, player in enumerate(state.players):
        name = paint(player.name + " " * (room - width(player.name)), PLAYER_PAINT[seat], bold=True)
        top = line(", with ", cards((player.top,)), "on top") if player.top else ""
        yield line(
            "> " if player.name == state.turn else "  ", name, "  hand      ", cards(in_order(player.cards)) or "empty"
        )
        yield line(" " * (room + 4), f"blockade  {player.blockade}", top)


def told(scenes: Sequence[Scene]) -> Iterator[Painted]:
    """Turn by turn, with the running scores after each."""
    for scene, following in zip(scenes, [*scenes[1:], None], strict=False):
        state, is_action = scene.step.state, isinstance(scene.step.event, Action)
        if scene.opens_turn and scene.actor is not None:
            yield line()
            yield line(f"Turn {scene.turn}: ", paint(state.names[scene.actor], PLAYER_PAINT[scene.actor], bold=True))
        yield line(paint(f"{scene.step.number:4}  ", dim=True), *_with_colors(scene.sentence, is_action=is_action))
        if is_action and (following is None or state.seat != scene.actor or state.finished):
            yield paint("      Scores: " + ", ".join(f"{p.name} {p.score}" for p in state.players), dim=True)


def _with_colors(sentence: str, *, is_action: bool) -> Iterator[str]:
    by_name = {color_name(color): PAINT[color] for color in COLORS}
    for part in re.split(rf"\b({'|'.join(by_name)})\b", sentence) if is_action else [sentence]:
        yield paint(part, by_name[part][1], by_name[part][0]) if part in by_name else part
