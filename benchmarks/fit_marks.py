"""Fit the weights with which hamlog/photo/marks.py tells a marked box from an empty one, and print them.

Usage: python benchmarks/fit_marks.py [PICTURES]
It is a logistic regression on simulated pictures. It needs Chromium, and the extras dev, photo and bench.
"""

import sys

import numpy as np
from conditions import CONDITIONS, FAULTS, HABITS, front_only, picture
from paper import crosses

from hamlog.photo.ink import ink_on
from hamlog.photo.marks import looks_of, signs_of_a_mark
from hamlog.photo.sides import Seen, sides_in

SEED = 1
CHANGES = [*CONDITIONS.values(), *HABITS.values(), FAULTS["a hard pencil, lightly"]]
# It only keeps the steps of the fit finite.
RIDGE = 0.01


def example(number):
    """A picture under one of the conditions, and the names of its marked boxes. One action is crossed faintly."""
    rng = np.random.default_rng([SEED, number])
    events = front_only(rng)
    crossed = crosses(events)
    marked = {f"{group}.{label}" for group, labels in crossed.items() for label in labels}
    group = rng.choice(list(crossed))
    faint = {f"{group}.{label}": rng.uniform(0.2, 0.5) for label in crossed.pop(group)}
    changes = CHANGES[number % len(CHANGES)] | {"cancelled": 0}
    # A black-and-white filter would make of each smudge a mark that nobody could tell from a true one.
    changes = changes if "threshold" in changes else {"astray": 0.02, "smudges": 5} | changes
    return picture(events, rng, crossed, faint=faint, **changes), marked


def boxes_of(photo, marked):
    """For each box that can be seen, its signs and then whether it is marked."""
    (side,) = sides_in([photo])
    if not (isinstance(side, Seen) and side.marks):
        return []
    ink = ink_on(side.page)
    return np.c_[signs_of_a_mark(ink, looks_of(ink)), [box.name in marked for box in ink.boxes]][~ink.is_hidden]


def fitted(signs, is_marked):
    """By Newton's method."""
    weights, ridge = np.zeros(signs.shape[1]), RIDGE * np.eye(signs.shape[1])
    for _ in range(30):
        chances = 1 / (1 + np.exp(-signs @ weights))
        slope = signs.T @ (is_marked - chances) - ridge @ weights
        weights += np.linalg.solve((signs.T * chances * (1 - chances)) @ signs + ridge, slope)
    return weights


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 220
    boxes = np.array([box for number in range(count) for box in boxes_of(*example(number))])
    print("_WEIGHTS =", tuple(fitted(boxes[:, :-1], boxes[:, -1]).round(1).tolist()))
