"""Moves, cards and house rules in the notation."""

from hamlog.messages import Language
from hamlog.model.cards import Cards
from hamlog.model.events import Action, Block, Foul, Hamster, Rules, Score
from hamlog.notation.names import written
from hamlog.notation.vocabulary import say, say_card

VERB = {Hamster: "take", Block: "block", Score: "score", Foul: "foul"}


def write_cards(cards: Cards, language: Language = "en", *, in_full: bool = False) -> str:
    return " ".join(say_card(card, language, in_full=in_full) for card in cards) or say("none", language)


def write_action(action: Action, language: Language = "en") -> str:
    """Without the player: "take 7 + LG DB ?"."""
    text = say(VERB[type(action)], language)
    match action:
        case Hamster(row=row, took=took, refill=refill):
            text += f" {row}" + (f" ({write_cards(took, language)})" if took is not None else "")
            return text + (f" + {write_cards(refill, language)}" if refill is not None else "")
        case Block(color=color, count=count):
            return f"{text} {count} {say_card(color, language)}"
        case Score(giver=giver, gift=gift):
            text += f" {say('from', language)} {written(giver)}" if giver is not None else ""
            return text + (f" ({write_cards(gift, language)})" if gift is not None else "")
        case Foul(color=color):
            return f"{text} {say_card(color, language)}"


def write_rules(rules: Rules, language: Language = "en") -> str:
    settings = rules.unusual() or {"finish_turn": False}
    return ", ".join(f"{rule} = {say('yes' if on else 'no', language)}" for rule, on in settings.items())
