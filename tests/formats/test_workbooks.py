import datetime
import gzip
import zipfile
from pathlib import Path

import pytest
from helpers import FIXTURES, posix_only, verdicts, write
from openpyxl import Workbook

import hamlog
from hamlog.grid.workbook import workbook_tabs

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


def xlsx(cells, *, strings=None, tabs='<sheet name="T" r:id="a"/>', after="", folder="xl/", spelled=str):
    """A workbook of one row, from its XML, as the libraries would not write it."""
    link = '<Relationship Id="{}" Type="http://x/relationships/{}" Target="{}"/>'.format
    links = link("a", "worksheet", "tabs/a.xml") + link("s", "sharedStrings", "s.xml")
    parts = {
        "_rels/.rels": f"<R>{link('a', 'officeDocument', folder + 'book.xml')}</R>",
        f"{folder}book.xml": f"<workbook><sheets>{tabs}</sheets>{after}</workbook>",
        f"{folder}_rels/book.xml.rels": f"<R>{links}</R>",
        f"{folder}tabs/a.xml": f"<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>",
    } | ({f"{folder}s.xml": f"<sst>{strings}</sst>"} if strings else {})
    return zipped("book.xlsx", {spelled(name): [text.encode()] for name, text in parts.items()})


def tabs_of(path):
    return workbook_tabs(Path(path).read_bytes())


def cells_of(path):
    return [row.texts for row in tabs_of(path)[0].rows]


@pytest.mark.parametrize("ending", ["xlsx", "ods", "fods"])
def test_a_workbook_as_libreoffice_saves_it(ending):
    season, old = tabs_of(FIXTURES / f"libreoffice.{ending}")
    assert [row.texts for row in season.rows] == [
        ["Datum", "Zeit", "Jürgen", "Anna", "Ben"],
        ["2026-11-14", "21:03:00", "25", "17", "0"],
        ["", "21:40:00", "12", "12", "18"],
        ["2026-11-21 19:30:00", "", "19", "-2", "#DIV/0!"],
    ]
    assert season.merged == [(2, 0, 2, 1)]
    assert {(1, "Gastgeber"), (3, "Rest")} <= {(aside.line, aside.text) for aside in season.passed_over}
    assert (season.unread, str(old.unread)) == (None, "a hidden tab")


def test_shared_strings_as_excel_writes_them():
    strings = (
        '<si><r><rPr><b/></rPr><t>An</t></r><r><t xml:space="preserve">na </t></r></si>'
        '<si><t>太郎</t><rPh sb="0" eb="2"><t>タロウ</t></rPh><phoneticPr fontId="1"/></si>'
        '<si><t>花子</t><rPh sb="0" eb="2"><r><t>ハナコ</t></r></rPh></si>'
        "<si><t>J_x00FC_rgen _x005F_x0041_ _xD83D__xDC39__x000D_</t></si>"
    )
    cells = "".join(f'<c r="{column}1" t="s"><v>{index}</v></c>' for index, column in enumerate("ABCE"))
    assert cells_of(xlsx(cells, strings=strings)) == [["Anna", "太郎", "花子", "", "Jürgen _x0041_ 🐹"]]


@pytest.mark.parametrize(
    "package",
    [
        {},
        {"folder": ""},
        {"spelled": str.upper},
        {"spelled": lambda name: name.replace("/", "\\")},
        {"tabs": '<sheet name="T" r:id="a"/><sheet name="Module1" state="veryHidden" r:id=""/>'},
    ],
)
def test_parts_are_found_wherever_the_package_has_them(package):
    assert cells_of(xlsx('<c t="inlineStr"><v>Anna</v><is><t>Anna</t></is></c>', **package)) == [["Anna"]]


def test_the_1904_system_outlasts_an_extension_list():
    after = '<workbookPr date1904="1"/><extLst><ext><x15:workbookPr chartTrackingRefBase="1"/></ext></extLst>'
    assert cells_of(xlsx("<c><v>44878</v></c><c><v>25</v></c>", after=after)) == [["2026-11-14", "25"]]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (datetime.datetime(2026, 11, 14, 21, 3), "m/d/yy h:mm", "2026-11-14 21:03:00"),
        (46340, "[$-F800]dddd\\,\\ mmmm\\ dd", "2026-11-14"),
        (datetime.time(21, 3), "h:mm AM/PM", "21:03:00"),
        (46340, '0 "days";[Red]-0', "46340"),
        (25, "dd.mm.yyyy", "25"),
    ],
)
def test_the_number_format_tells_a_date(value, number_format, text):
    book = Workbook()
    book.active.cell(1, 1, value).number_format = number_format
    book.save("book.xlsx")
    assert cells_of("book.xlsx") == [[text]]


@pytest.mark.parametrize(
    ("formulas", "texts"),
    [
        ({"A1-A1": 0}, ["0"]),
        ({"A1*0": 0, "A1*2": 14}, ["0", "14"]),
        ({"A1*0": 0, "A1*2": 0}, ["=A1*0", "=A1*2"]),
        ({"SUM(A1:A3)-2": 0, "A1*2": 0, "A1*3": 21}, ["=SUM(A1:A3)-2", "=A1*2", "21"]),
    ],
)
def test_a_formula_stored_as_zero_counts_only_if_it_was_calculated(formulas, texts):
    cells = "".join(f"<c><f>{formula}</f><v>{value}</v></c>" for formula, value in formulas.items())
    assert cells_of(xlsx(f"<c><v>7</v></c>{cells}")) == [["7", *texts]]


@pytest.mark.parametrize("name", ["Export Summary", "Exportübersicht", "Résumé de l’exportation"])
def test_the_export_summary_of_numbers_is_not_read(name):
    book = Workbook()
    book.active.title = name
    for row in [["Numbers-Blatt", "Numbers-Tabelle", "Excel-Arbeitsblatt"], ["Blatt 1"], ["", "Tabelle 1", "Blatt 1"]]:
        book.active.append(row)
    book.create_sheet("Blatt 1")
    book.save("book.xlsx")
    assert [tab.unread and tab.unread.kind for tab in tabs_of("book.xlsx")] == ["workbook.export-summary", None]


def test_the_cache_of_another_file_is_not_read_however_wide():
    content = ODS.replace('"T"', "\"'file:///old.ods'#T\"").format(1, 300)
    assert "cached" in str(tabs_of(zipped("book.ods", {"content.xml": [content.encode()]}))[0].unread)


def test_a_password_is_not_called_damage():
    members = {"content.xml": [b"\x93\x07"], "META-INF/manifest.xml": [b"<m><manifest:encryption-data/></m>"]}
    assert "password" in verdicts(zipped("book.ods", members))[0].problem.message


def test_an_overview_on_a_tab_of_its_own_is_asked_about_and_tabs_may_have_underscores_in_their_dates():
    book = Workbook()
    for title, scores in ("Sheet2", (32, 37, 27)), ("05_03_2026", (20, 17, 9)), ("12_03_2026", (12, 20, 18)):
        tab = book.create_sheet(title)
        for row in ("Spieler", "Punkte"), *zip(("Anna", "Ben", "Cem"), scores, strict=True):
            tab.append(row)
    book.save("book.xlsx")
    overview, *games = hamlog.read("book.xlsx")
    assert "sums or averages of other games" in overview.problem.message
    assert [(game.problem, str(game.start.date)) for game in games] == [(None, "2026-03-05"), (None, "2026-03-12")]


def test_players_below_each_other_may_share_a_merged_score():
    book = Workbook()
    for row in ("Name", "Punkte"), ("Anna", 31), ("Ben", 18), ("Cem",), ("Dora", 7):
        book.active.append(row)
    book.active.merge_cells("B3:B4")
    book.save("book.xlsx")
    assert [line.score for line in verdicts("book.xlsx")[0].scores] == [31, 18, 18, 7]


def test_the_tab_of_the_kitty_is_settled_by_the_first_answer(cli):
    book = Workbook()
    for row in TALLY:
        book.active.append(row)
    kitty = book.create_sheet("Kasse")
    for row in ("Name", "Beitrag", "Getränke"), ("Anna", 10, 14), ("Ben", 10, 6), ("Cem", 5, 9):
        kitty.append(row)
    book.save("book.xlsx")
    cli("validate", "--ask", "book.xlsx", stdin="\n")
    assert [(verdict.valid, verdict.warnings) for verdict in verdicts("book.xlsx")] == [(True, ())]


def test_a_problem_names_its_tab_and_row(cli):
    (game,) = cli("validate", "--json", workbook([[], [], *TALLY], D5=18)).objects
    assert (game["problems"][0]["sheet"], game["problems"][0]["line"]) == ("Thursday", 5)


def test_uncalculated_formulas_give_a_warning_whether_empty_or_zero():
    assert "never calculated" in verdicts(FIXTURES / "formulas-never-calculated.xlsx")[0].warnings[0]
    workbook(TALLY, D2="=B2-C2", D3="=B3-C3", D4="=B4-C4")
    (verdict,) = verdicts(with_sheet_changed(b"</f><v />", b"</f><v>0</v>"))
    assert verdict.valid
    assert "never calculated" in verdict.warnings[0]


def test_a_sum_that_became_a_date_gets_a_hint():
    (verdict,) = verdicts(workbook([["Anna", "Ben", "Cem"], ["35-4", datetime.date(2026, 7, 24), "29-0"]]))
    assert "turns a sum such as 24-7 into one" in verdict.problem.message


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
        (lambda: write("sheet.html", "<table>" + "<tr><td>1" * 200_001), "200,000"),
        (lambda: write("sheet.txt", "Players: A, B, C\n" + "A: take 1; take 2\n" * 6000), "10,000"),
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
