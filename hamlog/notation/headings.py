"""Heading lines, such as "Players: Anna, Ben, Cem" or "Rules: finish_turn = yes"."""

import re
from collections.abc import Callable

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
from hamlog.notation.tokens import QUOTED, Tokens
from hamlog.notation.verbs import looks_like_move

_WORD = re.compile(r"[^\W\d_]+")
_NUMBERED = re.compile(r"(?:^|(?<=\s))[1-9][.)] ?(?=[^\W\d])")
_BETWEEN_RULES = words.AND | words.USUAL_RULES
_SPACED = re.compile(rf"{QUOTED}|\S+")
_LABEL = re.compile(rf"((?:{QUOTED}|[^:=\"]){{0,90}}?)[:=]")


class Heading(Struct, frozen=True):
    """`label` stands between the keyword and the value: "Anna" in "Hand Anna: R ?"."""

    kind: str
    label: str
    values: list[Cell]
    line: int

    @property
    def value(self) -> Cell:
        return joined(self.values) if self.values else Cell("", self.line, -1)


def heading_in(cells: list[Cell]) -> Heading | None:
    """The heading that the filled cells of a row make, if they make one."""
    first, *others = cells
    if not may_be_heading(first.text):
        return None
    tokens = Tokens(first.part(0, 120))
    while tokens.peek().kind == "mark":
        tokens.next()
    # German puts the number first: "2. Spiel".
    counted = tokens.peek().kind == "number" and len(tokens.all) == tokens.at + 3 and not others
    if counted and (kind := words.HEADINGS.get(tokens.peek(2).key)) in ("game", "round"):
        return Heading(kind, tokens.peek().key, [], first.line)
    if (kind := _keyword(tokens)) is None:
        if others:
            return None
        if tokens.at < (end := _verb_of_winning(tokens)):
            return Heading("winner", "", [first.part(tokens.peek().start, tokens[end].start)], first.line)
        return None
    if words.fold(tokens.text(0, tokens.at)) in words.TOTALS:
        kind = "total"
    rest = first.part(tokens[tokens.at - 1].end)
    if kind in ("game", "round"):
        tokens.skip(words.ROW, frozenset("#.:"))
        numbered = tokens.peek().kind in ("number", "end") or tokens.peek().key in words.NUMBERS
        if numbered and not looks_like_move(joined(cells).text):
            after = first.part(tokens.peek().end)
            return Heading(kind, tokens.peek().key, [cell for cell in (after, *others) if cell.text], first.line)
        return None
    if found := _LABEL.match(rest.text):
        label, value = found[1].strip(" *_"), rest.part(found.end())
        # "Player 1:" and "Place 1:" stand before one player.
        numbered = words.fold(label).isdigit() and kind not in ("players", "note")
        if kind == "hand" or numbered or not words.fold(label) or label.startswith("("):
            value = value.part(len(value.text) - len(value.text.lstrip("*_")))
            return Heading(kind, label, [cell for cell in (value, *others) if cell.text], first.line)
    if others and (kind == "hand" or not words.fold(rest.text)):
        return Heading(kind, rest.text, others, first.line)
    heading = Heading(kind, "", [cell for cell in (rest.part(rest.text[:1] in "-–"), *others) if cell.text], first.line)
    if _plain_without_colon(heading):
        return heading
    # As in "Standings after 3 games".
    return Heading(kind, "", [], first.line) if kind == "total" and not others else None


def may_be_heading(text: str) -> bool:
    """Most lines are none, and this is far quicker than their tokens."""
    keys = [words.fold(word) for word in _WORD.findall(text[:120])]
    return bool(keys) and (keys[0] in words.HEADINGS or "".join(keys[:2]) in words.HEADINGS or keys[-1] in words.WINS)


def _keyword(tokens: Tokens) -> str | None:
    for length in (2, 1):
        span = tokens.all[tokens.at : tokens.at + length]
        if len(span) == length and (kind := words.HEADINGS.get("".join(token.key for token in span))):
            tokens.at += length
            return kind
    return None


def _verb_of_winning(tokens: Tokens) -> int:
    """Where "wins" or "hat gewonnen" begins, if the line ends with that; else 0."""
    verbs = [index for index, token in enumerate(tokens.all) if token.key in words.WINS]
    ends_so = verbs and all(token.kind == "mark" or token.key in words.WINS for token in tokens.all[verbs[0] :])
    return verbs[0] if ends_so and not looks_like_move(tokens.cell.text) else 0


def _plain_without_colon(heading: Heading) -> bool:
    """Without a colon, "Results of Thursday" is a title, but "Result Anna 12, Ben 9" a heading."""
    text = heading.value.text
    if not text:
        return heading.kind not in ("hand", "note")
    try:
        match heading.kind:
            case "players":
                return len(read_players(heading)) in SEATS and ("," in text or text.istitle())
            case "date":
                return read_moment(text) is not None
            case "rows":
                return bool(read_cards(heading.value))
            case "rules":
                return bool(read_rules(heading.value))
            case "result" | "total" | "tally":
                return len(re.findall(r"\d+", text)) >= min(SEATS)
            case "winner":
                return True
    except Unreadable:
        pass
    return False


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
