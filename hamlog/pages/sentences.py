"""A message as a page shows it."""

import re
from operator import itemgetter

from hamlog.messages import Language, Message
from hamlog.messages.wording import pieces
from hamlog.model.strings import harmless

_LETTER = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_RIGHT_TO_LEFT = re.compile(f"{_LETTER}(?:.*{_LETTER})?")


class Sentence(str):
    """Worded and harmless already. It may hold the marks that set a name apart."""

    __slots__ = ()


def sentence(said: Message, language: Language) -> Sentence:
    """With right-to-left names set apart, so that they do not reorder the words around them."""
    texts = list(map(itemgetter(0), pieces(said, language)))
    if (whole := "".join(texts)).isprintable() and (whole.isascii() or not _RIGHT_TO_LEFT.search(whole)):
        return Sentence(whole)
    return Sentence("".join(_RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", harmless(text)) for text in texts))
