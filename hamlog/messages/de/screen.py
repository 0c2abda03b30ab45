WORDS = {
    # Keys: a word for the footer, and a line for the help
    "step": "Schritt",
    "step-tip": "Einen Schritt zurück oder vor",
    "turn-tip": "Einen Zug zurück oder vor",
    "jump-tip": "Zum Anfang oder zum Ende",
    "help": "Hilfe",
    "help-tip": "Diese Hilfe",
    "quit": "Ende",
    "quit-tip": "hamlog beenden",
    # What is printed on a keyboard
    "key-space": "Leertaste",
    "key-backspace": "Rücktaste",
    "key-home-end": "Pos1 Ende",
    "key-end": "Ende",
    # The heading, and the lines below the table
    "position": "Schritt {step} von {last}",
    "problem": "Fehler",
    "seen-by": "aus {name:'s} Sicht",
    "broken-at": "Fehler in Zeile {line}",
    "on-line": "Zeile {line}, {code}:",
    "on-tab-and-line": "Blatt „{tab}“, Zeile {line}, {code}:",
    # The table
    "taken": "{row} gehamstert",
    "blockade": "Block.",
    "score": "Pkt.",
    "draw-pile": "Nachziehstapel",
    "none-blocked": "nichts",
    # Dialogs
    "keys": "Die Tasten und die Farben mit ihren Werten",
    "help-hint": "Esc schließt",
    "question-hint": "Enter bestätigt, Esc bricht ab",
    "choose-game": "Wähle eine Partie",
    "picker-hint": "Enter öffnet, Esc bricht ab",
    "unfinished": "nicht beendet",
    "with-moves": "Züge",
    # A log that is being written
    "returns": "{key} führt zurück zur Partie.",
    "others-wrote": "Ein anderes Programm hat ins Protokoll geschrieben.",
}
