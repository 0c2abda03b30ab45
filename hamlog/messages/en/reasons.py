# Each follows "The move played". `here` is measured after the move played, and `there` after the better one.
WORDS = {
    "exposed": (
        "leaves {player} with the most cards just as {opponent} can score {color} "
        "(in {here:.0f}% of the playouts, against {there:.0f}%)"
    ),
    "lets-lay": "lets {opponent} lay {color} in this round (in {here:.0f}% of the playouts, against {there:.0f}%)",
    "misses-set": (
        "costs {player} a block of {color} in this turn or the next "
        "(laid in {here:.0f}% of the playouts, against {there:.0f}%)"
    ),
    "gifts": (
        "brings {player} fewer cards as gifts in this turn and the next ({here:.1f} on average, against {there:.1f})"
    ),
    "laid": "lets {player} lay fewer cards in this turn and the next ({here:.1f} on average, against {there:.1f})",
    "taken": (
        "brings {player} fewer cards from the rows in this turn and the next "
        "({here:.1f} on average, against {there:.1f})"
    ),
    "stranded": (
        "leaves more cards unscored on {player:'s} blockade when the game ends "
        "({here:.1f} on average, against {there:.1f})"
    ),
    "left-in-hand": (
        "leaves more cards in {player:'s} hand when the game ends ({here:.1f} on average, against {there:.1f})"
    ),
}
