"""Asking a bot for its choice. It is shown only what its seat saw, and nothing that it answers is taken on trust."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from random import Random
from reprlib import Repr
from traceback import extract_tb

import msgspec
from msgspec import structs

from hamlog.bots.players import Bot, Careless, GiftView, Greedy, greedy_gift
from hamlog.engine.moves import legal_actions, step
from hamlog.engine.sight import Sight
from hamlog.messages import Message, message, verbatim
from hamlog.model.cards import DECK_SIZE, Cards
from hamlog.model.events import Action, Block, Event, Hamster, Score
from hamlog.model.problems import IllegalEvent, Refused
from hamlog.model.state import State
from hamlog.model.strings import shortened

# These two are known not to look at hidden cards nor to err. Sparing them the referee makes their games much faster.
_TRUSTED = Greedy, Careless
_LONGEST_QUOTE = 200
_OWN_CODE = f"{Path(__file__).parent}{os.sep}", contextlib.__file__


class BotError(Refused):
    """A bot could not be made, raised an exception (the `__cause__`), or answered what the rules do not allow."""


@contextmanager
def running_a_bot(blame: Callable[[Message], Message]) -> Iterator[None]:
    """Whatever a user's code raises here becomes a BotError. `blame` makes its message from the exception's."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotError(blame(_described(error))) from error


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
        legal = legal_actions(view)
        # Even comparing or quoting an answer may run the bot's code.
        with running_a_bot(lambda error: self._failed(len(events), message("bots.raised", error=error))):
            answer = self._bot.act(view, rng)
            for action in legal:
                if _means(answer, action, legal):
                    return action
            why = _why_illegal(view, answer)
        raise BotError(self._failed(len(events), why))

    def gift(self, events: Sequence[Event], states: Sequence[State], count: int, rng: Random) -> Cards:
        state = states[-1]
        giver = state.players[state.names.index(self._player)]
        if type(self._bot) is Greedy:
            return greedy_gift(giver.cards, count)
        with running_a_bot(lambda error: self._failed(len(events), message("bots.raised", error=error))):
            if (give := getattr(self._bot, "give", None)) is None:
                return greedy_gift(giver.cards, count)
            seen = state if type(self._bot) in _TRUSTED else self._sight.view(events, states)
            answer = _unpacked(give(GiftView(*structs.astuple(seen), giver=giver), count, rng))
            if isinstance(answer, tuple) and len(answer) == count and all(isinstance(card, str) for card in answer):
                held = {card: card for card in giver.cards}
                if Counter(answer) <= Counter(giver.cards):
                    return tuple(held[card] for card in answer)
            why = message("bots.wrong-gift", answer=_quoted(answer), count=count)
        raise BotError(self._failed(len(events), why))

    def _failed(self, step: int, what: Message) -> Message:
        return message("bots.failed", **self._where, step=step, what=what)


def _described(error: BaseException) -> Message:
    """An exception from a user's code, with the last line of that code which it passed through."""
    text = type(error).__name__
    # Its own __str__ may fail too.
    with suppress(Exception):
        text = shortened(f"{text}: {error}".removesuffix(": "), _LONGEST_QUOTE)
    frames = [frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(_OWN_CODE)]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    if not own:
        return verbatim(text)
    return message("bots.error-at", error=text, file=own[-1].filename, line=own[-1].lineno)


def _means(answer: object, action: Action, legal: list[Action]) -> bool:
    """Whether a bot's answer stands for this action. It may carry cards, or leave out the only possible giver."""
    # Constructors check no types, so a field may hold anything, even an array that refuses to be compared.
    with suppress(TypeError, ValueError):
        match answer:
            case Hamster():
                return Hamster(answer.player, answer.row) == action
            case Block():
                return Block(answer.player, answer.color, answer.count) == action
            case Score() if isinstance(action, Score) and answer.player == action.player:
                tied = sum(isinstance(other, Score) for other in legal) > 1
                return bool(answer.giver == action.giver) or (answer.giver is None and not tied)
    return False


def _why_illegal(view: State, answer: object) -> Message:
    if isinstance(answer, Hamster | Block | Score):
        try:
            # A copy of plain values, so that none of the bot's own objects ends up in the message.
            step(view, msgspec.convert(msgspec.to_builtins(answer), type(answer)))
        except IllegalEvent as error:
            return message("bots.illegal", answer=_quoted(answer), why=error.said)
        except (TypeError, msgspec.ValidationError):
            pass
    return message("bots.no-action", answer=_quoted(answer))


def _unpacked(answer: object) -> object:
    """A generator of cards may never end."""
    return tuple(islice(answer, DECK_SIZE)) if isinstance(answer, Iterable) and not isinstance(answer, str) else answer


def _quoted(answer: object) -> str:
    short = Repr()
    short.maxother = short.maxstring = _LONGEST_QUOTE
    return shortened(short.repr(answer), _LONGEST_QUOTE)
