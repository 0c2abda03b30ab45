"""What people call the columns and rows of a table. Beyond English and German, only the commonest words are known.

These lists need not be whole: a word that they lack leads to a question, and never to a player.
"""

import re
from functools import lru_cache

from msgspec import Struct

from hamlog.notation import vocabulary as words
from hamlog.notation.roles import Role
from hamlog.notation.vocabulary import any_of, fold, meanings

FIGURE_WORDS = {
    Role.PILE: "pile stack plus punktestapel punktstapel stapel pluspunkte pluskarten",
    Role.HAND: "hand minus handkarten handkarte minuspunkte minuskarten restkarten abzug",
    Role.BLOCKADE: "blockade blocked blockadestapel",
    Role.SCORE: "score scores points point pts pt vp vps result results "
    "punkte punkten punkt pkt pkte ergebnis ergebnisse endstand endergebnis punktzahl punktestand siegpunkte",
}
LABELS = meanings(FIGURE_WORDS) | meanings(
    {
        Role.PILE: "cards-won gehamstert",
        Role.HAND: "cards-left",
        Role.PLAYER: "player players name names who user username nickname person participant playername "
        "spieler spielerin spielerinnen spielername namen wer teilnehmer mitspieler vorname "
        "joueur nom jugador jugadores nombre giocatore nome jogador speler naam spelare gracz игрок имя 名前 玩家 이름",
        Role.SCORE: "scr puntos punti punteggio pontos pontuação punten poäng punkty wynik очки 得点 点数 得分 점수",
        Role.TOTAL: f"{words.TOTAL_WORDS} summa suma somme soma razem итого 合計 总分",
        Role.WINNER: "winner winners won win sieger siegerin sieg gewinner gewinnerin gewonnen "
        "gagnant ganador vencedor vincitore winnaar",
        Role.GAME: "game match boardgame gno gameid spiel partie spielnummer spielnr brettspiel "
        "jeu juego jogo partida partita spel",
        Role.ROUND: "round turn step runde zug durchgang",
        Role.TABLE: "table tisch group gruppe session evening night event week abend spieleabend termin woche kw",
        Role.DATE: "date day when datum tag spieltag wann datetime fecha data 日付 дата",
        Role.TIME: "time uhrzeit zeit beginn timestamp zeitstempel",
        Role.ACTION: "action actions move moves first-action second-action "
        "aktion aktionen spielzug erste-aktion zweite-aktion",
        Role.ROW: "row reihe",
        Role.TOOK: "took taken genommen",
        Role.REFILL: "refill drawn nachgelegt nachlegen nachziehen nachgezogen nachschub aufgefüllt",
        Role.COLOR: "color colour farbe",
        Role.COUNT: "count cards karten amount anzahl menge",
        Role.GIVER: "giver from geber von",
        Role.GIFT: "gift geschenk abgabe",
        Role.RANK: "rank ranking rk place placing placement position pos pl rang platz platzierung",
        Role.SEAT: "seat seating order start starter sitz sitzplatz reihenfolge startspieler",
        Role.MARGIN: "margin diff difference abstand differenz vorsprung",
        Role.MONEY: "kasse kassa kitty pot stake stakes money euro euros eur einsatz geld beitrag",
        Role.NUMBERS: "duration minutes year season dauer spieldauer minuten jahr saison spielerzahl",
        Role.REMARK: "remark remarks note notes comment comments text info location venue where host dealer title "
        "bemerkung bemerkungen notiz notizen kommentar kommentare anmerkung anmerkungen ort wo gastgeber titel",
        Role.SUMMARY: "games plays played wins losses average avg mean median best worst maximum minimum rating "
        "running cumulative spiele partien siege schnitt durchschnitt mittelwert quote kumuliert laufende",
        Role.INDEX: "nr no number nummer id index lfd",
    }
)
FILLERS = any_of("cards card in on is the of by s left final karten auf der im rest end st nd rd th")
ABSENT = any_of(
    "x n/a na nan null none dnp absent away out sick ill off holiday missed sat-out did-not-play dns "
    "abw entsch nicht-anwesend nicht-da nicht-dabei nicht-gespielt fehlt fehlte krank abwesend "
    "entschuldigt pause ausgesetzt urlaub"
)
DITTO = any_of("dto dito ditto do same")
TIE = any_of("tie tied draw shared both gleichstand unentschieden remis geteilt beide patt")
# Given names that are labels too: of a game's best score, and of money.
BEST = any_of("max victor beste")
BILLS = any_of("bill")

_SIGNS = {"#": Role.INDEX, "№": Role.INDEX, "+": Role.PILE, "-": Role.HAND, "€": Role.MONEY, "Ø": Role.SUMMARY}
_SIGNS |= dict.fromkeys("=Σ∑", Role.TOTAL)
_UNKNOWN_OR_DITTO = re.compile('[?"„“”〃]')
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
# "HollisScore", "player_id" and "P1" are two words each.
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*|[0-9]+")
# Where a label has two known words, as in "score pile" or "game number", the earlier role here wins.
_TELLING = (
    *(Role.SUMMARY, Role.MONEY, Role.NUMBERS, Role.REMARK, Role.MARGIN, Role.DATE, Role.TIME, Role.SEAT),
    *(Role.PILE, Role.HAND, Role.BLOCKADE, Role.SCORE, Role.WINNER, Role.RANK, Role.TOTAL, Role.ACTION),
    *(Role.GAME, Role.ROUND, Role.TABLE, Role.COUNT, Role.PLAYER),
)
_GAME_NAME = re.compile(r"hb|hamster(?:b[ae]c?ke?n?)?\d*|.*hamsterbacke.*")
_VOID = re.compile(
    r"abgebrochen|abbruch|zählt nicht|ungültig|gelöscht|außer wertung|probespiel|abandoned|aborted|unfinished|\bvoid"
    r"|practice|warm-?up|übungs(?:spiel|runde|partie)|proberunde|testspiel"
    r"|deleted|duplicate|incomplete|(?:not|n't|nicht) (?:count|finished|valid|gewertet|gültig|beendet)"
    r"|(?:not|nicht|kein|statt|instead of) hamsterb",
    re.IGNORECASE,
)
_ZERO = re.compile(r"(?<![\w-])(?<![-+] )0\W?(?: points| punkte)? ?(?:=|means|heißt|bedeutet) ?[^\W\d]", re.IGNORECASE)


class Label(Struct, frozen=True):
    """What a column holds, and the rest of its label, which may say whose it is: "Anna score", "score 2"."""

    role: Role | None
    owner: str = ""


@lru_cache(maxsize=4096)
def read_label(text: str) -> Label:
    bare = _ASIDE.sub(" ", text[:200]).strip()
    # Noé would fold to "no".
    if text[:1] == '"' or bare.lower() in ("noe", "noé", "noë"):
        return Label(None, text)
    if role := _SIGNS.get(bare) or LABELS.get(fold(bare)):
        return Label(role)
    owner, _, last = bare.rpartition(" ")
    if last in _SIGNS and owner:
        return Label(_SIGNS[last], owner)
    parts = _WORD.findall(bare)
    roles = [LABELS[key] for key in map(fold, parts) if key in LABELS]
    rest = [part for part in parts if fold(part) not in LABELS and (fold(part) not in FILLERS or part == "S")]
    if not roles:
        return Label(None, text)
    return Label(next((role for role in _TELLING if role in roles), roles[0]), " ".join(rest))


def label_in(text: str) -> Role | None:
    """What a column or a row holds, if every word of its label is known: "Cards in hand", "Game 3"."""
    label = read_label(text)
    # "Player 1" may well be all the name that a player has.
    is_whole = not label.owner or (label.owner.isdigit() and label.role is not Role.PLAYER)
    return label.role if is_whole else None


@lru_cache(maxsize=4096)
def keys_in(text: str) -> tuple[str, ...]:
    return tuple(fold(word) for word in _WORD.findall(text[:400]))


def names_the_game(text: str) -> bool:
    return bool(_GAME_NAME.fullmatch(fold(text[:200])))


def voids_a_game(remark: str) -> bool:
    """Whether a remark may mean that the game does not count."""
    return bool(_VOID.search(remark, 0, 400))


def explains_zero(remark: str) -> bool:
    """Whether a remark is a legend such as "0 = did not play"."""
    return bool(_ZERO.search(remark, 0, 400))


def is_absence(text: str) -> bool:
    """Whether it says that someone did not play: nothing, a stroke, or a word such as "sick"."""
    return fold(text) in ABSENT or not (fold(text) or _UNKNOWN_OR_DITTO.search(text))


def is_keyword(word: str) -> bool:
    key = fold(word)
    of_moves = (words.VERBS, words.CARD_WORDS, words.NUMBERS, words.THEN, words.FROM, words.NOTHING)
    return any(key in table for table in (*of_moves, words.HEADINGS, words.YES, words.NO, LABELS, FILLERS, ABSENT))
