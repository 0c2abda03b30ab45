"""Pictures as files: their formats and limits, folders, the back, and what is made of them."""

import base64
import datetime
import io
import re
import shutil
import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
import pillow_heif
import pypdfium2
import pytest
from helpers import FIXTURES, ROOT, SAMPLES, events_in, verdicts, write
from paper import game
from PIL import ExifTags, Image

import hamlog
from hamlog.model.problems import Unreadable
from hamlog.photo.dating import dating
from hamlog.photo.imprint import decoded
from hamlog.photo.loading import pictures

SAMPLE = SAMPLES / "photo.jpg"
SAMPLE_MOVES = game(1)[1:]
# Printed sheets must stay readable, so these are never made again.
FRONT, BACK = FIXTURES / "ticks-v1-front.jpg", FIXTURES / "ticks-v1-back.jpg"
LONG_GAME = events_in(FIXTURES / "ticks-v1.jsonl")


def saved(name, **options):
    Image.open(SAMPLE).convert("L").save(name, **options)
    return name


def with_metadata(name):
    exif = Image.Exif()
    exif[ExifTags.Base.Model] = "Anna's own phone"
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2026:12:20 19:47:13"
    return saved(name, exif=exif, quality=90)


def png_of_size(width, height):
    """With the header alone."""
    chunks = b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0), b"IDAT"
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def pdf_of_empty_pages(count):
    document, data = pypdfium2.PdfDocument.new(), io.BytesIO()
    for _ in range(count):
        document.new_page(50, 50)
    document.save(data)
    return data.getvalue()


def test_a_sheet_of_version_1_stays_readable_with_its_names_rules_fouls_and_back():
    (read,) = hamlog.read(FRONT, back=BACK)
    assert (list(read.events), hamlog.validate(read).finished) == (LONG_GAME, True)


def test_a_later_version_is_refused_by_its_number():
    with pytest.raises(Unreadable, match="version 2"):
        decoded(b"HB2en\nAnna\nBen\nCem")


def test_the_back_is_given_right_after_the_front(cli):
    assert [one["finished"] for one in cli("validate", "--json", FRONT, BACK).objects] == [True]
    assert len(cli("replay", "--json", FRONT, BACK).objects) == len(LONG_GAME)
    front, back = cli("validate", "--json", "--no-fixes", BACK, FRONT).objects[::-1]
    assert (front["valid"], "on the back" in front["warnings"][0]) == (False, True)
    assert "back of a tick sheet" in back["problems"][0]["message"]


def test_a_second_file_is_never_ignored_in_silence(cli):
    assert "not used" in cli("replay", SAMPLE, BACK).err
    assert cli("replay", SAMPLES / "game.jsonl", BACK).status == 2


def test_a_pdf_has_a_sheet_on_each_page_and_a_scanner_may_add_bare_ones():
    first, *others = Image.open(SAMPLE), Image.new("L", (600, 800), 250), Image.open(FRONT), Image.open(BACK)
    first.save("scan.pdf", save_all=True, append_images=others, quality=90)
    games = [(read.sheet, read.events[1:]) for read in hamlog.read("scan.pdf")]
    assert games == [("1", SAMPLE_MOVES), ("3", LONG_GAME[1:])]


@pytest.mark.parametrize("name", ["photo.png", "photo.webp", "photo.heic"])
def test_other_formats_are_read(name):
    pillow_heif.register_heif_opener()
    saved(name, quality=90, compress_level=1, enc_params={"preset": "ultrafast"})
    assert events_in(name)[1:] == SAMPLE_MOVES


def test_the_date_is_in_the_name_or_else_the_day_of_the_photo(cli):
    assert "2026-12-20. The date is the day on which" in cli("validate", with_metadata("game.jpg")).out
    assert events_in(with_metadata("Thursday 17.12.2026.jpg"))[0].date == datetime.date(2026, 12, 17)


@pytest.mark.parametrize(
    ("name", "by_a_person"),
    [
        ("Scannable Document on Dec 20, 2026 at 9_21_41 PM.pdf", False),
        ("Adobe Scan 20 Dec 2026.pdf", False),
        ("PXL_20261220_023000123.jpg", False),
        ("IMG-20261220-WA0001.jpg", False),
        ("WhatsApp Bild 2026-12-20 um 19.10.26.jpg", False),
        ("20. Dezember 2026.jpg", True),
        ("game_3 20_12_26.jpg", True),
        ("PXL_20261222_023000123 2026-12-20.jpg", True),
    ],
)
def test_only_a_person_s_date_in_the_name_beats_the_day_of_the_photo(name, by_a_person):
    named, taken = datetime.date(2026, 12, 20), datetime.datetime(2026, 12, 19, 21, 30)
    assert dating(name, None, None).moment.day == named
    assert dating(name, taken, None).moment.day == (named if by_a_person else taken.date())


def test_a_picture_that_is_stored_mirrored_is_read():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 5
    Image.open(SAMPLE).transpose(Image.Transpose.TRANSPOSE).save("photo.jpg", exif=exif, quality=90)
    assert events_in("photo.jpg")[1:] == SAMPLE_MOVES


def test_threads_may_read_pdfs_at_once():
    Image.open(SAMPLE).reduce(8).save("scan.pdf")
    with ThreadPoolExecutor(4) as threads:
        pages = threads.map(lambda _: next(pictures([Path("scan.pdf").read_bytes()])).pixels.tobytes(), range(4))
        assert len(set(pages)) == 1


def test_the_page_has_each_line_with_unclear_marks_ringed_and_no_metadata(cli):
    assert cli("convert", with_metadata("game.jpg"), "game.html").status == 0
    page = Path("game.html").read_text(encoding="utf-8")
    ringed, shown = [], []
    for line, images in re.findall(r'<div class="strip"[^>]*"Line (\d+)[^>]*>(.*?)</div>', page):
        halves = [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(r'base64,([^"]+)', images)]
        assert [len(half.getexif()) for half in halves] == [0, 0]
        shown.append(int(line))
        if any(np.ptp(np.asarray(half), axis=-1).max() > 100 for half in halves):
            ringed.append(line)
    turns = sum(one.player != other.player for one, other in pairwise(SAMPLE_MOVES[:-1]))
    assert shown == [*range(1, turns + 2), 101, 102, 103]
    assert ringed == re.findall(r"^ +(\d+) \|", cli("validate", "--explain", "game.jpg").out, re.MULTILINE) != []
    assert ("own phone" in page, "19:47" in page) == (False, False)


def test_in_a_folder_other_pictures_are_left_out_with_a_warning(cli):
    Path("club").mkdir()
    shutil.copy(SAMPLE, "club/game.jpg")
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (400, 600), np.uint8)).save("club/party.png")
    write("club/rules.pdf", pdf_of_empty_pages(1))
    write("club/torn.jpg", SAMPLE.read_bytes()[:5000])
    run = cli("score", "--json", "club")
    assert (run.status, [Path(one["file"]).name for one in run.objects]) == (0, ["game.jpg"])
    assert re.findall(r"(\w+\.\w+): warning: Left out", run.err) == ["party.png", "rules.pdf", "torn.jpg"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("huge.png", lambda: png_of_size(11_000, 10_001), "110 million pixels"),
        ("vast.png", lambda: png_of_size(100_000, 100_000), "110 million pixels"),
        ("heavy.jpg", lambda: SAMPLE.read_bytes().ljust(64 * 2**20 + 1, b"\0"), "64 MiB"),
        ("long.pdf", lambda: pdf_of_empty_pages(201), "200 pages"),
        ("torn.png", lambda: png_of_size(10_000, 10_000), "damaged"),
        ("torn.jpg", lambda: SAMPLE.read_bytes()[:50_000], "damaged"),
        ("torn.pdf", lambda: pdf_of_empty_pages(1)[:100], "damaged"),
        ("text.jpg", lambda: b"Anna 31, Ben 29", "is no JPEG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_oversized_file_is_refused_with_its_cause(name, content, cause):
    (verdict,) = verdicts(write(name, content()))
    assert (verdict.problem.code, cause in verdict.problem.message) == ("unreadable", True)


def test_without_the_extra_the_blank_works_and_a_picture_gets_the_command_to_install_it():
    def run(*arguments):
        # Python takes a None among its modules for one that is not installed.
        program = "import sys; sys.modules.update(cv2=None, PIL=None); from hamlog.cli import main; main()"
        return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, text=True, check=False)

    refused = run("validate", SAMPLE)
    assert (refused.returncode, "pip install" in refused.stdout) == (2, True)
    assert f"{ROOT}[photo]" in refused.stdout
    assert run("blank", "ticks.html", "--ticks").returncode == 0
