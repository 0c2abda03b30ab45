"""What a file cannot say about itself: given by flags, from Python, or in a club's hamlog.toml."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from hamlog.model.events import Rules

DateOrder = Literal["dmy", "mdy", "ymd"]


class Settings(Struct, frozen=True, kw_only=True):
    encoding: str | None = None
    players: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    dates: DateOrder | None = None
    aliases: Mapping[str, str] = {}
    rules: Rules | None = None
    # Keep the role of each column, row and odd cell, which only `validate --explain` needs.
    explain: bool = False
    # The hamlog.toml that applied.
    file: str | None = None


NO_SETTINGS = Settings()
