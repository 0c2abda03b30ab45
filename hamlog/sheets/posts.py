"""The messages of a chat, from the text or the table that a messenger exports."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from hamlog.grid.rows import Row, Tab
from hamlog.notation.cells import Cell
from hamlog.notation.dates import PART_OF_DAY
from hamlog.notation.titles import is_plain_title

_CLOCK = rf"\d\d?[:.]\d\d(?::\d\d)?(?: ?(?i:{PART_OF_DAY}))?"
_DAY = r"\d{1,4}[./-]\w{1,3}[./-]\d{2,4}"
_STAMP = rf"(?P<stamp>{_DAY},? +{_CLOCK})"
_SENDER = r"(?P<sender>[^:]{1,64}?)"
# How a message begins: in WhatsApp, IRC, Telegram and Discord. Most sheets never need these compiled.
_BEGINNINGS = (
    rf"{_STAMP}(?: Uhr)? [-–] (?:{_SENDER}:(?: |$))?",
    rf"\[{_STAMP}\] (?P<sender>[^\s:<]{{1,64}}(?: [^\s\d:]+)?)$",
    rf"\[{_STAMP}\] (?!<)(?:{_SENDER}:(?: |$))?",
    rf"\[{_CLOCK}, (?P<stamp>{_DAY})\] {_SENDER}: ",
    rf"\[(?P<stamp>{_CLOCK})\] {_SENDER}: (?=\D)",
    rf"\[?(?P<stamp>(?:{_DAY},? +)?{_CLOCK})\]? <[@+ ]?(?P<sender>[^<>]{{1,64}})> ",
    rf"(?!\"){_SENDER},? \[{_STAMP}\]:? ?",
    rf"{_SENDER} [—–] {_STAMP}$",
)
_compiled = cache(re.compile)
_HAS_CLOCK = re.compile(r"\d[:.]\d\d")
_DISCORD = ("Author", "Date", "Content")
_LINE = re.compile(r"[^\r\n]+")
# What a messenger adds for an attachment, an edit, a reply or a reaction, and what a message only quotes.
_NOT_SAID = (
    r"(?i)<(?=[^<>]{0,200}[^\W\d])[^<>]{1,200}>|(?<!\S)\S{1,200} \((?:file attached|Datei angehängt)\)"
    r"|\((?:edited|bearbeitet)\)|\b(?:image|video|sticker|GIF|Bild) (?:omitted|weggelassen)"
    r"|^\[(?: \w+ |Photo|Foto|In reply to .*)\]"
    r'|^\(- .* -\)$|^Exported \d+ message.*|^https?://\S+$|^>.*|^["„“»][^"„“”»«]*["“”«]$'
    r'|["„“»](?=[^\W\d])(?:[^"„“”»«\d]*+\d++){3}[^"„“”»«]*+["“”«]'
)
# A poll is none of its sender's words, and nor is what Discord's exporter puts below them.
_NO_WORDS_FOLLOW = re.compile(r"POLL:|UMFRAGE:|\{\w+\}$")


class Post(Struct, frozen=True, gc=False):
    """One message."""

    stamp: Cell
    # Empty for the messenger's own notices.
    sender: Cell
    lines: list[Cell]

    @property
    def text(self) -> str:
        return self.lines[0].text if len(self.lines) == 1 else " ".join([line.text for line in self.lines]).strip()

    def said(self) -> list[Cell]:
        """Its lines, with all that the sender did not write blanked out."""
        own = takewhile(lambda line: not _NO_WORDS_FOLLOW.match(line.text), self.lines)
        lines = (
            replace(line, text=re.sub(_NOT_SAID, lambda found: " " * len(found[0]), line.text)).part(0) for line in own
        )
        return [line for line in lines if line.text]


def first_post(tab: Tab) -> int | None:
    """The index of the row at which a chat begins, if the tab has one."""
    if tab.rows and set(tab.rows[0].texts).issuperset(_DISCORD):
        return 0
    rows = tab.rows if tab.separator is None else ()
    stamped = ((index, found) for index, row in enumerate(rows) if (found := _beginning(row.texts[0])))
    # In notes, "12.03.2026 19:30 - Game 1" is a title.
    return next((index for index, found in stamped if found["sender"] and not is_plain_title(found["sender"])), None)


def posts_in(rows: Sequence[Row]) -> list[Post]:
    """`rows` begin with the first post, or with the header of a table of them."""
    if set(rows[0].texts).issuperset(_DISCORD):
        return list(_from_table(rows))
    posts: list[Post] = []
    for row in rows:
        line = Cell(row.texts[0], row.line)
        if found := _beginning(line.text):
            sender = _undecorated(line.part(*found.span("sender"))) if found["sender"] else line.part(0, 0)
            posts.append(Post(line.part(*found.span("stamp")), sender, [line.part(found.end())]))
        else:
            posts[-1].lines.append(line)
    return posts


def _undecorated(sender: Cell) -> Cell:
    """Without the marks around it, as in "~ Anna 🐹"."""
    name = re.search(r"[\w+](?:.*[\w.)])?", sender.text)
    return sender.part(*name.span()) if name else sender


def _beginning(text: str) -> re.Match[str] | None:
    for pattern in _BEGINNINGS if _HAS_CLOCK.search(text, 0, 90) else ():
        if found := _compiled(pattern).match(text):
            return found
    return None


def _from_table(rows: Sequence[Row]) -> Iterator[Post]:
    columns = [rows[0].texts.index(label) for label in _DISCORD]
    for row in rows[1:]:
        sender, stamp, text = (Cell("".join(row.texts[at : at + 1]), row.line, at) for at in columns)
        yield Post(stamp, sender, [text.part(*line.span()) for line in _LINE.finditer(text.text)] or [text])
