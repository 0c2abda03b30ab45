WORDS = {
    "sit-down": "{names:and} setzen sich an den Tisch.",
    "house-rules": "{rules:Hausregel|Hausregeln}: {rules: }",
    "rule-finish_turn": "Der letzte Zug wird zu Ende gespielt.",
    "rule-lay_all_sets": "Wer blockiert, legt alle Sätze der Farbe aus.",
    "rule-own_color_blocks": "Auch die eigene oberste Farbe ist blockiert.",
    "rule-tie_pays_scorer": "Wer punktet, bekommt bei gleich vielen Handkarten keine Abgabe.",
    "note": "Notiz: {text}",
    "counted": "Die Karten sind gezählt. {outcome}",
    "counted-rightly": "Die Karten sind gezählt und passen zu den Zügen.",
    "written": "Die Punkte sind notiert. {outcome}",
    "written-rightly": "Die Punkte sind notiert, und sie stimmen. {outcome}",
    "takes": "{name} hamstert Reihe {row}: {cards}.",
    "refilled": "{rows:Reihe|Die Reihen} {rows:and} {rows:bekommt|bekommen} {colors:and}.",
    "drawn-out": "Der Nachziehstapel ist leer.",
    "lays": "{name} blockiert mit {count}× {color} und hat jetzt {total:# Karte|# Karten} in der Blockade.",
    "fouls": "{name} will {color} auslegen, obwohl die Farbe blockiert ist. Foul: Der Zug ist vorbei.",
    "scores": "{name} punktet: {count:# Karte kommt|# Karten kommen} auf den Punktestapel.",
    "no-gift": "Niemand gibt etwas ab: {why}.",
    "gives": "{name} hat die meisten Handkarten ({hand}) und gibt {gift} ab, weil oben {top} lag.",
    "gives-tied": (
        "Bei den meisten Handkarten ({hand}) herrscht Gleichstand. {name} gibt {gift} ab, weil oben {top} lag."
    ),
    "gives-unduly": (
        "{name} ({hand:# Handkarte|# Handkarten}) gibt {gift} ab, weil oben {top} lag, wäre aber gar nicht an der "
        "Reihe gewesen."
    ),
    "unknown-cards": "{count:# unbekannte Karte|# unbekannte Karten}",
    "ends": "Damit ist die Partie zu Ende.",
    "first-is-next": "{name} ist dran, mit der ersten Aktion.",
    "second-is-next": "{name} ist dran, mit der zweiten Aktion.",
    "wins": "{names:and} {names:gewinnt|teilen sich den Sieg} mit {points:# Punkt|# Punkten}.",
    "to-play": "{name} ist dran, Aktion {action} von {actions}",
    # Titles, and lines of a move list
    "title": "{parts:·}",
    "game": "Partie {number}",
    "start": "Start",
    "tally": "Abrechnung",
    "result": "Ergebnis",
    "undo": "Rücknahme",
}
