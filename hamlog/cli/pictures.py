"""What the commands draw in text: problems, score tables, the table itself, and a game's turns."""

from collections.abc import Iterator, Sequence

from hamlog.cli.output import Painted, line, paint, tell_of_a_file, width
from hamlog.engine.rules import blocked_colors
from hamlog.messages import Message, message
from hamlog.messages.phrases import color, colors
from hamlog.messages.speaking import parts, words
from hamlog.model.cards import COLORS, Cards, in_order
from hamlog.model.problems import Problem
from hamlog.model.state import PlayerScore, State
from hamlog.model.strings import place, shortened
from hamlog.story.paints import PAINT, PLAYER_PAINT
from hamlog.story.scenes import Scene

_LONGEST_QUOTE = 300
_COLOR_OF = {color(card): card for card in COLORS}
_SCORE_HEADS = "output.player", "output.pile", "output.hand", "output.blockade", "output.score"


def problem_lines(file: str, sheet: str | None, problem: Problem) -> Iterator[Painted]:
    spot = problem.said.spot
    sheet = spot.tab if spot and spot.tab is not None else sheet
    yield line(
        paint(f"{place(file, sheet, problem.line)}: ", bold=True),
        paint(problem.code, "red", bold=True),
        ": ",
        problem.said,
    )
    if problem.text is not None and problem.line:
        yield line(paint(f"{problem.line:5} | ", dim=True), shortened(problem.text, _LONGEST_QUOTE))


def tell_problem(file: str, sheet: str | None, problem: Problem | None) -> None:
    for text in problem_lines(file, sheet, problem) if problem else ():
        tell_of_a_file(text)


def table(rows: Sequence[Sequence[object]], marked: Sequence[str] = ()) -> Iterator[Painted]:
    """A header and rows: names to the left, figures to the right. Marked names are the winners."""
    texts = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*texts, strict=True)]
    label = words("output.winner")
    for index, (name, *figures) in enumerate(texts):
        text = "  " + name + " " * (widths[0] - width(name))
        text += "".join(f"  {figure:>{room}}" for figure, room in zip(figures, widths[1:], strict=True))
        won = index > 0 and name in marked
        yield paint(text, dim=True) if not index else paint(f"{text}  {label}", bold=True) if won else line(text)


def _cell(value: object) -> str:
    return "-" if value is None else words(value) if isinstance(value, Message) else str(value)


def score_table(scores: Sequence[PlayerScore], winners: Sequence[str]) -> Iterator[Painted]:
    rows = [(p.name, p.pile, p.hand, p.blockade, p.score) for p in scores]
    return table([[*map(message, _SCORE_HEADS)], *rows], winners)


def cards(some: Cards) -> Painted:
    codes = (paint(words("output.card", card=color(card)), PAINT[card][1], PAINT[card][0]) for card in some)
    return Painted(" ".join(codes))


def painted(said: Message) -> Painted:
    """With each color's name in that color. An argument that is painted already stays as it is."""
    pieces = [(text, _COLOR_OF.get(source)) for text, source in parts(said)]
    return line(*[paint(text, PAINT[card][1], PAINT[card][0]) if card else text for text, card in pieces])


def table_picture(state: State) -> Iterator[Painted]:
    empty = paint(message("output.empty"), dim=True)
    for number, row in enumerate(state.rows, 1):
        yield line("  ", message("output.row", number=number), "  ", cards(row) or empty)
    yield line("  ", message("output.draw-pile", count=state.draw))
    if blocked := ({} if state.finished else blocked_colors(state)):
        yield line("  ", message("output.blocked-for", name=state.turn, colors=colors(blocked)))
    yield line()
    room = max(width(name) for name in state.names)
    hand, blockade = f"{words('output.hand'):10}", f"{words('output.blockade'):10}"
    for seat, player in enumerate(state.players):
        name = paint(player.name + " " * (room - width(player.name)), PLAYER_PAINT[seat], bold=True)
        mark = "> " if player.name == state.turn else "  "
        yield line(mark, name, "  ", hand, cards(in_order(player.cards)) or empty)
        laid = painted(message("output.on-top", count=player.blockade, card=cards((player.top,)))) if player.top else ""
        yield line(" " * (room + 4), blockade, laid or str(player.blockade))


def told(scenes: Sequence[Scene]) -> Iterator[Painted]:
    """Turn by turn, with the running scores after each."""
    for scene, following in zip(scenes, [*scenes[1:], None], strict=False):
        state = scene.step.state
        if scene.opens_turn and scene.actor is not None:
            who = paint(state.names[scene.actor], PLAYER_PAINT[scene.actor], bold=True)
            yield line()
            yield line(message("output.turn", number=scene.turn), " ", who)
        yield line(paint(f"{scene.step.number:4}  ", dim=True), painted(scene.sentence))
        if scene.actor is not None and (following is None or state.seat != scene.actor or state.finished):
            scores = words("output.scores", scores=[f"{player.name} {player.score}" for player in state.players])
            yield paint(f"      {scores}", dim=True)
