"""Reading cards as people write them: "R R Y", "2 red, yellow", "hellgrün", "RRLB"."""

import re

from hamlog.messages import message
from hamlog.messages.phrases import color
from hamlog.model.cards import DECK_SIZE, ROWS, UNKNOWN, Card, Cards
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.tokens import Tokens

CODES: dict[str, Card] = {code.upper(): card for code, card in words.CARD_WORDS.items() if len(code) <= 2}
CODES[UNKNOWN] = UNKNOWN
TIMES = frozenset("×*") | words.CARD_FILLERS
_LIST_MARKS = frozenset(",/&-") | words.AND
_RUN_OF_CODES = re.compile("[ldh][gb]|[yor]")


def read_cards(cell: Cell) -> Cards:
    if cell.text and CODES.keys() >= set(codes := cell.text.split(" ")) and len(codes) <= DECK_SIZE:
        return tuple([CODES[code] for code in codes])
    tokens = Tokens(cell)
    numbers = [token.key for token in tokens.all if token.kind == "number"]
    if numbers == [str(row) for row in range(1, ROWS + 1)]:
        # These number the rows, and count no cards.
        tokens.all = [token for token in tokens.all if token.kind != "number"]
    tokens.all = [token for token in tokens.all if token.key not in "():;=.|[]"]
    cards = next_cards(tokens)
    tokens.skip(_LIST_MARKS)
    if tokens:
        raise tokens.unexpected(message("notation.a-color"))
    return cards


def next_cards(tokens: Tokens) -> Cards:
    """As many cards as follow, each perhaps with a count: "R R Y", "2 red, yellow", "R x2 Y"."""
    cards: list[Card] = []
    if tokens.skip(words.NOTHING):
        return ()
    while len(cards) <= DECK_SIZE:
        before = tokens.at
        if cards:
            tokens.skip(_LIST_MARKS, frozenset("+"))
        count = next_number(tokens)
        if count is not None:
            tokens.skip(TIMES)
        split_run(tokens)
        card = next_card(tokens)
        if card is None:
            tokens.at = before
            return tuple(cards)
        if count is None and tokens.peek().key in ("x", "×") and tokens.peek(1).kind == "number":
            tokens.next()
            count = next_number(tokens)
        if count is not None and count < 1:
            raise tokens.error(message("notation.no-count", count=count))
        cards += [card] * min(count or 1, DECK_SIZE + 1)
    raise tokens.error(message("notation.too-many-cards", deck=DECK_SIZE))


def next_card(tokens: Tokens) -> Card | None:
    token = tokens.peek()
    if token.key == UNKNOWN:
        tokens.next()
        return UNKNOWN
    if token.kind != "word":
        return None
    second = 2 if tokens.peek(1).key in ("-", "_", ".") else 1
    if tokens.peek(second).key in words.SHADELESS and (
        card := words.CARD_WORDS.get(token.key + tokens.peek(second).key)
    ):
        tokens.at += second + 1
        return card
    if shade := words.SHADELESS.get(token.key):
        word, light, dark = tokens.text(tokens.at, tokens.at + 1), color(f"light_{shade}"), color(f"dark_{shade}")
        raise tokens.error(message("notation.which-shade", word=word, light=light, dark=dark))
    card = words.CARD_WORDS.get(token.key)
    tokens.at += card is not None
    return card


def split_run(tokens: Tokens) -> None:
    """Turn codes that were typed without spaces, such as RRLB, into a token each."""
    token = tokens.peek()
    run = _RUN_OF_CODES.findall(token.key)
    if len(run) > 1 and "".join(run) == token.key != "or":
        tokens.all[tokens.at : tokens.at + 1] = [type(token)("word", code, token.start, token.end) for code in run]


def next_number(tokens: Tokens) -> int | None:
    token = tokens.peek()
    number = int(token.key) if token.kind == "number" else words.NUMBERS.get(token.key)
    tokens.at += number is not None
    return number
