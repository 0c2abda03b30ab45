"""`review`."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from hamlog.cli.options import AsJson, File, GameNumber, Jobs, one_game
from hamlog.cli.output import Painted, emit, line, paint, progress, say, tell, warn
from hamlog.cli.replay import conclude
from hamlog.engine.verdict import Step, trace
from hamlog.formats.settings import NO_SETTINGS, Settings
from hamlog.messages.speaking import words
from hamlog.story.paints import PLAYER_PAINT
from hamlog.story.scenes import brief

if TYPE_CHECKING:
    from hamlog.bots.review import Rating

_BARS = "▁▂▃▄▅▆▇█"
_PLAIN_BARS = "_.,-=+*#"
_CHART_WIDTH = 60


def review(
    file: File,
    game: GameNumber = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same review.")] = 0,
    effort: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Playouts for each action; by default 1200.")
    ] = None,
    as_json: AsJson = False,
    jobs: Jobs = None,
    settings: Settings = NO_SETTINGS,
) -> None:
    """Estimate everyone's chances at every step, and find the costliest moves.

    Example: hamlog review game.jsonl --effort 4000
    """
    from hamlog.bots.review import caveat
    from hamlog.notation.writing import write_action

    record = one_game(file, game, settings)
    steps, verdict = trace(record)
    ratings = ratings_of(steps, seed, effort, jobs)
    if steps and not ratings:
        (tell if as_json else say)("This record has no moves, so there is nothing to review.")
    elif ratings and (doubt := caveat(steps)):
        warn(file, doubt)
    if as_json:
        for rating in ratings:
            fields = {"step": rating.step, "player": rating.played.player, "best": write_action(rating.best)}
            chances = {name: round(chance, 6) for name, chance in rating.chances.items()}
            emit(
                fields
                | {
                    "loss": round(rating.loss, 2),
                    "chances": chances,
                    "noise": round(rating.noise, 2),
                    "mistake": rating.is_mistake,
                }
            )
    elif ratings:
        for text in _report(ratings):
            say(text)
    conclude(record, verdict)


def ratings_of(steps: list[Step], seed: int = 0, effort: int | None = None, jobs: int | None = None) -> "list[Rating]":
    from hamlog.bots.review import EFFORT, positions, rate
    from hamlog.parallel import mapped

    work, ratings = positions(steps, seed, effort or EFFORT), []
    for rating in mapped(rate, work, jobs):
        ratings.append(rating)
        progress(len(ratings) / len(work))
    return ratings


def _report(ratings: "list[Rating]") -> Iterator[Painted]:
    from hamlog.bots.review import costliest, turning_points
    from hamlog.cli.pictures import width
    from hamlog.notation.writing import write_action

    names = list(ratings[0].chances)
    room = max(map(width, names))
    bars = _BARS if (sys.stdout.encoding or "").lower().startswith("utf") else _PLAIN_BARS
    columns = min(_CHART_WIDTH, len(ratings))
    shown = [ratings[round(column * (len(ratings) - 1) / max(1, columns - 1))] for column in range(columns)]
    yield paint("Chances of winning", bold=True)
    for seat, name in enumerate(names):
        chart = "".join(bars[min(len(bars) - 1, int(rating.chances[name] * len(bars)))] for rating in shown)
        yield line(
            "  ",
            paint(f"{name}{' ' * (room - width(name))}  {chart}", PLAYER_PAINT[seat]),
            f" {shown[-1].chances[name]:4.0%}",
        )
    yield paint(f"{'step':>{room + 2}}  " + "".join(f"{rating.step:<10}" for rating in shown[::10]).rstrip(), dim=True)
    yield line()
    yield paint("Turning points", bold=True)
    swings = turning_points(ratings)
    for rating, name, before in swings:
        move = f"{rating.played.player}: {words(brief(rating.played))}"
        yield line(
            f"  Step {rating.step}, {move}. {name}'s chance rises from {before:.0%} to {rating.chances[name]:.0%}."
        )
    if not swings:
        yield line("  None: no single step moved the chances far.")
    for seat, name in enumerate(names):
        yield line()
        yield line(paint(name, PLAYER_PAINT[seat], bold=True), paint("'s costliest moves", bold=True))
        mistakes = costliest(ratings, name)
        for rating in mistakes:
            yield line(
                f"  Step {rating.step}, {words(brief(rating.played))}. Better: ",
                paint(write_action(rating.best), "green"),
            )
            yield line(f"    {rating.advice[0].upper()}{rating.advice[1:]}.")
        if not mistakes:
            yield line("  None that stands out from the sampling noise.")
    yield line()
    yield paint("These are estimates from simple playouts, each from what that player knew at the time.", dim=True)
