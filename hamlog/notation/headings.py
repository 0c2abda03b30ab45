"""Heading lines, such as "Players: Anna, Ben, Cem" or "Rules: finish_turn = yes"."""

import re
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.events import Rules
from hamlog.model.problems import Unreadable
from hamlog.notation import vocabulary as words
from hamlog.notation.cards import read_cards
from hamlog.notation.cells import Cell, joined
from hamlog.notation.dates import read_moment
from hamlog.notation.names import name_in, split_names
from hamlog.notation.roles import Role
from hamlog.notation.tokens import QUOTED, Tokens

# A keyword has two words or one. In quotes it is a name.
_KEYWORDS = tuple(re.compile(rf"(?:[^\w\"]|_)*{word}[^\W\d_]{{1,20}}") for word in (r"[^\W\d_]{1,20}[ _-]", ""))
# "Player 1" is one player, and "Players: 4" names none.
_A_NUMBER = re.compile(r":? *\d++(?! ?[.)])")
_WINS = re.compile(
    r"\W*((?:\w+\W+){1,3}?)(?:ha(?:t|ben) )?(?:wins?|won|gewinnt|gewinnen|gewonnen|gewann|siegt)\W*", re.IGNORECASE
)
_NUMBERED = re.compile(r"(?:^|(?<=\s))[1-9][.)] ?(?=[^\W\d])")
_ROLES = (Role.PLAYERS, Role.DATE, Role.TITLE, Role.RULES, Role.ROWS, Role.HAND, Role.WINNER, Role.NOTE)
_BETWEEN_RULES = words.AND | words.USUAL_RULES
_SPACED = re.compile(rf"{QUOTED}|\S+")
_LABEL = re.compile(rf"((?:{QUOTED}|[^:=\"]){{0,90}}?)[:=]")


class Heading(Struct, frozen=True):
    """`label` stands between the keyword and the value: "Anna" in "Hand Anna: R ?"."""

    role: Role
    label: str
    values: list[Cell]
    line: int

    @property
    def value(self) -> Cell:
        return joined(self.values) if self.values else Cell("", self.line, -1)


def heading_in(cells: list[Cell]) -> Heading | None:
    """The heading that the filled cells of a row make, if they make one. That of "Anna wins" comes last."""
    first, *others = cells
    for pattern in _KEYWORDS:
        if (found := pattern.match(first.text)) and (role := words.HEADINGS.get(words.fold(found[0]))) in _ROLES:
            rest = first.part(found.end())
            return None if role is Role.PLAYERS and _A_NUMBER.match(rest.text) else _with_value(role, rest, others)
    wins = None if others else _WINS.fullmatch(first.text, 0, 120)
    return wins and Heading(Role.WINNER, "", [first.part(*wins.span(1))], first.line)


def _with_value(role: Role, rest: Cell, others: list[Cell]) -> Heading | None:
    if found := _LABEL.match(rest.text):
        label, value = found[1].strip(" *_"), rest.part(found.end())
        if role is Role.HAND or not words.fold(label) or label.startswith("("):
            value = value.part(len(value.text) - len(value.text.lstrip("*_")))
            return Heading(role, label, _filled(value, *others), rest.line)
    if others and (role is Role.HAND or not words.fold(rest.text)):
        return Heading(role, rest.text, others, rest.line)
    heading = Heading(role, "", _filled(rest.part(rest.text[:1] in "-–"), *others), rest.line)
    with suppress(Unreadable):
        if _is_plain_without_colon(heading):
            return heading
    return None


def _filled(*cells: Cell) -> list[Cell]:
    return [cell for cell in cells if cell.text]


def _is_plain_without_colon(heading: Heading) -> bool:
    """Without a colon, "Rules of the house" is a title, but "Players Anna, Ben, Cem" a heading."""
    text = heading.value.text
    if not text:
        return heading.role not in (Role.HAND, Role.NOTE)
    match heading.role:
        case Role.PLAYERS:
            return len(read_players(heading)) in SEATS and ("," in text or text.istitle())
        case Role.DATE:
            return read_moment(text) is not None
        case Role.ROWS:
            return bool(read_cards(heading.value))
        case Role.RULES:
            return bool(read_rules(heading.value))
    return heading.role is Role.WINNER


def read_players(heading: Heading, is_one: Callable[[str], bool] = lambda _: False) -> list[str]:
    """`is_one` knows names such as "Tom & Jerry" from elsewhere."""
    if len(heading.values) > 1:
        names = [cell.text for cell in heading.values]
    else:
        text = heading.value.text
        if len(_NUMBERED.findall(text)) >= min(SEATS) and '"' not in text:
            text = _NUMBERED.sub(",", text)
        # A full stop ends the sentence, unless it ends an initial.
        names = split_names(re.sub(r"(?<=\w\w)\.$", "", text), is_one)
        if len(names) == 1:
            names = _SPACED.findall(names[0])
    return [name_in(name, heading.line) for name in names]


def read_rules(cell: Cell) -> dict[str, bool]:
    """A rule that is named without yes or no is switched on."""
    tokens, rules = Tokens(cell), {}
    tokens.all = [token for token in tokens.all if token.kind != "mark" and token.key not in _BETWEEN_RULES]
    while tokens:
        for length in (3, 2, 1):
            if rule := words.RULES.get("".join(tokens.peek(ahead).key for ahead in range(length))):
                tokens.at += length
                break
        else:
            raise tokens.unexpected(message("notation.a-rule", rules=Rules.__struct_fields__))
        if rule in rules:
            raise tokens.error(message("notation.rule-twice", rule=rule))
        setting = tokens.peek().key
        rules[rule] = setting not in words.NO
        tokens.at += setting in words.YES or setting in words.NO
    return rules
