"""Who played each game. A name that is not known is a question, and a file's new names are asked together."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from hamlog.club.people import People, by_initials
from hamlog.club.questions import NameQuestions
from hamlog.club.settings import Settings
from hamlog.model.cards import SEATS
from hamlog.model.problems import Unreadable
from hamlog.model.strings import name_key
from hamlog.notation import labels
from hamlog.notation.cells import Cell
from hamlog.notation.dates import read_moment
from hamlog.notation.names import bare_name, name_in
from hamlog.notation.roles import Role
from hamlog.notation.vocabulary import fold
from hamlog.sheets.drafts import Draft, Figure

_MOST_CANDIDATES = 200


class Naming:
    def __init__(self, settings: Settings, people: People, guessed: str | None) -> None:
        """`guessed` is the file's encoding, if that was a guess."""
        self.settings, self.people = settings, people
        # Those whom initials may stand for, and then whoever has played.
        self.known = dict.fromkeys((*people.listed, *people.senders))
        self._questions = NameQuestions(settings, people, guessed)

    def name(self, drafts: Sequence[Draft]) -> None:
        """Give the drafts their players' names as such. A list that has too few players left is no game."""
        strangers: list[tuple[Draft, list[str]]] = []
        for draft in drafts:
            count = len(set(map(bare_name, draft.names)))
            self._rename(draft)
            if draft.table is None and draft.players is None and len(draft.names) < min(count, min(SEATS)):
                draft.leave_out(Role.IGNORED)
            elif not (self.settings.accepts_all or draft.questions):
                strangers.append((draft, self._strangers(draft)))
        turning = _turning_surnames([draft.names for draft, _ in strangers if draft.players is None and not draft.sent])
        for draft, names in strangers:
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
        full = by_initials(name, islice(self.known, _MOST_CANDIDATES), self.settings.person)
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
        if len(draft.names) > 2 * max(SEATS):
            return strangers
        if draft.table is None and draft.players is None:
            common = [name for name in draft.names if name not in strangers and not self._is_vouched_for(draft, name)]
            for name in (name for name in common if self._may_be_label(draft, name)):
                draft.questions.append(self._questions.name_or_label(name, draft.scores[name], draft.line))
        if not draft.sent:
            self.known |= {name: None for name in draft.names if name not in strangers}
        return strangers

    def _is_vouched_for(self, draft: Draft, name: str) -> bool:
        return name in draft.declared or self.people.lists(name) or self.settings.accepts(name)

    def _is_known(self, draft: Draft, name: str) -> bool:
        if self.people.may_be_garbled(name):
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
            mates = defaultdict[str, set[str]](set)
            for draft, names in group:
                table = draft.names[: 2 * max(SEATS)]
                for name in names:
                    mates[name].update(table)
            first = group[0][0]
            is_talk = first.sent is not None and len(first.names) - len(mates) < 2
            question = self._questions.about(mates, list(islice(self.known, _MOST_CANDIDATES)), is_talk=is_talk)
            line = next((one.cell.line for one in first.figures if one.player in mates), None)
            question = replace(question, asks=question.asks.at(line))
            for draft, _ in group:
                draft.questions.append(question)


def _turning_surnames(games: Sequence[list[str]]) -> set[str]:
    """In "Anna Giants" and "Ben Nomads", then "Anna Nomads" and "Ben Giants", the second words are no surnames."""
    surnames, given = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    full = {name: name.split() for names in games for name in names if name.count(" ") == 1 and name[-1].isalpha()}
    for first, second in full.values():
        surnames[first].add(second)
        given[second].add(first)
    return {name for name, (first, second) in full.items() if len(surnames[first]) > 1 and len(given[second]) > 1}
