"""Which parts of a sheet are no games of Hamsterbacke, though they have names and numbers."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from hamlog.formats.settings import Settings
from hamlog.formats.sheets.facts import (
    Caption,
    Dated,
    Fact,
    Figure,
    Opening,
    Said,
    doubt,
    passed,
)
from hamlog.formats.sheets.games import Part, is_body
from hamlog.formats.sheets.layout.columns import among
from hamlog.messages import Message, message
from hamlog.model.cards import DECK_SIZE, SEATS
from hamlog.model.events import Count
from hamlog.model.strings import name_key, shortened
from hamlog.notation import labels
from hamlog.notation import vocabulary as words
from hamlog.notation.cells import Cell
from hamlog.notation.names import bare_name

_ASKS_IF_RUNNING = ("sheets.running", "sheets.maybe-running")


def sifted(found: Iterable[Part], settings: Settings) -> Iterator[Part]:
    """The parts, with those emptied that are another game's, or totals, or a table that nobody filled in."""
    held: list[Part] = []
    for part in found:
        if part.has_moves:
            # Totals are of final scores alone, so games with moves need not wait in memory.
            yield from _without_totals(list(_as_steps(held)))
            yield part
            held = []
        else:
            held.append(_if_played(part, settings))
    yield from _without_totals(list(_as_steps(held)))


def emptied(part: Part, why: str, warning: Message | None = None) -> Part:
    facts: list[Fact] = []
    for fact in part.facts:
        if isinstance(fact, Said) and fact.kind in ("passed", "role"):
            facts.append(fact)
        elif isinstance(fact, Figure) and fact.cell.text and fact.field != "rank":
            facts += [passed(cell, why) for cell in (fact.player, fact.cell) if cell.line == fact.cell.line]
        elif not isinstance(fact, Opening | Caption | Dated) and fact.cell.text and getattr(fact, "kind", "") != "used":
            facts.append(passed(fact.cell, why))
    first = next((fact.cell for fact in part.facts if is_body(fact)), None)
    return Part(part.tab, [*dict.fromkeys(facts), *([doubt(warning.at(first.line))] if warning and first else [])])


def _captions(part: Part) -> list[Cell]:
    return [fact.cell for fact in part.facts if isinstance(fact, Caption)]


def _subject(title: Cell) -> str:
    """Azul, of "## Azul" and of "Game: Azul"."""
    label, _, rest = title.text.partition(":")
    return (rest if rest.strip() and labels.label_in(label) == "game" else title.text).strip("#*_:-– ")


def _if_played(part: Part, settings: Settings) -> Part:
    for caption in (*_captions(part)[:-3:-1], *(title.cell for title in part.titles[::-1])) if part.has_body else ():
        text = _subject(caption)
        if labels.names_the_game(text):
            break
        if among(text, settings.ignore):
            return emptied(part, "ignored")
        if words.fold(text) in labels.OTHER_GAMES:
            return emptied(part, "other-game", message("sheets.other-game", title=text))
    if part.winner_first and part.fields == {"winner"}:
        return emptied(part, "remark", message("sheets.winner-of-nothing"))
    if part.fields == {"rank"} and not part.players:
        return emptied(part, "places", message("sheets.row-without-scores"))
    figures = [fact for fact in part.facts if isinstance(fact, Figure) and fact.field in labels.FIGURES]
    title = [words.fold(word[0]) for cell in _captions(part)[-1:] for word in labels.words_in(cell.text)]
    if figures and title[:1] and title[0] in labels.RATINGS and all(0 <= (one.value or 0) <= 10 for one in figures):
        return emptied(part, "other")
    is_spoiled = any(isinstance(fact, Said) and fact.kind == "fault" for fact in part.facts)
    has_counts = any(figure.field == "pile" for figure in figures)
    if (
        figures
        and not is_spoiled
        and not any(
            f.value or (f.value == 0 and not (has_counts and f.field == "score") and f.cell.text.isdigit())
            for f in figures
        )
    ):
        return emptied(part, "unplayed")
    return part


def _as_steps(found: Iterable[Part]) -> Iterator[Part]:
    """Below a title such as "Running totals", a game's scores are what it adds."""
    totals: dict[str, int] = {}
    for part in found:
        if part.has_body and not any(labels.says_running(title.cell.text) for title in part.titles):
            totals = {}
        elif part.has_body:
            for index, fact in enumerate(part.facts):
                if isinstance(fact, Figure) and fact.field == "score" and not (fact.value is None or fact.worked_out):
                    name = name_key(bare_name(fact.player.text))
                    part.facts[index] = replace(fact, value=fact.value - totals.get(name, 0), worked_out=True)
                    totals[name] = fact.value
            part.facts = [
                fact for fact in part.facts if not (isinstance(fact, Said) and fact.said.kind in _ASKS_IF_RUNNING)
            ]
        yield part


def _scores(part: Part) -> dict[str, int]:
    figures: dict[str, dict[str, int]] = {}
    for fact in part.facts:
        if isinstance(fact, Figure) and fact.value is not None:
            figures.setdefault(name_key(bare_name(fact.player.text)), {})[fact.field] = fact.value
    return {
        name: own.get("score", Count(own.get("pile", 0), abs(own.get("hand", 0))).score)
        for name, own in figures.items()
    }


def _without_totals(found: list[Part]) -> Iterator[Part]:
    """A list that sums up the games before it, or all the others, is no game, whatever it is called."""
    scores = [_scores(part) for part in found] if sum(part.has_body for part in found) > 1 else [{}] * len(found)
    everything = Counter[str]()
    for some in scores:
        everything.update(some)
    so_far, since, games, recent, last_was_total = Counter[str](), Counter[str](), 0, 0, False
    titled = any(
        labels.names_the_game(_subject(cell)) for part in found[1:] if part.has_body for cell in _captions(part)[-1:]
    )
    for part, own in zip(found, scores, strict=True):
        openings = part.openings
        is_called_so = any(opening.of_totals for opening in openings)
        is_numbered = part.players or any(opening.kind == "game" or opening.in_table for opening in openings)
        is_dated = any(isinstance(fact, Dated) for fact in part.facts)
        adds_up = (games > 1 and _same(own, so_far)) or (recent > 1 and _same(own, since))
        adds_up |= len(found) > 2 and not games and bool(own) and _same({n: 2 * s for n, s in own.items()}, everything)
        too_many = sum(map(abs, own.values())) > DECK_SIZE or len(own) > max(SEATS)
        may_be_totals = bool(own) and not is_numbered
        if may_be_totals and adds_up:
            yield emptied(part, "total", None if is_called_so else message("sheets.sum-row"))
            since, recent = Counter(), 0
        elif may_be_totals and is_called_so and (too_many or (games > 1 and not last_was_total and not is_dated)):
            yield emptied(part, "total", message("sheets.wrong-totals"))
        elif may_be_totals and is_called_so and games == 1 and _same(own, so_far):
            yield emptied(part, "total")
        else:
            yield _doubted(part) if titled else part
            so_far.update(own)
            since.update(own)
            games, recent = games + bool(own), recent + bool(own)
            last_was_total = is_called_so if own else last_was_total


def _same(scores: dict[str, int], sums: Counter[str]) -> bool:
    return len(scores) >= min(SEATS) and all(name in sums and sums[name] == score for name, score in scores.items())


def _doubted(part: Part) -> Part:
    """Where games are titled Hamsterbacke one by one, another bare title may be another game's."""
    for caption in _captions(part)[-1:] if part.has_body else ():
        text = _subject(caption)
        is_bare = text.replace(" ", "").isalpha() and len(text.split()) < 4
        if is_bare and not (labels.is_title(text) or labels.label_in(text)):
            part.facts.append(doubt(message("sheets.maybe-other-game", title=shortened(text)), caption))
    return part
