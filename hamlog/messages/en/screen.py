WORDS = {
    # Keys: a word for the footer, and a line for the help
    "step": "Step",
    "step-tip": "One step back or on",
    "turn-tip": "One turn back or on",
    "jump-tip": "To the start or the end",
    "help": "Help",
    "help-tip": "This help",
    "quit": "Quit",
    "quit-tip": "Quit",
    # What is printed on a keyboard
    "key-space": "Space",
    "key-backspace": "Backspace",
    "key-home-end": "Home End",
    "key-end": "End",
    # The heading, and the lines below the table
    "position": "Step {step} of {last}",
    "problem": "Problem",
    "seen-by": "as {name} saw it",
    "broken-at": "broken at line {line}",
    "on-line": "Line {line}, {code}:",
    "on-tab-and-line": 'Tab "{tab}", line {line}, {code}:',
    # The table
    "taken": "{row} taken",
    "blockade": "blockade",
    "score": "score",
    "draw-pile": "draw pile",
    "none-blocked": "none",
    # Dialogs
    "keys": "Keys, and the colors with their values",
    "help-hint": "Esc closes",
    "question-hint": "Enter goes on, Esc cancels",
    "choose-game": "Choose a game",
    "picker-hint": "Enter opens, Esc cancels",
    "unfinished": "unfinished",
    "with-moves": "moves",
    # A log that is being written
    "returns": "{key} returns to the game.",
    "others-wrote": "Another program has written to the log.",
}
