"""The templates. Whatever they print is escaped, and a message is worded in the page's language."""

import re
from base64 import b64encode
from functools import cache, partial

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from hamlog.formats.known import PAGE_MARK
from hamlog.messages import Language, Message, message
from hamlog.messages.phrases import color
from hamlog.messages.wording import grammar
from hamlog.model.cards import CARDS, UNKNOWN, VALUE, Card
from hamlog.model.strings import harmless
from hamlog.pages.sentences import Sentence, sentence
from hamlog.story.paints import PAINT, PLAYER_INK, PLAYER_PAINT

_LOADER = PackageLoader("hamlog.pages")


def render(template: str, language: Language, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


def macro(name: str, language: Language, *arguments: object) -> str:
    return str(getattr(_environment(language).get_template("parts.html").module, name)(*arguments))


@cache
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=_LOADER,
        autoescape=True,
        undefined=StrictUndefined,
        finalize=partial(_printed, language),
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    rules = grammar(language)
    environment.globals |= {
        "language": language,
        "say": message,
        "words_in": partial(_words_in, environment, language),
        "page_mark": Markup(PAGE_MARK),
        "player_ink": PLAYER_INK,
        "player_paint": PLAYER_PAINT,
        "cards": [_card(card, language) for card in CARDS],
    }
    environment.filters |= {
        "figure": lambda number, form=",": format(number, form).translate(rules.DIGITS),
        "day": rules.date,
        "worded": lambda said: sentence(said, language),
        "base64": lambda data: b64encode(data).decode(),
    }
    return environment


def _words_in(environment: Environment, language: Language, *scripts: str) -> dict[str, Sentence]:
    """Each message that these scripts `say`."""
    sources = "".join(_LOADER.get_source(environment, script)[0] for script in scripts)
    return {kind: sentence(message(kind), language) for kind in re.findall(r'say\("([\w.-]+)"\)', sources)}


def _card(card: Card, language: Language) -> dict[str, object]:
    code, name = message("output.card", card=color(card)).worded(language), color(card).worded(language)
    face, ink = PAINT[card]
    return {"code": code, "name": name, "value": "" if card == UNKNOWN else VALUE[card], "face": face, "ink": ink}


def _printed(language: Language, value: object) -> object:
    if isinstance(value, Message):
        return sentence(value, language)
    return harmless(value) if isinstance(value, str) and not isinstance(value, Markup | Sentence) else value
