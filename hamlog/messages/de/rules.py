WORDS = {
    # The start
    "seats": "Hamsterbacke spielt man zu dritt, viert oder fünft, diese Partie hat aber {count} Spieler.",
    "empty-name": "Der Name eines Spielers ist leer.",
    "twins": "Zwei Spieler heißen {name}. Namen müssen sich durch mehr als Groß- und Kleinschreibung unterscheiden.",
    "hands": "Es gibt {players} Spieler, aber {hands:# Starthand|# Starthände}.",
    "hand-size": "{name} bekommt zu Beginn 2 Karten, nicht {count}.",
    "rows": "Acht Karten eröffnen die Reihen, nicht {count}.",
    "begun": "Diese Partie läuft schon; das Ereignis „start“ beginnt eine neue.",
    "no-start": "Eine Partie beginnt mit dem Ereignis „start“.",
    # Whose turn it is
    "nothing-to-undo": "Es gibt nichts mehr zurückzunehmen.",
    "over": (
        "{name} kann nicht mehr ziehen, denn die Partie ist vorbei: Sie endet, wenn nur noch drei Reihen übrig sind."
    ),
    "over-and-counted": "{name} kann nicht mehr ziehen, denn die Partie ist vorbei: Sie ist schon abgerechnet.",
    "stranger": "{name} spielt nicht mit; am Tisch sitzen {names:and}.{hint}",
    "first-action-due": "{name} ist nicht dran: Jetzt kommt {turn:'s} erste Aktion.",
    "second-action-due": "{name} ist nicht dran: Jetzt kommt {turn:'s} zweite Aktion.",
    "unfinished": "Die Partie bricht vor dem Ende ab; {turn} ist am Zug.",
    # Hamster
    "empty-row": "{name} kann Reihe {row} nicht hamstern: Sie ist leer. Karten liegen in den Reihen {rows:and}.",
    "no-such-row": "{name} kann Reihe {row} nicht hamstern: Die gibt es nicht. Karten liegen in den Reihen {rows:and}.",
    "take-size": (
        "In Reihe {row} {count:liegt # Karte|liegen # Karten} ({cards: @code}), aber {name} soll {taken} genommen "
        "haben."
    ),
    "take-cards": "In Reihe {row} {cards:liegt|liegen} {cards: @code}, aber {name} soll {taken: @code} genommen haben.",
    "refill": (
        "Nachgelegt {count:ist # Karte|sind # Karten}, es {due:müsste #|müssten #} sein: Der Nachziehstapel hat "
        "{draw:# Karte|# Karten}."
    ),
    # Block and foul
    "not-a-set": "{name} kann nicht {count}× {color} auslegen: Ein Satz hat {value:# Karte|# Karten}.",
    "sets-for-cards": "Gezählt werden Karten, schreib also {cards} für {sets:# Satz|# Sätze}.",
    "blocked": "{name} kann {color} nicht auslegen: Die Farbe liegt oben auf {owner:'s} Blockade.",
    "blocked-since": (
        "{name} kann {color} nicht auslegen: Die Farbe liegt seit Zeile {line} oben auf {owner:'s} Blockade."
    ),
    "no-foul": "{color} auszulegen ist kein Foul: Die Farbe ist für {name} nicht blockiert.",
    # Score
    "nothing-to-score": "{name} kann nicht punkten: Die Blockade ist leer.",
    "no-gift-due": "Hier ist eine Abgabe notiert, aber es ist keine fällig: {why}.",
    "gift-size": (
        "{giver} müsste {due:# Karte|# Karten} abgeben, notiert {count:ist|sind} aber {count}: {color} hat den Wert"
        " {value}, und {giver} hat {hand:# Handkarte|# Handkarten}."
    ),
    "giver-missing": "Hier fehlt, wer abgegeben hat: {why}.",
    "giver-stranger": "{giver} spielt nicht mit. {why}.",
    "wrong-giver": "Die Abgabe kann nicht von {giver} ({hand:# Handkarte|# Handkarten}) kommen: {why}.",
    "why-tie": "{names:and} haben gleichauf die meisten Handkarten ({count})",
    "why-most": "{name} hat von den Mitspielern die meisten Handkarten ({count})",
    "why-no-cards": "Kein Mitspieler hat Handkarten",
    "why-scorer-most": "{name} hat selbst die meisten Handkarten ({count})",
    "why-scorer-tied": "{name} hat selbst genauso viele Handkarten ({count}) und geht nach der Hausregel leer aus",
    "played-on": "{code}: {what} Die Partie geht weiter, wie sie gespielt wurde.",
    # Cards that no deal explains
    "not-held": "Die Handkarten lassen das nicht zu.",
    "lays-too-many": "{name} legt {count}× {color} aus, kann davon aber höchstens {most} auf der Hand haben.",
    "lays-beyond-deck": (
        "{name} legt {count}× {color} aus, kann davon aber höchstens {most} auf der Hand haben: Im Spiel gibt es nur "
        "{copies}, und die übrigen sind anderswo."
    ),
    "keeps-a-set": (
        "{name} legt {count}× {color} aus, hat davon aber mindestens {least}. Nach der Hausregel müssen alle "
        "vollständigen Sätze auf den Tisch."
    ),
    "gives-too-many": "{name} gibt {count}× {color} ab, kann davon aber höchstens {most} auf der Hand haben.",
    "gives-all-at-once": "{name} gibt {cards} ab und könnte jede dieser Farben haben, aber nicht alle zugleich.",
    "beyond-deck": "Das wären {total} Karten in {color}, im Spiel gibt es aber nur {copies}.",
    "beyond-deck-unseen": (
        "Das wären {total} Karten in {color}, im Spiel gibt es aber nur {copies}: {seen:# lag|# lagen} offen, "
        "weitere wurden aus unbekannten Karten gespielt ({shown:and})."
    ),
    "played-by": "{count} von {name}",
    "none-left": (
        "Im Spiel ist keine Karte in {colors:or} mehr übrig: Die früheren Züge brauchen sie alle unter den "
        "unbekannten Karten."
    ),
    "solver-limit": "Die unbekannten Karten ließen sich nicht in den erlaubten {seconds} Sekunden klären.",
    "solver-failed": (
        "Die unbekannten Karten ließen sich nicht klären, weil das Rechenprogramm HiGHS abgebrochen hat ({status})."
        " Die Partie selbst kann trotzdem stimmen."
    ),
    # A file that ends too soon
    "torn": "Zeile {line} bricht mittendrin ab, daher zählen nur die Zeilen davor.",
}
