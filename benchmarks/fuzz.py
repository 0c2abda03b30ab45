"""Coverage-guided fuzzing of the readers, outside CI. It needs `pip install atheris`.

Usage: python benchmarks/fuzz.py {jsonl,notation,grid,xlsx,ods,json,xml} [-max_total_time=300 and other libFuzzer flags]

Any exception is a fault: bad input must become a verdict. A broken game also goes through the fixes.
"""

import io
import sys
import tempfile
import zipfile
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["hamlog.formats", "hamlog.sheets", "hamlog.grid", "hamlog.notation", "hamlog.model"]
):
    # The readers are otherwise loaded on first use, too late to guide the fuzzer.
    import hamlog.formats.exchange.reader
    import hamlog.formats.exchange.records
    import hamlog.grid.workbook  # noqa: F401
    from hamlog.formats.reading import batches, numbered

from hamlog.engine.verdict import trace
from hamlog.formats.log import jsonl
from hamlog.notation.labels import LABELS
from hamlog.notation.vocabulary import CARD_WORDS, HEADINGS, RULES, VERBS, spellings
from hamlog.repair.advice import advise
from hamlog.story.scenes import scenes

ROOT = Path(__file__).parent.parent
SAMPLES, FIXTURES = ROOT / "sample_logs", ROOT / "tests" / "fixtures"
WORKBOOKS = {
    "xlsx": (FIXTURES / "libreoffice.xlsx", "xl/worksheets/sheet1.xml"),
    "ods": (FIXTURES / "libreoffice.ods", "content.xml"),
}
EXPORTS = {
    "json": [
        b'{"players":[{"id":1,"name":"A"},{"id":2,"isAnonymous":true}],"games":[{"id":1,"bggId":162114}],"plays":['
        b'{"gameRefId":1,"playDate":"2026-03-06 20:02:44","playerScores":[{"playerRefId":1,"score":"9+2","winner":1},'
        b'{"playerRefId":2,"score":"11","rank":1,"startPosition":"1"},{"playerRefId":2,"score":"3"}]}]}',
        b'[{"player":"A","score":1},\n{"player":"B","score":[0,2]},\n{"player":"C","score":3,"date":null}]',
    ],
    "xml": [
        b'<plays><play id="1" date="2026-06-12" quantity="2"><item name="Hamsterbacke"/><comments>x</comments><players>'
        b'<player name="A" score="9+2" win="1"/><player username="B" score="11"/><player score="3" startposition="1"/>'
        b"</players></play></plays>"
    ],
}
SHEETS = [
    b"Players: Anna, Ben, Cem\nRules: finish_turn = yes\nHand Anna: R ?\nDate: 3/4/26\nA t1 (R) + Y Y ?, b 2 LB # hi\n",
    b"Players: Anna, Ben, Cem\nTally: Anna pile 31 hand 4, B 24 - 7, C 9-1\nResult: A 27, B 17, C 8\nWinner: Anna\n",
    b"Player,Game 1,Game 2,Total\nAnna,3,4,7\nBen,1,2,3\nCem,5,5,10\n",
]


def seeds(target):
    def head(path):
        return b"".join(path.read_bytes().splitlines(keepends=True)[:9])

    if target in EXPORTS:
        return EXPORTS[target]
    if target in WORKBOOKS:
        xml = zipfile.ZipFile(WORKBOOKS[target][0]).read(WORKBOOKS[target][1])
        return [
            xml
            if target == "xlsx"
            else b"<a>" + xml[xml.index(b"<office:body>") :].replace(b"office:document-content", b"a")
        ]
    patterns = {"jsonl": "*.jsonl", "notation": "*.txt", "grid": "*.csv"}
    return [head(path) for path in SAMPLES.glob(patterns[target])] + (SHEETS if target != "jsonl" else [])


def as_file(target, data):
    """A workbook's XML is fuzzed inside a sound zip file, or the checksum would turn nearly all of it away."""
    if target not in WORKBOOKS:
        return data
    path, member = WORKBOOKS[target]
    with zipfile.ZipFile(path) as original, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in original.namelist() if target == "xlsx" else [member]:
            copy.writestr(name, data if name == member else original.read(name))
    return file.getvalue()


def read_all(target, data):
    name = {"jsonl": "game.jsonl", "notation": "game.txt", "grid": "game.csv"}.get(target, f"game.{target}")
    for game in numbered(batches(name, [as_file(target, data)])):
        steps, verdict = trace(game, play_on=True)
        scenes(steps)
        # Whatever was read must be fit to be stored and read again.
        for line in jsonl.encode(game.events).splitlines():
            assert len(line) > jsonl.MAX_LINE or jsonl.decode(line)
        if verdict.problem:
            advise(game, deep=False, budget=100)


def main(target, *flags):
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds(target)):
            (corpus / str(number)).write_bytes(seed)
        words = Path(folder, "words")
        words.write_text(
            "".join(f'"{word}"\n' for word in spellings(VERBS, CARD_WORDS, HEADINGS, LABELS, RULES) if word.isascii())
        )
        atheris.Setup(
            [sys.argv[0], str(corpus), f"-dict={words}", "-timeout=10", *flags], lambda data: read_all(target, data)
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
