"""A page that is sent round holds the games, and no other word of their sources."""

import base64
import json
import re
import zlib
from pathlib import Path
from tempfile import mkdtemp

from helpers import as_log, played, write
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import Workbook, load_workbook

from hamlog import Note

START, *MOVES = played()
TURNS = "Players: Anna, Ben, Cem\nAnna: take 1; take 2\n"
CHAT = "10.12.26, 22:00 - "
SEATS = '<player name="Anna" score="9"/><player name="Ben" score="{}"/><player name="Cem" score="@"/>'
PLAY = (
    '<play date="2026-05-01" location="@"><item name="Hamsterbacke"/><comments>@</comments><players>{}</players></play>'
)
# Each @ is a place for words of one's own.
SOURCES = [
    (".txt", f"@\n{TURNS}Ben: take 3; take 4 # @\nNote: @\n\n@\n# @"),
    (".txt", f"{TURNS}@: take 3\n"),
    (".txt", f"{TURNS}Ben: take 3; score from @\n"),
    (".txt", f"{TURNS}Ben: @\nDate: @\n"),
    (".txt", f"{TURNS}Result: Anna 3, @ 4, Cem 5\nWinner: @"),
    (".txt", "Players: Anna, Ben @, @\nDate: @"),
    (".txt", "@: Anna 25 (@), Ben 17, Cem 9 @\n\n@ 20, rent 15, Anna 3"),
    (".md", "# @\nAnna 25, Ben 17, Cem 9\n# Other @\nAnna 5, Ben 17, Cem 19"),
    (".csv", "Date,Anna,Ben,Cem,Note\n@,25,17,9,@\n2026-03-05,2@,17,9,\n2026-03-06,@,17,9,\n"),
    (".csv", "Anna,Ben,Cem,@\n25,17,9,3\n"),
    (".csv", "a,b,c\n1,@ a,25\n1,@ b,17\n1,@ c,9\n"),
    (".txt", f"{CHAT}Mr@: Ben 120, @ 300, Anna 20, Cem 3\n{CHAT}Dora: me 25, Ben 17, Cem 9 @"),
    (
        ".txt",
        f"{CHAT}Anna: {TURNS}{CHAT}Ben: @",
    ),
    (".txt", f"{CHAT}Anna: {TURNS}{CHAT}Dora: Spieler: @, @ too, Ben\n"),
    (".xml", f"<plays>{PLAY.format(SEATS.format(7))}{PLAY.format(SEATS.format(8).replace('@', '20'))}</plays>"),
    (".jsonl", as_log([replace(START, meta={"a": "@"}), Note("@"), *MOVES]).decode()),
    (".jsonl", as_log([START, *MOVES[:9]]).decode() + '{"type":"@"}\n@\n'),
    (".xlsx", "Anna,Ben,Cem\n25,17,9\n2@,1,7"),
]


def text_of(page):
    """With its replays unpacked."""
    text = page.read_text("utf-8") if page.exists() else ""
    packed = re.search(r'<script id="replays"[^>]*>(.*?)</script>', text)
    replays = json.loads(packed[1]).values() if packed else ()
    return text.replace(packed[1] if packed else "\0", "") + "".join(
        zlib.decompress(base64.b64decode(replay)).decode() for replay in replays
    )


def planted(path, text, words):
    if path.suffix != ".xlsx":
        return write(path, text.replace("@", words))
    book = Workbook()
    book.active.title = "Qzx"
    for line in text.replace("@", words).split("\n"):
        book.active.append(line.split(","))
    book.save(path)
    return path


@settings(max_examples=4)
@given(st.lists(st.sampled_from(["Qzx", "qzx", "4711", "Anna", "the", "12", "take"]), max_size=2))
@example([])
def test_no_page_has_a_word_of_its_sources(cli, more):
    folder, words = Path(mkdtemp(dir=".")), " ".join(["Qzx", *more])
    (club := folder / "Qzx").mkdir()
    paths = [planted(club / f"Qzx {n}{suffix}", text, words) for n, (suffix, text) in enumerate(SOURCES)]
    write(club / "Qzx letter.docx", "PK")
    assert "Qzx" in cli("standings", club, "--out", folder / "season.html", "--jobs", 1).err
    cli("standings", club, "--out", folder / "season.xlsx", "--jobs", 1)
    texts = {"workbook": str([list(tab.values) for tab in load_workbook(folder / "season.xlsx")])}
    texts["season"] = text_of(folder / "season.html")
    for path in paths:
        cli("convert", path, page := folder / f"{path.stem}.html", "--game", 1)
        texts[path.name] = text_of(page)
    assert sum("Anna" in text for text in texts.values()) > len(SOURCES) - 3
    assert {name: found for name, text in texts.items() if (found := re.findall(".{0,30}qzx.{0,30}", text, re.I))} == {}


def test_notes_are_shown_only_on_request(cli):
    write("a.jsonl", [START, Note("a close\none"), *MOVES])
    for flags, is_shown in (([], False), (["--notes"], True)):
        cli("standings", "a.jsonl", "--out", "season.html", *flags)
        cli("convert", "a.jsonl", "replay.html", "--force", *flags)
        assert ["a close one" in text_of(Path(page)) for page in ("season.html", "replay.html")] == [is_shown] * 2


def test_a_doubtful_game_shows_seats_for_the_names_that_are_in_question(cli):
    cli("convert", write("a.csv", "Anna,Ben,Cem,Rent\n25,17,9,30\n"), "page.html")
    assert '"names":["Anna","Ben","Cem","4"]' in text_of(Path("page.html"))
