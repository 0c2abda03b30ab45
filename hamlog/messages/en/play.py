WORDS = {
    "help-play": (
        "Play against bots or friends, with hamlog dealing. By default, you against search bots.\n\n"
        "Example: hamlog play game.jsonl --players Anna,Ben,Robo --bots human,human,search"
    ),
    "help-players": "3 to 5 names, or just how many.",
    "help-bots": "For each seat: human, search, greedy, random, or mine.py:Name for your own bot.",
    "help-seed": "The same seed gives the same deal.",
    "unknown-cards": "the last game of {file} has unknown cards, so hamlog cannot deal the rest. Try --append.",
    "name-the-bots": (
        "the last game of {file} was played with {bots:and}, and hamlog runs no code that only a log names. "
        "To go on, give the seats again with --bots."
    ),
    # The screen
    "playing": "Playing",
    "hint-key": "Hint",
    "hint-tip": "Ask the search bot what it would do",
    "hint": "Hint: {move}",
    "gift-hint": "Hint: give {cards}",
    "thinking": "{name} is thinking...",
    "stuck": "hamlog cannot go on with this log: it cannot be written, or has unknown cards.",
    "bot-failed": "The game stops here: {why}",
    # What happened since the player last acted, a line for each turn
    "turn": "{name} {deeds}",
    "two-deeds": "{first}, then {second}",
    "took": "took row {row} ({cards: @code})",
    "laid": "laid {count} {color}",
    "scored": "scored {count:# card|# cards}",
    "scored-gift": "scored {count} + {gift} from {giver}",
    "fouled": "fouled with {color}",
    "over": "Game over",
    "ended": "The game is over. {outcome}",
    "what-next": "{review} reviews the moves, and {rematch} begins a rematch.",
    "rematch": "Rematch",
    "rematch-tip": "After the game, play again with the same seats",
    "review-tip": "After the game, have the moves rated; q leads back",
    "help-file": "The log to write to. By default, one among your own files.",
    "kept-in": "The game is kept in {file}.",
}
