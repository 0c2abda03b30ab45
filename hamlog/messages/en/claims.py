WORDS = {
    "tally": "The tally",
    "result": "The result",
    "pile": "on the score pile",
    "hand": "in hand",
    "blockade": "on the blockade",
    "early": (
        "{claim} comes before the end of the game: {rows} rows are left, the draw pile holds {draw:# card|# cards}, "
        "and it is {turn:'s} turn."
    ),
    "strangers": "{claim} names {strangers:and}, but the players are {names:and}.",
    "missing": "{claim} leaves out {names:and}.",
    "negative": "{name} cannot have {count} cards {place}.",
    "against-moves": "The tally gives {name} {count:# card|# cards} {place}, but the moves leave {actual}.",
    "against-tally": "The tally gives {name} {count:# card|# cards} {place}, but the earlier tally says {actual}.",
    "against-result": "{name:'s} cards make {points} points, but the result says {actual}.",
    "too-many-cards": "The tally counts {total} cards, but the players can have {most}.",
    "too-many-points": "These scores need {total} cards, but the players can have {most}.",
    "wrong-score": "{name:'s} score is {score} ({pile} on the pile - {hand} in hand), not {claimed}.",
    "other-score": "{name:'s} score is {score} (by the earlier result), not {claimed}.",
    "wrong-winners": "The win goes to {winners:and}, not to {claimed:and}.",
    "rows": "rows",
    "rows-and-blockades": "rows and blockades",
    "implausible": (
        "This tally leaves {left} cards in the {where}, where more than {most} is implausible. Is a count too low, "
        "such as 13 for 31, or a player missing?"
    ),
}
