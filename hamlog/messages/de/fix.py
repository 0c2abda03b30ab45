WORDS = {
    "help-command": (
        "Fehlerhafte Partien mit dem Papier abgleichen und eine korrigierte Kopie schreiben.\n\n"
        "Beispiel: hamlog fix donnerstag.txt korrigiert.txt"
    ),
    "help-out": "Wohin die korrigierte Kopie kommt.",
    "help-pick": "Ohne Rückfrage bei jeder fehlerhaften Partie die Korrektur N nehmen.",
    "unreadable": "{file}: {why}",
    "cannot-copy": "{file} lässt sich nicht kopieren: {why}",
    "nothing-written": "Es wurde nichts korrigiert und deshalb keine Kopie geschrieben.",
    "wrote": "{count:# Partie|# Partien} korrigiert, die Kopie steht in {out}.",
    "copied": "Es gab nichts zu korrigieren; {out} ist eine Kopie.",
    "kept": "Deine bisherigen Antworten stehen in {out}.",
    "go-on": "So machst du weiter: {command}",
    "shared-line": (
        "Diese Korrektur betrifft eine Stelle, die schon für eine frühere Partie geändert wurde. "
        "Starte fix mit der Kopie noch einmal."
    ),
    "changed-meanwhile": (
        "Die Datei wurde inzwischen geändert. {out} ist aus der alten Fassung entstanden, die Änderung fehlt dort."
    ),
    "reads-otherwise": (
        "Hier {numbers:ist Partie|sind die Partien} {numbers:and} ungültig oder {numbers:hat|haben} andere Punkte. "
        "Das kann an der Korrektur einer anderen Partie liegen oder an einer anderen hamlog.toml. "
        "Mehr dazu sagt: hamlog validate"
    ),
    "workbook-name": "Die Kopie einer Arbeitsmappe ist eine .xlsx-Datei, ihr Name muss also auf .xlsx enden.",
    "export": "{file} ist ein Export, den hamlog nicht ändern kann. Wandle ihn zuerst um, mit: hamlog convert",
    "values-only": "Die Kopie einer Arbeitsmappe enthält nur die Werte, ohne Formeln, Kommentare und Formatierung.",
    "same-format": (
        "Die Kopie hat dasselbe Format wie {file}, ihr Name muss also auf {suffix} enden. "
        "Umwandeln kannst du sie danach mit: hamlog convert"
    ),
    "no-such-repair": "Es gibt keine Korrektur {pick}: Für diese Partie gibt es nur {count}.",
    "no-terminal": "Ohne Terminal kann hamlog nicht nachfragen. Wähle eine Korrektur mit --pick N.",
    # The dialogue. The words that answer are parted by spaces.
    "question": "In Zeile {line} steht „{text}“. Steht das so auf dem Papier?",
    "gap": "In Zeile {line} steht „{text}“. Kommt das auf dem Papier direkt nach „{above}“, ohne Zeile dazwischen?",
    "says": "dort steht: {text}",
    "lacks": "dort gibt es diese Zeile nicht",
    "yes": "j ja y yes",
    "no": "n nein no",
    "illegible": "?",
    "list": "k korrekturen r",
    "stop": "q ende aufhören",
    "keys": "j ja   n nein   ? nicht lesbar   k Korrektur wählen   q aufhören",
    "typing": (
        "Oder tippe die Zeile vom Papier ab. Fehlt darüber eine Zeile, tippe + und dahinter die fehlende. "
        "Zum Streichen tippe -"
    ),
    "typing-gap": "Oder tippe die fehlende Zeile ab.",
    "type-it": "Dann tippe die Zeile so ab, wie sie auf dem Papier steht, oder wähle eine Nummer.",
    "no-such-answer": "Es gibt keinen Vorschlag {number}.",
    "no-game": "Mit dieser Zeile ließe sich die Partie nicht mehr lesen.",
    "separator": "{why} Tippe „{mark}“ zwischen die Zellen.",
    "next-problem": "Noch nicht gültig. Zeile {line}: {why}",
    "paper-wrong": "Zu diesen Antworten passt keine naheliegende Korrektur. Steht der Fehler schon auf dem Papier?",
    "no-questions": "Weitere Fragen helfen hier nicht mehr.",
    "which": "Welche Korrektur ({numbers:,}), oder 0 für keine?",
    "valid": "Die Partie ist jetzt gültig. {outcome}",
    "help-in": "Ein Protokoll, ein Spielzettel oder ein Foto; - ist die Standardeingabe.",
}
