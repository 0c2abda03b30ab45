"""Reading the move notation: "Anna: take 7 + LG DB ?; block 1 DG", and the many ways people type it."""

from collections.abc import Callable, Mapping

from hamlog.messages import Spot, message, phrases
from hamlog.model.cards import DECK_SIZE, UNKNOWN, VALUE, Cards, Color, unknown
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.model.problems import Unreadable
from hamlog.notation import vocabulary as words
from hamlog.notation.cards import TIMES, next_card, next_cards, next_number
from hamlog.notation.cells import Cell
from hamlog.notation.names import Seating
from hamlog.notation.roles import Role
from hamlog.notation.tokens import Tokens
from hamlog.notation.verbs import begins_action, looks_like_move, may_come_last

Spots = dict[tuple[str, str], Spot]
Written = tuple[Action, Mapping[tuple[str, str], Spot]]

_LONGEST_LEAD = 16
_LONGEST_NAME = 8
_GLUE = frozenset((*":-_#.=", "down", "with", "mit"))
_BETWEEN_ACTIONS = frozenset(";,/&+|") | words.THEN
_COUNTED = TIMES.union(words.CARD_WORDS, words.SETS, words.SHADELESS, ("hell", "dunkel"))
_CLOSING = {"(": ")", "[": "]"}


def read_moves(cell: Cell, seating: Seating, player: str | None, *, names_first: bool) -> list[Written]:
    """The actions in a cell. `player` acts where the cell names nobody.

    "S t1" is Sara taking row 1 in a move list, but a score and a take in a grid: `names_first` says which.
    """
    try:
        return _Moves(cell, seating, player).read(names_first=names_first)
    except Unreadable as error:
        try:
            return _Moves(cell, seating, player).read(names_first=True)
        except Unreadable:
            raise error from None


class _Moves:
    def __init__(self, cell: Cell, seating: Seating, player: str | None) -> None:
        self.tokens, self.seating, self.player = Tokens(cell), seating, player
        self.spots: Spots = {}

    def read(self, *, names_first: bool) -> list[Written]:
        tokens, written, verb = self.tokens, list[Written](), ""
        readers: dict[str, Callable[[str], Action]]
        readers = {"take": self._take, "block": self._block, "score": self._score, "foul": self._foul}
        if not (names_first and self._name()):
            while _is_numbering(tokens, tokens.at) and not _put_verb_first(tokens):
                tokens.next()
        while True:
            is_linked = self._skip_between()
            if not tokens:
                return written
            first = tokens.at
            _put_verb_first(tokens)
            is_verb = tokens.peek().key in words.VERBS
            if (not is_verb or tokens.peek(1).key == ":") and self._name():
                continue
            # In "takes row 1 and 2", one verb serves both rows.
            if not (is_verb or (verb == "take" and is_linked and tokens.peek().kind == "number")):
                raise tokens.unexpected(message("notation.a-verb"), self.seating.names)
            verb = words.VERBS[tokens.next().key] if is_verb else verb
            if self.player is None:
                raise tokens.error(message("notation.who-acts", names=self.seating.names))
            action = readers[verb](self.player)
            self._mark("action", first)
            written.append((action, self.spots))
            self.spots = {key: spot for key, spot in self.spots.items() if key == ("player", "")}

    def _mark(self, field: str, first: int) -> None:
        if read := self.tokens.all[first : self.tokens.at]:
            self.spots[field, ""] = self.tokens.cell.spot(min(one.start for one in read), max(one.end for one in read))

    def _skip_between(self) -> bool:
        """Pass over punctuation, and say whether it links two actions. "?" is a card, so it stays."""
        tokens, linked = self.tokens, False
        while (token := tokens.peek()).key in words.THEN or (token.kind == "mark" and token.key != UNKNOWN):
            linked |= token.key in _BETWEEN_ACTIONS
            tokens.next()
        return linked

    def _name(self) -> bool:
        """Read who acts, after any bullet or turn number."""
        if (found := self._find_name()) is None:
            return False
        tokens, (begin, stop) = self.tokens, found
        self.player = self.seating.resolve(tokens.text(begin, stop), tokens.cell.line)
        name = [token for token in tokens.all[begin:stop] if token.kind != "mark"] or [tokens[begin]]
        self.spots["player", ""], tokens.at = tokens.cell.spot(name[0].start, name[-1].end), stop
        return True

    def _find_name(self) -> tuple[int, int] | None:
        """A name ends at a colon or a verb, or else is written in full."""
        tokens = self.tokens
        ahead = range(tokens.at + 1, min(len(tokens.all), tokens.at + _LONGEST_LEAD))
        begins = range(tokens.at, next((at for at in ahead if not _is_numbering(tokens, at - 1)), ahead.stop))
        colons = [stop for stop in ahead if tokens[stop].key == ":"]
        for stop in colons + [stop for stop in reversed(ahead) if tokens[stop].key in words.VERBS]:
            for begin in begins:
                if begin < stop and self.seating.fitting(tokens.text(begin, stop)):
                    return begin, stop
        # Between the line's beginning and a colon with a verb, even a stranger's name is plainly a name.
        for stop in colons if tokens.at == 0 else ():
            if begins[-1] < stop and tokens[stop + 1].key in words.VERBS:
                return None if looks_like_move(tokens.text(begins[-1], stop)) else (begins[-1], stop)
        return next(((begins[-1], stop) for stop in ahead if tokens.text(begins[-1], stop) in self.seating.names), None)

    def _take(self, player: str) -> Hamster:
        tokens = self.tokens
        tokens.skip(words.ROW, _GLUE)
        if (row := self._number("row")) is None:
            raise tokens.unexpected(message("notation.a-row"))
        if tokens.peek().key == "." and tokens.peek(1).key in words.ROW:
            tokens.at += 2
        took, refill = self._in_brackets("took"), None
        if skip := _before_refill(tokens):
            first = tokens.at = tokens.at + skip
            refill = next_cards(tokens)
            if tokens.at == first:
                raise tokens.unexpected(message("notation.a-refill"))
            self._mark("refill", first)
        return Hamster(player, row, refill, self._in_brackets("took") if took is None else took)

    def _number(self, field: str) -> int | None:
        first, number = self.tokens.at, next_number(self.tokens)
        self._mark(field, first)
        return number

    def _in_brackets(self, field: str) -> Cards | None:
        tokens = self.tokens
        if (closing := _CLOSING.get(tokens.peek().key)) is None:
            return None
        first = tokens.at = tokens.at + 1
        if cards := next_cards(tokens):
            self._mark(field, first)
        if tokens.peek().key != closing:
            raise tokens.unexpected(message("notation.a-color-or", mark=closing))
        tokens.next()
        return cards

    def _block(self, player: str) -> Block:
        """Its count stands before the color or after it, unless each card is named."""
        self.tokens.skip(_GLUE)
        count, in_sets = self._count()
        color, named = self._color(), 1
        while _card_follows(self.tokens, color):
            named += 1
        if named > 1:
            if count not in (None, named):
                raise self.tokens.error(message("notation.count-differs", count=count, named=named))
            del self.spots["color", ""]
            self.spots.pop(("count", ""), None)
        self.tokens.skip(TIMES, frozenset("("))
        if count is None and named == 1:
            count, in_sets = self._count()
            self.tokens.skip(frozenset(")"))
        return Block(player, color, named if count is None else count * (VALUE[color] if in_sets else 1))

    def _count(self) -> tuple[int | None, bool]:
        """The number, and whether it counts sets."""
        count = self._number("count")
        self.tokens.skip(TIMES)
        if in_sets := count is not None and self.tokens.skip(words.SETS):
            del self.spots["count", ""]
            self.tokens.skip(TIMES)
        return count, in_sets

    def _color(self) -> Color:
        first, color = self.tokens.at, next_card(self.tokens)
        if color is None or color == UNKNOWN:
            self.tokens.at = first
            raise self.tokens.unexpected(message("notation.a-color"))
        self._mark("color", first)
        return color

    def _foul(self, player: str) -> Foul:
        self.tokens.skip(_GLUE)
        return Foul(player, self._color())

    def _score(self, player: str) -> Score:
        """Read "from Ben (LB)", "(from Ben)", "Ben", or "(gets 1 from Ben)"."""
        tokens, after_verb = self.tokens, self.tokens.at
        in_brackets = tokens.peek().key == "("
        tokens.skip(frozenset("(<-:←,"))
        gift = _gift(tokens) if (gets := tokens.skip(words.GETS)) else None
        is_announced = tokens.skip(words.FROM)
        if is_announced and tokens.skip(words.NOTHING):
            return Score(player)
        # After a comma, a name could be the next player's, and in brackets a color.
        is_unclear = tokens[tokens.at - 1].key == "," or (in_brackets and tokens.peek().key in words.CARD_WORDS)
        giver = self._giver(is_announced=is_announced) if is_announced or not (gets or is_unclear) else None
        if giver is None and not gets:
            tokens.at = after_verb
        elif in_brackets and tokens.peek().key == ")":
            tokens.next()
        return Score(player, giver, gift if gets else self._in_brackets("gift"))

    def _giver(self, *, is_announced: bool) -> str | None:
        """The longest name that fits a player. After "from", any word is one."""
        tokens, first = self.tokens, self.tokens.at
        stop, whole = first, self.seating.name_at(tokens.cell.text, tokens.peek().start) or 0
        while tokens[stop].start < whole or (stop < first + _LONGEST_NAME and _may_be_in_name(tokens, stop)):
            stop += 1
        end = next((end for end in range(stop, first, -1) if self.seating.fitting(tokens.text(first, end))), None)
        if not is_announced and (end is None or tokens[end].key == ":" or tokens.peek().key in words.THEN):
            return None
        if end is None and tokens.peek().kind not in ("word", "quoted"):
            raise tokens.unexpected(message("notation.a-giver"))
        tokens.at = end or first + 1
        self._mark("giver", first)
        return self.seating.resolve(tokens.text(first, tokens.at), tokens.cell.line)


def _put_verb_first(tokens: Tokens) -> bool:
    """Move the verb of "Reihe 3 nehmen", "2 rote legen" or "von Ben punkten" to where the grammar has it."""
    key, after = tokens.peek().key, tokens.peek(1).key
    counts = (tokens.peek().kind == "number" or key in words.NUMBERS) and (after in _COUNTED or may_come_last(after))
    if not (counts or key == "reihe" or key in words.FROM or (len(key) > 2 and key in words.CARD_WORDS)):
        return False
    for index in range(tokens.at + 1, tokens.at + _LONGEST_LEAD):
        if tokens[index].key in ";,/:" or tokens[index].key in words.THEN:
            break
        if may_come_last(tokens[index].key) and not begins_action(tokens, index):
            tokens.all.insert(tokens.at, tokens.all.pop(index))
            return True
    return False


def _gift(tokens: Tokens) -> Cards | None:
    """What follows "gets". A bare number stands for so many unseen cards."""
    first, gift = tokens.at, next_cards(tokens)
    if tokens.at > first:
        tokens.skip(words.CARD_FILLERS)
        return gift
    count = next_number(tokens)
    tokens.skip(words.CARD_FILLERS)
    return None if count is None else unknown(min(count, DECK_SIZE))


def _may_be_in_name(tokens: Tokens, index: int) -> bool:
    key = tokens[index].key
    return key not in ";,/&+|():[" and not (key in words.VERBS and begins_action(tokens, index))


def _is_numbering(tokens: Tokens, index: int) -> bool:
    """Whether the token is part of a bullet, a tick box, or something like "12." or "Turn 3:"."""
    token = tokens[index]
    if token.kind == "word":
        numbered = tokens[index + 1].kind == "number" or tokens[index + 1].key == "#"
        ticked = token.key == "x" and tokens[index - 1].key == "["
        return ticked or (numbered and (token.key == "r" or words.HEADINGS.get(token.key) is Role.ROUND))
    return token.kind == "number" or (token.kind == "mark" and token.key != UNKNOWN)


def _before_refill(tokens: Tokens) -> int:
    """How many tokens announce a refill: "+", or something like ", new:"."""
    if tokens.peek().key == "+":
        # Before a verb or a bare row, a plus sign only links two actions.
        bare_row = tokens.peek(1).kind == "number" and tokens.peek(2).key in ("", ";", ".", ",")
        return not (tokens.peek(1).key in words.VERBS or tokens.peek(1).kind == "end" or bare_row)
    comma = tokens.peek().key == ","
    return comma + 1 + (tokens.peek(comma + 1).key == ":") if tokens.peek(comma).key in words.REFILL else 0


def _card_follows(tokens: Tokens, color: Color) -> bool:
    before = tokens.at
    tokens.skip(frozenset(",+"))
    card = next_card(tokens)
    if card is None:
        tokens.at = before
    elif card != color:
        raise tokens.error(message("notation.two-colors", colors=phrases.colors((color, card))))
    return card is not None
