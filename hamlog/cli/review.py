"""`review`."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from hamlog.bots.review import EFFORT, Rating, caveat, costliest, positions, rate, turning_points
from hamlog.cli import pictures
from hamlog.cli.command import described
from hamlog.cli.options import AsJson, File, GameNumber, Jobs, one_game
from hamlog.cli.output import Painted, emit, line, paint, progress, say, tell, warn, width
from hamlog.cli.replay import conclude
from hamlog.club.settings import NO_SETTINGS, Settings
from hamlog.engine.verdict import Step, trace
from hamlog.messages import Language, message
from hamlog.messages.speaking import spoken, words
from hamlog.notation.writing import write_action
from hamlog.parallel import mapped
from hamlog.story.paints import PLAYER_PAINT

_BARS = "▁▂▃▄▅▆▇█"
_PLAIN_BARS = "_.,-=+*#"
_CHART_WIDTH = 60


@described("review.help-review")
def review(
    file: File,
    game: GameNumber = None,
    seed: Annotated[int, typer.Option(metavar="N", help="review.help-seed")] = 0,
    effort: Annotated[int | None, typer.Option(metavar="N", min=1, help="review.help-effort")] = None,
    as_json: AsJson = False,
    jobs: Jobs = None,
    settings: Settings = NO_SETTINGS,
) -> None:
    record = one_game(file, game, settings)
    steps, verdict = trace(record)
    ratings = _rated(steps, seed, effort, jobs)
    if steps and not ratings:
        (tell if as_json else say)(message("review.no-moves"))
    elif ratings and (doubt := caveat(steps)):
        warn(file, doubt)
    if as_json:
        for rating in ratings:
            emit(_as_json(rating))
    elif ratings:
        notation = record.layout.language if record.layout else spoken()
        for part in (_chances(ratings), _turning_points(ratings, notation), _costliest(ratings, notation)):
            for text in (*part, line()):
                say(text)
        for text in _totals(ratings):
            say(text)
    conclude(record, verdict)


def ratings_of(steps: list[Step], seed: int = 0, effort: int | None = None, jobs: int | None = None) -> list[Rating]:
    """For a page. If there are none, the user is told why."""
    if not (ratings := _rated(steps, seed, effort, jobs)):
        tell(message("review.no-moves"))
    return ratings


def _rated(steps: list[Step], seed: int, effort: int | None, jobs: int | None) -> list[Rating]:
    work, ratings = positions(steps, seed, effort or EFFORT), []
    for rating in mapped(rate, work, jobs):
        ratings.append(rating)
        progress(len(ratings) / len(work))
    return ratings


def _as_json(rating: Rating) -> dict[str, object]:
    return {
        "step": rating.step,
        "player": rating.played.player,
        "best": write_action(rating.best),
        "loss": round(rating.loss, 2),
        "chances": {name: round(chance, 6) for name, chance in rating.chances.items()},
        "noise": round(rating.noise, 2),
        "mistake": rating.is_mistake,
        "reason": rating.reason and words("review.reason", reason=rating.reason),
    }


def _chances(ratings: list[Rating]) -> Iterator[Painted]:
    names, axis = list(ratings[0].chances), words("review.step")
    room = max(len(axis) - 2, *map(width, names))
    bars = _BARS if (sys.stdout.encoding or "").lower().startswith("utf") else _PLAIN_BARS
    columns = min(_CHART_WIDTH, len(ratings))
    shown = [ratings[round(column * (len(ratings) - 1) / max(1, columns - 1))] for column in range(columns)]
    shown[-1] = ratings[-1]
    yield paint(message("review.chances"), bold=True)
    for seat, name in enumerate(names):
        chart = "".join(bars[min(len(bars) - 1, int(rating.chances[name] * len(bars)))] for rating in shown)
        label = name + " " * (room - width(name))
        last = message("review.percent", percent=100 * shown[-1].chances[name])
        yield line("  ", paint(f"{label}  {chart}", PLAYER_PAINT[seat]), " ", last)
    yield paint(f"{axis:>{room + 2}}  " + "".join(f"{rating.step:<10}" for rating in shown[::10]).rstrip(), dim=True)


def _turning_points(ratings: list[Rating], notation: Language) -> Iterator[Painted]:
    yield paint(message("review.turning-points"), bold=True)
    swings = turning_points(ratings)
    for rating, name, before in swings:
        move = {"step": rating.step, "player": rating.played.player, "move": write_action(rating.played, notation)}
        rise = {"name": name, "before": 100 * before, "after": 100 * rating.chances[name]}
        yield line("  ", message("review.turning-point", **move, **rise))
    if not swings:
        yield line("  ", message("review.no-turning-point"))


def _costliest(ratings: list[Rating], notation: Language) -> Iterator[Painted]:
    for seat, name in enumerate(ratings[0].chances):
        yield paint(message("review.costliest", name=name), PLAYER_PAINT[seat], bold=True)
        mistakes = costliest(ratings, name)
        for rating in mistakes:
            move, best = write_action(rating.played, notation), paint(write_action(rating.best, notation), "green")
            costly = message("review.costly", step=rating.step, move=move, points=round(rating.loss), best=best)
            yield line("  ", pictures.painted(costly))
            if rating.reason:
                yield line("    ", pictures.painted(message("review.reason", reason=rating.reason)))
        if not mistakes:
            yield line("  ", message("review.no-costly"))
        yield line()
    yield paint(message("review.estimates"), dim=True)


def _totals(ratings: list[Rating]) -> Iterator[Painted]:
    rows: list[list[object]] = [
        [*map(message, ("output.player", "review.actions", "review.costly-moves", "review.loss"))]
    ]
    for name in ratings[0].chances:
        own = [rating for rating in ratings if rating.played.player == name]
        loss = message("review.points", points=sum(rating.loss for rating in own))
        rows.append([name, len(own), sum(rating.is_mistake for rating in own), loss])
    yield paint(message("review.totals"), bold=True)
    yield from pictures.table(rows)
