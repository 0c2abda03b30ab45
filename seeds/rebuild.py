"""Rebuild the samples from their recipes, byte for byte: python seeds/rebuild.py [FOLDER]

A recipe is a TOML file named after its sample. All sample games are simulated.
"""

import csv
import datetime
import sys
import tomllib
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hamlog import Game, validate
from hamlog.bots.simulation import Recipe, simulate
from hamlog.formats.converting import write_games
from hamlog.notation.writing import write_action

SEEDS = Path(__file__).parent


class Slip(msgspec.Struct, forbid_unknown_fields=True):
    line: int
    fields: dict


class Sample(msgspec.Struct, forbid_unknown_fields=True):
    play: Recipe
    games: int = 1
    # The first game's date. The others follow a week apart.
    date: datetime.date | None = None
    # For the kinds of sheet that people write and `hamlog convert` does not.
    layout: str | None = None
    slip: Slip | None = None


def games_of(sample):
    for number in range(1, sample.games + 1):
        events = simulate(sample.play, number)
        if sample.date:
            events[0] = replace(events[0], date=sample.date + datetime.timedelta(weeks=number - 1))
        if sample.slip:
            events[sample.slip.line - 1] = replace(events[sample.slip.line - 1], **sample.slip.fields)
        yield events


def round_grid(games):
    for start, *events, result in games:
        yield ["Round", *start.players]
        turns = [" / ".join(map(write_action, events[first : first + 2])) for first in range(0, len(events), 2)]
        seats = len(start.players)
        yield from ([first // seats + 1, *turns[first : first + seats]] for first in range(0, len(turns), seats))
        yield ["Result", *result.scores.values()]


def tally(games):
    yield ["game", "date", "player", "pile", "hand", "blockade", "score", "winner"]
    for number, events in enumerate(games, 1):
        verdict = validate(Game(events))
        for line in verdict.scores:
            yield [number, events[0].date, *msgspec.structs.astuple(line), "x" * (line.name in verdict.winners)]


def score_pad(games):
    yield ["", *games[0][0].players]
    for number, events in enumerate(games, 1):
        scores = validate(Game(events)).scores
        yield [f"Spiel {number}"]
        yield ["Punktestapel", *(line.pile for line in scores)]
        yield ["Handkarten", *(-line.hand for line in scores)]
        yield ["Summe", *(line.score for line in scores)]


def sums(games):
    for number, events in enumerate(games, 1):
        yield [f"Game {number}"]
        yield from ([f"{p.name} {p.pile} - {p.hand} = {p.score}"] for p in validate(Game(events)).scores)
        yield []


LAYOUTS = {"round grid": (round_grid, ","), "tally": (tally, ","), "score pad": (score_pad, ";"), "sums": (sums, ",")}


def rebuild(folder):
    for recipe in sorted(SEEDS.glob("*.toml")):
        sample = msgspec.convert(tomllib.loads(recipe.read_text(encoding="utf-8")), Sample)
        path, games = folder / recipe.stem, list(games_of(sample))
        if sample.layout is None:
            write_games(str(path), games, replace=True)
            continue
        rows, separator = LAYOUTS[sample.layout]
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows(games))


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]) if sys.argv[1:] else SEEDS.parent / "sample_logs")
