WORDS = {
    "not-installed": "Für Fotos und PDFs braucht hamlog weitere Bibliotheken. So installierst du sie: {command}",
    "no-picture": "Das ist kein lesbares JPEG, PNG, WebP, HEIC oder PDF. Kopier oder exportiere es noch einmal.",
    "damaged": "Das Bild ist beschädigt oder unvollständig. Kopier es noch einmal vom Handy.",
    "damaged-pdf": "Das PDF ist beschädigt oder hat ein Passwort. Exportiere es neu.",
    "too-many-bytes": "Die Datei ist größer als {limit} MiB. Speichere das Bild kleiner.",
    "too-many-pixels": "Das Bild hat mehr als {limit} Millionen Pixel. Speichere es kleiner: 3 Millionen genügen.",
    "too-many-pages": "Das PDF hat mehr als {limit} Seiten. Teil es auf.",
    "no-sheet": (
        "Auf diesem Bild ist kein Ankreuzzettel, oder er ist zu klein oder zu unscharf. "
        "hamlog liest keine Handschrift, nur den Zettel von: hamlog blank --ticks"
    ),
    "no-sheet-pdf": (
        "In diesem PDF ist kein Ankreuzzettel zu finden. Ist es ein getippter Spielzettel? "
        "Exportiere ihn in dem Programm, aus dem er stammt, als .csv, .xlsx oder .txt."
    ),
    "too-small": "Der Zettel ist auf diesem Bild zu klein. Geh näher heran oder schick das Bild in voller Größe.",
    "cut-off": "Der Zettel ist abgeschnitten. Mach ein neues Foto, mit allen schwarzen Quadraten im Bild.",
    "blurred": "Das Bild ist zu unscharf. Mach ein neues bei mehr Licht und halt das Handy ruhig.",
    "no-code": "Der Code oben auf dem Zettel ist unscharf. Mach ein neues Foto, etwas näher dran.",
    "code-covered": "Eine Klemme oder etwas anderes verdeckt den Code oben auf dem Zettel. Mach das Foto ohne.",
    "covered": (
        "Viele Kästchen sind verdeckt, spiegeln oder sind verblasst. Leg den Zettel flach hin und mach ein neues "
        "Foto, oder scanne ihn in Graustufen."
    ),
    "other-version": "Dieser Ankreuzzettel hat Version {version}, und die liest nur ein neueres hamlog.",
    "empty": "Auf diesem Zettel ist nichts angekreuzt, oder nur zu blass.",
    "lone-back": "Das ist die Rückseite eines Ankreuzzettels. Gib sie gleich nach dem Foto der vollen Vorderseite an.",
    "no-action": "Die Kreuze in Klammern ergeben keine Aktion: `{text}`. Ein falsches Kästchen muss ausgemalt sein.",
    "no-count": (
        "Diese Kreuze ergeben keine Anzahl für {name}: Wer mitspielt, hat ein Kreuz für Zehner und eins für Einer."
    ),
    "count-missing": "Auf dem Zettel stehen keine Züge, also braucht {name} beide Zahlen. Für keine Karten kreuz 0 an.",
    "type-turn": (
        "In eine Zeile des Ankreuzzettels passen zwei Aktionen, mit ganzen Sätzen und ohne weitere Karten: "
        "hamstern 3; blockieren 2 HB"
    ),
    "type-counts": "Tipp beide Zahlen, zuerst den Punktestapel: 27 4",
    "two-readings": (
        "Die Kreuze in dieser Zeile sind undeutlich. Wahrscheinlich steht da {likely}, "
        "aber die Regeln erlauben auch {others:or}."
    ),
    "strained": "Die Partie geht auf, wenn in dieser Zeile {likely} steht, aber die Kreuze sehen kaum danach aus.",
    "unread-ink": "In dieser Zeile ist Tinte, die hamlog nicht als Kreuze lesen kann. Ohne sie steht da {likely}.",
    "how-many": "Diese Züge passen zu {counts:or} Spielern; gelesen wurden sie für {likely}. Nenne sie mit --players.",
    "quoted": "`{text}`",
    "nothing": "nichts",
    "as-read": "Ja, so wie gelesen",
    "skipped": "{count:Diese Zeile ist leer und wurde|Ab hier sind # Zeilen leer und wurden} übersprungen.",
    "struck": "{count:Diese Zeile ist|Ab hier sind # Zeilen} durchgestrichen und {count:wurde|wurden} übersprungen.",
    "note": "Was {count:in dieser Zeile|ab hier in # Zeilen} steht, gehört nicht zur Partie und gilt als Notiz.",
    "foreign-back": "Die Rückseite passt nicht zur Vorderseite. Prüf zuerst, ob sie zu einer anderen Partie gehört.",
    "other-sheet": "Auf dem Bild ist auch ein Teil eines anderen Ankreuzzettels. Er wurde nicht gelesen.",
    "some-counts": "Für {names:and} fehlt eine Zahl. Die anderen Zahlen passen zu den Zügen.",
    "needs-back": (
        "Die Vorderseite ist voll. Geht die Partie hinten weiter, gib das Foto der Rückseite gleich danach an."
    ),
    "other-seats": (
        "--players hat {given:# Namen|# Namen} für {seats:or} Plätze, also heißen die Spieler wie ihre Plätze."
    ),
    "date-of-name": "Das Datum stammt aus dem Dateinamen.",
    "date-of-photo": "Das Datum ist der Tag, an dem das Foto gemacht wurde.",
    "date-of-device": "Das Datum hat eine Kamera oder App in den Dateinamen geschrieben.",
    "settled-count": "{count:# Kästchen war|# Kästchen waren} undeutlich, siehe --explain.",
    "accepted": "Bei den zweifelhaften Kreuzen gilt die bestätigte Lesart.",
    "all-clear": "Jedes Kästchen ist eindeutig angekreuzt oder eindeutig nicht.",
    "explained": "Diese Kästchen sind undeutlich. Soweit es ging, haben die Regeln entschieden:",
    "settled": "{boxes:,}",
    "marked": "{label} {half} ist angekreuzt",
    "unmarked": "{label} {half} ist nicht angekreuzt",
    "in-action": "in der {action}. Aktion",
    "in-pile": "beim Punktestapel",
    "in-hand": "bei den Handkarten",
    "misread": "ein undeutliches Kreuz",
    "wrong-box": "ein falsches Kästchen",
    "fix-format": (
        "ein Bild lässt sich nicht korrigieren, also schreibt fix die Partien auf. "
        "Lass den Namen auf {endings:or} enden."
    ),
    "help-back": "Das Foto der Rückseite eines Ankreuzzettels, wenn die Partie dort weitergeht.",
    "one-file": (
        "{file} ist eine Datei zu viel. Nur auf das Foto eines Ankreuzzettels darf das seiner Rückseite folgen."
    ),
    "unused-back": (
        "Dieses Bild wurde nicht benutzt: Es ist unlesbar oder nicht die Rückseite, oder vorne ist noch Platz."
    ),
    "written-as-read": "Es gab nichts zu korrigieren; in {out} steht, was gelesen wurde.",
    "taken-for": "Was eingekreist ist, ist undeutlich. Gelesen wurde: {boxes:,}.",
    "doubtful-line": "Zeile {line} des Zettels ist unklar.",
    "unclear-marks": "{count:# Kreuz war|# Kreuze waren} unklar: auf dem Zettel eingekreist, bei den Zügen mit ◯.",
    "next-unclear": "Zum nächsten unklaren Kreuz (U)",
    "show-unclear": "Zeigen ›",
    "strip": "Zeile {line} auf dem Foto",
}
