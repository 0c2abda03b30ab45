"""Reading counts and scores in text: "Anna 31 - 4 = 27", or "Anna 12, Ben 9, Cem -2"."""

from msgspec import Struct

from hamlog.messages import Spot
from hamlog.model.words import shortened
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.names import Seating
from hamlog.notation.tokens import Token, Tokens

_FIELDS = {"pile": "pile", "hand": "hand", "blockade": "blockade", "score": "score", "total": "score"}
_LONGEST_NAME = 8


class Sum(Struct):
    """One player's figures. The name is as written, and empty where there was none."""

    name: str
    figures: dict[str, tuple[int, Spot]] = {}
    winner: bool = False


class _Figure(Struct):
    token: Token
    # The marks between the name or the previous figure and this one.
    after: str
    field: str | None = None


def read_sums(cell: Cell, seating: Seating | None) -> list[Sum]:
    tokens = Tokens(cell)
    if (
        seating
        and len(seating.names) > 2
        and all(token.kind != "word" and token.kind != "quoted" for token in tokens.all)
    ):
        numbers = [token for token in tokens.all if token.kind == "number"]
        if len(numbers) == len(seating.names):
            return [
                Sum(name, {"score": (int(token.key), cell.spot(token.start, token.end))})
                for name, token in zip(seating.names, numbers, strict=True)
            ]
    entries = []
    while _skip_to_name(tokens, seating):
        name = _name(tokens, seating)
        entries.append((name, *_figures(tokens)))
    # In "Anna - 12, Ben - 9" the dashes only part names from scores. In "Anna 12, Ben - 2" it is a minus.
    dashes_part = all(figures[0].after.startswith("-") for _, figures, _ in entries if figures)
    return [
        Sum(name, _assign(tokens, name, figures, dashes_part=dashes_part), winner) for name, figures, winner in entries
    ]


def read_sum(cell: Cell) -> dict[str, tuple[int, Spot]]:
    """The figures of a cell that holds one player's sum, with no name."""
    tokens = Tokens(cell)
    figures, _ = _figures(tokens)
    if tokens or not figures:
        raise tokens.error(f'"{shortened(cell.text)}" is not a whole number.')
    return _assign(tokens, cell.text, figures, dashes_part=False)


def _skip_to_name(tokens: Tokens, seating: Seating | None) -> bool:
    while tokens.peek().kind == "mark" or tokens.peek().key in words.AND or _is_rank(tokens):
        if seating and tokens.text(tokens.at, tokens.at + 1) in seating.names:
            break
        tokens.next()
    return bool(tokens)


def _is_rank(tokens: Tokens) -> bool:
    """As in "1. Anna 27"."""
    return (
        tokens.peek().kind == "number"
        and tokens.peek(1).key in (".", ")")
        and tokens.peek(2).kind in ("word", "quoted")
    )


def _name(tokens: Tokens, seating: Seating | None) -> str:
    first = tokens.at
    reach = range(first + 1, min(len(tokens.all), first + _LONGEST_NAME) + 1)
    stop = next((stop for stop in reach if tokens[stop].key == ":" and tokens[stop - 2].kind != "number"), None)
    if stop is not None and any(tokens[index].key in ",;=" for index in range(first, stop)):
        stop = None
    if stop is None and seating:
        whole = [stop for stop in reach if tokens[stop - 1].kind != "mark" or stop == first + 1]
        stop = next((stop for stop in reversed(whole) if seating.fitting(tokens.text(first, stop))), None)
    if stop is None:
        if tokens.peek().kind == "number":
            raise tokens.unexpected("a name")
        stop = first + 1
        for index in reach:
            if tokens[index].kind in ("number", "end") or _label(tokens, index) or tokens[index].key in ",;=(":
                break
            if tokens[index].kind == "word" or tokens[index].key == ".":
                stop = index + 1
    tokens.at = stop
    return tokens.text(first, stop)


def _label(tokens: Tokens, index: int) -> str | None:
    label = words.LABELS.get(tokens[index].key)
    return label if label in _FIELDS or label == "winner" else None


def _figures(tokens: Tokens) -> tuple[list[_Figure], bool]:
    figures: list[_Figure] = []
    marks, field, winner = "", None, False
    while tokens:
        token, label = tokens.peek(), _label(tokens, tokens.at)
        if token.kind == "number":
            if figures and marks[-1:] in (",", ";") and _is_rank(tokens):
                break
            if figures and marks in (".", ",") and token.start == figures[-1].token.end + 1 and len(tokens.all) <= 4:
                raise tokens.error(f'"{shortened(tokens.cell.text)}" is not a whole number.')
            figures.append(_Figure(token, marks, field))
            marks, field = "", None
        elif token.kind == "mark" or token.key == "minus":
            marks += "-" if token.key == "minus" else token.key.strip(":")
        elif label == "winner":
            winner = True
        elif label:
            field = _FIELDS[label]
            labels_follow = figures and not marks and not figures[-1].field
            if labels_follow and (tokens.peek(1).kind != "number" or len(figures) == 1 or figures[0].field):
                figures[-1].field, field = field, None
        elif token.key not in words.LABEL_FILLERS:
            break
        tokens.next()
    return figures, winner


def _assign(tokens: Tokens, name: str, figures: list[_Figure], *, dashes_part: bool) -> dict[str, tuple[int, Spot]]:
    """Say which figure is which, by its label, or else by its place in pile - hand = score."""
    loose = [figure for figure in figures if not figure.field]
    if len(loose) > 1 and loose[1].after == "(":
        loose.pop(0).field = "score"
    elif loose and (len(figures) == 1 or (loose[-1] is not figures[0] and "=" in loose[-1].after)):
        loose.pop().field = "score"
    values = [int(figure.token.key) for figure in loose]
    subtracts = len(loose) > 1 and (values[1] < 0 or loose[1].after in ("-", "/"))
    adds_up = len(loose) == 3 and values[0] - abs(values[1]) == values[2]
    if loose and not (len(loose) <= 3 and (subtracts or adds_up)):
        raise tokens.error(f'The figures of "{shortened(name)}" are unclear. Write pile - hand = score: 31 - 4 = 27.')
    for figure, field in zip(loose, ("pile", "hand", "score"), strict=False):
        figure.field = field
    found = {}
    for figure in figures:
        if figure.field is None or figure.field in found:
            raise tokens.error(f'"{shortened(name)}" has two figures for the {figure.field}.')
        value, marks = int(figure.token.key), figure.after
        if figure is figures[0] and dashes_part:
            marks = marks[1:]
        minus = figure.field == "score" and marks.endswith("-") and value > 0
        start = tokens.cell.text.rfind(" ", 0, figure.token.start - 1) + 1 if minus else figure.token.start
        found[figure.field] = (-value if minus else value, tokens.cell.spot(start, figure.token.end))
    return found
