WORDS = {
    "help-replay": (
        "Eine Partie Zug um Zug erzählen, mit dem Punktestand.\n\n"
        "Beispiel: hamlog replay partie.jsonl --to 20 --as Anna"
    ),
    "help-to": "Bei diesem Schritt anhalten und den Tisch zeigen.",
    "help-as": "Nur zeigen, was dieser Spieler gesehen hat.",
    "no-such-step": "der letzte Schritt der Partie ist {last}, einen Schritt {step} gibt es also nicht.",
    "unfinished": "Die Partie ist noch nicht zu Ende.",
    "heading": "{parts:,}",
    "help-all": "Mit --csv: alle Partien der Datei oder des Ordners in einer Tabelle.",
    "all-alone": "--all geht nur mit --csv, und weder mit --game noch mit --as.",
}
