"""Reading cards as people write them: "R R Y", "2 red, yellow", "hellgrün", "RRLB"."""

import re

from hamlog.messages import message
from hamlog.messages.phrases import color
from hamlog.model.cards import DECK_SIZE, ROWS, UNKNOWN, Card, Cards
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.tokens import Tokens

TIMES = frozenset("×*") | words.CARD_FILLERS
_LIST_MARKS = frozenset(",/&-") | words.AND
_RUN_OF_CODES = re.compile("[ldh][gb]|[yor]")


def read_cards(cell: Cell) -> Cards:
    tokens = Tokens(cell)
    tokens.all = [token for token in tokens.all if token.key not in "():;=.|[]"]
    if [token.key for token in tokens.all if token.kind == "number"] == [str(row + 1) for row in range(ROWS)]:
        # The printed sheet numbers its rows, so these count no cards.
        tokens.all = [token for token in tokens.all if token.kind != "number"]
    cards = next_cards(tokens)
    tokens.skip(_LIST_MARKS)
    if tokens:
        raise tokens.unexpected(message("notation.a-color"))
    return cards


def next_cards(tokens: Tokens) -> Cards:
    """As many cards as follow, each perhaps with a count: "R R Y", "2 red, yellow"."""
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
        card = next_card(tokens)
        if card is None:
            tokens.at = before
            return tuple(cards)
        if count is not None and count < 1:
            raise tokens.error(message("notation.no-count", count=count))
        cards += [card] * min(count or 1, DECK_SIZE + 1)
    raise tokens.error(message("notation.too-many-cards", deck=DECK_SIZE))


def next_card(tokens: Tokens) -> Card | None:
    _split_run(tokens)
    token = tokens.peek()
    if token.kind != "word" and token.key != UNKNOWN:
        return None
    second = 2 if tokens.peek(1).key in ("-", "_", ".") else 1
    hue = tokens.peek(second).key
    if hue in words.SHADELESS and (card := words.CARD_WORDS.get(token.key + hue)):
        tokens.at += second + 1
        return card
    if shade := words.SHADELESS.get(token.key):
        word, light, dark = tokens.text(tokens.at, tokens.at + 1), color(f"light_{shade}"), color(f"dark_{shade}")
        raise tokens.error(message("notation.which-shade", word=word, light=light, dark=dark))
    card = UNKNOWN if token.key == UNKNOWN else words.CARD_WORDS.get(token.key)
    tokens.at += card is not None
    return card


def _split_run(tokens: Tokens) -> None:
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
