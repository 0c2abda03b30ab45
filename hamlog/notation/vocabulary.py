"""The words of moves, cards and headings, in English and German."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TypeVar

from hamlog.messages import Language, Message
from hamlog.messages.phrases import color
from hamlog.model.cards import Card
from hamlog.notation.roles import Role

_Meaning = TypeVar("_Meaning")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_SPELLINGS: list[str] = []


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """What stays of a word without case, accents and punctuation: grün, GRUEN and grun are one."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold()
    if not text.isalnum():
        text = _NOT_ALPHANUMERIC.sub("", text)
    return text.replace("ue", "u").replace("oe", "o").replace("ae", "a")


def meanings(words: Mapping[_Meaning, str], endings: str = "") -> dict[str, _Meaning]:
    _SPELLINGS.extend(word for spellings in words.values() for word in spellings.split() if len(word) > 2)
    return {
        fold(word + ending): meaning
        for meaning, spellings in words.items()
        for word in spellings.split()
        for ending in ("", *endings.split())
    }


def any_of(words: str) -> frozenset[str]:
    return frozenset(meanings({True: words}))


GERMAN_VERBS = meanings(
    {
        "take": "hamstern hamstert hamstere gehamstert nehmen nimmt nimm nehme nahm genommen holt holen zieht ziehen "
        "reihe h n",
        "block": "blockieren blockiert blockiere blocken blockt blockade legen legt lege legte gelegt auslegen "
        "ausgelegt ablegen abgelegt geblockt l",
        "score": "punkten punktet punkte punktete gepunktet werten wertet wertung gewertet p",
        "foul": "foult fehler",
    }
)
VERBS = GERMAN_VERBS | meanings(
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
CARD_WORDS = meanings(_COLOR_WORDS, endings="s e en er es") | meanings(_COLOR_CODES)
SHADELESS = meanings({"green": "green grün", "blue": "blue blau"}, endings="s e en er es")

NUMBERS = meanings(
    {
        0: "zero nil null",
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
AND = any_of("and und sowie")
THEN = AND | any_of("then dann danach")
REFILL = any_of("refill refills refilled new draws neu neue nachgelegt nachgezogen")
GETS = any_of("gets got receives received collects bekommt bekam erhält kriegt")
FROM = any_of("from off von vom bei gegen against")
ROW = any_of("row rows reihe reihen r nr no number nummer the die sich up")
CARD_FILLERS = any_of("card cards karte karten of x mal times stück down ab aus")
SETS = any_of("set sets satz sätze")
NOTHING = any_of("none nothing nobody keine nichts niemand niemandem")
YES = any_of("yes y true on 1 x ja j oui si sim tak да wahr an w win won winner sieg sieger siegerin gewonnen gewinner")
NO = any_of("no n false off 0 nein non nee não nie нет falsch aus l lost loss verloren")
TOTAL_WORDS = (
    "total totals sum overall subtotal grand-total running-total standings summe gesamt insgesamt gesamtpunkte "
    "gesamtsumme zwischensumme gesamtergebnis stand gesamtstand zwischenstand rangliste summen gesamtwertung "
    "totaal totale"
)
TOTALS = any_of(TOTAL_WORDS)

HEADINGS = meanings(
    {
        Role.PLAYERS: "players player names spieler spielerinnen spielende mitspieler teilnehmer namen order "
        "reihenfolge es-spielen es-spielten dabei mit-dabei gespielt-haben am-tisch sitzordnung seating",
        Role.DATE: "date datum",
        Role.TITLE: "title titel",
        Role.RULES: "rules rule house-rules regeln regel hausregeln",
        Role.ROWS: "rows start-rows starting-rows opening-rows reihen startreihen auslage",
        Role.HAND: "hand starting-hand handkarten starthand",
        Role.RESULT: "result results score scores final final-score final-scores points "
        f"ergebnis ergebnisse endstand endergebnis punkte punktestand {TOTAL_WORDS}",
        Role.TALLY: "tally counts zählung auszählung abrechnung",
        Role.WINNER: "winner winners sieger siegerin gewinner gewinnerin",
        Role.NOTE: "note notes remark comment place location present absent "
        "notiz notizen bemerkung kommentar anmerkung ort anwesend abwesend entschuldigt",
        Role.GAME: "game match spiel partie",
        Role.ROUND: "round turn move moves end runde zug züge spielzüge ende spielende",
    }
)
RULES = meanings(
    {
        "finish_turn": "finish_turn zug_beenden zug_zu_ende",
        "lay_all_sets": "lay_all_sets alle_sätze_legen alle_sätze",
        "own_color_blocks": "own_color_blocks own_colour_blocks eigene_farbe_blockiert",
        "tie_pays_scorer": "tie_pays_scorer gleichstand_zahlt",
    }
)
USUAL_RULES = any_of("default defaults standard normal usual") | NOTHING

# What hamlog writes in German, where that is not the English word.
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
    "Winner": "Sieger",
    "Title": "Titel",
    "Hand": "Handkarten",
    "tally": "Abrechnung",
    "note": "Notiz",
}


def say(word: str, language: Language) -> str:
    """One of the notation's own words."""
    return _GERMAN.get(word, word) if language == "de" else word


def language_of(moves: str) -> Language:
    return "de" if any(fold(word) in GERMAN_VERBS for word in moves.split() if len(word) > 1) else "en"


@cache
def say_card(card: Card, language: Language, *, in_full: bool = False) -> str:
    if in_full and card != "?":
        return color(card).worded(language).lower()
    return Message(f"{color(card).kind}@code").worded(language)


def spellings(*tables: Mapping[str, object], but: object = None) -> list[str]:
    """The tables' words as they are written, for "did you mean"."""
    return [word for word in _SPELLINGS if any(table.get(fold(word), but) != but for table in tables)]
