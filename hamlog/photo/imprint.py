"""What a tick sheet says of itself in its QR code: its version, language, house rules and seats."""

import re

from msgspec import Struct

from hamlog.messages import LANGUAGES, Language, message
from hamlog.model.cards import SEATS
from hamlog.model.events import MAX_NAME, Rules
from hamlog.model.problems import Unreadable
from hamlog.photo.geometry import VERSION

# A longer text makes a code too fine for a messenger's picture.
MAX_BYTES = 84
# The order of the digits in version 1, whatever rules there may be later.
_RULES = ("finish_turn", "lay_all_sets", "own_color_blocks", "tie_pays_scorer")
_VERSION = re.compile(r"HB([0-9]{1,4})")
_HEAD = re.compile(rf"HB{VERSION}([a-z]{{2}})([01]{{{len(_RULES)}}})?")


class Imprint(Struct, frozen=True):
    # A name for each seat, which may be empty. With no seats, their number is open too.
    seats: tuple[str, ...]
    # None where the sheet states none.
    rules: Rules | None
    language: Language

    def encoded(self) -> bytes:
        """A head, such as HB1en1001, and then a line for each seat."""
        rules = "".join(str(int(getattr(self.rules, rule))) for rule in _RULES) if self.rules else ""
        return "\n".join([f"HB{VERSION}{self.language}{rules}", *self.seats]).encode()


def decoded(data: bytes) -> Imprint | None:
    """None for a code that is not hamlog's. Raises Unreadable for a later version's."""
    head, *seats = data.decode(errors="replace").split("\n")
    if (version := _VERSION.match(head)) and int(version[1]) != VERSION:
        raise Unreadable(message("photo.other-version", version=int(version[1])))
    if not (found := _HEAD.fullmatch(head)) or len(seats) not in (0, *SEATS):
        return None
    if len(data) > MAX_BYTES or any(len(name) > MAX_NAME for name in seats):
        return None
    rules = Rules(**{rule: digit == "1" for rule, digit in zip(_RULES, found[2], strict=True)}) if found[2] else None
    return Imprint(tuple(seats), rules, next((known for known in LANGUAGES if known == found[1]), "en"))
