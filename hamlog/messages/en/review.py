WORDS = {
    "help-review": (
        "Estimate everyone's chances at every step, and find the costliest moves.\n\n"
        "Example: hamlog review game.jsonl --effort 4000"
    ),
    "help-seed": "The same seed gives the same review.",
    "help-effort": "How hard to think; by default 1200. Four times as much halves the noise.",
    "no-moves": "This record has no moves, so there is nothing to review.",
    "few-cards": "Only {percent:.0f}% of the cards in the rows were written down, so the advice means little.",
    "only-takes": (
        "The record names {percent:.0f}% of the cards that were taken, but few while they lay in the rows, "
        "so advice on which row to take means little."
    ),
    # Advice, for the viewer and the page
    "advice": "{move} would have been about {points:# point|# points} better",
    "advice-and-reason": "{move} would have been about {points:# point|# points} better. The move played {reason}",
    "taking": "taking row {row}",
    "laying": "laying {count} {color}",
    "scoring": "scoring",
    "scoring-from": "scoring with a gift from {giver}",
    # The report
    "chances": "Chances of winning",
    "percent": "{percent:3.0f}%",
    "step": "step",
    "turning-points": "Turning points",
    "turning-point": "Step {step}, {player}: {move}. {name:'s} chance rises from {before:.0f}% to {after:.0f}%.",
    "no-turning-point": "None: no single step moved the chances far.",
    "costliest": "{name:'s} costliest moves",
    "costly": "Step {step}, {move}. About {points:# point|# points} better: {best}",
    "reason": "The move played {reason}.",
    "no-costly": "None that stands out from the sampling noise.",
    "estimates": "These are estimates from playouts, each from what that player knew at the time.",
    "totals": "Total loss, in points",
    "actions": "actions",
    "costly-moves": "costly",
    "loss": "loss",
    "points": "{points:.1f}",
}
