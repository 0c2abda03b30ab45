WORDS = {
    "help-players": "Diese Namen sind Spieler, und nach jedem anderen wird gefragt: Anna,Ben,Cem.",
    "help-ignore": "Spalten, Zeilen, Blätter und Nachrichten mit diesen Namen übergehen: Kasse,Alt. Geht mehrfach.",
    "help-accept": "Die vermutete Lesart dieser fraglichen Spalte, Zeile oder Datei gelten lassen. Geht mehrfach.",
    "help-dates": "Die Reihenfolge von Tag, Monat und Jahr in Daten wie 03/04/26.",
    "help-alias": "Einen Namen als einen anderen zählen. Geht mehrfach.",
    "help-encoding": "Die Zeichenkodierung, falls hamlog falsch rät.",
    "no-alias": "ein Alias lautet Jürgi=Jürgen, nicht „{text}“.",
    "no-encoding": "die Zeichenkodierung „{name}“ gibt es nicht. Üblich sind utf-8, utf-16, cp1252 und mac_roman.",
    "help-explain": "Zeigen, als was jede Spalte, jede Zeile und jede auffällige Zelle gelesen wurde.",
    "bad-file": (
        "Die Einstellungen in {file} haben einen Fehler, deshalb wird keine Partie aus diesem Ordner gelesen. {why}"
    ),
    "too-large": "Die Datei überschreitet die Grenze von 1 MiB.",
    "no-toml": 'Zeile {number} ist kein TOML. Eine Einstellung schreibt man so: ignore = ["Kasse"]',
    "quote-key": (
        "In Zeile {number} fehlen Anführungszeichen. Ein Name mit Umlaut, Akzent oder Leerzeichen braucht sie: {line}"
    ),
    "season-backwards": "Die Saison „{name}“ endet, bevor sie beginnt. Schreib erst den ersten Tag, dann den letzten.",
    "season-all": "„{name}“ steht für alle Partien, deshalb kann keine Saison so heißen.",
    "unknown-key": "Die Einstellung „{key}“ gibt es nicht, nur {known:and}.{hint}",
    "misplaced": "„{key}“ steht unter [{table}] und gehört damit dazu. Verschieb die Zeile an den Anfang der Datei.",
    "bad-value": "„{key}“ schreibt man so: {example}",
    "same-person": "Die Aliasse würden aus zwei dieser Spieler einen machen und bleiben deshalb unbeachtet.",
    "half-a-seat": (
        "In Eintrag {number} von [[tables]] braucht jeder Platz „name“ oder „player“, und „score“ oder sowohl "
        "„pile“ als auch „hand“."
    ),
    "no-such-column": "Eintrag {number} von [[tables]] nennt die Spalte „{column}“, die in seinem „header“ fehlt.",
}
