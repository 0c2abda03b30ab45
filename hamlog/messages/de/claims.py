WORDS = {
    "tally": "Die Abrechnung",
    "result": "Das Ergebnis",
    "pile": "auf dem Punktestapel",
    "hand": "auf der Hand",
    "blockade": "in der Blockade",
    "early": (
        "{claim} kommt vor dem Ende der Partie: Es liegen noch {rows} Reihen, der Nachziehstapel hat "
        "{draw:# Karte|# Karten}, und {turn} ist am Zug."
    ),
    "strangers": "{claim} nennt {strangers:and}, am Tisch sitzen aber {names:and}.",
    "missing": "{claim} lässt {names:and} aus.",
    "negative": "{name} kann nicht {count:# Karte|# Karten} {place} haben.",
    "against-moves": "Laut Abrechnung hat {name} {count:# Karte|# Karten} {place}, nach den Zügen aber {actual}.",
    "against-tally": (
        "Laut Abrechnung hat {name} {count:# Karte|# Karten} {place}, laut der früheren Abrechnung aber {actual}."
    ),
    "against-result": "{name:'s} Karten ergeben {points:# Punkt|# Punkte}, im Ergebnis steht aber {actual}.",
    "too-many-cards": "Die Abrechnung kommt auf {total} Karten, die Spieler können aber höchstens {most} haben.",
    "too-many-points": "Für diese Punkte bräuchte es {total} Karten, die Spieler können aber höchstens {most} haben.",
    "wrong-score": (
        "{name} hat {score:# Punkt|# Punkte} ({pile} auf dem Punktestapel - {hand} auf der Hand), nicht {claimed}."
    ),
    "other-score": "{name} hat laut dem früheren Ergebnis {score:# Punkt|# Punkte}, nicht {claimed}.",
    "wrong-winners": "Gewonnen {winners:hat|haben} {winners:and}, aber als Sieger steht da: {claimed:and}.",
    "rows": "Reihen",
    "rows-and-blockades": "Reihen und Blockaden",
    "implausible": (
        "Nach dieser Abrechnung blieben {left} Karten in den {where}; mehr als {most} sind unwahrscheinlich. Ist "
        "eine Zahl zu klein, etwa 13 statt 31, oder fehlt ein Spieler?"
    ),
}
