WORDS = {
    "unexpected": '"{word}" is not understood here: expected {expected}.{hint}',
    "cut-short": 'Expected {expected} after "{text}".',
    "a-verb": "take, block, score or foul",
    "a-row": "the number of a row",
    "a-color": "a color",
    "a-color-or": 'a color or "{mark}"',
    "a-refill": "the cards of the refill",
    "a-giver": "the name of the giver",
    "a-rule": "one of the house rules, {rules:or}",
    "rule-twice": "The house rule {rule} is given twice.",
    "who-acts": "The line does not say who acts: {names:or}.",
    "two-fit": '"{text}" could be {names:or}. Write more of the name.',
    "no-count": "There cannot be {count} cards of a color.",
    "too-many-cards": "These are more cards than the {deck} of the deck.",
    "which-shade": '"{word}" could be {light} ({light:@code}) or {dark} ({dark:@code}).',
    "count-differs": "The block says {count} cards, but lists {named}.",
    "two-colors": "A block is of one color, but this has {colors:and}.",
    "no-number": '{name:\'s} figure is "{text}", which is not a whole number.',
    "unclear-figures": (
        'The figures of "{name}" are unclear. Write pile - hand = score: 31 - 4 = 27. If a number is part of the '
        "name, give --players."
    ),
}
