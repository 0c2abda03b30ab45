WORDS = {
    # What is sure
    "only": "Nur eine Korrektur ist wahrscheinlich. Mit ihr {winners:gewinnt|gewinnen} {winners:and}: {scores:,}.",
    "agree": (
        "Bei allen wahrscheinlichen Korrekturen {winners:gewinnt|gewinnen} {winners:and}, "
        "und die Punkte sind dieselben: {scores:,}."
    ),
    "agree-on-winner": (
        "Bei allen wahrscheinlichen Korrekturen {winners:gewinnt|gewinnen} {winners:and}, "
        "aber die Punkte sind offen: {scores:,}."
    ),
    "differ": "Je nach Korrektur gewinnt {rivals:or}. Möglich sind: {scores:,}.",
    "only-so-far": "Nur eine Korrektur ist wahrscheinlich. Mit ihr ist der Zwischenstand: {scores:,}.",
    "agree-so-far": "Alle wahrscheinlichen Korrekturen ergeben denselben Zwischenstand: {scores:,}.",
    "differ-so-far": "Der Zwischenstand hängt von der Korrektur ab: {scores:,}.",
    "if-result": "Das gilt nur, wenn das notierte Ergebnis stimmt; prüfe also auch das.",
    "cannot-edit": "hamlog kann diese Partie nicht ändern. Korrigiere sie in dem Programm, aus dem sie stammt.",
    "last-resort": (
        "Kein geprüfter Schreibfehler erklärt das notierte Ergebnis. Sieh dir erst die Züge an, bevor du es änderst."
    ),
    "score-among": "{name} {scores:or}",
    "winners": "{names:and}",
    # One repair
    "perhaps": "Vielleicht:",
    "replace": "Zeile {line}: {text}",
    "insert": "vor Zeile {line} einfügen: {text}",
    "delete": "Zeile {line} streichen",
    "why": "{slips:·}",
    "why-and-effect": "{slips:·}; {effect}",
    "changes": "ändert {changes:and}",
    "score-from-to": "{name:'s} Punkte von {old} auf {new}",
    "winner-to": "den Sieger auf {winners:and}",
    "same-scores": "ändert das notierte Ergebnis, aber keine Punkte",
    "scores-then": "dann steht es {scores:and}",
    # Remarks
    "tied": "Die Korrekturen {numbers:and} passen etwa gleich gut: Welche stimmt, verraten die Notizen nicht.",
    "other-lines": "Der Fehler kann auch in Zeile {lines:or} stecken.",
    "none": "Keine der geprüften Korrekturen macht die Partie gültig.",
    "stopped": "Die Suche ist an ihre Grenze gestoßen. Die unwahrscheinlichsten Änderungen wurden nicht geprüft.",
    "shallow": "Hier wurde nur nach einzelnen Fehlern gesucht. Prüfe die Partie allein, dann sucht hamlog gründlich.",
    "rationed": (
        "Nur in den ersten {deep} Partien, die es nötig hatten, wurde nach mehreren Fehlern gesucht, "
        "in {shallow:einer|#} weiteren nicht. Korrigiere einige und starte noch einmal, oder prüfe die Dateien einzeln."
    ),
    "ask": "Vergleiche zuerst Zeile {line} mit dem Papier. Stimmt sie, gib --trust {trust} an.",
    "help-trust": "Diese Zeilen stimmen so: 4,17 oder 4-9. Keine Korrektur ändert sie.",
    "no-lines": "--trust erwartet Zeilennummern wie 4,17 oder 4-9, nicht „{text}“.",
    "trust-one-file": "--trust nennt Zeilen einer Datei, gib also nur eine an.",
}
