WORDS = {
    "help": "Zuerst nach allem Zweifelhaften fragen und die Antworten in hamlog.toml aufheben.",
    "not-stdin": "--ask liest die Antworten von der Standardeingabe, der Zettel muss also eine Datei sein.",
    "which": "Welche? (Enter: 1, später: 0)",
    "kept": "Deine Antworten stehen jetzt in {files:and}.",
    "one-by-one": "Einzeln entscheiden, für Spitznamen und Gäste",
    "a-player": "Ja, ein Spieler",
    "another-name": "Ein anderer Name für jemanden",
    "whom": "Wer ist „{name}“? (Nummer oder Name)",
    "pick-columns": "Ich wähle die Spalten selbst",
    "pick-rows": "Ich wähle die Zeilen selbst: Die Tabelle ist gedreht",
    "scores": "Wo stehen die Punkte? (Nummern, etwa 3 4 5)",
    "names": (
        "Wo stehen die Namen? ({count:eine Nummer|# Nummern, in derselben Folge}; Enter: nirgends, jede gehört einem)"
    ),
    "whose": "Wessen Punkte stehen in {column}? (Enter: „{head}“)",
    "game": "Woran sieht man, was zu einer Partie gehört? (Enter: an nichts)",
    "date": "Wo steht das Datum? (Enter: nirgends)",
    "neither": "Beides ist falsch",
}
