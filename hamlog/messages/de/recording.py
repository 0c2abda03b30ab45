WORDS = {
    # Keys: as the user types it, a word for the footer, and a line for the help
    "undo-key": "z",
    "undo": "Zurück",
    "undo-tip": "Die letzte Aktion zurücknehmen",
    "redo-key": "w",
    "redo": "Wieder",
    "redo-tip": "Die zurückgenommene Aktion wiederherstellen",
    "edit-key": "k",
    "edit": "Korrigieren",
    "edit-tip": "Die gezeigte Aktion korrigieren; die Pfeile führen zu ihr",
    "note": "Notiz",
    "note-tip": "Eine Notiz schreiben",
    "count-key": "a",
    "count": "Abrechnung",
    "count-tip": "Am Ende die gezählten Karten eintragen",
    "skip-tip": "Eine neue Karte offen lassen; Enter oder die nächste Aktion: alle",
    "foul-tip": "Ein Foul: Eine blockierte Farbe wurde gelegt",
    "recording": "● Mitschreiben",
    # Dialogs
    "new": "Eine neue Partie",
    "players": "Wer spielt, der Reihe nach: Anna, Ben, Cem",
    "rows": "Die acht Startkarten, wenn du magst: DG HB O R R R DG HG",
    "rules": "Hausregeln, falls es welche gibt: finish_turn = ja",
    "not-written": "Das Protokoll ließ sich nicht schreiben.",
    "a-note": "Eine Notiz",
    "text": "Text",
    "count-them": "Die Partie ist zu Ende. Zählt die Karten",
    "piles": "Karten auf den Punktestapeln: {names:,}",
    "hands": "Handkarten",
    "numbers": "Gib in jeder Zeile {count} Zahlen an, in der Reihenfolge des Spiels.",
    # Corrections
    "looking-back": (
        "Das ist ein früherer Schritt, deshalb wurde nichts geändert. k korrigiert diese Aktion, "
        "und Ende führt zurück zur Partie."
    ),
    "undone": "Zurückgenommen: {move}",
    "edits": "{key} korrigiert diese Aktion.",
    "instead": "Statt Schritt {step} ({move}); Esc lässt ihn stehen.",
    "changed": "Schritt {step} ist jetzt {move}",
    "misfit": "Nichts wurde eingetragen, denn Schritt {step} ({move}) würde nicht mehr passen. {why}",
    # The count
    "agree": "Die gezählten Karten passen zum Protokoll.",
    "disagree": "Die gezählten Karten passen nicht zu den Zügen, die Partie ist also nicht gültig: {differences:and}.",
    "pile": "{name:'s} Punktestapel hat {counted} statt {logged} Karten",
    "hand": "{name:'s} Hand hat {counted} statt {logged} Karten",
    "repair": "Die Nummer einer Korrektur trägt sie ins Protokoll ein.",
    "repair-or-count": "Die Nummer einer Korrektur trägt sie ins Protokoll ein, und a zählt noch einmal.",
}
