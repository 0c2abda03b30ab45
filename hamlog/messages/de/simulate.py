WORDS = {
    "help-simulate": (
        "Bots ganze Partien spielen lassen und zählen, wie oft jeder gewonnen hat.\n\n"
        "Beispiel: hamlog simulate partien.jsonl --games 100 --bots meiner.py:Name,greedy,greedy --rotate"
    ),
    "help-out": "Das Ziel: ein Protokoll oder ein Spielzettel; - ist die Standardausgabe.",
    "help-games": "Wie viele Partien.",
    "help-players": "3 bis 5 Namen oder nur die Anzahl. Ohne Angabe 4 oder einer je Bot.",
    "help-seed": "Derselbe Startwert ergibt dieselben Partien.",
    "help-bots": "greedy, random, search oder meiner.py:Name für deinen eigenen: einer für alle Plätze oder je einer.",
    "help-rotate": "Die Bots rücken mit jeder Partie einen Platz weiter.",
    "help-detail": "Welche Karten notiert werden: full, onlooker, takes oder bare.",
    "help-playouts": "Wie viele Probepartien der Bot search für eine Entscheidung spielt.",
    "out-is-code": "{out} ist Python-Code, den ein Bot brauchen könnte. Gib eine andere Datei an, etwa partien.jsonl.",
    "shares": "Anteil an den Siegen in {games:# Partie|# Partien}, mit Fehlerspanne bei 95 % Sicherheit",
    "share": "{percent:5.1f} % ± {margin:.1f}",
}
