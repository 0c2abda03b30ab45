"""Games that stand in two parts: their moves or their Players line in one, and their figures in another."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from hamlog.club.settings import Settings
from hamlog.model.cards import SEATS
from hamlog.notation.dates import without_time
from hamlog.notation.names import bare_name
from hamlog.notation.roles import Role
from hamlog.sheets.drafts import Draft, Figure
from hamlog.sheets.sheet import seating_of


def joined_games(drafts: Sequence[Draft], settings: Settings) -> list[Draft]:
    # A table or a tab with several games is nobody's result.
    sizes = Counter(id(draft.table or draft.tab) for draft in drafts)
    alone = {id(draft) for draft in drafts if sizes[id(draft.table or draft.tab)] == 1}
    games = list(drafts[:1])
    for draft in drafts[1:]:
        last, is_same_tab = games[-1], games[-1].tab is draft.tab
        if _completes(last, draft, settings, is_alone=id(draft) in alone or (is_same_tab and draft.table is None)):
            _join(last, draft)
        elif draft.has_moves and not is_same_tab and _completes(draft, last, settings, is_alone=id(last) in alone):
            games[-1] = _join(draft, last)
        elif _is_only_a_roster(last, draft, settings):
            draft.take_remarks(last)
            games[-1] = draft
        else:
            games.append(draft)
    return games


def _completes(game: Draft, figures: Draft, settings: Settings, *, is_alone: bool) -> bool:
    """Whether the figures are that game's: they say so, or it lacks them and has the same players."""
    if figures.players is not None or figures.has_moves or figures.questions or not figures.figures:
        return False
    if _are_of_two_days(game, figures) or (len(game.players or ()) > max(SEATS) and not game.has_moves):
        return False
    if game.players is None and not game.has_moves:
        is_tally = figures.is_claim and not game.has(Role.SCORE)
        return is_tally and _fitting(figures, game, settings) == len(figures.names) == len(game.names)
    if figures.is_claim or game.figures:
        return figures.is_claim
    fitting = _fitting(figures, game, settings)
    if game.has_moves:
        return is_alone and (not game.names or 2 * fitting >= len(figures.names))
    return fitting == len(figures.names) == len(game.names)


def _are_of_two_days(one: Draft, other: Draft) -> bool:
    pairs = ((one.date, other.date), (one.sent, other.sent))
    return any(first and second and without_time(first.text) != without_time(second.text) for first, second in pairs)


def _fitting(figures: Draft, game: Draft, settings: Settings) -> int:
    seating = seating_of(game.players or list(map(bare_name, game.names)), settings)
    return sum(bool(seating.fitting(bare_name(name))) for name in figures.names)


def _join(game: Draft, figures: Draft) -> Draft:
    if figures.tab is game.tab:
        is_within = bool(game.body) and game.body[-1].cell.line > figures.line and not game.columns
        game.body += figures.body
        if is_within:
            game.body.sort(key=lambda item: item.cell.line)
        game.lines |= figures.lines
        game.table = game.table or figures.table
    else:
        tab = figures.tab.name
        game.body += [replace(item, tab=tab) if isinstance(item, Figure) else item for item in figures.body]
        figures.faults = [fault.at(fault.spot and replace(fault.spot, tab=tab)) for fault in figures.faults]
    game.date = game.date or figures.date
    game.headings += [heading for heading in figures.headings if heading not in game.headings]
    game.faults += figures.faults
    # Moves check their result, whatever stands around it.
    game.doubts += [] if game.has_moves else figures.doubts
    game.take_remarks(figures)
    return game


def _is_only_a_roster(draft: Draft, following: Draft, settings: Settings) -> bool:
    """A Players line above other games' scores, or on the unused tab of a blank workbook, is no game of its own."""
    if draft.players is None or draft.body or draft.faults:
        return False
    is_listed = following.players is None and _fitting(following, draft, settings) > 0
    return is_listed or following.tab is not draft.tab
