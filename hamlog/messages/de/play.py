WORDS = {
    "help-play": (
        "Gegen Bots oder Freunde spielen; hamlog teilt aus. Ohne Angaben spielst du gegen search-Bots.\n\n"
        "Beispiel: hamlog play partie.jsonl --players Anna,Ben,Robo --bots human,human,search"
    ),
    "help-players": "3 bis 5 Namen oder nur die Anzahl.",
    "help-bots": "Für jeden Platz: human, search, greedy, random oder meiner.py:Name für deinen eigenen Bot.",
    "help-seed": "Derselbe Startwert ergibt dieselben Karten.",
    "unknown-cards": (
        "die letzte Partie in {file} hat unbekannte Karten, daher kann hamlog den Rest nicht austeilen. "
        "Versuch --append."
    ),
    "name-the-bots": (
        "die letzte Partie in {file} wurde mit {bots:and} gespielt, und hamlog führt keinen Code aus, den nur ein "
        "Protokoll nennt. Gib die Plätze mit --bots noch einmal an, um weiterzuspielen."
    ),
    "playing": "Partie läuft",
    "hint-key": "Tipp",
    "hint-tip": "Den Bot search fragen, was er täte",
    "hint": "Tipp: {move}",
    "gift-hint": "Tipp: Gib {cards} ab",
    "thinking": "{name} überlegt …",
    "stuck": (
        "hamlog kann mit diesem Protokoll nicht weitermachen: Es lässt sich nicht schreiben oder hat unbekannte Karten."
    ),
    "bot-failed": "Hier geht es nicht weiter: {why}",
    "turn": "{name} {deeds}",
    "two-deeds": "{first} und {second}",
    "took": "hamstert Reihe {row} ({cards: @code})",
    "laid": "blockiert mit {count}× {color}",
    "scored": "punktet und sichert {count:# Karte|# Karten}",
    "scored-gift": "punktet, sichert {count:# Karte|# Karten} und bekommt {gift} von {giver} dazu",
    "fouled": "begeht ein Foul mit {color}",
    "over": "Partie beendet",
    "ended": "Die Partie ist zu Ende. {outcome}",
    "what-next": "{review} bewertet die Züge, {rematch} beginnt eine Revanche.",
    "rematch": "Revanche",
    "rematch-tip": "Nach der Partie noch einmal in derselben Runde spielen",
    "review-tip": "Nach der Partie die Züge bewerten lassen; q führt zurück",
    "help-file": "Das Protokoll dafür. Ohne Angabe eines bei deinen eigenen Dateien.",
    "kept-in": "Die Partie wird in {file} aufbewahrt.",
}
