"""Events as a move list or a move table that reads back the same."""

from collections.abc import Iterator, Sequence

from msgspec import structs
from msgspec.structs import replace

from hamlog.messages import Language
from hamlog.model.cards import ACTIONS_PER_TURN
from hamlog.model.events import Action, Block, Count, Event, Foul, Hamster, Note, Result, Score, Start, Tally, Undo
from hamlog.model.game import Game
from hamlog.notation.names import quoted, written
from hamlog.notation.vocabulary import say
from hamlog.notation.writing import VERB, write_action, write_cards, write_rules

Value = str | int

COLUMNS = ("player", "action", "row", "took", "refill", "color", "count", "giver", "gift", "total")
_RARE_COLUMNS = ("pile", "hand", "blockade", "winner", "note")


def move_list(events: Sequence[Event], language: Language = "en") -> Iterator[str]:
    """The lines of one game."""
    turn: list[Action] = []
    for event in [*events, None]:
        if turn and not (isinstance(event, Action) and event.player == turn[0].player and len(turn) < ACTIONS_PER_TURN):
            yield f"{written(turn[0].player)}: {'; '.join(write_action(action, language) for action in turn)}"
            turn = []
        match event:
            case Start():
                yield from (f"{label}: {', '.join(values)}" for label, *values in _headings(event, language))
                yield ""
            case Hamster() | Block() | Score() | Foul():
                turn.append(event)
            case Note():
                yield f"# {_free_text(event.text)}"
            case Tally():
                yield f"{say('Tally', language)}: " + ", ".join(
                    " ".join([written(name), *(f"{say(field, language)} {n}" for field, n in _counted(count).items())])
                    for name, count in event.counts.items()
                )
            case Result():
                if event.scores:
                    scores = (f"{written(name)} {score}" for name, score in event.scores.items())
                    yield f"{say('Result', language)}: {', '.join(scores)}"
                if event.winners:
                    yield f"{say('Winner', language)}: {', '.join(map(written, event.winners))}"


def _counted(count: Count) -> dict[str, int]:
    return {field: cards for field, cards in structs.asdict(count).items() if cards is not None}


def move_table(events: Sequence[Event], language: Language = "en") -> Iterator[list[Value]]:
    """The rows of one game, with its headings and its header."""
    rows = [row for event in events[1:] for row in table_rows(event, language)]
    columns = [*COLUMNS, *(column for column in _RARE_COLUMNS if any(row.get(column, "") != "" for row in rows))]
    for event in events[:1]:
        if isinstance(event, Start):
            yield from map(list, _headings(event, language))
    yield [say(column, language) for column in columns]
    yield from ([row.get(column, "") for column in columns] for row in rows)


def table_rows(event: Event, language: Language = "en") -> list[dict[str, Value]]:
    match event:
        case Start() | Undo():
            return []
        case Note():
            return [{"action": say("note", language), "note": _free_text(event.text)}]
        case Tally():
            return [
                {"player": written(name), "action": say("tally", language), **_counted(count)}
                for name, count in event.counts.items()
            ]
        case Result():
            winners, action = event.winners or (), say("result", language)
            scores: list[dict[str, Value]] = [
                {"player": written(name), "action": action, "total": score, "winner": "x" * (name in winners)}
                for name, score in event.scores.items()
            ]
            others: list[dict[str, Value]] = [
                {"player": written(name), "action": say("winner", language)}
                for name in winners
                if name not in event.scores
            ]
            return scores + others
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


def _headings(start: Start, language: Language) -> Iterator[tuple[str, ...]]:
    yield say("Players", language), *map(written, start.players)
    if start.title is not None:
        yield say("Title", language), _free_text(start.title)
    if start.date:
        time = Game([replace(start, at=None)]).time
        yield say("Date", language), f"{start.date} {time.isoformat('seconds')}" if time else str(start.date)
    if start.rules:
        yield say("Rules", language), write_rules(start.rules, language)
    for name, hand in zip(start.players, start.hands or (), strict=False):
        yield f"{say('Hand', language)} {written(name)}", write_cards(hand, language)
    if start.rows is not None:
        yield say("Rows", language), write_cards(start.rows, language)


def _free_text(text: str) -> str:
    """Quoted where it would not read back the same, or could pass for a formula."""
    plain = text[:1].isalpha() and text == text.strip() and "#" not in text and quoted(text) == f'"{text}"'
    return text if plain else quoted(text)
