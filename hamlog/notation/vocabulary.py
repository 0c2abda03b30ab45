"""Every word that a sheet may use, in English and German."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from hamlog.messages import Language
from hamlog.model.cards import CODE, Card
from hamlog.model.words import color_name

_Meaning = TypeVar("_Meaning")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_SPELLINGS: list[str] = []


def fold(text: str) -> str:
    """What stays of a word without case, accents and punctuation: grün, GRUEN and grun are one."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold()
    if not text.isalnum():
        text = _NOT_ALPHANUMERIC.sub("", text)
    return text.replace("ue", "u").replace("oe", "o").replace("ae", "a")


def _meanings(words: Mapping[_Meaning, str], endings: str = "") -> dict[str, _Meaning]:
    _SPELLINGS.extend(word for spellings in words.values() for word in spellings.split() if len(word) > 2)
    return {
        fold(word + ending): meaning
        for meaning, spellings in words.items()
        for word in spellings.split()
        for ending in ("", *endings.split())
    }


def _any_of(words: str) -> frozenset[str]:
    return frozenset(_meanings({True: words}))


GERMAN_VERBS = _meanings(
    {
        "take": "hamstern hamstert hamstere gehamstert nehmen nimmt nimm nehme nahm genommen holt zieht reihe h n",
        "block": "blockieren blockiert blockiere blocken blockt blockade legen legt lege legte gelegt auslegen l",
        "score": "punkten punktet punkte punktete gepunktet werten wertet wertung gewertet p",
        "foul": "foult fehler",
    }
)
VERBS = GERMAN_VERBS | _meanings(
    {
        "take": "take takes took taking hamster hamsters hamstered pick picks picked grab grabs row t",
        "block": "block blocks blocked blocking lay lays laid play plays played b",
        "score": "score scores scored scoring s",
        "foul": "foul fouls fouled f",
    }
)

_COLOR_WORDS: dict[Card, str] = {
    "light_green": "light-green hellgrün",
    "dark_green": "dark-green dunkelgrün",
    "light_blue": "light-blue hellblau",
    "dark_blue": "dark-blue dunkelblau",
    "yellow": "yellow gelb",
    "orange": "orange orange orangefarben",
    "red": "red rot",
    "?": "unknown unbekannt",
}
_COLOR_CODES: dict[Card, str] = {
    "light_green": "lg hg lgreen hgrün ltgreen",
    "dark_green": "dg dgreen dgrün dkgreen",
    "light_blue": "lb hb lblue hblau ltblue",
    "dark_blue": "db dblue dblau dkblue",
    "yellow": "y g ge",
    "orange": "o",
    "red": "r",
}
CARD_WORDS = _meanings(_COLOR_WORDS, endings="s e en er es") | _meanings(_COLOR_CODES)
SHADELESS = _meanings({"green": "green grün", "blue": "blue blau"}, endings="s e en er es")

NUMBERS = _meanings(
    {
        1: "one a an eins ein eine einen einmal",
        2: "two zwei zweimal",
        3: "three drei dreimal",
        4: "four vier viermal",
        5: "five fünf",
        6: "six sechs",
        7: "seven sieben",
        8: "eight acht",
        9: "nine neun",
        10: "ten zehn",
        12: "twelve zwölf",
    }
)
AND = _any_of("and und sowie")
THEN = AND | _any_of("then dann danach")
TAKEN = _any_of("taken genommen gehamstert gelegt ausgelegt")
REFILL = _any_of("refill refills refilled new draws neu neue nachgelegt nachgezogen")
GIVES = _any_of("gives gave pays paid gibt zahlt")
FROM = _any_of("from off von vom bei gegen against")
ROW = _any_of("row rows reihe reihen r nr no number nummer the die sich up")
CARD_FILLERS = _any_of("card cards karte karten of x mal times stück down ab aus")
SETS = _any_of("set sets satz sätze")
NOTHING = _any_of("none nothing nobody keine nichts niemand niemandem")
YES = _any_of("yes y true on 1 x ja j wahr an w win won winner sieg sieger siegerin gewonnen gewinner")
NO = _any_of("no n false off 0 nein falsch aus l lost loss verloren")
ABSENT = _any_of("x n/a absent away out sick nicht-da fehlt krank abwesend pause aussetzen ausgesetzt")
WINS = _any_of("wins win won gewinnt gewinnen gewonnen siegt hat haben")
# What a title such as "Spieleabend 12" begins with, and no name does.
TITLES = _any_of("hamsterbacke spieleabend abend night season saison week woche table tisch tabelle sheet blatt")
# Rows of a score pad that are about several games.
STATISTICS = _any_of("best worst max maximum min minimum highest lowest median bestes rekord rank rang platz")
_TOTALS = (
    "total totals sum overall subtotal grand-total running-total standings summe gesamt insgesamt gesamtpunkte "
    "gesamtsumme zwischensumme gesamtergebnis stand gesamtstand zwischenstand rangliste"
)
TOTALS = _any_of(_TOTALS)

HEADINGS = _meanings(
    {
        "players": "players player names spieler spielerinnen spielende mitspieler teilnehmer namen order reihenfolge",
        "date": "date datum",
        "title": "title titel",
        "rules": "rules rule house-rules regeln regel hausregeln",
        "rows": "rows start-rows starting-rows opening-rows reihen startreihen auslage",
        "hand": "hand starting-hand handkarten starthand",
        "result": "result results score scores final final-score final-scores points "
        f"ergebnis ergebnisse endstand endergebnis punkte punktestand {_TOTALS}",
        "tally": "tally counts zählung auszählung abrechnung",
        "winner": "winner winners sieger siegerin gewinner gewinnerin",
        "note": "note notes remark comment place location notiz notizen bemerkung kommentar anmerkung ort",
        "game": "game match spiel partie",
        "round": "round turn move moves game-over end the-end runde zug züge spielzüge ende spielende",
    }
)
# The labels of columns, and of rows where the players go across.
LABELS = _meanings(
    {
        "player": "player players name names who spieler spielerin spielerinnen spielername namen wer teilnehmer",
        "pile": "pile stack scored collected plus punktestapel "
        "punktstapel stapel pluspunkte pluskarten punktekarten gehamstert",
        "hand": "hand cards-left übrig minus penalty handkarten handkarte minuspunkte minuskarten restkarten abzug",
        "blockade": "blockade blocked blockadestapel blockadekarten",
        "score": "score scores points pts result net punkte pkt ergebnis endstand endergebnis punktzahl punktestand",
        "total": _TOTALS,
        "winner": "winner winners won win sieger siegerin sieg gewinner gewinnerin gewonnen",
        "game": "game match spiel partie spielnummer spielnr",
        "round": "round turn step runde zug",
        "date": "date day datum tag spieltag",
        "action": "action move aktion spielzug",
        "row": "row reihe",
        "took": "took taken genommen",
        "refill": "refill drawn nachgelegt nachlegen nachziehen nachgezogen nachschub aufgefüllt",
        "color": "color colour farbe",
        "count": "count cards karten amount anzahl menge",
        "giver": "giver from geber von",
        "gift": "gift geschenk abgabe",
        "remark": "remark remarks note notes comment comments text info location venue time table seat rank place "
        "position dealer duration minutes dauer minuten "
        "bemerkung bemerkungen notiz notizen kommentar kommentare anmerkung anmerkungen hinweis ort "
        "uhrzeit zeit tisch sitz rang platz platzierung",
        "summary": "games wins average mean rating spiele partien siege schnitt durchschnitt mittelwert",
        "index": "nr no number nummer id index lfd",
    }
)
LABEL_FILLERS = _any_of("cards card in on the of left final karten auf der im rest end")
RULES = _meanings(
    {
        "finish_turn": "finish_turn zug_beenden zug_zu_ende",
        "lay_all_sets": "lay_all_sets alle_sätze_legen alle_sätze",
        "own_color_blocks": "own_color_blocks own_colour_blocks eigene_farbe_blockiert",
        "tie_pays_scorer": "tie_pays_scorer gleichstand_zahlt",
    }
)
USUAL_RULES = _any_of("default defaults standard normal usual") | NOTHING

_GERMAN_CARDS = dict(zip(CODE, ("HG", "DG", "HB", "DB", "G", "O", "R", "?"), strict=True))
_GERMAN = {
    "take": "hamstern",
    "block": "blockieren",
    "score": "punkten",
    "from": "von",
    "none": "keine",
    "yes": "ja",
    "no": "nein",
    "Players": "Spieler",
    "Date": "Datum",
    "Rules": "Regeln",
    "Rows": "Reihen",
    "Round": "Runde",
    "Result": "Ergebnis",
    "Moves": "Züge",
    "Tally": "Abrechnung",
    "result": "Ergebnis",
    "game": "Spiel",
    "date": "Datum",
    "player": "Spieler",
    "action": "Aktion",
    "row": "Reihe",
    "took": "genommen",
    "refill": "nachgelegt",
    "color": "Farbe",
    "count": "Anzahl",
    "giver": "Geber",
    "gift": "Abgabe",
    "total": "Gesamt",
    "pile": "Punktestapel",
    "hand": "Handkarten",
    "blockade": "Blockade",
    "points": "Punkte",
    "winner": "Sieger",
}


def say(word: str, language: Language) -> str:
    """One of the notation's own words."""
    return _GERMAN.get(word, word) if language == "de" else word


def say_card(card: Card, language: Language, *, in_full: bool = False) -> str:
    if in_full and card != "?":
        return _COLOR_WORDS[card].split()[1] if language == "de" else color_name(card)
    return (_GERMAN_CARDS if language == "de" else CODE)[card]


def spellings(*tables: Mapping[str, object], but: object = None) -> list[str]:
    """The tables' words as they are written, for "did you mean"."""
    return [word for word in _SPELLINGS if any(table.get(fold(word), but) != but for table in tables)]


def is_keyword(word: str) -> bool:
    key = fold(word)
    tables = (VERBS, CARD_WORDS, NUMBERS, THEN, FROM, NOTHING, HEADINGS, LABELS, LABEL_FILLERS, YES, NO)
    return any(key in table for table in tables)
