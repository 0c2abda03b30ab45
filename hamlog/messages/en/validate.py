WORDS = {
    "help-command": (
        "Say whether each game is right, and where not, and how to mend it.\n\n"
        "Example: hamlog validate thursday.txt season.xlsx archive/"
    ),
    "help-no-fixes": "Do not search for the slips.",
    "help-require-finished": "An unfinished game is a problem.",
    "valid": "valid",
    "finished": "{place}: game {number} is {valid}, finished. {outcome}",
    "unfinished": "{place}: game {number} is {valid}, but unfinished. {outcome}",
    "totals": (
        "{games:# game|# games} in {files:# file|# files}: {valid}, {broken:,} broken, {unreadable:,} unreadable."
    ),
    "all-finished": "{valid:,} valid",
    "some-unfinished": "{valid:,} valid ({unfinished:,} unfinished)",
    "only-scores": "Only scores were written down. Checked: that the deck has enough cards for them.",
    "only-tally": "Only a tally was written down. Checked: that the deck has enough cards.",
    "only-tally-and": "Only a tally was written down. Checked: {what:,}, and that the deck has enough cards.",
    "checked": "Checked: {what:and}.",
    "no-claim": "With no result or tally, a wrong row may go unnoticed.",
    "actions": "{count:# action|# actions}",
    "cards": "the cards ({named} of {count} named)",
    "tally": "the tally",
    "result": "the result",
    "sums": "each sum",
    "winner": "the winner",
    "totals-and-doubts": (
        "{games:# game|# games} in {files:# file|# files}: {valid}, {broken:,} broken, {unreadable:,} unreadable, "
        "{doubtful:,} doubtful."
    ),
    "help-quiet": "Print only problems, warnings and the closing count.",
}
