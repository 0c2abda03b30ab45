WORDS = {
    "help-command": (
        "Fehlerhafte Partien mit wenigen Blicken aufs Papier korrigieren und eine Kopie schreiben.\n\n"
        "Beispiel: hamlog fix donnerstag.txt korrigiert.txt"
    ),
    "help-out": "Wohin die korrigierte Kopie kommt.",
    "help-pick": "Ohne Rückfrage bei jeder fehlerhaften Partie die Korrektur N nehmen.",
    "unreadable": "{file}: {why}",
    "cannot-copy": "{file} lässt sich nicht kopieren: {why}",
    "nothing-written": "Nichts wurde korrigiert, also wurde nichts geschrieben.",
    "wrote": "{out} geschrieben; {count:# Partie wurde|# Partien wurden} korrigiert.",
    "copied": "Es gab nichts zu korrigieren; {out} ist eine Kopie.",
    "kept": "{out} mit deinen bisherigen Antworten geschrieben.",
    "go-on": "So machst du weiter: {command}",
    "shared-line": (
        "Diese Korrektur betrifft eine Zeile, die schon für eine frühere Partie geändert wurde. "
        "Starte fix mit der Kopie noch einmal."
    ),
    "workbook-name": "Die Kopie einer Arbeitsmappe ist eine .xlsx-Datei, ihr Name muss also auf .xlsx enden.",
    "export": "{file} ist ein Export, den hamlog nicht ändern kann. Wandle ihn zuerst um, mit: hamlog convert",
    "values-only": "Die Kopie einer Arbeitsmappe hat deren Werte, aber keine Formeln und keine Formatierung.",
    "same-format": (
        "Die Kopie hat dasselbe Format wie {file}, ihr Name muss also auf {suffix} enden. Danach hilft: hamlog convert"
    ),
    "no-such-repair": "Es gibt keine Korrektur {pick}: Diese Partie hat {count}.",
    "no-terminal": "Ohne Terminal kann hamlog nicht nachfragen. Wähle eine Korrektur mit --pick N.",
    # The dialogue. The words that answer are parted by spaces.
    "question": "In Zeile {line} steht „{text}“. Steht das so auf dem Papier?",
    "gap": "In Zeile {line} steht „{text}“. Kommt das auf dem Papier direkt nach „{above}“, ohne Zeile dazwischen?",
    "says": "dort steht: {text}",
    "lacks": "dort gibt es diese Zeile nicht",
    "yes": "j ja y yes",
    "no": "n nein",
    "illegible": "?",
    "list": "k korrekturen r",
    "stop": "q ende",
    "keys": "j ja   ? nicht lesbar   k ganze Korrektur wählen   q aufhören",
    "typing": "Oder tippe die Zeile ab. Fehlt darüber eine, tippe + und diese; gibt es sie gar nicht, tippe -",
    "typing-gap": "Oder tippe die fehlende Zeile ab.",
    "type-it": "Dann tippe die Zeile so ab, wie sie auf dem Papier steht, oder wähle eine Nummer.",
    "no-such-answer": "Es gibt keinen Vorschlag {number}.",
    "no-game": "Mit dieser Zeile ergibt der Spielzettel nicht mehr diese eine Partie.",
    "next-problem": "Noch nicht gültig. Zeile {line}: {why}",
    "paper-wrong": "Zu diesen Antworten passt keine naheliegende Korrektur. Steht der Fehler schon auf dem Papier?",
    "no-questions": "Es gibt keine Zeile mehr, nach der zu fragen sich lohnt.",
    "which": "Welche Korrektur ({numbers:,}), oder 0 für keine?",
    "valid": "Die Partie ist jetzt gültig. {outcome}",
}
