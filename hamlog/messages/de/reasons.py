# Each follows "Mit der gespielten Aktion".
WORDS = {
    "exposed": (
        "hat {player} gerade dann die meisten Handkarten, wenn {opponent} mit {color} punkten kann "
        "(in {here:.0f} % der Fälle statt in {there:.0f} %)"
    ),
    "lets-lay": (
        "kann {opponent} in dieser Runde mit {color} blockieren (in {here:.0f} % der Fälle statt in {there:.0f} %)"
    ),
    "misses-set": (
        "entgeht {player} in diesem oder dem nächsten Zug eine Blockade mit {color} "
        "(sie gelingt in {here:.0f} % der Fälle statt in {there:.0f} %)"
    ),
    "gifts": (
        "bekommt {player} in diesem und dem nächsten Zug weniger Karten als Abgabe "
        "(im Schnitt {here:.1f} statt {there:.1f})"
    ),
    "laid": "legt {player} in diesem und dem nächsten Zug weniger Karten aus (im Schnitt {here:.1f} statt {there:.1f})",
    "taken": (
        "hamstert {player} in diesem und dem nächsten Zug weniger Karten (im Schnitt {here:.1f} statt {there:.1f})"
    ),
    "stranded": (
        "bleiben am Ende mehr Karten ungewertet auf {player:'s} Blockade liegen "
        "(im Schnitt {here:.1f} statt {there:.1f})"
    ),
    "left-in-hand": "hat {player} am Ende mehr Karten auf der Hand (im Schnitt {here:.1f} statt {there:.1f})",
}
