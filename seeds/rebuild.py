"""Rebuild the samples from their recipes, byte for byte: python seeds/rebuild.py [FOLDER]

A recipe is a TOML file named after its sample. All sample games are simulated.
"""

import datetime
import sys
import tomllib
from pathlib import Path

import msgspec
from layouts import LAYOUTS
from msgspec.structs import replace

from hamlog.bots.simulation import Recipe, simulate
from hamlog.formats.converting import write_games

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
    # Who sat at each game, where that changes. The recipe's first bot plays for them all.
    tables: tuple[tuple[str, ...], ...] = ()


def games_of(sample):
    plays = [replace(sample.play, players=names, bots=sample.play.bots[:1] * len(names)) for names in sample.tables]
    for number, play in enumerate(plays or [sample.play] * sample.games, 1):
        events = simulate(play, number)
        if sample.date:
            events[0] = replace(events[0], date=sample.date + datetime.timedelta(weeks=number - 1))
        if sample.slip:
            events[sample.slip.line - 1] = replace(events[sample.slip.line - 1], **sample.slip.fields)
        yield events


def rebuild(folder):
    for recipe in sorted(SEEDS.rglob("*.toml")):
        sample = msgspec.convert(tomllib.loads(recipe.read_text(encoding="utf-8")), Sample)
        path, games = folder / recipe.relative_to(SEEDS).with_suffix(""), list(games_of(sample))
        path.parent.mkdir(exist_ok=True)
        if sample.layout is None:
            write_games(str(path), games, replace=True)
        else:
            path.write_bytes(LAYOUTS[sample.layout](games))


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]) if sys.argv[1:] else SEEDS.parent / "sample_logs")
