WORDS = {
    "help-command": (
        "Prüfen, ob jede Partie stimmt, und sonst sagen, wo der Fehler steckt und wie er sich korrigieren lässt.\n\n"
        "Beispiel: hamlog validate donnerstag.txt saison.xlsx archiv/"
    ),
    "help-no-fixes": "Nicht nach Korrekturen suchen.",
    "help-require-finished": "Eine nicht beendete Partie gilt als Problem.",
    "valid": "gültig",
    "finished": "{place}: Partie {number} ist {valid} und beendet. {outcome}",
    "unfinished": "{place}: Partie {number} ist {valid}, aber nicht beendet. {outcome}",
    "totals": (
        "{games:# Partie|# Partien} in {files:# Datei|# Dateien}: {valid}, {broken:,} fehlerhaft, "
        "{unreadable:,} nicht lesbar."
    ),
    "all-finished": "{valid:,} gültig",
    "some-unfinished": "{valid:,} gültig ({unfinished:,} nicht beendet)",
    "only-scores": "Notiert sind nur die Punkte. Geprüft: dass die Karten dafür reichen.",
    "only-tally": "Notiert ist nur die Abrechnung. Geprüft: dass die Karten reichen.",
    "only-tally-and": "Notiert ist nur die Abrechnung. Geprüft: {what:,} und dass die Karten reichen.",
    "checked": "Geprüft: {what:and}.",
    "no-claim": "Ohne Ergebnis oder Abrechnung kann eine falsche Reihe unbemerkt bleiben.",
    "actions": "{count:# Aktion|# Aktionen}",
    "cards": "die Karten ({named} von {count} notiert)",
    "tally": "die Abrechnung",
    "result": "das Ergebnis",
    "sums": "jede Summe",
    "winner": "der Sieger",
    "totals-and-doubts": (
        "{games:# Partie|# Partien} in {files:# Datei|# Dateien}: {valid}, {broken:,} fehlerhaft, {unreadable:,} "
        "nicht lesbar, {doubtful:,} zweifelhaft."
    ),
    "help-quiet": "Nur Probleme, Warnungen und die Summe am Ende ausgeben.",
}
