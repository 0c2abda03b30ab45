"""Reading the move notation: "Anna: take 7 + LG DB ?; block 1 DG", and the many ways people type it."""

from collections.abc import Mapping

from hamlog.messages import Spot, message, phrases
from hamlog.model.cards import DECK_SIZE, UNKNOWN, VALUE, Cards, Color, unknown
from hamlog.model.events import Action, Block, Foul, Hamster, Score
from hamlog.model.problems import Unreadable
from hamlog.notation import vocabulary as words
from hamlog.notation.cards import TIMES, next_card, next_cards, next_number, split_run
from hamlog.notation.cells import Cell
from hamlog.notation.names import Seating
from hamlog.notation.roles import Role
from hamlog.notation.tokens import Tokens
from hamlog.notation.verbs import begins_action, looks_like_move

Spots = dict[tuple[str, str], Spot]
Written = tuple[Action, Mapping[tuple[str, str], Spot]]

_LONGEST_LEAD = 16
_LONGEST_NAME = 8
_GLUE = frozenset(":-_#.=")
_BETWEEN_ACTIONS = frozenset(";,/&+|") | words.THEN
_OF_AN_ACTION = (words.CARD_WORDS, words.CARD_FILLERS, words.ROW, words.NUMBERS, words.SETS)
_CLOSING = {"(": ")", "[": "]"}


def read_moves(cell: Cell, seating: Seating, player: str | None, *, names_first: bool) -> list[Written]:
    """The actions in a cell. `player` acts where the cell names nobody.

    "S t1" is Sara taking row 1 in a move list, but a score and a take in a grid: `names_first` says which.
    """
    try:
        return _Moves(cell, seating, player).read(names_first=names_first)
    except Unreadable as error:
        if names_first:
            raise
        try:
            return _Moves(cell, seating, player).read(names_first=True)
        except Unreadable:
            raise error from None


class _Moves:
    def __init__(self, cell: Cell, seating: Seating, player: str | None) -> None:
        self.tokens = Tokens(cell)
        self.seating = seating
        self.player = player
        self.player_spot: Spot | None = None
        self.spots: Spots = {}

    def read(self, *, names_first: bool) -> list[Written]:
        tokens, written = self.tokens, list[Written]()
        if not (names_first and self._name()):
            while _is_numbering(tokens, tokens.at) and not self._verb_at_the_end():
                tokens.next()
        verb = None
        while True:
            linked = self._skip_between()
            if not tokens:
                return written
            first, self.spots = tokens.at, {}
            if last := self._verb_at_the_end():
                verb = words.VERBS[tokens[last].key]
            elif tokens.peek().key in words.VERBS and not (written and self._name_and_colon_follow()):
                verb = words.VERBS[tokens.next().key]
            elif self._name():
                continue
            elif not (verb == "take" and linked and _row_follows(tokens)):
                raise tokens.unexpected(message("notation.a-verb"), self.seating.names)
            if self.player is None:
                raise tokens.error(message("notation.who-acts", names=self.seating.names))
            action = self._action(verb, self.player)
            if last and tokens.at == first:
                raise tokens.unexpected(message("notation.a-verb"), self.seating.names)
            if last and tokens.at == last:
                tokens.next()
            self._mark("action", first)
            tokens.skip(words.TAKEN)
            if self.player_spot:
                self.spots["player", ""] = self.player_spot
            written.append((action, self.spots))

    def _verb_at_the_end(self) -> int | None:
        """Where the verb of "Reihe 3 nehmen", "2 rote legen" or "von Ben punkten" stands."""
        tokens, key = self.tokens, self.tokens.peek().key
        counts = (tokens.peek().kind == "number" or key in words.NUMBERS) and tokens.peek(1).key not in ".):"
        if not (counts or key == "reihe" or key in words.FROM or (len(key) > 2 and key in words.CARD_WORDS)):
            return None
        for index in range(tokens.at + 1, min(len(tokens.all), tokens.at + _LONGEST_LEAD)):
            token = tokens[index]
            if token.key in ";,/:" or token.key in words.THEN:
                return None
            if len(token.key) > 4 and token.key != "reihe" and token.key in words.GERMAN_VERBS:
                named = key not in words.FROM and any(map(self._is_name, range(tokens.at, index)))
                return None if named or (begins_action(tokens, index) and tokens[index + 1].key != "+") else index
        return None

    def _is_name(self, index: int) -> bool:
        token = self.tokens[index]
        is_word = token.kind == "word" and not any(token.key in known for known in _OF_AN_ACTION)
        return is_word and bool(self.seating.fitting(self.tokens.text(index, index + 1)))

    def _action(self, verb: str, player: str) -> Action:
        match verb:
            case "take":
                return self._take(player)
            case "block":
                return self._block(player)
            case "score":
                return self._score(player)
        return self._foul(player)

    def _mark(self, field: str, first: int) -> None:
        tokens = self.tokens
        self.spots[field, ""] = tokens.cell.spot(tokens[first].start, tokens[tokens.at - 1].end)

    def _skip_between(self) -> bool:
        """Pass over punctuation, and say whether it links two actions. "?" is a card, so it stays."""
        tokens, linked = self.tokens, False
        while (token := tokens.peek()).key in words.THEN or (token.kind == "mark" and token.key != UNKNOWN):
            linked |= token.key in _BETWEEN_ACTIONS
            tokens.next()
        return linked

    def _name_and_colon_follow(self) -> bool:
        tokens = self.tokens
        return tokens.peek(1).key == ":" and bool(self.seating.fitting(tokens.text(tokens.at, tokens.at + 1)))

    def _name(self) -> bool:
        """Read who acts, after any bullet or turn number, if a name stands before a verb."""
        tokens, first = self.tokens, self.tokens.at
        ahead = range(first + 1, min(len(tokens.all), first + _LONGEST_LEAD))
        verbs = [index for index in ahead if tokens[index].key in words.VERBS]
        after_colon = [index for index in verbs if tokens[index - 1].key == ":"][:1]
        for verb in after_colon + verbs[::-1]:
            stop = verb - (tokens[verb - 1].key == ":")
            for begin in range(first, stop):
                if self.seating.fitting(tokens.text(begin, stop)):
                    return self._named(begin, stop, verb)
                if not _is_numbering(tokens, begin):
                    # Before a colon, and with no action in it, even a stranger's name is plainly a name.
                    if verb in after_colon and not looks_like_move(tokens.text(begin, stop)) and not first:
                        return self._named(begin, stop, verb)
                    break
        return self._name_without_verb()

    def _name_without_verb(self) -> bool:
        """A name with no verb after it, so that the complaint is about the verb."""
        tokens = self.tokens
        begin = tokens.at
        while _is_numbering(tokens, begin):
            begin += 1
        for stop in range(begin + 1, min(len(tokens.all), begin + _LONGEST_NAME)):
            if tokens[stop].key == ":" and self.seating.fitting(tokens.text(begin, stop)):
                return self._named(begin, stop, stop + 1)
        for stop in range(begin + 1, min(len(tokens.all), begin + _LONGEST_NAME)):
            if not tokens.at and tokens[stop].kind == "word" and tokens.text(begin, stop) in self.seating.names:
                return self._named(begin, stop, stop)
        return False

    def _named(self, begin: int, stop: int, resume: int) -> bool:
        tokens = self.tokens
        self.player = self.seating.resolve(tokens.text(begin, stop), tokens.cell.line)
        while stop - begin > 1 and tokens[begin].kind == "mark":
            begin += 1
        while stop - begin > 1 and tokens[stop - 1].kind == "mark":
            stop -= 1
        self.player_spot = tokens.cell.spot(tokens[begin].start, tokens[stop - 1].end)
        tokens.at = resume
        return True

    def _take(self, player: str) -> Hamster:
        tokens = self.tokens
        tokens.skip(words.ROW, _GLUE)
        first = tokens.at
        if (row := next_number(tokens)) is None:
            raise tokens.unexpected(message("notation.a-row"))
        self._mark("row", first)
        if tokens.peek().key == "." and tokens.peek(1).key in words.ROW:
            tokens.at += 2
        if words.GERMAN_VERBS.get(tokens.peek().key) == "take" and tokens.peek(1).key in ("+", "("):
            tokens.next()
        took, refill = self._in_brackets("took"), None
        if skip := _before_refill(tokens):
            first = tokens.at = tokens.at + skip
            refill = next_cards(tokens)
            if tokens.at == first:
                raise tokens.unexpected(message("notation.a-refill"))
            self._mark("refill", first)
        return Hamster(player, row, refill, self._in_brackets("took") if took is None else took)

    def _in_brackets(self, field: str) -> Cards | None:
        tokens = self.tokens
        if (closing := _CLOSING.get(tokens.peek().key)) is None:
            return None
        first = tokens.at = tokens.at + 1
        cards = next_cards(tokens)
        if cards:
            self._mark(field, first)
        if tokens.peek().key != closing:
            raise tokens.unexpected(message("notation.a-color-or", mark=closing))
        tokens.next()
        return cards

    def _block(self, player: str) -> Block:
        tokens = self.tokens
        tokens.skip(_GLUE, frozenset(("down", "with", "mit")))
        count, in_sets = self._count()
        color = self._color()
        named = 1
        while _card_follows(tokens, color):
            named += 1
        tokens.skip(TIMES)
        if count is None and named == 1:
            bracket = tokens.peek().key == "(" and tokens.peek(1).kind == "number"
            tokens.at += bracket
            count, in_sets = self._count()
            tokens.at += bracket and tokens.peek().key == ")"
        elif named > 1:
            if count not in (None, named):
                raise tokens.error(message("notation.count-differs", count=count, named=named))
            self.spots.clear()
        return Block(player, color, named if count is None else count * (VALUE[color] if in_sets else 1))

    def _count(self) -> tuple[int | None, bool]:
        tokens, first = self.tokens, self.tokens.at
        if (count := next_number(tokens)) is None:
            return None, False
        self._mark("count", first)
        tokens.skip(TIMES)
        if in_sets := tokens.skip(words.SETS):
            del self.spots["count", ""]
            tokens.skip(TIMES)
        return count, in_sets

    def _color(self) -> Color:
        tokens, first = self.tokens, self.tokens.at
        split_run(tokens)
        color = next_card(tokens)
        if color is None or color == UNKNOWN:
            tokens.at = first
            raise tokens.unexpected(message("notation.a-color"))
        self._mark("color", first)
        return color

    def _foul(self, player: str) -> Foul:
        self.tokens.skip(_GLUE, frozenset(("with", "mit")))
        return Foul(player, self._color())

    def _score(self, player: str) -> Score:
        tokens, after_verb = self.tokens, self.tokens.at
        bracket = tokens.peek().key == "("
        tokens.skip(frozenset("(<-:←,"))
        if tokens.skip(words.GETS):
            return self._gift_first(player, bracket=bracket)
        announced = tokens.skip(words.FROM)
        if announced and tokens.skip(words.NOTHING):
            return Score(player)
        linked = tokens[tokens.at - 1].key == "," and not announced
        giver = self._giver(announced=announced, bracket=bracket)
        # After a comma, a name could also be the next player's.
        if giver is None or (not tokens.skip(words.GIVES) and linked):
            giver = None
            self.spots.pop(("giver", ""), None)
            tokens.at = after_verb
        elif bracket and tokens.peek().key == ")":
            tokens.next()
        return Score(player, giver, self._in_brackets("gift"))

    def _gift_first(self, player: str, *, bracket: bool) -> Score:
        """Read the rest of "scores (gets 1 from Ben)". A number stands for so many unseen cards."""
        tokens, first = self.tokens, self.tokens.at
        gift: Cards | None = next_cards(tokens)
        if tokens.at == first:
            count = next_number(tokens)
            gift = None if count is None else unknown(min(count, DECK_SIZE))
        tokens.skip(words.CARD_FILLERS)
        giver = self._giver(announced=True, bracket=False) if tokens.skip(words.FROM) else None
        tokens.at += bracket and tokens.peek().key == ")"
        return Score(player, giver, gift)

    def _giver(self, *, announced: bool, bracket: bool) -> str | None:
        tokens, first = self.tokens, self.tokens.at
        if not announced and (tokens.peek().key in words.THEN or (bracket and tokens.peek().key in words.CARD_WORDS)):
            return None
        stop, whole = first, self.seating.name_at(tokens.cell.text, tokens.peek().start) or 0
        while tokens[stop].start < whole or (stop < first + _LONGEST_NAME and _may_be_in_name(tokens, stop)):
            stop += 1
        for end in range(stop, first, -1):
            if self.seating.fitting(tokens.text(first, end)):
                break
        else:
            if not announced:
                return None
            if tokens.peek().kind not in ("word", "quoted"):
                raise tokens.unexpected(message("notation.a-giver"))
            end = first + 1
        if not announced and tokens[end].key == ":":
            return None
        tokens.at = end
        self._mark("giver", first)
        return self.seating.resolve(tokens.text(first, end), tokens.cell.line)


def _may_be_in_name(tokens: Tokens, index: int) -> bool:
    token = tokens[index]
    if token.kind == "end" or token.key in ";,/&+|():[":
        return False
    return not (token.key in words.VERBS and begins_action(tokens, index))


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


def _row_follows(tokens: Tokens) -> bool:
    """Whether another row follows without its verb, as in "takes row 1 and 2"."""
    return tokens.peek(tokens.peek().key in words.ROW).kind == "number"


def _card_follows(tokens: Tokens, color: Color) -> bool:
    before = tokens.at
    tokens.skip(frozenset(",+"))
    card = next_card(tokens)
    if card is None:
        tokens.at = before
    elif card != color:
        raise tokens.error(message("notation.two-colors", colors=phrases.colors((color, card))))
    return card is not None
