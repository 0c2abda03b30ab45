"""A draft's doubts, settled by the club's answers or else put as questions."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from hamlog.club.corrections import Correction
from hamlog.club.people import People
from hamlog.club.settings import Settings
from hamlog.messages import Message, message
from hamlog.model.cards import SEATS
from hamlog.model.problems import Answer, Problem, Question
from hamlog.model.strings import name_key
from hamlog.notation.labels import label_in, read_label
from hamlog.notation.roles import Role
from hamlog.notation.vocabulary import fold
from hamlog.sheets.drafts import LONGEST_TEXT, Doubt, Draft
from hamlog.sheets.totals import as_steps, may_be_running

_AS_WRITTEN = "{} (as written)"
_WORD = re.compile(r"\w+")


class Answers:
    """What `accept` and `ignore` say of one file."""

    def __init__(self, settings: Settings, people: People, drafts: Sequence[Draft]) -> None:
        self._settings, self._people, self._drafts = settings, people, drafts
        self._accepted, self._ignored = set(map(_key, settings.accept)), set(map(_key, settings.ignore))
        self._players = {_key(name) for name in {name for draft in drafts for name in draft.names}}

    def settle(self) -> None:
        lists = [one for one in self._drafts if not (one.table or one.sent or one.players or one.is_no_game)]
        self._settle_running(lists)
        for draft in self._drafts:
            doubts = {doubt.subject: doubt for doubt in (self._harmless(doubt, draft) for doubt in draft.doubts)}
            if any(self._is_named(doubt, self._ignored) for doubt in doubts.values()) or self._is_applied(draft):
                draft.leave_out(Role.IGNORED)
            draft.questions[:0] = [_question(doubt, draft) for doubt in doubts.values() if not self._is_accepted(doubt)]

    def _harmless(self, doubt: Doubt, draft: Draft) -> Doubt:
        """No answer may name a player, since `ignore` would take them out of every game.

        Nor may one answer settle all later messages that begin with "Correction".
        """
        is_name = _key(doubt.subject) in self._players or self._people.seems_a_name(doubt.subject)
        is_whole = is_name or not doubt.subject or _unchanged(draft) > 0
        return replace(doubt, subject=(draft.text if is_whole else doubt.subject)[:LONGEST_TEXT])

    def _is_applied(self, draft: Draft) -> bool:
        """Whether it is a correction that the club has entered already."""
        if not (draft.corrects and self._settings.corrections):
            return False
        scores = self._by_person(draft.scores)
        return any(self._by_person(one.now or {}) == scores for one in self._settings.corrections)

    def _by_person(self, scores: Mapping[str, int]) -> dict[str, int]:
        return {name_key(self._settings.person(name)): score for name, score in scores.items()}

    def _is_accepted(self, doubt: Doubt) -> bool:
        return doubt.has_reading and (self._settings.accepts_all or self._is_named(doubt, self._accepted))

    def _is_named(self, doubt: Doubt, keys: set[str]) -> bool:
        if not keys or _key(doubt.subject) in keys:
            return bool(keys)
        texts = [_key(doubt.line), _key(doubt.subject)] if doubt.line else []
        return any(text.startswith(key) for key in keys - self._players - {""} for text in texts)

    def _settle_running(self, lists: Sequence[Draft]) -> None:
        """Lists may be running totals. The likely reading is that they are, and the other needs a key of its own."""
        if not may_be_running(lists):
            return
        subject = " ".join(lists[0].reading)
        if _key(_AS_WRITTEN.format(subject)) in self._accepted:
            return
        as_written = Answer(message("questions.single-games"), {"accept": [_AS_WRITTEN.format(subject)]})
        as_steps(lists)
        if not (self._settings.accepts_all or _key(subject) in self._accepted):
            steps = Answer(message("questions.running-totals", reading=lists[1].reading), {"accept": [subject]})
            question = Question(message("questions.running").at(lists[0].line), (steps, as_written))
            for draft in lists[1:]:
                draft.questions.insert(0, question)


def _key(text: str) -> str:
    """Its words, without case and punctuation, and with a space after each."""
    return "".join(f"{fold(word)} " for word in _WORD.findall(text[:LONGEST_TEXT]))


def _unchanged(draft: Draft) -> int:
    """How many scores it has in common with the result that it may correct."""
    return len(draft.corrects.scores.items() & draft.scores.items()) if draft.corrects else 0


def _is_likely(doubt: Doubt, draft: Draft) -> bool:
    """Enter must not count sums, wins or money as a game."""
    scores = draft.scores.values()
    if draft.is_derived or read_label(doubt.subject).role is Role.MONEY or label_in(doubt.subject) is Role.SUMMARY:
        return False
    return len(scores) >= min(SEATS) and max(map(abs, scores)) >= 10


def _question(doubt: Doubt, draft: Draft) -> Question:
    count = Answer(message("questions.count", reading=draft.reading), {"accept": [doubt.subject]})
    leave = Answer(message("questions.pass-over"), {"ignore": [doubt.subject]})
    answers = [leave] if not doubt.has_reading else [count, leave] if _is_likely(doubt, draft) else [leave, count]
    if (earlier := draft.corrects) and earlier.scores != draft.scores:
        correction = Correction(earlier.scores, draft.scores, earlier.moment.day)
        replaces = Answer(message("questions.replaces", was=earlier.reading, now=draft.reading), correction.as_answer())
        answers.insert(0 if _unchanged(draft) > 1 else len(answers), replaces)
    return Question(doubt.asks, tuple(answers))


def problems_of(draft: Draft, command: Message, texts: dict[int, str]) -> Iterable[Problem]:
    for question in draft.questions:
        kind = "questions.open" if draft.names else "questions.open-without-reading"
        said = message(kind, asks=question.asks, reading=draft.reading, command=command)
        # A question about many games stands once at its own line, and otherwise at each game's.
        line = question.asks.line if question.asks.line in texts else draft.line
        yield Problem.of("doubtful", said.at(line), texts.get(line or 0), question)
