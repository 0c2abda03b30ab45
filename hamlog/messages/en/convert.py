WORDS = {
    "help": (
        "Write games as a log, a sheet, or one web page to share.\n\n"
        "Examples: hamlog convert thursday.txt thursday.html\n\nhamlog convert season/ season.jsonl"
    ),
    "help-paths": (
        "Logs, scoresheets or folders, and last the file to write: .jsonl, .jsonl.gz, .txt, .csv, .tsv, .xlsx or "
        ".html. - is standard input or output."
    ),
    "no-out": "name the file to write as well, such as: hamlog convert {file} games.jsonl",
    "help-review": "Include the review in a web page.",
    "help-schema": "Print the JSON Schema of one event of a log.\n\nExample: hamlog schema > event.schema.json",
    "same-file": "{out} is the input itself, which is never changed. Name another file.",
    "cannot-be": "hamlog writes {endings:and}, and {out} is none of these.",
    "one-file": "--game and a web page are about one game, so name the one file that has it.",
    "no-review": "only a web page (.html) can hold the review.",
    "left-out": "game {number} cannot be read to its end, so it is left out of {out}.",
    "other-verdict": "game {number} is {before}, but {out} cannot hold it as it is: there it is {after}.",
    "other-scores": "{out} cannot hold game {number} as it is: its players or counts differ there.",
    "unfinished": "valid but unfinished",
    "broken": "not valid ({code})",
    "too-much": "cannot write {out}: {why}. A log (.jsonl) has no such limit.",
    "most-rows": "a sheet holds {rows:,} rows at most",
    "most-text": "a sheet holds {rows:,} rows, 16 MiB and 64 KiB a line at most",
    "most-characters": "a cell holds {characters:,} characters at most",
    "lost": "a sheet cannot hold {things:or}, so that was left out.",
    "undone-events": "undone events",
    "times": 'the times of events ("at")',
    "meta": '"meta"',
    "wrote-games": "Wrote {count:# game|# games} to {out}.",
    "wrote": "Wrote {out}.",
    "tab": "Games",
    "doubtful": "game {number} is doubtful, so it is left out of {out}.",
    "help-notes": "Show the game's notes on the web page.",
    "no-notes": "--notes is for a web page. Any other file keeps the notes anyway.",
}
