WORDS = {
    "help": (
        "Partien als Protokoll, Spielzettel oder Webseite zum Teilen schreiben.\n\n"
        "Beispiele: hamlog convert donnerstag.txt donnerstag.html\n\nhamlog convert saison/ saison.jsonl"
    ),
    "help-paths": (
        "Protokolle, Spielzettel oder Ordner und zuletzt die Zieldatei: .jsonl, .jsonl.gz, .txt, .csv, .tsv, .xlsx "
        "oder .html. - ist die Standardeingabe oder -ausgabe."
    ),
    "no-out": "gib auch die Zieldatei an, etwa so: hamlog convert {file} partien.jsonl",
    "help-review": "Die Analyse in die Webseite aufnehmen.",
    "help-schema": (
        "Das JSON-Schema eines Ereignisses im Protokoll ausgeben.\n\nBeispiel: hamlog schema > event.schema.json"
    ),
    "same-file": "{out} ist eine Eingabedatei, und die überschreibt hamlog nie. Gib eine andere Datei an.",
    "cannot-be": "hamlog schreibt {endings:and}, aber {out} hat keine dieser Endungen.",
    "one-file": "bei --game und bei einer Webseite geht es um eine Partie. Gib nur die Datei an, in der sie steht.",
    "no-review": "die Analyse passt nur in eine Webseite (.html).",
    "left-out": "Partie {number} lässt sich nicht bis zum Ende lesen und fehlt deshalb in {out}.",
    "other-verdict": "Partie {number} ist {before}, passt so aber nicht in {out}: Dort ist sie {after}.",
    "other-scores": "Partie {number} lässt sich in {out} nicht genau festhalten: Spieler oder Zahlen weichen dort ab.",
    "unfinished": "gültig, aber nicht beendet",
    "broken": "ungültig ({code})",
    "too-much": "{out} lässt sich nicht schreiben: {why}. Ein Protokoll (.jsonl) hat keine solche Grenze.",
    "most-rows": "Ein Spielzettel fasst höchstens {rows:,} Zeilen",
    "most-text": "Ein Spielzettel fasst höchstens {rows:,} Zeilen, 16 MiB und 64 KiB pro Zeile",
    "most-characters": "Eine Zelle fasst höchstens {characters:,} Zeichen",
    "lost": "für {things:and} ist auf einem Spielzettel kein Platz; das fehlt dort.",
    "undone-events": "zurückgenommene Ereignisse",
    "times": "die Uhrzeiten der Ereignisse („at“)",
    "meta": "„meta“",
    "wrote-games": "{count:# Partie|# Partien} in {out} geschrieben.",
    "wrote": "{out} wurde geschrieben.",
    "tab": "Partien",
    "doubtful": "Partie {number} ist zweifelhaft und fehlt deshalb in {out}.",
    "help-notes": "Die Notizen der Partie in die Webseite aufnehmen.",
    "no-notes": "--notes gilt für eine Webseite. Jede andere Datei behält die Notizen ohnehin.",
}
