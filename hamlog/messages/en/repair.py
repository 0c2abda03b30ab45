WORDS = {
    # What is sure
    "only": "Only one repair is likely. With it, {winners:and} {winners:wins|share the win}: {scores:,}.",
    "agree": "The likely repairs agree that {winners:and} {winners:wins|share the win}, and on the scores: {scores:,}.",
    "agree-on-winner": (
        "The likely repairs agree that {winners:and} {winners:wins|share the win}, but not on the scores: {scores:,}."
    ),
    "differ": "The likely repairs differ on who wins, {rivals:or}. They give {scores:,}.",
    "only-so-far": "Only one repair is likely. With it, the scores so far are {scores:,}.",
    "agree-so-far": "The likely repairs agree on the scores so far: {scores:,}.",
    "differ-so-far": "The likely repairs differ on the scores so far: {scores:,}.",
    "if-result": "That holds if the written result is right, so check that too.",
    "cannot-edit": "hamlog cannot edit this game. Correct it in the program that it comes from.",
    "last-resort": "No slip that was tried explains the written result. Doubt the moves before you change it.",
    "score-among": "{name} {scores:or}",
    "winners": "{names:and}",
    # One repair
    "perhaps": "Perhaps:",
    "replace": "line {line}: {text}",
    "insert": "insert before line {line}: {text}",
    "delete": "delete line {line}",
    "why": "{slips:·}",
    "why-and-effect": "{slips:·}; {effect}",
    "changes": "changes {changes:and}",
    "score-from-to": "{name:'s} score from {old} to {new}",
    "winner-to": "the winner to {winners:and}",
    "same-scores": "changes the written result, but no score",
    "scores-then": "the scores are then {scores:and}",
    # Remarks
    "tied": "Repairs {numbers:and} fit about equally well: the record cannot tell which is right.",
    "other-lines": "The slip may also be in line {lines:or}.",
    "none": "No repair that was tried makes the game valid.",
    "stopped": "The search stopped early, at its limit of work, so the least likely edits were not tried.",
    "shallow": "Only single slips were tried here. Check this game alone for a full search.",
    "rationed": (
        "Only the first {deep} games that needed it were searched for several slips, and {shallow:,} more "
        "{shallow:was|were} not. Mend some and run this again, or check one file at a time."
    ),
    "ask": "Compare line {line} with the paper first. If it is right, add --trust {trust}.",
    "help-trust": "These lines are right as they stand: 4,17 or 4-9. No repair changes them.",
    "no-lines": '--trust takes line numbers, such as 4,17 or 4-9, not "{text}".',
    "trust-one-file": "--trust names lines of one file, so give only one.",
}
