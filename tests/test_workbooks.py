import gzip
import zipfile
from pathlib import Path

import pytest
from helpers import FIXTURES, posix_only, verdicts, write
from openpyxl import Workbook

TALLY = [["player", "pile", "hand", "score"], ["Anna", 41, 4, 37], ["Ben", 24, 7, 17], ["Cem", 29, 9, 20]]
ODS = """<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><table:table table:name="T">
<table:table-row table:number-rows-repeated="{}"><table:table-cell table:number-columns-repeated="{}">
<text:p>1</text:p></table:table-cell></table:table-row></table:table></office:document-content>"""


def workbook(rows, **cells):
    book = Workbook()
    book.active.title = "Thursday"
    for row in rows:
        book.active.append(row)
    for reference, value in cells.items():
        book.active[reference] = value
    book.save("book.xlsx")
    return "book.xlsx"


def zipped(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for member, chunks in members.items():
            with archive.open(member, "w") as stream:
                for chunk in chunks:
                    stream.write(chunk)
    return name


def with_sheet_changed(old, new):
    with zipfile.ZipFile("book.xlsx") as archive:
        members = {
            name: [archive.read(name).replace(old, new) if "worksheets/" in name else archive.read(name)]
            for name in archive.namelist()
        }
    return zipped("changed.xlsx", members)


def test_a_problem_names_its_tab_and_row(cli):
    (game,) = cli("validate", "--json", workbook([[], [], *TALLY], D5=18)).objects
    assert (game["problems"][0]["sheet"], game["problems"][0]["line"]) == ("Thursday", 5)


def test_uncalculated_formulas_give_a_warning_whether_empty_or_zero():
    assert "never calculated" in verdicts(FIXTURES / "formulas-never-calculated.xlsx")[0].warnings[0]
    workbook(TALLY, D2="=B2-C2", D3="=B3-C3", D4="=B4-C4")
    (verdict,) = verdicts(with_sheet_changed(b"</f><v />", b"</f><v>0</v>"))
    assert verdict.valid
    assert "never calculated" in verdict.warnings[0]


def test_an_uncalculated_count_is_not_read_as_zero():
    assert "never calculated" in verdicts(workbook(TALLY, B2="=20+21"))[0].problem.message


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: workbook(TALLY, XFD1=1), "256"),
        (lambda: workbook(TALLY, A1048576=1), "200,000"),
        (lambda: zipped("book.ods", {"content.xml": [ODS.format(10**9, 1).encode()]}), "200,000"),
        (lambda: zipped("book.ods", {"content.xml": [ODS.format(1, 10**9).encode()]}), "256"),
        (lambda: zipped("book.ods", {"content.xml": [ODS.format(199_999, 256).encode()]}), "16 MiB"),
        (lambda: zipped("book.xlsx", {"xl/workbook.xml": [b" " * 2**20] * 257}), "256 MiB"),
        (lambda: zipped("book.ods", {"content.xml": [b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>']}), "damaged"),
        (lambda: write("book.xlsx", Path(workbook(TALLY)).read_bytes()[:900]), "damaged"),
        (lambda: write("sheet.csv", "1\n" * 200_001), "200,000"),
        (lambda: write("sheet.csv", "player,pile,hand" + ",x" * 300), "256"),
        (lambda: write("sheet.txt.gz", gzip.compress(b"x" * 2**24 + b"x", 1)), "16 MiB"),
    ],
)
def test_a_sheet_beyond_a_limit_is_refused(make, cause):
    (verdict,) = verdicts(make())
    assert verdict.problem.code == "unreadable"
    assert cause in verdict.problem.message


@posix_only
def test_an_endless_line_in_a_gzip_file_is_refused_in_little_memory(process):
    import resource

    write("game.jsonl.gz", gzip.compress(b'{"type":"note","text":"') + gzip.compress(b"x" * 2**24) * 40)
    cap = 512 * 2**20
    run = process("validate", "game.jsonl.gz", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (cap, cap)))
    assert run.status == 2
    assert "64 KiB" in run.out
