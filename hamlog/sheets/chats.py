"""A chat to its drafts. Each message is read alone, as a small sheet, and all but a plain result is a question."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hamlog.club.people import People
from hamlog.club.settings import Settings
from hamlog.grid.markup import with_tables
from hamlog.grid.rows import Tab
from hamlog.grid.strips import Strip
from hamlog.messages import message
from hamlog.model.cards import SEATS
from hamlog.model.strings import name_key, shortened
from hamlog.notation.cells import Cell, joined, number_in
from hamlog.notation.dates import without_time
from hamlog.notation.lists import likely_entries
from hamlog.notation.names import bare_name, quoted, without_bullet
from hamlog.notation.roles import Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.verbs import looks_like_move
from hamlog.sheets.drafts import Doubt, Draft, Figure, told
from hamlog.sheets.listing import more_than_a_list, read_sentence
from hamlog.sheets.posts import Post
from hamlog.sheets.sheet import Sheet
from hamlog.sheets.spacing import with_spaced_tables
from hamlog.sheets.tabs import read_strips
from hamlog.sheets.totals import is_a_game

# Three numbers, or a Players line and a turn.
_MAY_BE_GAME = re.compile(r"(?:\D*+\d++){3}|[^:,]*+:[^:,]*+,[^:]*+: ")
_ENDS_IN_A_NUMBER = re.compile(r"[0-9]\W{0,9}$")
_OWN_SCORE = re.compile(r"-?[0-9]{1,2}(?: ?(?:points|punkte))?", re.IGNORECASE)
# Messages that belong together follow each other within so many.
_SOON = 6


class Chat:
    def __init__(self, tab: Tab, posts: Sequence[Post], settings: Settings, people: People) -> None:
        self.tab, self.posts, self.settings, self.people = tab, posts, settings, people
        people.add_senders(sender for sender in {post.sender.text for post in posts} if not is_plain_title(sender))

    def drafts(self) -> tuple[list[Draft], Draft]:
        """The games, and what is to be said if there is none. Talk goes with the game before it."""
        results = ((at, self._results(post)) for at, post in enumerate(self.posts) if _MAY_BE_GAME.match(post.text))
        games = {index: drafts for index, drafts in results if drafts}
        games |= dict(self._corrections(games)) | dict(self._own_scores())
        drafts, before = list[Draft](), Draft(self.tab, 0)
        for index, post in enumerate(self.posts):
            drafts += [self._sent(draft, post) for draft in games.get(index, ())]
            if index not in games:
                self._pass_over(post, drafts[-1] if drafts else before)
        _link_corrections(drafts)
        return drafts, before

    def _pass_over(self, post: Post, draft: Draft) -> None:
        for line in post.lines:
            if line.text:
                draft.pass_over(line, Role.TALK)
            if line.text and self.settings.explain:
                draft.roles.append(message("roles.sheet-row", row=line.text, role=told(Role.TALK)).at(line.line))

    def _sent(self, draft: Draft, post: Post) -> Draft:
        draft.sent, draft.title = post.stamp, None
        # A table of messages cannot be read without its header.
        draft.lines.update([post.stamp.line, *([self.tab.rows[0].line] if self.tab.separator else [])])
        return draft

    def _results(self, post: Post) -> list[Draft]:
        sheet, said = Sheet(self.tab, self.settings, self.people, sender=post.sender.text), post.said()
        strips = [Strip.of([line], gap=line.line > above.line + 1) for above, line in pairwise([*said[:1], *said])]
        read_strips(sheet, list(with_spaced_tables(with_tables(strips))) if len(strips) > 1 else strips)
        # Whoever writes "Players:" may only be talking, unless one of them moves.
        turns = [without_bullet(line.text) for line in said if sheet.roster.names and looks_like_move(line.text)]
        if any(sheet.roster.fitting(turn.partition(":")[0]) for turn in turns):
            sheet.drafts[-1].take_remarks(sheet.between)
            return sheet.drafts
        drafts = [draft for draft in sheet.drafts if draft.figures or draft.questions]
        if not drafts:
            sheet = Sheet(self.tab, self.settings, self.people, sender=post.sender.text)
            return sheet.drafts if said and read_sentence(sheet, strips[0], joined(said)) else []
        drafts[-1].take_remarks(sheet.between)
        for draft in drafts:
            draft.doubts += [more_than_a_list(words, post.text) for words in sheet.talk[:1]]
            # An export cannot be corrected, so what cannot be read must at least be possible to pass over.
            for fault in draft.faults[:1]:
                asks = message("questions.unclear", why=fault).at(fault.spot)
                draft.doubts.append(Doubt(asks, draft.text, has_reading=False))
            if not (draft.doubts or draft.questions or is_a_game(draft)):
                draft.doubt(message("questions.sentence", text=shortened(draft.text, 60)), draft.line)
            draft.faults = []
        return drafts

    def _corrections(self, games: dict[int, list[Draft]]) -> Iterator[tuple[int, list[Draft]]]:
        """Talk soon after a result that ends in another score for one of its players."""
        for start, (*_, result) in games.items():
            day = without_time(self.posts[start].stamp.text)
            for index, post in enumerate(self.posts[start + 1 : start + _SOON], start + 1):
                if index in games or without_time(post.stamp.text) != day:
                    break
                said = post.said() if _ENDS_IN_A_NUMBER.search(post.text[-20:]) else []
                if said and (draft := self._corrected(result, joined(said))):
                    yield index, [draft]

    def _corrected(self, result: Draft, text: Cell) -> Draft | None:
        was, players = result.scores, {name_key(bare_name(name)): name for name in result.scores}
        entries = likely_entries(text, lambda word: name_key(word) in players, least=1)
        named = {name_key(name.text): number_in(score.text) or 0 for name, score in entries}
        now = was | {name: named[key] for key, name in players.items() if key in named}
        if now == was:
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
                draft.enter(quoted(sender), Role.SCORE, number)
            draft.doubt(message("questions.own-scores"), draft.line)
            yield min(run.values()), [draft]


def _link_corrections(drafts: Sequence[Draft]) -> None:
    """A doubtful result may be meant to replace a recent one of the same players: that with most scores in common."""
    for index, draft in enumerate(drafts):
        if draft.doubts and len(draft.scores) in SEATS:
            recent = [one for one in drafts[max(0, index - _SOON) : index] if not (one.doubts or one.has_moves)]
            same = [one for one in reversed(recent) if len(one.scores.keys() ^ draft.scores.keys()) <= 2]
            draft.corrects = max(same, key=lambda one: len(one.scores.items() & draft.scores.items()), default=None)
