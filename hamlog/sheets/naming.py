"""Who played each game. A name that is not known is a question, and a file's new names are asked together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from hamlog.club.people import People, by_initials, is_common
from hamlog.club.settings import Settings
from hamlog.messages import Message, message
from hamlog.messages.phrases import closest
from hamlog.model.cards import SEATS
from hamlog.model.problems import Answer, Question, Unreadable
from hamlog.model.strings import name_key
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.dates import read_moment
from hamlog.notation.names import name_in
from hamlog.notation.roles import Role
from hamlog.notation.vocabulary import fold
from hamlog.sheets.drafts import Draft, Figure

_ENCODINGS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}
# Of more new names, no single one gets an answer of its own.
_MOST_SINGLED_OUT = 6
_MOST_CANDIDATES = 200


class Naming:
    def __init__(self, settings: Settings, people: People, guessed: str | None) -> None:
        """`guessed` is the file's encoding, if that was a guess."""
        self.settings, self.people, self.guessed = settings, people, guessed
        # Those whom initials may stand for, and then whoever has played.
        self.known = dict.fromkeys((*people.listed, *people.senders))
        self._accepted = set(map(name_key, settings.accept))

    def name(self, drafts: Sequence[Draft]) -> None:
        """Give the drafts their players' names as such. A list that has too few players left is no game."""
        strangers: list[tuple[Draft, list[str]]] = []
        for draft in drafts:
            count = len(draft.names)
            self._rename(draft)
            if draft.source is None and draft.players is None and len(draft.names) < min(count, min(SEATS)):
                draft.leave_out(Role.IGNORED)
            elif not (self.settings.accepts_all or draft.questions):
                strangers.append((draft, self._strangers(draft)))
        turning = _turning_surnames([draft.names for draft, _ in strangers if draft.players is None and not draft.sent])
        for draft, names in strangers if turning else ():
            names += [name for name in draft.names if name in turning and not self._is_vouched_for(draft, name)]
        self._ask([(draft, names) for draft, names in strangers if names])

    def _rename(self, draft: Draft) -> None:
        if draft.players is not None or draft.has_moves:
            return
        names = {written: self._name(draft, written) for written in draft.names}
        scores = draft.scores if self.settings.ignore else {}
        for written, name in names.items():
            entry = f"{name} {scores.get(written)}"
            if self.settings.ignores(name) or (self.settings.ignores(entry) and self._may_be_label(draft, written)):
                self._leave_out(draft, written, entry)
        if any(written != name for written, name in names.items()):
            draft.body = [replace(one, player=names[one.player]) if type(one) is Figure else one for one in draft.body]

    def _name(self, draft: Draft, written: str) -> str:
        try:
            name = name_in(written, draft.line)
        except Unreadable as error:
            draft.faults.append(error.said)
            return written
        if len(name) > 5 or name in draft.declared or self.people.knows(name):
            return name
        full = by_initials(name, list(self.known)[:_MOST_CANDIDATES])
        return full if full and name_key(full) not in map(name_key, draft.names) else name

    def _leave_out(self, draft: Draft, player: str, entry: str) -> None:
        for figure in draft.figures:
            if figure.player == player:
                draft.pass_over(figure.cell, Role.IGNORED, player)
                draft.faults = [fault for fault in draft.faults if fault.spot != figure.cell.spot()]
        draft.body = [one for one in draft.body if not (isinstance(one, Figure) and one.player == player)]
        if read_moment(entry) and not self.settings.ignores(player):
            draft.date = Cell(entry, draft.line)

    def _strangers(self, draft: Draft) -> list[str]:
        strangers = [name for name in draft.names if not self._is_known(draft, name)]
        for name in draft.names if draft.source is None and draft.players is None else ():
            if name not in strangers and not self._is_vouched_for(draft, name) and self._may_be_label(draft, name):
                entry = f"{name} {draft.scores[name]}"
                answers = (
                    self._players([name]),
                    Answer(message("questions.no-player", names=(entry,)), {"ignore": [entry]}),
                )
                draft.questions.append(Question(message("questions.players", names=(name,)).at(draft.line), answers))
        if not draft.sent:
            self.known |= {name: None for name in draft.names if name not in strangers}
        return strangers

    def _is_vouched_for(self, draft: Draft, name: str) -> bool:
        return name in draft.declared or self.people.lists(name) or name_key(name) in self._accepted

    def _is_known(self, draft: Draft, name: str) -> bool:
        if self.guessed and self.people.may_be_garbled(name):
            return False
        return self._is_vouched_for(draft, name) or (self.people.knows(name) and name not in draft.suspects)

    def _may_be_label(self, draft: Draft, name: str) -> bool:
        """Whether a name in a list may be a word instead: the date "Jan 14", the best score as "Max 31", a bill."""
        names, key = draft.names, fold(name)
        if len(names) <= min(SEATS) or len(key) > 6 or (score := draft.scores.get(name)) is None:
            return False
        if key in labels.BEST:
            return score == max((other for player, other in draft.scores.items() if player != name), default=None)
        is_outermost = name == names[0] or (name == names[-1] and len(draft.lines) > min(SEATS))
        return key in labels.BILLS or (is_outermost and 0 < score <= 31 and read_moment(f"{name} {score}") is not None)

    def _ask(self, strangers: Sequence[tuple[Draft, list[str]]]) -> None:
        """A message, and a game that may be none, has a question of its own."""
        together = [(draft, names) for draft, names in strangers if not (draft.sent or draft.doubts)]
        apart = [[(draft, names)] for draft, names in strangers if draft.sent or draft.doubts]
        for group in filter(None, [together, *apart]):
            names = list({name_key(name): name for _, own in group for name in own}.values())
            mates = defaultdict[str, set[str]](set)
            for draft, own in group:
                for name in own:
                    mates[name].update(draft.names)
            is_talk = bool(group[0][0].sent) and len(group[0][0].names) - len(names) < 2
            question = Question(self._asks(names), tuple(self._answers(names, mates, is_talk=is_talk)), tuple(names))
            for draft, _ in group:
                draft.questions.append(question)

    def _asks(self, names: Sequence[str]) -> Message:
        asks = message("questions.players", names=_shown(names))
        if self.guessed and any(map(self.people.may_be_garbled, names)):
            return message("questions.in-encoding", asks=asks, encoding=_ENCODINGS[self.guessed])
        return asks

    def _answers(self, names: list[str], mates: dict[str, set[str]], *, is_talk: bool) -> Iterator[Answer]:
        nobody = Answer(message("questions.no-player", names=_shown(names)), {"ignore": names})
        meant = {name: other for name in names[:_MOST_CANDIDATES] if (other := self._meant(name, mates[name]))}
        answers = [self._players(names)]
        if meant:
            rest = [name for name in names if name not in meant]
            pairs = tuple(message("questions.alias", name=name, other=other) for name, other in meant.items())
            text = message(
                "questions.aliases-and-players" if rest else "questions.aliases", pairs=pairs[:_MOST_SINGLED_OUT]
            )
            is_likelier = any(self.people.may_be_garbled(name) and is_common(other) for name, other in meant.items())
            answers.insert(
                0 if is_likelier else 1,
                Answer(text, {"aliases": meant} | (players_setting(rest, self.settings) if rest else {})),
            )
        answers.insert(0 if is_talk else len(answers), nobody)
        yield from answers
        if len(names) == 1:
            yield Answer(message("questions.a-guest"), {"guests": names})
        for name in names if 1 < len(names) <= _MOST_SINGLED_OUT else ():
            others = players_setting([other for other in names if other != name], self.settings)
            yield Answer(message("questions.all-but", name=name), others | {"ignore": [name]})

    def _players(self, names: list[str]) -> Answer:
        return Answer(message("questions.are-players", names=_shown(names)), players_setting(names, self.settings))

    def _meant(self, name: str, mates: set[str]) -> str | None:
        """Whom a stranger may be another name for. It is nobody at the same table."""
        if self.guessed and self.people.may_be_garbled(name):
            with suppress(UnicodeError):
                return name.encode(self.guessed).decode(next(other for other in _ENCODINGS if other != self.guessed))
        known = [other for other in list(self.known)[:_MOST_CANDIDATES] if other not in mates]
        first, _, rest = name.partition(" ")
        if rest.isalpha() and first not in mates and (first in known or is_common(first)):
            return first
        return next((other for other in known if fold(name) and fold(name) in fold(other)), None) or closest(
            name, known
        )


def players_setting(names: Sequence[str], settings: Settings) -> dict[str, list[str]]:
    return {"players" if settings.players and settings.players_are_members else "names": list(names)}


def _shown(names: Sequence[str]) -> tuple[Message, ...]:
    quotes = [message("questions.quoted", text=name) for name in names[: 2 * _MOST_SINGLED_OUT]]
    return (
        (*quotes, message("questions.others", count=len(names) - len(quotes)))
        if len(names) > len(quotes)
        else tuple(quotes)
    )


def _turning_surnames(games: Sequence[list[str]]) -> set[str]:
    """In "Anna Giants" and "Ben Nomads", then "Anna Nomads" and "Ben Giants", the second words are no surnames."""
    surnames, given = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    full = {name: name.split() for names in games for name in names if name.count(" ") == 1 and name[-1].isalpha()}
    for first, second in full.values():
        surnames[first].add(second)
        given[second].add(first)
    return {name for name, (first, second) in full.items() if len(surnames[first]) > 1 and len(given[second]) > 1}
