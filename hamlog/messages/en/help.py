WORDS = {
    "hamlog": "Replay, validate and score games of Hamsterbacke, from a log or from your own scoresheet.",
    "epilog": (
        "Examples:\n  hamlog replay game.jsonl\n  hamlog validate thursday.txt season.xlsx\n  hamlog view game.jsonl "
        "--lang de\n\n"
        "Exit status: 0 if every game is valid, 1 if a game breaks a rule, 2 for a file that cannot be read or "
        "written."
    ),
    # Headings
    "usage": "Usage: {call}",
    "arguments": "Arguments",
    "options": "Options",
    "watching": "Replay, check and watch a game",
    "scoring": "Scores and scoresheets",
    "playing": "At the table",
    "studying": "Study",
    # Options of the program itself
    "help": "Show this message and exit.",
    "lang": "The language. Without it, HAMLOG_LANG decides, or on a terminal the system.",
    "version": "Show the version and exit.",
    "install-completion": "Install completion for the current shell.",
    "show-completion": "Show completion for the current shell, to copy it or customize the installation.",
    # What stands for a value
    "placeholders": (
        "OPTIONS COMMAND ARGS FILE PATH IN OUT MOVES NAME NAMES PLAYER RULES CARDS STEP LINES LABELS DATE LEVEL BACK "
        "HOST"
    ),
    # A wrong call
    "try": "Try '{command} -h' for help.",
    "no-command": 'No such command "{name}".{hint}',
    "no-option": "No such option: {name}.{hint}",
    "missing-argument": "Missing argument {name}.",
    "missing-option": "Missing option {name}.",
    "extra": "Got {extra:an unexpected extra argument|unexpected extra arguments}: {extra:,}.",
    "whole-number": "{name} takes a whole number.",
    "at-least": "{name} takes a whole number, {least} or more.",
    "between": "{name} takes a whole number from {least} to {most}.",
    "bad-value": "Invalid value for {name}: {why}",
    "no-language": 'the languages are {languages:and}, but {source} is "{name}".',
    "aborted": "Aborted.",
    "sheets": "What a sheet cannot say",
    "wrong-use": "Option {name} lacks its value, or has one too many.",
    "one-of": "{name} takes {choices:or}.",
}
