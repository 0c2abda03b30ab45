WORDS = {
    "help-review": (
        "Die Siegchancen nach jedem Schritt schätzen und die größten Patzer finden.\n\nBeispiel: hamlog review "
        "partie.jsonl --effort 4000"
    ),
    "help-seed": "Derselbe Startwert ergibt dieselbe Analyse.",
    "help-effort": "Wie gründlich gerechnet wird; ohne Angabe 1200. Das Vierfache halbiert die Streuung.",
    "no-moves": "Hier sind keine Züge notiert, also gibt es nichts zu analysieren.",
    "few-cards": "Nur {percent:.0f} % der Karten in den Reihen sind notiert, daher sagen die Ratschläge wenig.",
    "only-takes": (
        "Von den gehamsterten Karten sind {percent:.0f} % notiert, aber nur wenige, solange sie in den Reihen lagen. "
        "Daher sagen Ratschläge zur Wahl der Reihe wenig."
    ),
    "advice": "{move} wäre etwa {points:# Punkt|# Punkte} besser gewesen",
    "advice-and-reason": (
        "{move} wäre etwa {points:# Punkt|# Punkte} besser gewesen. Mit der gespielten Aktion {reason}"
    ),
    "taking": "Reihe {row} zu hamstern",
    "laying": "Mit {count}× {color} zu blockieren",
    "scoring": "Punkten",
    "scoring-from": "Punkten mit der Abgabe von {giver}",
    "chances": "Siegchancen",
    "percent": "{percent:3.0f} %",
    "step": "Schritt",
    "turning-points": "Wendepunkte",
    "turning-point": "Schritt {step}, {player}: {move}. {name:'s} Chance steigt von {before:.0f} % auf {after:.0f} %.",
    "no-turning-point": "Keine. Die Chancen haben sich nur nach und nach verschoben.",
    "costliest": "{name:'s} größte Patzer",
    "costly": "Schritt {step}: {move}. Etwa {points:# Punkt|# Punkte} besser: {best}",
    "reason": "Mit der gespielten Aktion {reason}.",
    "no-costly": "Keine, die sich sicher erkennen lassen.",
    "estimates": "Das sind Schätzungen aus simulierten Partien, jeweils mit dem Wissen des Spielers, der am Zug war.",
    "totals": "Verschenkte Punkte insgesamt",
    "actions": "Aktionen",
    "costly-moves": "Patzer",
    "loss": "verschenkt",
    "points": "{points:.1f}",
}
