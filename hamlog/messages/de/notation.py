WORDS = {
    "unexpected": "„{word}“ ist hier unverständlich, erwartet wird {expected}.{hint}",
    "cut-short": "Nach „{text}“ fehlt {expected}.",
    "a-verb": "hamstern, blockieren, punkten oder foul",
    "a-row": "die Nummer einer Reihe",
    "a-color": "eine Farbe",
    "a-color-or": "eine Farbe oder „{mark}“",
    "a-refill": "die Liste der nachgelegten Karten",
    "a-giver": "der Name des Gebers",
    "a-rule": "eine der Hausregeln {rules:or}",
    "rule-twice": "Die Hausregel {rule} steht zweimal da.",
    "who-acts": "In der Zeile fehlt, wer am Zug ist: {names:or}.",
    "two-fit": "„{text}“ kann {names:or} sein. Schreib mehr vom Namen aus.",
    "no-count": "{count} Karten einer Farbe kann es nicht geben.",
    "too-many-cards": "Das sind mehr als die {deck} Karten des Spiels.",
    "which-shade": "„{word}“ kann {light} ({light:@code}) oder {dark} ({dark:@code}) sein.",
    "count-differs": "Es sollen {count} Karten sein, aufgezählt sind aber {named}.",
    "two-colors": "Blockiert wird mit einer Farbe, hier stehen aber {colors:and}.",
    "no-number": "Bei {name} steht „{text}“, und das ist keine ganze Zahl.",
    "unclear-figures": (
        "Die Zahlen bei „{name}“ sind unklar. Schreib Punktestapel - Handkarten = Punkte: 31 - 4 = 27. Gehört "
        "eine Zahl zum Namen, gib --players an."
    ),
}
