WORDS = {
    "help-replay": (
        "Tell a game turn by turn, with the running scores.\n\nExample: hamlog replay game.jsonl --to 20 --as Anna"
    ),
    "help-to": "Stop at this step, and show the table.",
    "help-as": "Show only what this player saw.",
    "no-such-step": "the game's last step is {last}, so there is no step {step}.",
    "unfinished": "The game is unfinished.",
    "heading": "{parts:,}",
    "help-all": "With --csv: every game of the file or folder, in one table.",
    "all-alone": "--all needs --csv, and goes with neither --game nor --as.",
}
