"""A chat or an export cannot be edited, so a club corrects its season by adding to hamlog.toml."""

import datetime
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from hamlog.model.cards import DECK_SIZE
from hamlog.model.events import Name


class Correction(Struct, frozen=True):
    was: Annotated[Mapping[Name, int], Meta(min_length=1)]
    # Without it, the game is void.
    now: Mapping[Name, Annotated[int, Meta(ge=-DECK_SIZE, le=DECK_SIZE)]] | None = None
    # Needed only where several games have these scores.
    date: datetime.date | None = None

    def as_answer(self) -> dict[str, Any]:
        fields = {"date": self.date, "was": self.was, "now": self.now}
        return {"corrections": [{key: value for key, value in fields.items() if value}]}


def listed(scores: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(f"{name} {score}" for name, score in scores.items())
