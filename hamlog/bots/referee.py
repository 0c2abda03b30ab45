"""Asking a bot for its choice. It is shown only what its seat saw, and nothing that it answers is taken on trust."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from reprlib import Repr
from traceback import extract_tb

from msgspec import structs

from hamlog.bots.players import Bot, Careless, GiftView, Greedy, greedy_gift
from hamlog.engine.moves import legal_actions, step
from hamlog.engine.sight import Sight
from hamlog.messages import Message, message, verbatim
from hamlog.model.cards import Cards
from hamlog.model.events import Action, Block, Event, Hamster, Score
from hamlog.model.problems import IllegalEvent
from hamlog.model.state import State
from hamlog.model.strings import shortened

# These two are known not to look at hidden cards nor to err. Sparing them the referee makes their games much faster.
_TRUSTED = Greedy, Careless
_LONGEST_QUOTE = 200
_OWN_CODE = f"{Path(__file__).parent}{os.sep}"


class BotError(Exception):
    """A bot could not be made, raised an exception (the `__cause__`), or answered what the rules do not allow."""

    def __init__(self, said: Message) -> None:
        super().__init__(said)
        self.said = said


class Referee:
    """Stands between one game and the bot in one of its seats. `label` is what the bot was named as."""

    def __init__(self, bot: Bot, label: str, player: str, seed: int, game: int) -> None:
        self._bot, self._player, self._sight = bot, player, Sight(player)
        self._where = {"bot": label, "player": player, "seed": seed, "game": game}

    def action(self, events: Sequence[Event], states: Sequence[State], rng: Random) -> Action:
        """A legal action, without the cards that are the dealer's or the giver's to choose."""
        if type(self._bot) in _TRUSTED:
            return self._bot.act(states[-1], rng)
        view = self._sight.view(events, states)
        answer = self._ask(len(events), self._bot.act, view, rng)
        legal = legal_actions(view)
        for action in legal:
            if _means(answer, action, legal):
                return action
        raise self._error(len(events), _why_illegal(view, answer))

    def gift(self, events: Sequence[Event], states: Sequence[State], count: int, rng: Random) -> Cards:
        state = states[-1]
        giver = state.players[state.names.index(self._player)]
        if (give := getattr(self._bot, "give", None)) is None:
            return greedy_gift(giver.cards, count)
        seen = state if type(self._bot) in _TRUSTED else self._sight.view(events, states)
        view = GiftView(*structs.astuple(seen), giver=giver)
        answer = self._ask(len(events), lambda: _unpacked(give(view, count, rng)))
        if isinstance(answer, tuple) and len(answer) == count and all(isinstance(card, str) for card in answer):
            held = {card: card for card in giver.cards}
            if Counter(answer) <= Counter(giver.cards):
                return tuple(held[card] for card in answer)
        raise self._error(len(events), message("bots.wrong-gift", answer=_quoted(answer), count=count))

    def _ask(self, number: int, method: Callable[..., object], *arguments: object) -> object:
        try:
            return method(*arguments)
        except (Exception, SystemExit) as error:
            raise self._error(number, message("bots.raised", error=described(error))) from error

    def _error(self, number: int, what: Message) -> BotError:
        return BotError(message("bots.failed", **self._where, step=number, what=what))


def described(error: BaseException) -> Message:
    """An exception from a user's code, with the last line of that code which it passed through."""
    text = shortened(f"{type(error).__name__}: {error}".removesuffix(": "), _LONGEST_QUOTE)
    frames = [frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(_OWN_CODE)]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if not own:
        return verbatim(text)
    return message("bots.error-at", error=text, file=own[-1].filename, line=own[-1].lineno)


def _means(answer: object, action: Action, legal: list[Action]) -> bool:
    """Whether a bot's answer stands for this action. It may carry cards, or leave out the only possible giver."""
    match answer:
        case Hamster():
            return Hamster(answer.player, answer.row) == action
        case Block():
            return Block(answer.player, answer.color, answer.count) == action
        case Score() if isinstance(action, Score) and answer.player == action.player:
            tied = sum(isinstance(other, Score) for other in legal) > 1
            return answer.giver == action.giver or (answer.giver is None and not tied)
    return False


def _why_illegal(view: State, answer: object) -> Message:
    if isinstance(answer, Hamster | Block | Score):
        try:
            step(view, answer)
        except IllegalEvent as error:
            return message("bots.illegal", answer=_quoted(answer), why=error.said)
        except (TypeError, LookupError):
            pass  # Constructors check no types, so a field may hold anything.
    return message("bots.no-action", answer=_quoted(answer))


def _unpacked(answer: object) -> object:
    return tuple(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else answer


def _quoted(answer: object) -> str:
    short = Repr()
    short.maxother = short.maxstring = _LONGEST_QUOTE
    return shortened(short.repr(answer), _LONGEST_QUOTE)
