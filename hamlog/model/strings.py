"""Users' own text: cut short, made harmless, and compared as a name."""

import unicodedata

# Controls, surrogates and line separators, and the marks that reverse the text after them.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_UNSAFE_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff"


def shortened(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


# The encodings that a file may be taken for without saying so itself.
LEGACY_ENCODINGS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}


def harmless(text: str) -> str:
    """Users' text, with whatever could steer a terminal spelled out as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _UNSAFE_MARKS else char
        for char in text.replace("\t", "  ")
    )


def name_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def place(file: str, sheet: str | None = None, number: int | None = None) -> str:
    return file + (f"[{sheet}]" if sheet is not None else "") + (f":{number}" if number else "")
