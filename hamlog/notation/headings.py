"""Heading lines, such as "Players: Anna, Ben, Cem" or "Rules: finish_turn = yes"."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile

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

_WORD = re.compile(r"[^\W\d_]+")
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
    """The heading that the filled cells of a row make, if they make one."""
    first, *others = cells
    if not _may_be_heading(first.text):
        return None
    tokens = Tokens(first.part(0, 120))
    while tokens.peek().kind == "mark":
        tokens.next()
    if (role := _keyword(tokens)) is None:
        return None if others else _wins(tokens)
    after = tokens.peek().key == ":"
    if role is Role.PLAYERS and tokens.peek(after).kind == "number" and tokens.peek(after + 1).key not in (".", ")"):
        # "Player 1" is one player, and "Players: 4" names none.
        return None
    return _with_value(role, first.part(tokens[tokens.at - 1].end), others)


def _may_be_heading(text: str) -> bool:
    """A quick test that rules out most lines, before they are split into tokens."""
    keys = [words.fold(word) for word in _WORD.findall(text[:120])]
    return bool(keys) and (keys[0] in words.HEADINGS or "".join(keys[:2]) in words.HEADINGS or keys[-1] in words.WINS)


def _keyword(tokens: Tokens) -> Role | None:
    for length in (2, 1):
        span = tokens.all[tokens.at : tokens.at + length]
        role = words.HEADINGS.get("".join(token.key for token in span))
        if len(span) == length and role in _ROLES:
            tokens.at += length
            return role
    return None


def _wins(tokens: Tokens) -> Heading | None:
    """A heading whose keyword comes last, as in "Anna wins"."""
    cell, rest = tokens.cell, [token for token in tokens.all[tokens.at :] if token.kind != "mark"]
    verbs = list(takewhile(lambda token: token.key in words.WINS, reversed(rest)))
    if verbs and 0 < len(rest) - len(verbs) < max(SEATS) - 1:
        return Heading(Role.WINNER, "", [cell.part(rest[0].start, verbs[-1].start)], cell.line)
    return None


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
