WORDS = {
    "not-understood": "„{text}“ ist kein Datum, die Partie hat also keines. Schreib Daten wie 20.12.2026.",
    "not-whole": "„{text}“ ist kein vollständiges Datum, die Partie hat also keines. Das Jahr genügt einmal, im Titel.",
    "ambiguous": (
        "Das Datum „{text}“ ist mehrdeutig, die Partie hat also keines: Es kann der {days:or} sein. --dates "
        "entscheidet."
    ),
    "likelier": (
        "Das Datum „{text}“ wurde als {day} gelesen, kann aber auch der {other} sein. Das legst du mit --dates fest."
    ),
}
