"""How many common words win a game unasked when they head a column: python benchmarks/words.py"""

import tempfile
from pathlib import Path

from wordfreq import top_n_list

import hamlog

WORDS = sorted({word.title() for language in ("en", "de") for word in top_n_list(language, 1500) if word.isalpha()})


def wins(word, path):
    path.write_text(f"Date,Anna,Ben,Cem,{word}\n2026-03-05,25,17,19,31\n", encoding="utf-8")
    verdicts = map(hamlog.validate, hamlog.read(path))
    return any(verdict.valid and word in verdict.winners for verdict in verdicts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        winners = [word for word in WORDS if wins(word, Path(folder, "pad.csv"))]
    print(f"{len(winners)} of {len(WORDS):,} words win: {', '.join(winners)}")
