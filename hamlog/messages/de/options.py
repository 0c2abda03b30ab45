WORDS = {
    "help-file": "Ein Protokoll, ein Spielzettel oder ein Ordner; - ist die Standardeingabe.",
    "help-log": "Ein Protokoll, etwa partie.jsonl.",
    "help-paths": "Protokolle, Spielzettel oder Ordner; - ist die Standardeingabe.",
    "help-json": "Ein JSON-Objekt pro Zeile ausgeben.",
    "help-game": "Welche Partie der Datei, ab 1 gezählt.",
    "help-play-on": "Einen Regelverstoß, den niemand bemerkt hat, mit einer Warnung stehen lassen.",
    "help-jobs": "Wie viele Prozesse arbeiten. Ohne Angabe einer pro Kern.",
    "help-force": "Die Zieldatei ersetzen, falls es sie schon gibt.",
    "help-players": "3 bis 5 Namen in Spielreihenfolge: Anna,Ben,Cem.",
    "help-rules": "Hausregeln: finish_turn=ja,tie_pays_scorer=nein.",
    "help-rows": 'Die acht Startkarten der Reihen: "DG HB O R R R DG HG".',
    "help-append": "Die nächste Partie am Ende eines vorhandenen Protokolls beginnen.",
    "no-such-game": "{file} enthält nur {count:# Partie|# Partien}, also gibt es keine Partie {number}.",
    "several-games": "das ist die erste von mehreren Partien. Eine andere wählst du mit --game.",
    "not-seated": "„{name}“ spielt nicht mit; am Tisch sitzen {names:and}.",
    # view and record
    "help-view": "Eine Partie im Terminal Schritt für Schritt ansehen.\n\nBeispiel: hamlog view partie.jsonl",
    "help-as": "Mit der Sicht dieses Spielers beginnen.",
    "help-follow": "Neue Ereignisse zeigen, sobald ein anderes Programm sie anhängt.",
    "help-record": (
        "Eine laufende Partie mitschreiben, mit Tasten oder auf dem Handy.\n\nBeispiele:\n  hamlog record partie.jsonl"
        " --players Anna,Ben,Cem\n  hamlog record abend.jsonl --phone"
    ),
    "follow-needs-file": "--follow braucht eine Datei, und {file} ist keine.",
    "no-game": "in der Datei gibt es keine Partie {number}.",
    "no-keyboard": "es gibt kein Terminal für die Tastatur. Ohne Terminal hilft: hamlog replay",
    "no-terminal": "dieser Befehl braucht ein Terminal. Ohne Terminal helfen: hamlog replay, hamlog add",
    "in-file": "{file}: {what}",
    "goes-on": "die letzte Partie darin geht weiter, wie sie begonnen wurde. Mit --append beginnst du die nächste.",
    "help-date": "Der Tag der Partie, wenn es nicht heute ist: 20.12.2026.",
    "no-clear-date": "„{text}“ ist kein eindeutiges Datum. Schreib es wie 20.12.2026.",
    "help-csv": "CSV für die Tabellenkalkulation ausgeben, mit Semikolon und Dezimalkomma.",
    "csv-or-json": "gib entweder --csv oder --json an.",
    "still-under-way": (
        "die letzte Partie darin ist nicht zu Ende und geht deshalb weiter. Um sie aufzugeben, nimm hamlog new mit "
        "--append."
    ),
    "given-up": "die letzte Partie darin ist nicht zu Ende und bleibt so im Protokoll.",
}
