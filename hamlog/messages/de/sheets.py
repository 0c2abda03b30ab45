WORDS = {
    "no-game": (
        "In dieser Datei steht keine Partie. Eine Zugliste beginnt mit einer Zeile wie „Spieler: Anna, Ben, Cem“,"
        " eine Tabelle hat die Namen neben- oder untereinander, und ein Ergebnis lautet „Anna 27, Ben 17, Cem "
        "20“."
    ),
    "no-game-found": "Aus dieser Datei ließ sich keine Partie lesen. {doubt}",
    "only-others": "In dieser Datei steht keine Partie Hamsterbacke. Ihre Punkte wurden übergangen: {why}.",
    "too-many-events": "Die Partie hat mehr als die erlaubten {limit:,} Ereignisse.",
    "open-quote": "Hier öffnet ein Anführungszeichen eine Zelle, und keines schließt sie.",
    "long-cell": "Eine Zelle ist länger als die erlaubten 64 KiB. Fehlt ein schließendes Anführungszeichen?",
    "unused": "„{text}“ gehört zu nichts in der Tabelle und wurde übergangen.",
    "hidden-tab": (
        "Das Blatt „{tab}“ ist ausgeblendet und wurde übergangen. Blende es ein, damit es zählt, oder stell diese"
        " Warnung mit --ignore ab."
    ),
    "tab-without-game": (
        "Das Blatt „{tab}“ hat Zahlen, aber keine Partie, und wurde übergangen. Mit --ignore bestätigst du das."
    ),
    "merged": "Die Zelle von {name} ist mit einer anderen verbunden und wurde auch als {text} gelesen.",
    "two-scores": (
        "Die Spalte „{head}“ wurde als Punkte gelesen, aber „{other}“ würde auch passen. --ignore schließt eine aus."
    ),
    "guessed-score": (
        "Die Spalte „{head}“ wurde allein wegen ihrer Zahlen als Punkte gelesen. Ist das falsch, gib --ignore an."
    ),
    "bonus-column": (
        "Die Spalte „{head}“ ist unverständlich: Die Punkte sind der Punktestapel minus die Handkarten. --ignore "
        "übergeht sie."
    ),
    "unknown-column": "Die Spalte „{head}“ ist unverständlich und wurde übergangen. Mit --ignore bestätigst du das.",
    "headless-column": "Spalte {column} hat keine Überschrift und wurde übergangen; dort steht etwa „{example}“.",
    "words-column": (
        "Die Spalte „{head}“ enthält Wörter wie „{example}“ statt Punkten und wurde übergangen. --players oder "
        "--ignore entscheidet."
    ),
    "count-missing": (
        "Die Spalte „{head}“ ist unverständlich. Eine Abrechnung braucht die Spalten „Punktestapel“ und "
        "„Handkarten“, oder „Punkte“, oder alle drei."
    ),
    "one-count": (
        "„{head}“ allein ergibt keine Punkte. Eine Abrechnung braucht die Spalten „Punktestapel“ und "
        "„Handkarten“, oder „Punkte“, oder alle drei."
    ),
    "column-twice": "Es gibt zwei Spalten für „{head}“. Behalte nur eine davon.",
    "misspelled-column": "Die Spalte „{head}“ ist unverständlich. Ist „{meant}“ gemeint?",
    "rank-is-none": (
        "Die Spalte „{head}“ passt nicht zur Reihenfolge der Punkte und wurde übergangen. Vielleicht sind es die "
        "Sitzplätze. Mit --ignore bestätigst du das."
    ),
    "ranks-disagree": "Die Plätze passen nicht zu den Punkten. Es zählen die Punkte.",
    "standings": "Diese Tabelle fasst mehrere Partien zusammen und wurde übergangen.",
    "rounds-as-games": "Jeder Eintrag unter „{head}“ wurde als eigene Partie gelesen. Ist das falsch, gib --ignore an.",
    "columns-as-games": (
        "„{head}“ und die Spalten daneben wurden als je eine Partie gelesen. --ignore übergeht, was keine ist."
    ),
    "two-numbers": (
        "Diese zwei Zahlen können zwei Partien sein, oder Punktestapel und Handkarten. Schreib 31 - 4, oder setz "
        "eine Kopfzeile darüber."
    ),
    "gap-inside": "Diese leere Zeile wurde übergangen, weil sie mitten in einer Partie steht.",
    "which-game": (
        "{name} wurde zur Partie darüber gezählt, könnte aber zur nächsten gehören. Eine leere Zeile oder eine "
        "Spalte „Spiel“ entscheidet."
    ),
    "name-twice": (
        "{name} kommt zweimal vor. Lass zwischen den Partien eine Zeile leer, oder ergänze eine Spalte „Spiel“."
    ),
    "no-score": "Bei „{name}“ fehlen die Punkte. Trag sie ein, oder einen Strich, wenn jemand nicht mitgespielt hat.",
    "no-player": "„{text}“ gehört zu keinem Spieler.",
    "left-out": "Bei „{name}“ stehen keine Zahlen, die Partie zählt also ohne diese Person.",
    "word-for-score": "Bei {name} steht „{text}“ statt der Punkte, die Partie zählt also ohne diese Person.",
    "remarked": "„{text}“ bei {name} wurde als {number} gelesen.",
    "aside": "„{text}“ steht zwischen den Punkten und wurde übergangen.",
    "dash-as-minus": "Der Strich vor den Punkten von {name} wurde als Minus gelesen.",
    "stray-score": (
        "In „{text}“ stehen vielleicht Punkte, aber keine Partie mit mindestens drei Spielern. Die Zeile wurde "
        "übergangen."
    ),
    "no-scores-here": (
        "„{text}“ enthält keine Punkte und wurde übergangen. Ein Ergebnis lautet „Anna 12, Ben 9, Cem -2“."
    ),
    "row-without-scores": "Diese Zeile hat weder Spieler noch Punkte und wurde übergangen.",
    "lists-differ": "Die Zeile hat {names:# Namen|# Namen}, aber {scores:# Punktzahl|# Punktzahlen}.",
    "read-as-title": "„{text}“ wurde als Titel gelesen.",
    "no-heading": "„{word}“ ist keine Überschrift. Ist „{meant}“ gemeint?",
    "no-mark": "„{text}“ sagt nicht, ob {name} gewonnen hat. Schreib x oder nichts.",
    "uncalculated": (
        "Die Formel {formula} wurde nie berechnet. Öffne die Datei in einer Tabellenkalkulation und speichere sie neu."
    ),
    "unchecked-formulas": (
        "Die Formeln wurden nie berechnet und ließen sich deshalb nicht prüfen. Öffne die Datei in einer "
        "Tabellenkalkulation und speichere sie neu."
    ),
    "move-under-nobody": (
        "„{text}“ steht unter keinem Namen. Falls ein Trennzeichen den Zug zerteilt hat, schreib / zwischen seine"
        " Aktionen."
    ),
    "no-such-detail": "Zu „{action}“ gehört nichts in der Spalte „{column}“, dort steht aber „{text}“.",
    "no-action": "„{text}“ ist keine Aktion: hamstern, blockieren, punkten oder foul.{hint}",
    "one-action": "In eine Zeile der Zugtabelle gehört eine Aktion.",
    "no-players": "Über den Zügen muss eine Zeile wie „Spieler: Anna, Ben, Cem“ stehen.",
    "rows-twice": "Die Partie hat ihre Reihen schon.",
    "whose-hand": "Handkarten schreibt man so: „Handkarten Anna: R ?“, mit einem Namen aus der Zeile „Spieler“.",
    "hand-twice": "Die Handkarten von {name} stehen zweimal da.",
    "too-late": (
        "Spieler, Titel, Datum, Regeln, Reihen und Handkarten lassen sich nicht nachtragen. Siehe: hamlog new --help"
    ),
    "winner-of-nothing": "Ein Sieger ist genannt, aber es gibt weder Züge noch Punkte.",
    "tie-broken": (
        "Als Sieger {marked:ist|sind} {marked:and} markiert, aber {tied:and} liegen gleichauf und teilen sich den Sieg."
    ),
    "no-tie": "„{text}“ spricht für einen Gleichstand, aber nach Punkten gibt es einen Sieger.",
    "half-a-tally": "Eine Abrechnung braucht Punktestapel und Handkarten, aber bei {name} fehlt eines davon.",
    "not-counted": "Die Karten von {name} wurden nicht gezählt, deshalb gelten nur die Punkte.",
    "empty-pile": "Der Punktestapel von {name} ist nicht eingetragen und wurde als 0 gelesen.",
    "empty-hand": "Die Handkarten von {name} sind nicht eingetragen und wurden als 0 gelesen.",
    "all-negative": (
        "Alle Punkte sind negativ. Wenn die Striche nur Namen und Punkte trennen, setz hinter jeden ein Leerzeichen."
    ),
    "like-places": "Das sieht nach Plätzen oder Markierungen aus, wurde aber als Punkte gelesen.",
    "unknown-row": "Die Zeile „{label}“ ist unverständlich.{hint} --ignore übergeht sie.",
    "only-zeros": "Hier hat niemand Punkte, deshalb zählt das nicht als Partie.",
    "maybe-turned": "Die Spieler wurden aus der Kopfzeile gelesen. Sind es stattdessen {names:and}, gib --players an.",
    "label-as-player": (
        "„{head}“ wurde als Spieler gelesen, weil in der Spalte Punkte stehen. Ist es keiner, gib --ignore an."
    ),
    "counting-column": (
        "Die Spalte „{head}“ zählt nur hoch oder bleibt gleich und wurde nicht als Spieler gelesen. --players "
        "oder --ignore entscheidet."
    ),
    "derived-column": (
        "Die Spalte „{head}“ ergibt sich aus den anderen und wurde nicht als Spieler gelesen. --players oder "
        "--ignore entscheidet."
    ),
    "wild-column": (
        "Die Spalte „{head}“ enthält Zahlen wie {example}, die keine Punkte sind, und wurde nicht als Spieler "
        "gelesen. --players oder --ignore entscheidet."
    ),
    "odd-player": (
        "„{head}“ wurde als Spieler gelesen, obwohl die Zahlen ganz anders sind als bei den anderen. --players "
        "oder --ignore entscheidet."
    ),
    "parts": (
        "Die Zeilen darüber haben zu wenige Punkte für ganze Partien, deshalb wurde nur ihre Summe gelesen, als "
        "eine Partie."
    ),
    "sum-row": "Diese Punkte sind die Summen der anderen Partien und zählen deshalb nicht als Partie.",
    "wrong-totals": "Diese Summen passen nicht zu den Partien darüber. Sie wurden übergangen.",
    "wrong-total": "Als Summe steht bei {name} {written}, aber die Partien darüber ergeben {sum}.",
    "wrong-claim": "Bei „{head}“ steht {number}, und das ergibt sich nicht aus den Punkten. Es zählen die Punkte.",
    "running": "Das wurde als laufende Summe gelesen: Die Punkte einer Partie sind also der Zuwachs.",
    "maybe-running": (
        "Das wurde als je eine Partie gelesen, könnte aber eine laufende Summe sein. Dann schreib „Laufende "
        "Summe“ darüber."
    ),
    "zeros-absent": (
        "Mehr als fünf können nicht mitspielen, deshalb wurde die 0 bei {names:and} als „nicht mitgespielt“ gelesen."
    ),
    "other-game": "Diese Punkte stehen unter „{title}“ und wurden als die eines anderen Spiels übergangen.",
    "maybe-other-game": (
        "„{title}“ wurde als Titel einer Partie Hamsterbacke gelesen. Ist es ein anderes Spiel, gib --ignore an."
    ),
    "void": "„{text}“ steht bei einer Partie, die trotzdem gezählt wurde. Nimm sie heraus, wenn sie nicht zählt.",
    "title-or-player": "„{text}“ steht ohne eigene Punkte bei den Punkten und wurde nicht als Spieler gelesen.",
    "two-as-one": "„{name}“ wurde als ein Spieler gelesen. Sind es zwei, schreib zu jedem die Punkte.",
    "odd-row": (
        "Die Zeile „{label}“ wurde als Partie gelesen, obwohl sie nicht wie die anderen nummeriert ist. --ignore "
        "übergeht sie."
    ),
    "no-names": (
        "Diese Tabelle enthält Zahlen, aber keine Namen von Spielern. Schreib sie in eine Spalte mit der "
        "Überschrift „Spieler“."
    ),
    "odd-name": (
        "„{name}“ wurde als Name gelesen. Wenn es keiner ist, berichtige die Zeile, sonst setz ihn in "
        "Anführungszeichen."
    ),
    "name-in-sentence": "In diesem Satz wurde die {score} als Ergebnis von {name} gelesen.",
}
