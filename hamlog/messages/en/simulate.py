WORDS = {
    "help-simulate": (
        "Let bots play complete games, and say how often each won.\n\n"
        "Example: hamlog simulate games.jsonl --games 100 --bots mine.py:Name,greedy,greedy --rotate"
    ),
    "help-out": "A log or a sheet to write; - is standard output.",
    "help-games": "How many games.",
    "help-players": "3 to 5 names, or just how many. By default, 4 or one for each bot.",
    "help-seed": "The same seed gives the same games.",
    "help-bots": "greedy, random, search, or mine.py:Name for your own: one for all seats, or one for each.",
    "help-rotate": "Move the bots on by one seat each game.",
    "help-detail": "Which cards to write down: full, onlooker, takes or bare.",
    "help-playouts": "The search bot's budget for one decision.",
    "out-is-code": "{out} is Python code, which a bot may need. Name another file, such as games.jsonl.",
    "shares": "Share of the wins in {games:# game|# games}, with its margin of error at 95% confidence",
    "share": "{percent:5.1f}% ± {margin:.1f}",
}
