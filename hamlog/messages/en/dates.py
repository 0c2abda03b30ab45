WORDS = {
    "not-understood": '"{text}" is no date, so the game has none. Write dates like 2026-12-20.',
    "not-whole": '"{text}" is not a whole date, so the game has none. The year may stand once, in a title.',
    "ambiguous": 'The date "{text}" is ambiguous, so the game has none: it could be {days:or}. --dates decides.',
    "likelier": 'The date "{text}" was read as {day}, but could be {other}. --dates decides.',
}
