WORDS = {
    "no-game": (
        "In dieser Datei steht keine Partie. Eine Zugliste beginnt mit einer Zeile wie „Spieler: Anna, Ben, Cem“,"
        " eine Tabelle hat die Namen neben- oder untereinander, und ein Ergebnis lautet „Anna 27, Ben 17, Cem "
        "20“."
    ),
    "only-others": "In dieser Datei steht keine Partie Hamsterbacke. Ihre Punkte wurden übergangen: {why}.",
    "too-many-events": "Die Partie hat mehr als die erlaubten {limit:,} Ereignisse.",
    "open-quote": "Hier öffnet ein Anführungszeichen eine Zelle, und keines schließt sie.",
    "long-cell": "Eine Zelle ist länger als die erlaubten 64 KiB. Fehlt ein schließendes Anführungszeichen?",
    "hidden-tab": (
        "Das Blatt „{tab}“ ist ausgeblendet und wurde übergangen. Blende es ein, damit es zählt, oder stell diese"
        " Warnung mit --ignore ab."
    ),
    "tab-without-game": (
        "Das Blatt „{tab}“ hat Zahlen, aber keine Partie, und wurde übergangen. Mit --ignore bestätigst du das."
    ),
    "column-twice": "Es gibt zwei Spalten für „{head}“. Behalte nur eine davon.",
    "misspelled-column": "Die Spalte „{head}“ ist unverständlich. Ist „{meant}“ gemeint?",
    "ranks-disagree": "Die Plätze passen nicht zu den Punkten. Es zählen die Punkte.",
    "gap-inside": "Diese leere Zeile wurde übergangen, weil sie mitten in einer Partie steht.",
    "no-player": "„{text}“ gehört zu keinem Spieler.",
    "lists-differ": "Die Zeile hat {names:# Namen|# Namen}, aber {scores:# Punktzahl|# Punktzahlen}.",
    "uncalculated": (
        "Die Formel {formula} wurde nie berechnet. Öffne die Datei in einer Tabellenkalkulation und speichere sie neu."
    ),
    "unchecked-formulas": (
        "Die Formeln wurden nie berechnet und ließen sich deshalb nicht prüfen. Öffne die Datei in einer "
        "Tabellenkalkulation und speichere sie neu."
    ),
    "no-such-detail": "Zu „{action}“ gehört nichts in der Spalte „{column}“, dort steht aber „{text}“.",
    "no-action": "„{text}“ ist keine Aktion: hamstern, blockieren, punkten oder foul.{hint}",
    "one-action": "In eine Zeile der Zugtabelle gehört eine Aktion.",
    "no-players": "Über den Zügen muss eine Zeile wie „Spieler: Anna, Ben, Cem“ stehen.",
    "rows-twice": "Die Partie hat ihre Reihen schon.",
    "whose-hand": "Handkarten schreibt man so: „Handkarten Anna: R ?“, mit einem Namen aus der Zeile „Spieler“.",
    "hand-twice": "Die Handkarten von {name} stehen zweimal da.",
    "too-late": (
        "Spieler, Titel, Datum, Regeln, Reihen und Handkarten lassen sich nicht nachtragen. Siehe: hamlog new --help"
    ),
    "winner-of-nothing": "Ein Sieger ist genannt, aber es gibt weder Züge noch Punkte.",
    "tie-broken": (
        "Als Sieger {marked:ist|sind} {marked:and} markiert, aber {tied:and} liegen gleichauf und teilen sich den Sieg."
    ),
    "no-tie": "„{text}“ spricht für einen Gleichstand, aber nach Punkten gibt es einen Sieger.",
    "half-a-tally": "Eine Abrechnung braucht Punktestapel und Handkarten, aber bei {name} fehlt eines davon.",
    "not-counted": "Die Karten von {name} wurden nicht gezählt, deshalb gelten nur die Punkte.",
    "unknown-row": "Die Zeile „{label}“ ist unverständlich.{hint} --ignore übergeht sie.",
    "wrong-total": "Als Summe steht bei {name} {written}, aber die Partien darüber ergeben {sum}.",
    "wrong-claim": "Bei „{head}“ steht {number}, und das ergibt sich nicht aus den Punkten. Es zählen die Punkte.",
    "no-names": (
        "Diese Zahlen gehören zu keinen Spielern. Schreib die Namen darüber, oder schreib „Anna 25, Ben 17, Cem 9“."
    ),
    "became-date": (
        "„{text}“ bei {name} ist ein Datum. Tabellenkalkulationen machen aus einer Rechnung wie 24-7 eines: "
        "Formatiere die Zelle als Text und tipp sie neu ein."
    ),
    "program": (
        "Das sieht nach YAML oder einem Programm aus, dessen Aufbau hamlog nicht kennt. Es liest eine Tabelle wie "
        "„Datum;Anna;Ben;Cem“ über „20.12.2026;25;17;9“ oder Zeilen wie „Anna 25, Ben 17, Cem 9“."
    ),
    "same-in-lines": "Dasselbe steht in {lines:Zeile|den Zeilen} {lines:and}.",
    "a-turn": "Ein Zug lautet „Anna: hamstern 3; blockieren 2 HB“ oder „Ben: punkten von Cem“.",
}
