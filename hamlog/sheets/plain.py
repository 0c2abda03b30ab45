"""The `Table` of a plain table, whose labels and known names give it just one reading."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.club.people import People
from hamlog.club.settings import Settings
from hamlog.club.tables import Place, Seat, Table, place_of
from hamlog.model.cards import SEATS
from hamlog.notation import labels
from hamlog.notation.cells import number_in
from hamlog.notation.dates import is_time, names_a_time
from hamlog.notation.roles import COUNTERS, FIGURES, Role
from hamlog.notation.titles import is_plain_title
from hamlog.notation.vocabulary import fold
from hamlog.sheets.blocks import TableBlock, are_counting
from hamlog.sheets.columns import Column, columns_of
from hamlog.sheets.looks import Look, look

# Beside the players' columns, numbers under these labels are no player's.
_OTHER_NUMBERS = (Role.TOTAL, Role.MARGIN, Role.MONEY, Role.NUMBERS, Role.SUMMARY, Role.TIME)
_ROWS_OF_A_PAD = (*FIGURES, Role.TOTAL, Role.SUMMARY, Role.RANK, Role.WINNER, Role.REMARK)
_MOST_STRANGERS = 8


class Heads:
    """A table's header, as far as its labels and names go."""

    def __init__(self, block: TableBlock, people: People, settings: Settings) -> None:
        self.block, self.columns, self.people = block, columns_of(block, people, settings), people
        self.named = [column for column in self.columns if column.is_named]

    def place(self, column: Column) -> Place:
        return place_of(column.index, self.block.header.texts)

    def labelled(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.is_labelled(*roles)]

    def plain(self) -> Table | None:
        if len(self._dates()) > 1:
            return None
        if len(self.named) >= min(SEATS) and not all(names_a_time(column.head) for column in self.named):
            return self._plainly_across()
        if self.block.origins is None and (table := self._plainly_down()):
            return table
        return self._plainly_paired() or self._plainly_down() or self._plainly_across()

    def table(self, seats: Sequence[Seat]) -> Table:
        """With these seats, and whatever else the labels say."""
        table = Table(tuple(self.block.header.texts), tuple(seats), turned=self.block.origins is not None)
        used = set(map(table.index, table.places()))
        date = next((column for column in self._dates() if column.index not in used), None)
        winners = [one for one in self.labelled(Role.WINNER) if one.index not in used and _may_name_winners(one)]
        keys = [*self.counters(), *filter(None, [date])] if len(seats) == 1 else []
        return replace(
            table,
            game=tuple(self.place(column) for column in keys if column.index not in used),
            date=date and self.place(date),
            winner=self.place(winners[0]) if winners else None,
            only=self._only(),
        )

    def counters(self) -> list[Column]:
        """The columns that tell games apart. One that numbers each row does not."""
        counters = [one for one in self.labelled(*COUNTERS, Role.DATE) if one not in self._dates()]
        return [one for one in counters if one.role is not Role.INDEX or _has_runs(one, len(self.block.rows))]

    def _dates(self) -> list[Column]:
        dated = [one for one in self.columns if one.mostly(Look.DATE) and not all(map(is_time, one.texts))]
        labelled = [one for one in self.labelled(Role.DATE) if one in dated or not one.mostly(Look.SCORE)]
        others = [one for one in dated if not one.is_named and not one.may_hold_scores]
        # A form stamps the time at which it was filled in, which may be days after the game.
        unstamped = [one for one in others if one.role is not Role.TIME]
        return [one for one in labelled if one in dated] or unstamped or others or labelled[:1]

    def _only(self) -> dict[str, str]:
        """A column may name each row's game."""
        for column in self.columns:
            is_of_games = column.role is Role.GAME
            ours = [text for text in column.texts if labels.names_the_game(text) and (is_of_games or len(text) < 15)]
            if ours and not all(map(is_plain_title, column.texts)) and (is_of_games or _has_no_remarks(column)):
                return {str(self.place(column)): ours[0]}
        return {}

    def players(self) -> list[Column]:
        """The columns that may each have one player's scores or turns, whether or not the name is known."""
        owners = {fold(column.head) for column in self.named}
        return [
            column
            for column in self.columns
            if column.is_named or (column.head and _is_played(column) and not _is_explained(column, owners))
        ]

    def across(self, players: Sequence[Column]) -> Table:
        return self.table([Seat(player=column.head, score=self.place(column)) for column in players])

    def _plainly_across(self) -> Table | None:
        players = self.players()
        others = [column for column in self.columns if column not in players]
        strangers = [column.head for column in players if not column.is_named]
        is_unclear = (
            len(strangers) > min(_MOST_STRANGERS, len(set(strangers)))
            or any(map(_is_of_a_game, strangers))
            or any(not one.head and one.mostly(Look.SCORE) and not self._numbers_rows(one) for one in others)
            or (len(self.named) < min(SEATS) and any(map(_may_hold_players, others)))
            or (self.block.origins and not _label_games(self.columns[0].texts))
            or self.may_be_labels(players)
        )
        return None if is_unclear or len(players) < min(SEATS) else self.across(players)

    def _numbers_rows(self, column: Column) -> bool:
        return column is self.columns[0] and are_counting(column.texts)

    def may_be_labels(self, players: Sequence[Column]) -> list[Column]:
        """The names that are labels too, and that could be so here: Max may head the best score of each game."""
        rows = [[number_in(row.text(one.index)) for one in players] for row in self.block.rows[:50]]
        bests = [max((score for score in row if score is not None), default=None) for row in rows]
        twins = []
        for at, column in enumerate(players if len(players) > min(SEATS) else ()):
            is_best = all(row[at] == best and row.count(best) > 1 for row, best in zip(rows, bests, strict=True))
            may_be = fold(column.head) in labels.BILLS or (fold(column.head) in labels.BEST and is_best)
            twins += [column] if may_be and not self.people.lists(column.head) else []
        return twins

    def pairs(self) -> list[Seat]:
        """The seats of labels that say whose a figure is: "Anna score", or "Score 1" with "Player 1"."""
        groups = defaultdict[str, list[Column]](list)
        for column in self.columns:
            groups[fold(column.owner)].append(column)
        seats = (self.seat(group) for owner, group in groups.items() if owner)
        return [seat for seat in seats if seat.is_whole and not (seat.player or "").isdigit()]

    def seat(self, group: Sequence[Column]) -> Seat:
        figures = [one for one in group if one.role in FIGURES and not one.mostly(Look.WORDS)]
        places = {str(one.role): self.place(one) for one in reversed(figures) if one.role is not Role.BLOCKADE}
        if "pile" not in places or "hand" not in places:
            places = {"score": places["score"]} if "score" in places else {}
        names = [one for one in group if one.role in (Role.PLAYER, None) and not one.mostly(Look.SCORE)]
        return Seat(self.place(names[0]), **places) if names else Seat(player=group[0].owner, **places)  # type: ignore[arg-type]

    def _plainly_paired(self) -> Table | None:
        seats = self.pairs()
        scores = [one for one in self.columns if one.role is Role.SCORE and not one.mostly(Look.WORDS)]
        numbered = [one for one in self.columns if one.role is Role.PLAYER and one.owner.isdigit()]
        known = sum(self.people.seems_a_name(seat.player) for seat in seats if seat.player)
        is_clear = len(numbered) == len(seats) or (2 * known >= len(seats) and all(seat.player for seat in seats))
        is_whole = len(scores) == sum(seat.score is not None for seat in seats)
        return self.table(seats) if len(seats) >= min(SEATS) and is_clear and is_whole else None

    def _plainly_down(self) -> Table | None:
        names = [one for one in self.labelled(Role.PLAYER) if not one.mostly(Look.SCORE, Look.NUMBER)]
        names = names or [one for one in self.columns if not one.head and one.holds_names]
        sums = [one for one in self.columns if one.role in (Role.SCORE, Role.TOTAL) and not one.mostly(Look.WORDS)]
        counts = self.labelled(Role.PILE, Role.HAND)
        if len(names) != 1 or len(sums) > 1 or self._is_unclear_down(has_sum=bool(sums)):
            return None
        if counts and sorted(str(one.role) for one in counts) != ["hand", "pile"]:
            return None
        if sums and (sums[0].owner or (sums[0].role is Role.TOTAL and not counts)):
            return None
        seat = self.seat(
            [replace(names[0], role=Role.PLAYER), *counts, *(replace(one, role=Role.SCORE) for one in sums)]
        )
        return self.table([seat]) if seat.is_whole else None

    def _is_unclear_down(self, *, has_sum: bool) -> bool:
        """It may have games across, rounds within its games, figures that a tally lacks, or a season's standings."""
        unknown = [one for one in self.columns if one.role is None and one.may_hold_scores and one.head]
        numbered = {one.role for one in self.counters() if one.may_hold_scores}
        return (
            any(_is_of_a_game(one.head) for one in self.columns if one.may_hold_scores)
            or {Role.GAME, Role.ROUND} <= numbered
            or (bool(unknown) and not has_sum)
            or self.may_be_standings()
        )

    def may_be_standings(self) -> bool:
        has_games = self.counters() or self._dates() or any(map(_is_of_a_game, self.block.header.texts))
        return bool(self.labelled(Role.SUMMARY)) and not has_games


def _is_played(column: Column) -> bool:
    return column.may_hold_scores or (column.mostly(Look.MOVE) and column.role is not Role.REMARK)


def _may_hold_players(column: Column) -> bool:
    if column.is_labelled(Role.PLAYER) and column.mostly(Look.SCORE):
        return True
    has_words = column.mostly(Look.WORDS) and not all(map(_labels_a_row, column.texts))
    return has_words and column.role in (None, Role.PLAYER, Role.RANK)


def _is_explained(column: Column, owners: set[str]) -> bool:
    """Whether its label says what its numbers are. "NR" above 25, 12, 19 does not."""
    if column.owner:
        return column.role is not None and fold(column.owner) in owners
    if column.role in (*COUNTERS, Role.DATE):
        return are_counting(column.texts) or not column.mostly(Look.SCORE)
    is_of_words = column.role in (Role.REMARK, Role.WINNER) and not column.mostly(Look.SCORE)
    return column.role in _OTHER_NUMBERS or is_of_words or (column.role is Role.PLAYER and column.index == 0)


def _is_of_a_game(head: str) -> bool:
    """Whether a head is like "Game 2" or a date."""
    return look(head) is Look.DATE or (not head.isdigit() and any(map(str.isdigit, head)) and is_plain_title(head))


def _label_games(texts: Sequence[str]) -> bool:
    """Among labels such as "Game 2", one that is unknown gets a question of its own."""
    games = sum(_is_of_a_game(text) and labels.label_in(text) is not Role.ROUND for text in texts)
    return games >= 2 * sum(not _labels_a_row(text) for text in texts)


def _labels_a_row(text: str) -> bool:
    return look(text) is Look.DATE or is_plain_title(text) or labels.label_in(text) in _ROWS_OF_A_PAD


def _may_name_winners(column: Column) -> bool:
    return not column.mostly(Look.SCORE) or all(number_in(text) in (0, 1) for text in column.texts)


def _has_runs(column: Column, rows: int) -> bool:
    """Whether its cells repeat, or are left empty to continue the one above."""
    return 2 * len(set(column.texts)) <= rows and (
        column.texts[:1] == column.texts[1:2] or 2 * len(column.texts) <= rows
    )


def _has_no_remarks(column: Column) -> bool:
    return column.role is not Role.REMARK or fold(column.head) in ("title", "titel")
