WORDS = {
    "help-review": (
        "Die Siegchancen nach jedem Schritt schätzen und die teuersten Aktionen finden.\n\n"
        "Beispiel: hamlog review partie.jsonl --effort 4000"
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
    "scoring": "Zu punkten",
    "scoring-from": "Mit einer Abgabe von {giver} zu punkten",
    "chances": "Siegchancen",
    "percent": "{percent:3.0f} %",
    "step": "Schritt",
    "turning-points": "Wendepunkte",
    "turning-point": "Schritt {step}, {player}: {move}. {name:'s} Chance steigt von {before:.0f} % auf {after:.0f} %.",
    "no-turning-point": "Keine: Kein einzelner Schritt hat die Chancen stark verschoben.",
    "costliest": "{name:'s} teuerste Aktionen",
    "costly": "Schritt {step}, {move}. Etwa {points:# Punkt|# Punkte} besser: {best}",
    "reason": "Mit der gespielten Aktion {reason}.",
    "no-costly": "Keine, die sich vom Zufall der Stichprobe abhebt.",
    "estimates": "Das sind Schätzungen aus Probepartien, jeweils mit dem Wissen des Spielers, der am Zug war.",
    "totals": "Verlust insgesamt, in Punkten",
    "actions": "Aktionen",
    "costly-moves": "davon teuer",
    "loss": "Verlust",
    "points": "{points:.1f}",
}
