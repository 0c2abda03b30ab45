WORDS = {
    "no-game": (
        'There is no game in this file. A move list begins with a line such as "Players: Anna, Ben, Cem", a table'
        ' has the players\' names across or down, and a result reads "Anna 27, Ben 17, Cem 20".'
    ),
    "only-others": "There is no game of Hamsterbacke in this file. Its scores were passed over: {why}.",
    "too-many-events": "The game has more events than the limit of {limit:,}.",
    "open-quote": "A quotation mark opens a cell here, and nothing closes it.",
    "long-cell": "A cell is longer than the limit of 64 KiB. Is a quotation mark left open?",
    "hidden-tab": (
        'The tab "{tab}" is hidden, and was passed over. Show it to count it, or give --ignore to be rid of this '
        "warning."
    ),
    "tab-without-game": (
        'The tab "{tab}" has numbers but no game, and was passed over. --ignore says that this is right.'
    ),
    "column-twice": 'There are two columns for "{head}". Keep one column for each thing.',
    "misspelled-column": 'The column "{head}" is not understood. Did you mean "{meant}"?',
    "ranks-disagree": "The ranks do not follow the scores. The scores count.",
    "gap-inside": "This empty row was passed over, as it stands inside a game.",
    "no-player": '"{text}" belongs to no player.',
    "lists-differ": "The row has {names:# name|# names}, but {scores:# score|# scores}.",
    "uncalculated": (
        "The formula {formula} was never calculated. Open the file in a spreadsheet program and save it again."
    ),
    "unchecked-formulas": (
        "The formulas were never calculated, so they could not be checked. Open the file in a spreadsheet program"
        " and save it again."
    ),
    "no-such-detail": '"{action}" has no {column}, but that column says "{text}".',
    "no-action": '"{text}" is no action: take, block, score or foul.{hint}',
    "one-action": "A row of a move table holds one action.",
    "no-players": 'Moves need a line such as "Players: Anna, Ben, Cem" above them.',
    "rows-twice": "The game has its rows already.",
    "whose-hand": 'A hand is written as "Hand Anna: R ?", with a name from the Players line.',
    "hand-twice": "{name:'s} hand is given twice.",
    "too-late": "A game's players, title, date, rules, rows and hands cannot be added later. See: hamlog new --help",
    "winner-of-nothing": "A winner is named, but there are no moves and no scores.",
    "tie-broken": "{marked:and} {marked:is|are} marked as the winner, but {tied:and} are tied, and share the win.",
    "no-tie": '"{text}" says that the game was a tie, but the scores have one winner.',
    "half-a-tally": "A tally needs both pile and hand, but {name} has only one of them.",
    "not-counted": "{name:'s} cards were not counted, so only the scores are used.",
    "unknown-row": 'The row "{label}" is not understood.{hint} --ignore passes it over.',
    "wrong-total": "{name:'s} total is {written}, but the games above add up to {sum}.",
    "wrong-claim": '"{head}" is {number}, which does not follow from the scores. The scores count.',
    "no-names": 'These numbers belong to no players. Put the names above them, or write "Anna 25, Ben 17, Cem 9".',
    "became-date": (
        '{name:\'s} "{text}" is a date. A spreadsheet turns a sum such as 24-7 into one: format the cell as text, '
        "and type it again."
    ),
    "program": (
        "This looks like YAML or a program, whose structure hamlog does not know. It reads a table such as "
        '"Date,Anna,Ben,Cem" over "2026-12-20,25,17,9", or lines such as "Anna 25, Ben 17, Cem 9".'
    ),
    "same-in-lines": "The same stands in {lines:line|lines} {lines:and}.",
    "a-turn": 'A turn reads "Anna: take 3; block 2 LB" or "Ben: score from Cem".',
}
