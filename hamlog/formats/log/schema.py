"""The JSON Schema of one event, generated from the Structs."""

import msgspec

from hamlog.model.events import FORMAT, Event


def schema() -> bytes:
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"hamlog event, format {FORMAT}",
        "description": (
            'One line of a Hamsterbacke log. A card is a color, or "?" where nobody wrote it down. '
            "hamlog is stricter than JSON Schema can say: an integer is written without a fraction or an exponent "
            "(7, not 7.0 or 7e0), and no key is given twice."
        ),
        **msgspec.json.schema(Event),
    }
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"
