"""The plays that BoardGameGeek lists as XML, newest first. Several pages may stand in one file."""

import re
from xml.parsers import expat

from hamlog.formats.exchange.plays import ANONYMOUS, Play, PlaySeat
from hamlog.formats.log.jsonl import MAX_NESTING
from hamlog.grid.rows import MAX_ROWS, TOO_MANY_ROWS
from hamlog.messages import message
from hamlog.model.problems import NoRecord, Unreadable
from hamlog.notation.cells import clean, number_in

NEITHER = NoRecord("exchange.neither")

_DECLARATION = re.compile(r"\ufeff|<\?xml\s[^<>]*\?>")
_PLAYS = re.compile(r"<plays[\s>/]")
_YES = ("1", "true")

Attributes = dict[str, str]


def bgg_plays(text: str) -> list[Play]:
    if not _PLAYS.search(text):
        raise Unreadable(NEITHER)
    # The entities of a document type are how a small file grows without bound, or reads another.
    if found := re.search("<!DOCTYPE|<!ENTITY", text):
        raise Unreadable(message("exchange.document-type"), text.count("\n", 0, found.start()) + 1)
    return _Pages().read("<pages>" + _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), text) + "</pages>")


class _Pages:
    def __init__(self) -> None:
        self._parser = expat.ParserCreate()
        self._path: list[str] = []
        self._plays: list[Play] = []
        self._ids: set[str] = set()
        self._rows = 0

    def read(self, text: str) -> list[Play]:
        parser = self._parser
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        try:
            parser.Parse(text, True)
        except expat.ExpatError as error:
            raise Unreadable(message("exchange.not-xml"), error.lineno) from None
        return self._plays

    def _start(self, tag: str, attributes: Attributes) -> None:
        self._path.append(tag)
        line = self._parser.CurrentLineNumber
        self._rows += tag in ("play", "player")
        if self._rows > MAX_ROWS:
            raise Unreadable(TOO_MANY_ROWS, line)
        if len(self._path) > MAX_NESTING:
            raise Unreadable(message("exchange.too-deep"), line)
        match self._path[1:]:
            case [root] if root != "plays":
                raise Unreadable(NEITHER)
            case [_, "play"]:
                self._line, self._play = line, attributes
                self._item: Attributes = {}
                self._seats: list[PlaySeat] = []
                self._comments: list[str] = []
            case [_, "play", "item"]:
                self._item = attributes
            case [_, "play", "players", "player"]:
                self._seats.append(_seat(attributes))

    def _characters(self, text: str) -> None:
        if self._path[2:] == ["play", "comments"]:
            self._comments.append(text)

    def _end(self, _: str) -> None:
        if self._path[2:] == ["play"]:
            self._end_play(self._play)
        self._path.pop()

    def _end_play(self, play: Attributes) -> None:
        excluded = None
        # Pages overlap if a play was logged between two downloads.
        if (number := play.get("id", "")) in self._ids:
            excluded = message("exchange.repeated")
        elif play.get("incomplete") in _YES:
            excluded = message("exchange.incomplete")
        elif play.get("nowinstats") in _YES:
            excluded = message("exchange.ignored")
        self._ids.update([number] if number else [])
        self._plays.append(
            Play(
                line=self._line,
                titles=(clean(self._item.get("name", "")),),
                bgg_id=self._item.get("objectid", ""),
                when=clean(play.get("date", "")),
                entered=(number.zfill(20), -len(self._plays)),
                seats=tuple(self._seats),
                location=clean(play.get("location", "")),
                comments="".join(self._comments),
                quantity=number_in(play.get("quantity", "")) or 1,
                excluded=excluded,
            )
        )


def _seat(player: Attributes) -> PlaySeat:
    name = clean(player.get("name", "")) or clean(player.get("username", "")) or ANONYMOUS
    return PlaySeat(
        name, clean(player.get("score", "")), player.get("win") in _YES, clean(player.get("startposition", ""))
    )
