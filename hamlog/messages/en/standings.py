WORDS = {
    "help-command": (
        "Add up a season: ranks, ratings, win rates and head-to-head, or a page to send round.\n\n"
        "Example: hamlog standings season/ --min-games 5 --out season.html"
    ),
    "help-from": "Only games on this day or later.",
    "help-until": "Only games on this day or earlier.",
    "help-min-games": "Rank only those with this many games. Everyone's games still count for their opponents.",
    "help-out": "Also write the season to a file: .html (a page), .xlsx or .csv.",
    "no-such-ending": "--out writes .html, .xlsx or .csv, and {out} is none of these.",
    "no-clear-date": '"{text}" is no clear date. Write it as 2026-12-20.',
    "out-has-games": "{out} is one of the files to add up, and is never replaced. Name another file.",
    "nothing-to-write": "no game could be read, so {out} is not written.",
    "left-out": "game {number} is left out, as {why}.",
    "lookalikes": (
        '"{name}" and "{other}" look like one person, and never share a game. If they are one, give --alias {alias}'
    ),
    "player": "player",
    "games": "games",
    "wins": "wins",
    "win-rate": "win rate",
    "total": "total",
    "average": "average",
    "rating": "rating",
    "tenths": "{figure:z.1f}",
    "head-to-head": "Head to head: games ahead of the column's player - behind - level.",
    "more-rivals": "These are the best {count}. --out and --json have the others.",
    # score
    "help-score": "Show each game's piles, hands, blockades, scores and winners.\n\nExample: hamlog score game.jsonl",
    "game": "{place}: game {number}",
    "unfinished-game": "{place}: game {number}, unfinished",
}
