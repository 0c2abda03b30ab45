WORDS = {
    "help-command": (
        "Add up a season: ranks, ratings, win rates and head-to-head, or a page to send round.\n\n"
        "Example: hamlog standings season/ --min-games 5 --out season.html"
    ),
    "help-from": "Only games on this day or later.",
    "help-until": "Only games on this day or earlier.",
    "help-min-games": "Rank only those with this many games. Everyone's games still count for their opponents.",
    "help-season": "A season from hamlog.toml, or all. By default, that of the latest game.",
    "help-rank-by": "What decides the ranks: rating (the default), wins, win_rate, average or total.",
    "help-guests": "These play and can win, but are not ranked: Guest,Visitor. May repeat.",
    "help-title": "The heading of the table and the page.",
    "no-such-season": 'there is no season "{name}". Give {known:or}, or add it below [seasons] in hamlog.toml.',
    "help-out": "Also write the season to a file: .html (a page), .xlsx or .csv.",
    "no-such-ending": "--out writes .html, .xlsx or .csv, and {out} is none of these.",
    "no-clear-date": '"{text}" is no clear date. Write it as 2026-12-20.',
    "out-has-games": "{out} is one of the files to add up, and is never replaced. Name another file.",
    "nothing-to-write": "no game could be read, so {out} is not written.",
    "left-out": "game {number} is left out, as {why}.",
    "bots": (
        "{count:A game against bots counts|# games against bots count} in this table. To keep practice out, move it"
        " to another folder."
    ),
    "in-no-season": (
        "{count:# game is|# games are} in no season, the latest on {day}. Add one below [seasons] in hamlog.toml, "
        "or give --season all."
    ),
    "lookalikes": (
        '"{name}" and "{other}" look like one person, and never share a game. If they are one, give --alias {alias}'
    ),
    "games": "games",
    "wins": "wins",
    "win-rate": "win rate",
    "total": "total",
    "average": "average",
    "rating": "rating",
    "tenths": "{figure:z.1f}",
    "head-to-head": "Head to head: 3-1-0 is three games ahead of the column's player, one behind and none level.",
    "more-rivals": "These are the best {count}. --out and --json have the others.",
    # score
    "help-score": "Show each game's piles, hands, blockades, scores and winners.\n\nExample: hamlog score game.jsonl",
    "game": "{place}: game {number}",
    "unfinished-game": "{place}: game {number}, unfinished",
    "same-game": "Is {game} the same game as {other}?",
    "dated-result": "{scores:,} on {day}",
    "one-game": "Yes, one game: {game}",
    "two-games": "No, both count",
    "correction-of-none": (
        "the correction of {was} in hamlog.toml fits no game. Its scores and its date must be those that hamlog "
        "validate reads."
    ),
    "correction-of-several": (
        "the correction of {was} in hamlog.toml fits {count} games. Give its date, or correct the sheet itself."
    ),
    "correction-is-no-game": "the correction of {was} in hamlog.toml gives no game. {why}",
    "help-notes": "Show the games' notes in their replays too.",
    "earlier-counts": "{asks} Until you answer, only that one counts. {command}",
    "one-person": '"{name}" and "{other}" never share a game. Are they one person?',
    "two-people": "No, two people",
    "a-guest": 'Is "{name}" a guest?',
    "no-guest": "No, a member",
}
