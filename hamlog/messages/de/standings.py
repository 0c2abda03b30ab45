WORDS = {
    "help-command": (
        "Eine Saison auswerten: Rangliste, Siegquoten und direkter Vergleich, auch als Seite zum Herumschicken.\n\n"
        "Beispiel: hamlog standings saison/ --min-games 5 --out saison.html"
    ),
    "help-from": "Nur Partien ab diesem Tag.",
    "help-until": "Nur Partien bis zu diesem Tag.",
    "help-min-games": "Einen Rang bekommt nur, wer so viele Partien hat. Für die Gegner zählen trotzdem alle Partien.",
    "help-out": "Die Saison auch in eine Datei schreiben: .html (eine Seite), .xlsx oder .csv.",
    "no-such-ending": "--out schreibt .html, .xlsx oder .csv, und {out} ist nichts davon.",
    "no-clear-date": "„{text}“ ist kein eindeutiges Datum. Schreib es so: 20.12.2026.",
    "out-has-games": "{out} gehört zu den ausgewerteten Dateien und wird nie ersetzt. Nenne eine andere Datei.",
    "nothing-to-write": "keine Partie ließ sich lesen, deshalb wird {out} nicht geschrieben.",
    "left-out": "Partie {number} zählt nicht, weil {why}.",
    "lookalikes": (
        "„{name}“ und „{other}“ klingen nach derselben Person und spielen nie zusammen. "
        "Falls sie es sind, hilft --alias {alias}"
    ),
    "player": "Spieler",
    "games": "Partien",
    "wins": "Siege",
    "win-rate": "Siegquote",
    "total": "Punkte",
    "average": "Schnitt",
    "rating": "Wertung",
    "tenths": "{figure:z.1f}",
    "head-to-head": "Direkter Vergleich mit dem Spieler der Spalte: davor - dahinter - gleichauf.",
    "more-rivals": "Das sind die besten {count}. Die übrigen stehen in --out und --json.",
    # score
    "help-score": (
        "Punktestapel, Handkarten, Blockaden, Punkte und Sieger jeder Partie zeigen.\n\n"
        "Beispiel: hamlog score partie.jsonl"
    ),
    "game": "{place}: Partie {number}",
    "unfinished-game": "{place}: Partie {number}, nicht beendet",
}
