"""The recorder's page, with its styles and scripts in it. It is the same for every game."""

from functools import cache

from markupsafe import Markup

from hamlog.messages import LANGUAGES, Language, message
from hamlog.model.cards import CARDS, ROWS, SEATS
from hamlog.model.events import MAX_NAME, Rules
from hamlog.pages.rendering import render

DESK_SCRIPTS = ("phone-link.js", "phone-parts.js", "phone-forms.js", "phone-desk.js")


@cache
def page(language: Language, to_share: str | None) -> str:
    """The scorekeeper's has the onlookers' address `to_share`. Without that, it is the onlookers' own."""
    import segno

    code = to_share and Markup(segno.make_qr(to_share).svg_inline(light="#fff", omitsize=True))
    scripts = (
        ("phone-carrier.js", *DESK_SCRIPTS) if to_share else ("phone-carrier.js", "phone-link.js", "phone-onlooker.js")
    )
    return recorder_page("phone.html", language, keeps_score=bool(to_share), code=code, scripts=scripts)


def recorder_page(template: str, language: Language, /, **values: object) -> str:
    return render(
        template,
        language,
        languages={other: message("phone.language").worded(other) for other in LANGUAGES if other != language},
        rules=[(rule, message(f"story.rule-{rule}"), getattr(Rules(), rule)) for rule in Rules.__struct_fields__],
        facts={"cards": CARDS, "rows": ROWS, "fewest": min(SEATS), "most": max(SEATS), "longestName": MAX_NAME},
        **values,
    )
