"""The hands and the pictures with which the reader of photos is measured, each made from a seed."""

import numpy as np
from camera import Shot, photo
from paper import NAMES, Hand, crosses, filled_in, game, moved_down, printed

import hamlog

# Each changes one thing about an ordinary hand and an ordinary phone. A range is drawn from for each picture.
CONDITIONS = {
    "plain": {},
    "any rotation": {"turn": (0, 360)},
    "a tilt of 25°": {"tilt": 25},
    "a shadow": {"shadow": True},
    "lamplight": {"lamp": True},
    "two folds": {"folded": True},
    "a thumb on a corner": {"thumb": True},
    "shake of 0.7 mm": {"shake": 0.7},
    "1,600 pixels": {"pixels": 1600, "quality": 70},
    "pencil": {"pen": "pencil"},
    "felt pen": {"pen": "felt pen"},
    "marks that run over": {"size": 1.45, "aim": 0.4},
    "10 cancelled boxes, 40 dots": {"cancelled": 10, "dots": 40},
    "marked by filling": {"shape": "filling", "size": 0.95},
}
MIXED = "three of these at once"
# What people do besides crossing.
STRUCK, NOTE = "a line struck through", "a note in the unused lines"
HABITS = {
    "4 boxes scribbled out": {"scribbles": True, "cancelled": 4},
    STRUCK: {},
    NOTE: {},
    "rings in pencil": {"shape": "ring", "pen": "pencil", "size": 1},
    "small marks, 1 in 20 on the box's edge": {"size": (0.55, 0.8), "astray": 0.05, "shape": "cross"},
    "10 smudges": {"smudges": 10},
    "a black-and-white filter": {"threshold": (0.86, 0.92), "pixels": 2400, "tilt": 0, "fill": 0.95, "blur": 0.09},
}
# Beyond what hamlog promises to read. It may refuse these, but must not get one wrong.
FAULTS = {
    "blurred by 0.3 to 0.8 mm": {"blur": (0.3, 0.8)},
    "shake of 1 to 2.5 mm": {"shake": (1, 2.5)},
    "cut off": {"shift": (0.06, 0.25)},
    "600 to 1,200 pixels": {"pixels": (600, 1200), "quality": 70},
    "a coin or a glare on the boxes": {"coin": (6, 25)},
    "a hard pencil, lightly": {"pen": "hard pencil"},
}
# Each of the faults in turn, on a sheet that leaves the rules less to go by.
NO_COUNTS, ONLY_COUNTS = "any of these, and no counts", "any of these, and only counts"
SPOILED = (*FAULTS, NO_COUNTS, ONLY_COUNTS)


def front_only(rng, seats=None):
    """A game that fits on the front: between greedy bots, perhaps with a random one among them."""
    while True:
        bots = [*["greedy"] * ((seats or rng.integers(3, 6)) - 1), rng.choice(["greedy", "random"])]
        events = game(int(rng.integers(10**9)), rng.permutation(bots).tolist())
        boxes = [f"{group}.{label}" for group, labels in crosses(events).items() for label in labels]
        if all(box in sheet_for(events).boxes for box in boxes):
            return events


def sheet_for(events):
    return printed("--players", ",".join(NAMES[: len(events[0].players)]))


def changes_for(condition, number, rng):
    if condition in (NO_COUNTS, ONLY_COUNTS):
        return list(FAULTS.values())[number % len(FAULTS)]
    names = rng.choice(list(CONDITIONS)[1:], 3, replace=False) if condition == MIXED else [condition]
    return {key: value for name in names for key, value in (CONDITIONS | HABITS | FAULTS)[name].items()}


def picture(events, rng, crossed=None, *, faint=(), struck=None, note=None, **changes):
    """A photo of the game, or of other crosses on its sheet."""
    usual = {
        "pen": rng.choice(["ballpoint", "red pen"]),
        "shape": rng.choice(["cross", "tick", "stroke"]),
        "size": (0.8, 1.1),
        "tilt": (0, 15),
        "turn": 90 * rng.integers(4),
        "fill": (0.78, 0.95),
    }
    chosen = {key: rng.uniform(*one) if isinstance(one, tuple) else one for key, one in (usual | changes).items()}
    hand, shot = (kind(**{key: chosen[key] for key in kind._fields if key in chosen}) for kind in (Hand, Shot))
    crossed = crosses(events) if crossed is None else crossed
    return photo(filled_in(sheet_for(events), crossed, hand, rng, faint=faint, struck=struck, note=note), shot, rng)


def turns_of(events):
    return max(int(group.partition(".")[0]) for group in crosses(events) if group[-1].isdigit())


def with_struck_line(events, line, rng, **changes):
    """The first turn was crossed again in that line, and the game goes on in the next."""
    crossed = crosses(events)
    again = {f"{line}.{half}": crossed[f"1.{half}"] for half in (1, 2)}
    return picture(events, rng, moved_down(crossed, line) | again, struck=line, **changes)


def case(condition, seed, number):
    """A game, and a photo of it."""
    rng = np.random.default_rng([seed, number, *condition.encode()])
    events = front_only(rng)
    while condition in (STRUCK, NOTE) and turns_of(events) > 56:
        events = front_only(rng)
    if condition == STRUCK:
        return events, with_struck_line(events, rng.integers(2, turns_of(events)), rng)
    if condition == NOTE:
        return events, picture(events, rng, note=rng.integers(turns_of(events) + 3, 61))
    if condition == NO_COUNTS:
        events = events[:-1]
    elif condition == ONLY_COUNTS:
        events = [event for event in events if isinstance(event, hamlog.Start | hamlog.Tally)]
    return events, picture(events, rng, **changes_for(condition, number, rng))
