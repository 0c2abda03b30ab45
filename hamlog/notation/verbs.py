"""Whether a text holds moves, told by its verbs alone and without reading it."""

from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.tokens import Tokens


def looks_like_move(text: str) -> bool:
    """Whether a verb stands there with what it needs, so that the text must not be passed over."""
    tokens = Tokens(Cell(text[:200]))
    return any(_is_action(tokens, index) for index, token in enumerate(tokens.all) if token.key in words.VERBS)


def verbs_in(text: str) -> list[str]:
    return [words.VERBS[token.key] for token in Tokens(Cell(text[:200])).all if token.key in words.VERBS]


def begins_action(tokens: Tokens, index: int) -> bool:
    """Whether the verb at `index` is followed by a row or by cards."""
    after = tokens[index + 1]
    if after.key in words.ROW and after.key not in words.CARD_WORDS:
        after = tokens[index + 2]
    short_number = after.kind == "number" and len(after.key) <= 2
    return short_number or after.key in words.CARD_WORDS or after.key in ("light", "dark")


def _is_action(tokens: Tokens, index: int) -> bool:
    """Whether the verb at `index` has its details after it, or before it as German may: "2 rote legen"."""
    before, verb, after = (tokens[index + step] for step in (-1, 0, 1))
    if words.VERBS[verb.key] == "score":
        return after.key in words.FROM or (before.key == ":" and after.kind == "end")
    is_last = after.kind in ("mark", "end") or after.key in words.THEN
    follows = before.kind == "number" or before.key in words.CARD_WORDS or before.key in words.CARD_FILLERS
    return begins_action(tokens, index) or (may_come_last(verb.key) and is_last and follows)


def may_come_last(key: str) -> bool:
    return len(key) > 4 and key != "reihe" and key in words.GERMAN_VERBS
