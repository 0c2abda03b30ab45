WORDS = {
    "neither": (
        "Das ist kein Protokoll, kein Export von BG Stats (.json), keine Liste von BoardGameGeek-Partien (.xml) "
        'und kein JSON-Array von Partien wie [{{"date": "2026-12-20", "Anna": 25, "Ben": 17, "Cem": 9}}]. '
        "Schreib es so, oder exportiere es als .csv."
    ),
    "events-in-an-array": "Das sind Ereignisse in einer JSON-Liste. Im Protokoll steht jedes in einer eigenen Zeile.",
    "not-json": "Das ist kein JSON.",
    "not-xml": "Das XML ist hier beschädigt oder abgeschnitten. Lade es noch einmal herunter.",
    "document-type": "Das XML hat eine DTD (DOCTYPE), die hamlog nicht liest. Listen von BoardGameGeek haben keine.",
    "too-deep": "Die Datei ist tiefer verschachtelt, als hamlog erlaubt.",
    "too-many-values": "Die Datei hat mehr als die erlaubten {limit:,} Werte.",
    "odd-export": "Das sieht aus wie ein Export aus BG Stats, aber „{path}“ ist nicht so, wie die App es schreibt.",
    "no-plays": "In dieser Datei steht keine Partie Hamsterbacke.",
    "no-whole-plays": (
        "In dieser Datei {count:zählt die einzige Partie Hamsterbacke nicht|zählt keine der # Partien Hamsterbacke}."
    ),
    "not-counted": "„{play}“ zählt nicht ({why}).",
    "other-game": "eine Partie eines anderen Spiels",
    "by-setting": "mit --ignore ausgeschlossen",
    "comment": "ein Kommentar zur Partie",
    "ignored": "die Partie ist von der Statistik ausgenommen",
    "incomplete": "die Partie ist als unvollständig markiert",
    "repeated": "die Partie steht zum zweiten Mal da",
    "no-players": "die Partie hat keine Spieler",
    "unknown-player": "ein Spieler der Partie fehlt im Export",
    "too-few-players": "die Partie hat nur {count:einen Spieler|# Spieler}",
    "no-scores": "die Partie hat keine Punkte",
    "no-score": "bei {name} fehlen die Punkte",
    "no-number": "„{score}“ bei {name} ist keine ganze Zahl",
    "no-date": "„{text}“ ist kein Datum, die Partie hat deshalb keines.",
    "counted-once": "Dieser Eintrag steht für {count} Partien, hat aber die Punkte einer einzigen und zählt einmal.",
    "namesakes": (
        "Mehrere Spieler heißen gleich und wurden deshalb nummeriert: {names:and}. Mit --alias gibst du ihnen "
        "andere Namen."
    ),
    "wrong-rank": "{name} hat mehr Punkte als {other}, aber den schlechteren Platz. Es zählen die Punkte.",
    "shared-win": (
        "Als Sieger {marked:ist|sind} nur {marked:and} markiert, aber {winners:and} sind punktgleich "
        "und teilen sich den Sieg."
    ),
    "passed-over": "übergangen: {why}",
    "role": "eine Partie Hamsterbacke: Datum, Spieler und Punkte",
    "telegram": (
        "Das ist der JSON-Export von Telegram, den hamlog nicht liest. Kopiere die Nachrichten aus Telegram "
        "Desktop in eine .txt-Datei."
    ),
    "discord": (
        "Das ist ein JSON-Export von Discord, den hamlog nicht liest. Exportiere den Chat mit "
        "DiscordChatExporter als CSV oder Text."
    ),
    "in-teams": "sie wurde in Teams gespielt",
}
