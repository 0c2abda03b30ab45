"""What people call the columns and rows of a table. Beyond English and German, only the commonest words are known."""

import re
from functools import lru_cache

from hamlog.notation import vocabulary as words
from hamlog.notation.vocabulary import any_of, fold, meanings

COUNTS = ("pile", "hand", "blockade")
FIGURES = (*COUNTS, "score")

LABELS = meanings(
    {
        "player": "player players name names who user username nickname person participant playername "
        "spieler spielerin spielerinnen spielername namen wer teilnehmer mitspieler vorname "
        "joueur nom jugador nombre giocatore nome jogador speler naam spelare gracz игрок имя 名前 玩家 姓名 이름",
        "pile": "pile stack scored stored collected plus punktestapel "
        "punktstapel stapel pluspunkte pluskarten punktekarten gehamstert",
        "hand": "hand cards-left übrig minus penalty handkarten handkarte minuspunkte minuskarten restkarten abzug",
        "blockade": "blockade blocked blockadestapel blockadekarten",
        "score": "score scores scr points point pts pt vp vps result results net "
        "punkte punkten pkt pkte ergebnis endstand endergebnis punktzahl punktestand siegpunkte "
        "puntos puntuación punti punteggio pontos pontuação punten poäng pisteet "
        "punkty wynik очки счёт 得点 点数 得分 分数 スコア 점수",
        "total": f"{words.TOTAL_WORDS} summa suma somme soma razem yhteensä итого всего 合計 合计 总分 总计",
        "winner": "winner winners won win victory victor champion sieger siegerin sieg gewinner gewinnerin gewonnen "
        "gagnant ganador vencedor vincitore winnaar vinnare победитель 勝者",
        "game": "game match boardgame gno gameid spiel partie spielnummer spielnr brettspiel "
        "jeu juego jogo partida partita spel potje партия игра 試合",
        "round": "round turn step runde zug durchgang ronde ラウンド",
        "table": "table tisch group gruppe session evening night event abend spieleabend termin",
        "date": "date day when datum tag spieltag wann played timestamp datetime zeitstempel fecha data 日付 日期 дата",
        "time": "time uhrzeit zeit beginn",
        "action": "action actions move moves aktion aktionen spielzug",
        "row": "row reihe",
        "took": "took taken genommen",
        "refill": "refill drawn nachgelegt nachlegen nachziehen nachgezogen nachschub aufgefüllt",
        "color": "color colour farbe couleur cor colore kleur",
        "count": "count cards karten amount anzahl menge num",
        "giver": "giver from geber von",
        "gift": "gift geschenk abgabe",
        "rank": "rank ranking rk place placing placement position pos pl finish rang platz platzierung 順位",
        "seat": "seat seating order start starter starting sitz sitzplatz reihenfolge startspieler",
        "margin": "margin diff difference lead gap spread abstand differenz vorsprung",
        "bonus": "bonus malus extra",
        "money": "kasse kassa pot pott stake stakes bet fee fees money cash paid debt debts owes balance payout prize "
        "cost costs fine fines dues fund jar euro euros eur usd gbp chf dollar dollars einsatz geld gewinn beitrag "
        "strafe strafen schulden bezahlt kosten spende sparschwein topf saldo jackpot winnings buyin donation "
        "ante wager tips chips bank konto deckel miete eintritt",
        "remark": "remark remarks note notes comment comments text info location venue where host dealer duration "
        "length minutes mins mn room hall category weather food snacks drinks beer beers wine pizza guests attendance "
        "faction team role variant durée duración duur raum zimmer saal kategorie "
        "expansion link url photo title week wk season year month turns rounds fouls age loser "
        "bemerkung bemerkungen notiz notizen kommentar kommentare anmerkung anmerkungen hinweis ort wo gastgeber "
        "dauer spieldauer minuten wetter essen getränke bier wein gäste spielerzahl variante titel woche kw "
        "kalenderwoche saison jahr monat runden züge verlierer 備考 备注",
        "summary": "games plays wins losses average avg mean rating elo rate cumulative kumuliert "
        "spiele partien siege schnitt durchschnitt mittelwert quote",
        "index": "nr no number nummer id index idx lfd",
    }
)
FILLERS = any_of("cards card in on the of by left final karten auf der im rest end first second erste zweite 1st 2nd")
FINAL = any_of("final end total gesamt")
# Rows of a score pad that are about several games. As a column's label, Max is a player.
STATISTICS = any_of("best worst max maximum min minimum highest lowest median bestes rekord stdev")
_ADDING_UP = any_of("running cumulative cum kumuliert kumulierte laufend laufende laufender")
RUNNING = _ADDING_UP | any_of("season saison")
# Titles of lists that have a small number for each player, but no scores.
RATINGS = any_of("rating ratings rated stars votes wins bewertung bewertungen sterne noten siege")
# Rows among the games that are none.
NO_GAMES = any_of("example sample beispiel muster handicap vorgabe übertrag carry carried-over carry-over vorjahr")
# A remark with one of these may mean that the game does not count.
_VOID = re.compile(
    r"abgebrochen|zählt nicht|nicht gewertet|ungültig|"
    r"abandoned|aborted|unfinished|void|(?:not|n't) count|(?:not|nicht|kein) hamsterb",
    re.IGNORECASE,
)
DITTO = any_of("dto dito ditto do same idem")
ABSENT = any_of(
    "x n/a na nan null none dnp absent away out sick ill off holiday vacation missed skipped sat-out no-show "
    "did-not-play not-played not-there nicht-da nicht-dabei nicht-gespielt fehlt fehlte krank abwesend entschuldigt "
    "pause aussetzen ausgesetzt setzt-aus urlaub verreist verhindert"
)
TIE = any_of("tie tied draw shared both gleichstand unentschieden remis geteilt beide patt")
# What a title such as "Spieleabend 12" has in it, and no name does.
TITLES = any_of("hamsterbacke tabelle sheet blatt page seite meeting meetup tournament league liga cup club revanche")
_TITLE_ENDINGS = (
    *("abend", "runde", "tisch", "treff", "treffen", "turnier", "spieltag", "night", "kasse"),
    *("cup", "liga", "pokal", "fest", "raum", "haus", "spiel", "partie", "woche", "schaft", "gruppe"),
)
_SCORE_ENDINGS = ("punkte", "punktzahl", "points", "score")
# Games that a club is likely to keep on the same sheet.
OTHER_GAMES = any_of(
    "azul catan siedler carcassonne wizard skat doppelkopf rommé rummy canasta uno kniffel yahtzee qwixx skyjo "
    "bohnanza 6-nimmt phase-10 dominion splendor wingspan flügelschlag cascadia scrabble monopoly poker hearts "
    "ticket-to-ride zug-um-zug 7-wonders codenames kingdomino sushi-go dixit hanabi tichu cabo qwirkle rummikub "
    "love-letter coloretto no-thanks the-mind the-crew scout flip-7 lama heckmeck scythe agricola everdell"
)

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
# "HollisScore", "player_id" and "P1" are two words each.
_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*|[0-9]+")
_UNIT = re.compile(r"[(\[](?:min|mins|h|s|%|°C)\.?[)\]]", re.IGNORECASE)
_SIGNS = {"#": "index", "№": "index", "+": "pile", "-": "hand", "=": "total", "Σ": "total", "∑": "total"}
_SIGNS |= {"Ø": "summary", "⌀": "summary", "Δ": "margin"} | dict.fromkeys("€$£", "money")
_GAME_NAME = re.compile(r"hamster ?(?:b[ae]c?ke?n?)?\d*|hb|hamsterbacke.*|.*hamsterbacke")
# Where a label has two known words, as in "score pile" or "game number", the earlier kind here wins.
_TELLING = (
    *("summary", "money", "remark", "margin", "seat", "time", "date", "pile", "hand", "blockade", "winner", "rank"),
    *("score", "action", "game", "table", "player"),
)


def words_in(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(text[:200]))


@lru_cache(maxsize=4096)
def label_in(text: str) -> str | None:
    """What a column or a row holds, if every word of its label is known: "Cards in hand", "Game 3"."""
    if len(text) > 40 or '"' in text:
        return None
    if text in _SIGNS:
        return _SIGNS[text]
    bare = _ASIDE.sub(" ", text)
    if (key := fold(bare)) in LABELS:
        return LABELS[key]
    keys = [key for found in words_in(bare) if not (key := fold(found[0])).isdigit() and key not in FILLERS]
    kinds = {LABELS.get(key) for key in keys}
    if (
        len(key) > 5
        and len(keys) == 1
        and (kind := LABELS.get(key[:-1]) or LABELS.get(key.removesuffix("en"))) in ("money", "remark")
    ):
        return kind if key[-1] in "sn" else None
    if len(kinds) > 1 and "count" in kinds and not kinds & set(FIGURES):
        return None if None in kinds else "count"
    if len(kinds) > 1:
        kinds -= {"index", "count"}
    if len(kinds) == 1 and None not in kinds:
        kind = kinds.pop()
        # "Player 1" may well be all the name that a player has.
        return None if kind == "player" and any(map(str.isdigit, bare)) else kind
    if _UNIT.search(text):
        return "remark"
    if any(sign in text for sign in "€$£") or key.endswith(("kasse", "geld")):
        return "money"
    return None if None in kinds else next((kind for kind in _TELLING if kind in kinds), None)


def labels_within(text: str) -> set[str]:
    """The kinds of the known words in a label that has others too: "player_score", "Anna's rank"."""
    keys = [fold(found[0]) for found in words_in(text)]
    kinds = {LABELS[key] for key in keys if key in LABELS} | {"score" for key in keys if key.endswith(_SCORE_ENDINGS)}
    if not text.isascii():
        # Chinese and Japanese are written without spaces.
        kinds |= {kind for word, kind in LABELS.items() if word >= "\u3000" and word in fold(text)}
    return kinds


def is_title(text: str) -> bool:
    return _has_title_word(text[:200])


@lru_cache(maxsize=4096)
def _has_title_word(text: str) -> bool:
    keys = [fold(found[0]) for found in words_in(text)]
    return any(key in TITLES or key.endswith(_TITLE_ENDINGS) for key in keys)


def names_the_game(text: str) -> bool:
    return len(text) < 60 and bool(_GAME_NAME.fullmatch(fold(_ASIDE.sub("", text))))


def says_running(title: str) -> bool:
    """Whether it is "Running totals" or the like, and no more than that."""
    keys = [fold(found[0]) for found in words_in(title)]
    return len(keys) == 2 and keys[0] in _ADDING_UP and LABELS.get(keys[1]) in ("total", "score")


def voids_a_game(remark: str) -> bool:
    return bool(_VOID.search(remark, 0, 400))


def is_keyword(word: str) -> bool:
    key = fold(word)
    of_moves = (words.VERBS, words.CARD_WORDS, words.NUMBERS, words.THEN, words.FROM, words.NOTHING)
    return any(key in table for table in (*of_moves, words.HEADINGS, words.YES, words.NO, LABELS, FILLERS, ABSENT))
