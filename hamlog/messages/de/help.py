WORDS = {
    "hamlog": (
        "Hamsterbacke-Partien nachspielen, prüfen und auswerten, aus einem Protokoll oder von deinem Spielzettel."
    ),
    "epilog": (
        "Beispiele:\n  hamlog replay partie.jsonl\n  hamlog validate donnerstag.txt saison.xlsx\n  hamlog view "
        "partie.jsonl --lang en\n\n"
        "Rückgabewert: 0, wenn alle Partien gültig sind; 1, wenn eine gegen eine Regel verstößt; 2, wenn sich eine "
        "Datei nicht lesen oder schreiben lässt."
    ),
    # Headings
    "usage": "Aufruf: {call}",
    "arguments": "Argumente",
    "options": "Optionen",
    "watching": "Eine Partie nachspielen, prüfen und ansehen",
    "scoring": "Punkte und Spielzettel",
    "playing": "Am Tisch",
    "studying": "Analyse",
    # Options of the program itself
    "help": "Diese Hilfe zeigen.",
    "lang": "Die Sprache. Ohne Angabe entscheidet HAMLOG_LANG, sonst im Terminal das System.",
    "version": "Die Version zeigen.",
    "install-completion": "Die Tab-Vervollständigung für diese Shell einrichten.",
    "show-completion": "Das Skript der Tab-Vervollständigung zeigen, zum Kopieren oder Anpassen.",
    # What stands for a value
    "placeholders": (
        "OPTIONEN BEFEHL ARGUMENTE DATEI PFAD QUELLE ZIEL ZÜGE NAME NAMEN SPIELER REGELN KARTEN SCHRITT ZEILEN TITEL "
        "DATUM STUFE RÜCKSEITE ADRESSE"
    ),
    # A wrong call
    "try": "Hilfe bekommst du mit „{command} -h“.",
    "no-command": "Den Befehl „{name}“ gibt es nicht.{hint}",
    "no-option": "Die Option {name} gibt es nicht.{hint}",
    "missing-argument": "Es fehlt das Argument {name}.",
    "missing-option": "Es fehlt die Option {name}.",
    "extra": "{extra:Dieses Argument ist|Diese Argumente sind} zu viel: {extra:,}.",
    "whole-number": "{name} erwartet eine ganze Zahl.",
    "at-least": "{name} erwartet eine ganze Zahl ab {least}.",
    "between": "{name} erwartet eine ganze Zahl von {least} bis {most}.",
    "bad-value": "Ungültiger Wert für {name}: {why}",
    "no-language": "die Sprachen sind {languages:and}, aber {source} ist „{name}“.",
    "aborted": "Abgebrochen.",
    "sheets": "Was ein Zettel nicht verrät",
    "wrong-use": "Der Option {name} fehlt ihr Wert, oder sie hat einen zu viel.",
    "one-of": "{name} kann {choices:or} sein.",
}
