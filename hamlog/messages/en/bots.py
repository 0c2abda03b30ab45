WORDS = {
    # Naming the seats
    "unknown": 'there is no bot "{name}". Choose from {known:and}, or name your own as mine.py:Name.{hint}',
    "seat-count": "Hamsterbacke is for 3 to 5 players.",
    "too-few-or-many": "--bots names {seats} seats, but the game has 3 to 5 players.",
    "not-one-each": "--bots names {seats} seats, but the game has {players} players.",
    # A bot from a file
    "cannot-read": "cannot read {file}: {why}.",
    "cannot-run": "running {file} raised {error}.",
    "not-in-file": '{file} has no class "{name}".{hint}',
    "cannot-make": "making the bot {bot} raised {error}.",
    "no-act": "{bot} is no bot: it has no method act(view, rng).",
    "error-at": "{error} ({file}, line {line})",
    # A bot that fails in a game
    "failed": "the bot {bot} failed as {player}, at step {step} of game {game} with seed {seed}. {what}",
    "raised": "It raised {error}.",
    "illegal": "It returned the illegal action {answer}: {why}",
    "no-action": "It returned {answer}, which is none of legal_actions(view).",
    "wrong-gift": "It returned the illegal gift {answer}, but owes {count:# card|# cards} of its hand.",
}
