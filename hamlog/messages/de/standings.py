WORDS = {
    "help-command": (
        "Eine Saison auswerten: Rangliste, Siegquoten und direkter Vergleich, auch als Seite zum Herumschicken.\n\n"
        "Beispiel: hamlog standings saison/ --min-games 5 --out saison.html"
    ),
    "help-from": "Nur Partien ab diesem Tag.",
    "help-until": "Nur Partien bis zu diesem Tag.",
    "help-min-games": "Einen Rang bekommt nur, wer so viele Partien hat. Für die Gegner zählen trotzdem alle Partien.",
    "help-season": (
        "Eine Saison aus hamlog.toml, oder all für alle Partien. Ohne Angabe die Saison der neuesten Partie."
    ),
    "help-rank-by": (
        "Was den Rang bestimmt: „rating“ (Wertung, die Vorgabe), „wins“ (Siege), „win_rate“ (Siegquote), „average“ "
        "(Schnitt) oder „total“ (Punkte)."
    ),
    "help-guests": "Gäste spielen mit und können gewinnen, bekommen aber keinen Rang: Gast,Besuch. Geht mehrfach.",
    "help-title": "Die Überschrift der Tabelle und der Seite.",
    "no-such-season": (
        "die Saison „{name}“ gibt es nicht. Nimm {known:or}, oder trag sie in hamlog.toml unter [seasons] ein."
    ),
    "help-out": "Die Saison auch in eine Datei schreiben: .html (eine Seite), .xlsx oder .csv.",
    "no-such-ending": "--out schreibt .html, .xlsx oder .csv, und {out} ist nichts davon.",
    "no-clear-date": "„{text}“ ist kein eindeutiges Datum. Schreib es so: 20.12.2026.",
    "out-has-games": "{out} gehört zu den ausgewerteten Dateien und wird nie ersetzt. Nenne eine andere Datei.",
    "nothing-to-write": "keine Partie ließ sich lesen, deshalb wird {out} nicht geschrieben.",
    "left-out": "Partie {number} zählt nicht, weil {why}.",
    "bots": (
        "In dieser Tabelle {count:zählt eine Partie|zählen # Partien} gegen Bots mit. Übungspartien legst du besser"
        " in einen anderen Ordner."
    ),
    "in-no-season": (
        "{count:# Partie gehört|# Partien gehören} zu keiner Saison, zuletzt am {day}. Trag in hamlog.toml unter "
        "[seasons] eine ein, oder gib „--season all“ an."
    ),
    "lookalikes": (
        "„{name}“ und „{other}“ klingen nach derselben Person und spielen nie zusammen. "
        "Falls sie es sind, hilft --alias {alias}"
    ),
    "games": "Partien",
    "wins": "Siege",
    "win-rate": "Siegquote",
    "total": "Punkte",
    "average": "Schnitt",
    "rating": "Wertung",
    "tenths": "{figure:z.1f}",
    "head-to-head": (
        "Direkter Vergleich: 3-1-0 heißt dreimal besser als der Spieler oben, einmal schlechter, nie gleichauf."
    ),
    "more-rivals": "Das sind die besten {count}. Die übrigen stehen in --out und --json.",
    # score
    "help-score": (
        "Punktestapel, Handkarten, Blockaden, Punkte und Sieger jeder Partie zeigen.\n\n"
        "Beispiel: hamlog score partie.jsonl"
    ),
    "game": "{place}: Partie {number}",
    "unfinished-game": "{place}: Partie {number}, nicht beendet",
    "same-game": "Ist {game} dieselbe Partie wie {other}?",
    "dated-result": "{scores:,} am {day}",
    "one-game": "Ja, eine Partie: {game}",
    "two-games": "Nein, beide zählen",
    "correction-of-none": (
        "die Korrektur von {was} in hamlog.toml passt zu keiner Partie. Punkte und Datum müssen so lauten, wie "
        "hamlog validate sie liest."
    ),
    "correction-of-several": (
        "die Korrektur von {was} in hamlog.toml passt zu {count} Partien. Gib ihr Datum an, oder korrigiere den "
        "Zettel selbst."
    ),
    "correction-is-no-game": "die Korrektur von {was} in hamlog.toml ergibt keine Partie. {why}",
    "help-notes": "Zeigt in den Wiederholungen auch die Notizen der Partien.",
    "earlier-counts": "{asks} Bis du antwortest, zählt nur jene. {command}",
    "one-person": "„{name}“ und „{other}“ spielen nie zusammen. Sind sie dieselbe Person?",
    "two-people": "Nein, zwei Personen",
    "a-guest": "Ist „{name}“ ein Gast?",
    "no-guest": "Nein, ein Mitglied",
}
