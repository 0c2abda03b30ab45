"""Bots by name: the built-in ones, and `mine.py:Name` from a file."""

import sys
from functools import cache
from pathlib import Path
from types import ModuleType

from hamlog.bots.players import Bot, Careless, Greedy
from hamlog.bots.referee import BotError, running_a_bot
from hamlog.bots.search import PLAYOUTS, SearchBot
from hamlog.messages import message
from hamlog.messages.phrases import hint
from hamlog.messages.system import system_error
from hamlog.model.game import Game

BOTS = ("greedy", "random", "search")
HUMAN = "human"

# The name given in --bots, and that bot, or None for a person.
SeatedBot = tuple[str, Bot | None]


def built_in(name: str, playouts: int = PLAYOUTS) -> Bot:
    """Never runs anyone's code, so the name may come from anywhere."""
    if name not in BOTS:
        raise ValueError(f"There is no built-in bot {name!r}. Choose from {', '.join(BOTS)}, or pass the bot itself.")
    return SearchBot(playouts) if name == "search" else Greedy() if name == "greedy" else Careless()


def seats_in(game: Game) -> list[str]:
    """Who plays each seat, as `play` noted it in the log. Where that is missing or makes no sense, people do."""
    count = len(game.start.players) if game.start else 0
    seats = (game.start.meta or {}).get("seats") if game.start else None
    if not isinstance(seats, list) or len(seats) != count:
        return [HUMAN] * count
    known = all(isinstance(name, str) and (name in (HUMAN, *BOTS) or names_code(name)) for name in seats)
    return seats if known else [HUMAN] * count


def names_code(name: str) -> bool:
    return ":" in name


def file_of(name: str) -> str:
    """mine.py, of mine.py:Name."""
    return name.rpartition(":")[0]


def from_command_line(name: str, playouts: int = PLAYOUTS) -> Bot:
    """A new bot. This runs the file that the name gives, so the name must never come from a log or a sheet."""
    if not names_code(name):
        return built_in(name, playouts)
    file, attribute = file_of(name), name.rpartition(":")[2]
    module = _run(Path(file).absolute(), file)
    if not callable(make := vars(module).get(attribute)):
        raise BotError(message("bots.not-in-file", file=file, name=attribute, hint=hint(attribute, vars(module))))
    with running_a_bot(lambda error: message("bots.cannot-make", bot=name, error=error)):
        bot: Bot = make()
        can_act = callable(getattr(bot, "act", None))
    if not can_act:
        raise BotError(message("bots.no-act", bot=name))
    return bot


@cache
def _run(path: Path, file: str) -> ModuleType:
    """The file as a module. Its code runs only once in each process."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise BotError(message("bots.cannot-read", file=file, why=system_error(error))) from None
    # Under a name of its own, since the file may well be called random.py. Dataclasses look their module up.
    module = ModuleType(f"hamlog_bot_{len(sys.modules)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # As a script would, it finds the modules beside it.
    sys.path.append(str(path.parent))
    with running_a_bot(lambda error: message("bots.cannot-run", file=file, error=error)):
        exec(compile(source, file, "exec"), vars(module))
    return module
