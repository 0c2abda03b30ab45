WORDS = {
    "missing": "Diese Datei gibt es nicht.",
    "cannot-read": "Die Datei lässt sich nicht lesen: {why}.",
    "stdin-closed": "Die Standardeingabe ist geschlossen.",
    "folder": "In diesem Ordner liegt kein Protokoll und kein Spielzettel.",
    "no-game": "In dieser Datei steht keine Partie.",
    "out-of-memory": "Für diese Datei reicht der Arbeitsspeicher nicht.",
    "gzip-cut": "Die gzip-Datei ist abgeschnitten, der Rest ist verloren.",
    "gzip-damaged": "Die gzip-Datei ist beschädigt, der Rest ist verloren.",
    "not-in-encoding": "Die Datei ist nicht in {encoding} kodiert.",
    "line-not-in-encoding": "Diese Zeile ist nicht in {encoding} kodiert. Gib die Kodierung mit --encoding an.",
    "guessed-encoding": (
        "Die Datei ist kein UTF-8 und wurde als {encoding} gelesen. Wenn Namen falsch aussehen, hilft --encoding."
    ),
    "binary": "Das ist eine Binärdatei, kein Protokoll und kein Spielzettel.",
    "picture": "Ein Foto des Ankreuzzettels liest hamlog als JPEG, PNG, WebP, HEIC oder PDF, andere Bilder nicht.",
    "word-processor": "Das ist ein Dokument aus einer Textverarbeitung. Exportiere es als reinen Text (.txt).",
    "rich-text": "Das ist formatierter Text (.rtf). Exportiere ihn als reinen Text (.txt).",
    "old-office": "Das ist eine alte Office-Datei (.xls) oder eine mit Passwort. Exportiere sie als .xlsx oder .csv.",
    "numbers": "Das ist eine Datei von Apple Numbers. Exportiere sie als .xlsx oder .csv.",
    "zip-damaged": "Die Zip-Datei ist beschädigt oder hat ein Passwort. Erstell sie noch einmal.",
    "report": "Das ist eine Auswertung von hamlog. Eigene Partien stehen nicht darin.",
    "left-out": "Ausgelassen. {why}",
    "unknown-ending": "Die Endung passt zu keinem Protokoll oder Spielzettel. Zum Lesen gib die Datei selbst an.",
    "web-page": "Eine Webseite wird nur gelesen, wenn du die Datei selbst angibst.",
    "link-leads-back": "Diese Verknüpfung führt zu Dateien, die ohnehin gelesen werden.",
    "no-regular-file": "Das ist eine Pipe oder ein Gerät. Zum Lesen gib den Namen selbst an.",
    "blank": "Auf diesem Spielzettel ist noch nichts eingetragen.",
    "is-a-folder": "das ist ein Ordner",
    "no-such-folder": "den Ordner gibt es nicht",
    "not-regular": "das ist keine gewöhnliche Datei",
    "read-only": "die Datei ist schreibgeschützt",
    "locked": "ein anderes Programm hält die Datei seit einer Minute gesperrt",
    "made-meanwhile": "ein anderes Programm hat die Datei gerade angelegt",
    "open-elsewhere": (
        "die Datei ist geschützt oder in einem anderen Programm wie Excel geöffnet. "
        "Schließ sie dort und versuch es noch einmal"
    ),
    "zip-without-games": "In dieser Zip-Datei ist keine Partie.",
    "zip-too-large": (
        "Die Zip-Datei hat mehr als {files:,} Dateien oder wächst beim Entpacken um mehr als 256 MiB. Entpack sie."
    ),
    "zip-left-out": "„{name}“ wurde ausgelassen. {why}",
}
