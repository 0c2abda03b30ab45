WORDS = {
    "help-command": (
        "Einen leeren Spielzettel für den Tisch erstellen.\n\n"
        "Beispiel: hamlog blank zettel.html --players Anna,Ben,Cem --lang de"
    ),
    "help-out": "Endet auf .html (zum Drucken), .xlsx oder .txt.",
    "help-players": "3 bis 5 Namen in Spielreihenfolge, etwa Anna,Ben,Cem, oder nur ihre Anzahl.",
    "no-such-ending": "ein leerer Spielzettel endet auf {endings:or}, {out} aber nicht.",
    "no-such-table": "das Spiel ist für 3 bis 5 Spieler, nicht für {count}.",
    # How to write a move
    "take": "Reihe 3 gehamstert.",
    "refill": "Dasselbe, mit den drei neuen Karten der Reihe nach. ? heißt: nicht gesehen.",
    "block": "4× Hellblau ausgelegt. Zähl die Karten, nicht die Sätze.",
    "score": "Gepunktet, und Ben hat abgegeben. Der Anfang des Namens genügt.",
    "no-gift": "Gepunktet, und niemand musste abgeben.",
    "foul": "Beim Auslegen von Rot erwischt, obwohl es blockiert war. Der Zug endet.",
    "turn": "{first} / {second}",
    "rows": "Bestimme eine Reihe als Nummer 1 und zähl im Uhrzeigersinn bis 8. Die Nummern bleiben so.",
    "color": "{color:@code} {color} ({value})",
    "legend": "Farben: {colors:,}",
    # On paper
    "print-rows": "Wenn du magst, trag die acht Startkarten ein.",
    "print-turns": (
        "Die Spieler stehen von links nach rechts in Spielreihenfolge. Ein Feld ist ein Zug, mit einer Aktion je Zeile."
    ),
    "print-short": "Kurz geht auch: h, b und p für hamstern, blockieren und punkten.",
    "print-tally": (
        "Am Ende zählen alle ihre Karten. Punkte sind Punktestapel minus Handkarten. "
        "Für die Rangliste genügen diese vier Zeilen."
    ),
    "print-more": "Kein Platz mehr? Schreib auf irgendeinem Papier weiter und zähl die Runden fort.",
    "print-heading": "So prüfst du die Partie",
    "print-type": (
        "Tipp den Zettel Feld für Feld in eine Tabelle, Vorder- und Rückseite, ohne das Kleingedruckte. "
        "Setz ein / zwischen die Aktionen eines Zugs, etwa „{turn}“. Speichere als .xlsx oder .csv, und dann:"
    ),
    "print-command": "hamlog validate partie.csv",
    # In a text file
    "type-players": "Nenne die Spieler in Spielreihenfolge, mit Kommas dazwischen: Anna, Ben, Cem",
    "type-turns": "Eine Zeile ist ein Zug, mit beiden Aktionen hinter dem Namen, etwa so:  Anna: {turn}",
    "example": "  {move}  =  {meaning}",
    "type-rows": "Hinter „Reihen“ stehen, wenn du magst, die acht Startkarten: DG HB O R R R DG HG",
    "type-result": "Hinter „Ergebnis“ stehen die Punkte, also Punktestapel minus Handkarten: Anna 12, Ben 9, Cem -2",
    # In a workbook
    "in-players": "Ein Name je Zelle, in Spielreihenfolge.",
    "in-rows": "Wenn du magst, die acht Startkarten: DG HB O R R R DG HG. {rows}",
    "in-action": "Eine Aktion je Zeile, also zwei Zeilen je Zug. Am Ende für jeden Spieler eine Zeile „Ergebnis“.",
    "in-took": "Wenn du magst, die genommenen Karten: R R G.",
    "in-refill": "Wenn du magst, die drei neuen Karten der Reihe nach: R G HB. ? heißt: nicht gesehen.",
    "in-count": "Zähl die Karten, nicht die Sätze.",
    "in-giver": "Wer abgegeben hat. Lass es leer, wenn niemand abgeben musste.",
    "in-total": "In einer Zeile „Ergebnis“ die Punkte: Punktestapel minus Handkarten.",
    "in-game": "Für Partien ohne Züge: eine Zeile je Spieler und eine neue Nummer je Partie.",
}
