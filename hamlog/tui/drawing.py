"""Cards and names as styled text. Nothing here is parsed as markup, so users' text stays text."""

from itertools import groupby

from rich.text import Text

from hamlog.model.cards import CODE, PAINT, PLAYER_PAINT, UNKNOWN, VALUE, Card, Cards, in_order
from hamlog.model.words import harmless

ACCENT = "#ffd479"
FAINT = "#8fa79c"
_BIG_WIDTH, _BIG_HEIGHT = 4, 3


def plain(text: str, style: str = "") -> Text:
    return Text.assemble((harmless(text), style))


def name(text: str, seat: int, width: int | None = None) -> Text:
    styled = plain(text, f"bold {PLAYER_PAINT[seat]}")
    if width is not None:
        styled.truncate(width, overflow="ellipsis", pad=True)
    return styled


def chip(card: Card, label: str | None = None, *, new: bool = False) -> Text:
    face, ink = PAINT[card]
    return Text.assemble((label or f"{CODE[card]:2}", f"bold {ink} on {face}{' underline' if new else ''}"))


def cards(some: Cards, width: int, height: int, new: frozenset[int] = frozenset()) -> list[Text]:
    """The cards as large as they fit: as cards, as chips, or counted by color. `new` marks places."""
    if height >= _BIG_HEIGHT:
        # Cards overlap as in a fan, until only their codes show.
        for card_width in range(_BIG_WIDTH, 1, -1):
            if len(some) * (card_width + 1) - 1 <= width:
                faces = [_face(card, card_width, new=index in new) for index, card in enumerate(some)]
                return [Text(" ").join(parts) for parts in zip(*faces, strict=True)]
    chips = [chip(card, new=index in new) for index, card in enumerate(some)]
    fresh = {some[index] for index in new}
    groups = [(card, len(list(run))) for card, run in groupby(in_order(some))]
    counts = [chip(card, f"{count if count > 1 else ''}{CODE[card]}", new=card in fresh) for card, count in groups]
    for parts, gap in ((chips, " "), (counts, " "), (counts, "")):
        lines = _wrapped(parts, gap, width)
        if len(lines) <= height:
            return lines
    cut = Text("").join(counts)
    cut.truncate(max(1, width), overflow="ellipsis")
    return [cut]


def _face(card: Card, width: int, *, new: bool) -> list[Text]:
    value = "" if card == UNKNOWN else str(VALUE[card])
    lines = (
        CODE[card].ljust(width),
        ("new"[:width] if new and width > 2 else "+" * new).center(width),
        value.rjust(width),
    )
    return [chip(card, line) for line in lines]


def _wrapped(parts: list[Text], gap: str, width: int) -> list[Text]:
    lines: list[Text] = []
    for part in parts:
        if lines and len(lines[-1]) + len(gap) + len(part) <= width:
            lines[-1].append(gap).append_text(part)
        else:
            lines.append(part.copy())
    return lines
