"""Events as a move list or a move table that reads back the same."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from hamlog.messages import Language
from hamlog.model.cards import ACTIONS_PER_TURN
from hamlog.model.events import (
    Action,
    Block,
    Event,
    Foul,
    Hamster,
    Note,
    Result,
    Score,
    Start,
    Tally,
    Undo,
)
from hamlog.notation.names import quoted, written
from hamlog.notation.vocabulary import say
from hamlog.notation.writing import VERB, write_action, write_cards, write_rules

Value = str | int

COLUMNS = ("player", "action", "row", "took", "refill", "color", "count", "giver", "gift", "total")
_RARE_COLUMNS = ("pile", "hand", "blockade", "winner", "note")


def move_list(events: Sequence[Event]) -> Iterator[str]:
    """The lines of one game."""
    turn: list[Action] = []
    for event in [*events, None]:
        if turn and not (isinstance(event, Action) and event.player == turn[0].player and len(turn) < ACTIONS_PER_TURN):
            yield f"{written(turn[0].player)}: {'; '.join(map(write_action, turn))}"
            turn = []
        match event:
            case Start():
                yield from (f"{label}: {', '.join(values)}" for label, *values in _headings(event))
                yield ""
            case Hamster() | Block() | Score() | Foul():
                turn.append(event)
            case Note():
                yield f"# {_free_text(event.text)}"
            case Tally():
                yield "Tally: " + ", ".join(
                    f"{written(name)} pile {count.pile} hand {count.hand}"
                    + (f" blockade {count.blockade}" if count.blockade is not None else "")
                    for name, count in event.counts.items()
                )
            case Result():
                yield "Result: " + ", ".join(f"{written(name)} {score}" for name, score in event.scores.items())
                if event.winners:
                    yield f"Winner: {', '.join(map(written, event.winners))}"


def move_table(events: Sequence[Event]) -> Iterator[list[Value]]:
    """The rows of one game, with its headings and its header."""
    rows = [row for event in events[1:] for row in table_rows(event)]
    columns = [*COLUMNS, *(column for column in _RARE_COLUMNS if any(row.get(column, "") != "" for row in rows))]
    for event in events[:1]:
        if isinstance(event, Start):
            yield from map(list, _headings(event))
    yield [*columns]
    yield from ([row.get(column, "") for column in columns] for row in rows)


def table_rows(event: Event, language: Language = "en") -> list[dict[str, Value]]:
    match event:
        case Start() | Undo():
            return []
        case Note():
            return [{"action": "note", "note": _free_text(event.text)}]
        case Tally():
            return [
                {"player": written(name), "action": "tally"}
                | {field: value for field, value in structs.asdict(count).items() if value is not None}
                for name, count in event.counts.items()
            ]
        case Result():
            return [
                {
                    "player": written(name),
                    "action": "result",
                    "total": score,
                    "winner": "x" * (name in (event.winners or ())),
                }
                for name, score in event.scores.items()
            ]
    row: dict[str, Value] = {"action": say(VERB[type(event)], language)}
    for field, value in structs.asdict(event).items():
        if field != "at" and value is not None:
            row[field] = write_value(field, value, language)
    return [row]


def write_value(field: str, value: object, language: Language, *, in_full: bool = False) -> Value:
    """One field of an event, as it stands in a cell or in the notation."""
    if isinstance(value, int):
        return value
    if isinstance(value, str) and field != "color":
        return written(value)
    return write_cards(value if isinstance(value, tuple) else (value,), language, in_full=in_full)


def _headings(start: Start) -> Iterator[tuple[str, ...]]:
    yield "Players", *map(written, start.players)
    if start.title is not None:
        yield "Title", _free_text(start.title)
    if start.date:
        yield "Date", start.date.isoformat()
    if start.rules:
        yield "Rules", write_rules(start.rules)
    for name, hand in zip(start.players, start.hands or (), strict=False):
        yield f"Hand {written(name)}", write_cards(hand)
    if start.rows is not None:
        yield "Rows", write_cards(start.rows)


def _free_text(text: str) -> str:
    """Quoted where it would not read back the same, or could pass for a formula."""
    plain = text[:1].isalpha() and text == text.strip() and "#" not in text and quoted(text) == f'"{text}"'
    return text if plain else quoted(text)
