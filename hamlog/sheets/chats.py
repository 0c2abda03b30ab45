"""A chat to its drafts. Each message is read alone, as a small sheet, and all but a plain result is a question."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from hamlog.grid.markup import with_tables
from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.strings import name_key, shortened
from hamlog.notation.cells import Cell, joined, number_in
from hamlog.notation.dates import day_told, without_time
from hamlog.notation.headings import heading_in
from hamlog.notation.lists import likely_entries
from hamlog.notation.names import Seating, bare_name, quoted, split_names, without_bullet
from hamlog.notation.roles import Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.verbs import looks_like_move
from hamlog.sheets.drafts import Doubt, Draft, Figure
from hamlog.sheets.listing import more_than_a_list, read_sentence
from hamlog.sheets.posts import Post
from hamlog.sheets.sheet import Sheet, seating_of
from hamlog.sheets.spacing import with_spaced_tables
from hamlog.sheets.tabs import read_strips
from hamlog.sheets.totals import is_a_game

_THREE_NUMBERS = re.compile(r"(?:\D*+\d++){3}")
_ENDS_IN_A_NUMBER = re.compile(r"[0-9]\W{0,9}$")
_STARRED = re.compile(r"\* ?-?[0-9]{1,2}|-?[0-9]{1,2}\*")
_MINE = re.compile(r"\b(?:i had|i got|me|ich(?: hatte)?):? (-?[0-9]{1,2})\b", re.IGNORECASE)
_OWN_SCORE = re.compile(r"-?[0-9]{1,2}(?: ?(?:points|punkte))?[^\w€$£%?]*", re.IGNORECASE)
# Messages that belong together follow each other within so many.
_SOON = 6


class Chat:
    def __init__(self, sheet: Sheet, posts: Sequence[Post]) -> None:
        self.sheet, self.tab, self.posts = sheet, sheet.tab, posts
        senders = {post.sender.text for post in posts}
        sheet.people.add_senders(sender for sender in senders if not is_plain_title(sender))

    def read(self) -> None:
        """Add its games to the sheet's. Talk goes with the game before it, or else with the first."""
        games, with_moves = dict[int, list[Draft]](), set[int]()
        for sent in self._move_lists():
            games[sent[0]] = self._read([self.posts[index] for index in sent], sender=None).drafts
            with_moves.update(sent)
        for index, post in enumerate(self.posts):
            if index not in with_moves and _THREE_NUMBERS.match(post.text) and (found := self._results(post)):
                games[index] = found
        games |= dict(self._corrections(games)) | dict(self._own_scores())
        first = games[min(games)][0] if games else self.sheet.between
        # A table of messages cannot be read without its header.
        header, drafts = [self.tab.rows[0].line] if self.tab.separator else [], list[Draft]()
        for index, post in enumerate(self.posts):
            word = day_told(joined(said).text) if index in games and (said := post.said()) else None
            for draft in games.get(index, ()):
                draft.sent, draft.title = post.stamp, None
                if draft.date is None and draft.figures and word:
                    draft.date = Cell(word, post.stamp.line)
                draft.lines.update([post.stamp.line, *header])
                drafts.append(draft)
            if index not in games and index not in with_moves:
                self._pass_over(post, drafts[-1] if drafts else first)
        first.roles.sort(key=lambda role: role.line or 0)
        _link_corrections(drafts)
        self.sheet.drafts += drafts

    def _pass_over(self, post: Post, draft: Draft) -> None:
        for line in post.lines:
            if line.text:
                draft.pass_over(line, Role.TALK)
            if line.text and self.sheet.settings.explain:
                self.sheet.tell(Strip.of([line]), Role.TALK, draft)

    def _read(self, posts: Sequence[Post], sender: str | None) -> Sheet:
        sheet = Sheet(self.tab, self.sheet.settings, self.sheet.people, sender=sender)
        pairs = (pair for said in map(Post.said, posts) for pair in pairwise([*said[:1], *said]))
        strips = [Strip.of([line], gap=line.line > above.line + 1) for above, line in pairs]
        read_strips(sheet, list(with_spaced_tables(with_tables(strips))) if len(strips) > 1 else strips)
        for draft in sheet.drafts[-1:]:
            draft.take_remarks(sheet.between)
            draft.lines.update(post.stamp.line for post in posts)
        return sheet

    def _results(self, post: Post) -> list[Draft]:
        sheet = self._read([post], post.sender.text)
        drafts = [draft for draft in sheet.drafts if draft.figures or draft.questions]
        for draft in drafts:
            _doubt_unless_plain(draft, post, sheet.talk)
        if not drafts and (said := post.said()):
            sheet = Sheet(self.tab, sheet.settings, sheet.people, sender=post.sender.text)
            return sheet.drafts if read_sentence(sheet, Strip.of(said[:1]), joined(said)) else []
        return drafts

    def _move_lists(self) -> list[list[int]]:
        """For each game that was sent move by move: the message that seats its players, and those with their turns."""
        games, seated = list[list[int]](), Seating(())
        # Whoever writes "Players:" may only be talking, until one of them moves.
        waiting: list[tuple[int, Seating]] = []
        for index, post in enumerate(self.posts):
            lines = [line for line in post.said() if ":" in line.text] if ":" in post.text else []
            waiting += [(index, seating_of(names, self.sheet.settings)) for names in map(_seated_by, lines) if names]
            mover = next(filter(None, map(_mover, lines)), None) if waiting or games else None
            if mover is None:
                continue
            if starts := [(at, seating) for at, seating in waiting[-_SOON:] if seating.fitting(mover)]:
                (start, seated), waiting = starts[-1], []
                games.append([start])
            if seated.fitting(mover) and index != games[-1][-1]:
                games[-1].append(index)
        return games

    def _corrections(self, games: dict[int, list[Draft]]) -> Iterator[tuple[int, list[Draft]]]:
        """Talk soon after a result that ends in another score for one of its players."""
        for start, (*_, result) in games.items():
            day = without_time(self.posts[start].stamp.text)
            for index, post in enumerate(self.posts[start + 1 : start + _SOON], start + 1):
                if index in games or without_time(post.stamp.text) != day:
                    break
                said = post.said() if _ENDS_IN_A_NUMBER.search(post.text[-20:]) else []
                if said and (draft := self._corrected(result, joined(said), post.sender.text)):
                    yield index, [draft]

    def _corrected(self, result: Draft, text: Cell, sender: str) -> Draft | None:
        was, players = result.scores, {name_key(bare_name(name)): name for name in result.scores}
        entries = likely_entries(text, lambda word: name_key(word) in players, least=1)
        named = {name_key(name.text): number_in(score.text) or 0 for name, score in entries}
        if own := _MINE.search(text.text, 0, 400):
            named |= dict.fromkeys(map(name_key, (sender, sender.partition(" ")[0])), int(own[1]))
        now = was | {name: named[key] for key, name in players.items() if key in named}
        if now == was and not _STARRED.fullmatch(text.text):
            return None
        draft = Draft(self.tab, text.line, text=text.text, declared=set(map(bare_name, was)))
        draft.body += [Figure(Cell("", text.line, -1), name, Role.SCORE, score) for name, score in now.items()]
        asks = message("questions.correction", text=shortened(text.text, 60)).at(text.line)
        draft.doubts.append(Doubt(asks, text.text, has_reading=False))
        return draft

    def _own_scores(self) -> Iterator[tuple[int, list[Draft]]]:
        """A bare number from each of several people in a row."""
        runs: list[dict[str, int]] = []
        for index, post in enumerate(self.posts):
            if _OWN_SCORE.fullmatch(post.text) and post.sender.text:
                if not runs or post.sender.text in runs[-1] or index > max(runs[-1].values()) + _SOON:
                    runs.append({})
                runs[-1][post.sender.text] = index
        for run in (run for run in runs if len(run) >= min(SEATS)):
            numbers = {sender: self.posts[index].said()[0] for sender, index in run.items()}
            lines = {self.posts[index].stamp.line for index in run.values()}
            draft = Draft(self.tab, min(lines), lines=lines, text=" ".join(number.text for number in numbers.values()))
            for sender, number in numbers.items():
                draft.enter(quoted(sender), Role.SCORE, number.part(0, len(re.sub(r"\W+$", "", number.text))))
            draft.doubt(message("questions.own-scores"), draft.line)
            yield min(run.values()), [draft]


def _doubt_unless_plain(draft: Draft, post: Post, talk: Sequence[Cell]) -> None:
    draft.doubts += [more_than_a_list(words, post.text) for words in talk[:1]]
    # An export cannot be corrected, so what cannot be read must at least be possible to pass over.
    for fault in draft.faults[:1]:
        asks = replace(fault, kind="questions.unclear", arguments={"why": fault})
        draft.doubts.append(Doubt(asks, draft.text, has_reading=False))
    if not (draft.doubts or draft.questions or is_a_game(draft)):
        draft.doubt(message("questions.sentence", text=shortened(draft.text, 60)), draft.line)
    draft.faults = []


def _link_corrections(drafts: Sequence[Draft]) -> None:
    """A doubtful result may be meant to replace a recent one of the same players: that with most scores in common."""
    for index, draft in enumerate(drafts):
        if draft.doubts and len(draft.scores) in SEATS:
            recent = [one for one in drafts[max(0, index - _SOON) : index] if not (one.doubts or one.has_moves)]
            same = [one for one in reversed(recent) if len(one.scores.keys() ^ draft.scores.keys()) <= 2]
            draft.corrects = max(same, key=lambda one: len(one.scores.items() & draft.scores.items()), default=None)


def _seated_by(line: Cell) -> list[str]:
    heading = heading_in([line])
    names = split_names(heading.value.text) if heading and heading.role is Role.PLAYERS else []
    return list(map(bare_name, names)) if len(names) in SEATS else []


def _mover(line: Cell) -> str | None:
    name, _, turn = without_bullet(line.text).partition(": ")
    return name if turn and looks_like_move(line.text) else None
