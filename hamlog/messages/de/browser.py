WORDS = {
    "help-command": (
        "hamlog als Webseite schreiben, für die niemand etwas installieren muss.\n\nDas braucht npm und Netz. "
        "Beispiel: hamlog app seite"
    ),
    "help-out": "Der Ordner dafür. Eine frühere App darin wird ersetzt.",
    "wrote": (
        "{out} ist geschrieben. Leg den Ordner auf einen Webserver, oder probier ihn mit: python -m http.server "
        "--bind 127.0.0.1 --directory {out}"
    ),
    "no-npm": "dafür ist npm nötig, das Pyodide und HiGHS holt. Es gehört zu Node.js.",
    "not-fetched": "{tool} konnte nicht holen, was die App braucht. Gibt es Netz? Die Meldung: {why}",
    "not-empty": "in dem Ordner liegt schon anderes. Nenn einen neuen",
    "about": "Hamsterbacke mitschreiben, Zettel prüfen und die Saison ausrechnen.",
    "loading": "Lädt",
    "record": "Mitschreiben",
    "go-on": "Partie fortsetzen",
    "record-hint": "Ein Abend am Tisch, ein Tippen pro Aktion",
    "check": "Prüfen",
    "check-hint": "Protokoll, Tabelle, Chat oder App-Export wählen oder hierher ziehen",
    "season": "Die Saison",
    "season-hint": "Die Tabelle aller Partien, die hier liegen",
    "sample": "Eine Beispielpartie",
    "sample-name": "Eine simulierte Partie",
    "held": "In diesem Browser",
    "only-here": "{count:# Datei hat|# Dateien haben} Änderungen, die sonst nirgends gesichert sind.",
    "save-all": "Alles als Zip-Datei sichern",
    "may-be-cleared": (
        "Ein Browser kann das löschen. Leg diese Seite auf den Home-Bildschirm und sichere nach jedem Abend. "
        "„Prüfen“ nimmt die Zip-Datei wieder an."
    ),
    "private": "Keine Partie verlässt dieses Gerät.",
    "offline": "Es geht jetzt auch ohne Netz.",
    "licences": "Lizenzen",
    "update": "Eine neue Version ist da. Verwenden",
    "home": "Startseite",
    "end-evening": "Abend beenden",
    "too-old": "Dieser Browser ist zu alt für hamlog. Aktualisiere ihn, oder nimm einen anderen.",
    "needs-a-host": "Diese Seite läuft nur von einem Webserver, nicht als Datei.",
    "not-loaded": "hamlog ließ sich nicht laden. Prüf die Verbindung und lade die Seite neu.",
    "no-storage": "Dieser Browser lässt die Seite nichts speichern. Erlaube es, oder verlass das private Fenster.",
    "not-stored": (
        "Das ließ sich nicht speichern, also wurde nichts geändert. Lade die Seite neu. Ist der Speicher voll, "
        "sichere alles und entferne Dateien."
    ),
    "failed": "hamlog ist gescheitert, und nichts wurde geändert. Lade die Seite neu.",
    "working": "Einen Moment …",
    "finished": "Partie {number} ist gültig und beendet. {outcome}",
    "unfinished": "Partie {number} ist gültig, aber nicht beendet. {outcome}",
    "problem": "{place}: {code}: {what}",
    "compare": "Vergleiche zuerst Zeile {line} mit dem Papier.",
    "mend": "Diese Korrektur übernehmen",
    "really-mend": "Die Datei, die hier liegt, wird geändert. Die gesicherte Zip-Datei enthält auch die alte Fassung.",
    "not-mended": "Diese Korrektur geht hier nicht. Ändere die Datei selbst und wähle sie noch einmal.",
    "replay": "Nachspielen",
    "more": "Mehr zeigen",
    "save": "Sichern",
    "share": "Teilen",
    "photo": "Ein Foto oder PDF braucht die Kommandozeile: hamlog validate DATEI",
    "pictures-left-out": (
        "{count:# Bild wurde|# Bilder wurden} ausgelassen. Ein Ankreuzzettel braucht die Kommandozeile."
    ),
    "too-large": "Das sind mehr als 64 MiB; dafür braucht es die Kommandozeile.",
    "clash": "{names:and} {names:liegt|liegen} schon hier, mit anderem Inhalt.",
    "replace": "Durch die neue ersetzen",
    "keep-both": "Beide behalten",
    "really-remove": "Diese Datei aus diesem Browser entfernen?",
    "really-remove-the-only": "Das ist sonst nirgends gesichert. Endgültig entfernen?",
    "valid-games": "Gültige Partien:",
    "unreadable": "unreadable: {what}",
}
