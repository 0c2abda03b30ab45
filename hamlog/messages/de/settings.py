WORDS = {
    "help-players": "Diese Namen sind Spieler, Zahlenspalten unter anderen Namen nicht: Anna,Ben,Cem.",
    "help-ignore": "Spalten, Zeilen und Blätter mit diesen Namen übergehen: Kasse,Alt. Geht mehrfach.",
    "help-dates": "Die Reihenfolge von Tag, Monat und Jahr in Daten wie 03/04/26.",
    "help-alias": "Einen Namen als einen anderen zählen. Geht mehrfach.",
    "help-encoding": "Die Zeichenkodierung, falls hamlog falsch rät.",
    "no-date-order": "--dates ist dmy, mdy oder ymd, nicht „{order}“.",
    "no-alias": "ein Alias lautet Jürgi=Jürgen, nicht „{text}“.",
    "no-encoding": "die Zeichenkodierung „{name}“ gibt es nicht. Üblich sind utf-8, utf-16, cp1252 und mac_roman.",
}
