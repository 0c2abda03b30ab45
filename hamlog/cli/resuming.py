"""The command with which `fix` goes on from its copy, after the user has stopped half-way."""

import shlex
from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace

from hamlog.cli import language
from hamlog.cli.repairs import as_option
from hamlog.club.settings import Settings
from hamlog.messages.speaking import spoken


def command_to_go_on(file: str, out: str, confirmed: Collection[int], settings: Settings) -> str:
    """With every flag that decides how the file is read."""
    flags = [
        ("--trust", as_option(confirmed)),
        ("--encoding", settings.encoding),
        ("--dates", settings.dates),
        ("--players", ",".join(settings.players)),
        ("--ignore", ",".join(settings.ignore)),
        *(("--accept", text) for text in settings.accept),
        *(("--alias", f"{alias}={name}") for alias, name in settings.aliases.items()),
        (language.FLAG, spoken() if spoken() != language.chosen([]) else None),
    ]
    return shlex.join(["hamlog", "fix", file, out, *(word for flag, value in flags if value for word in (flag, value))])


def carried_over(settings: Settings, source: str, copy: str) -> Settings:
    """Where --accept names the source, it must name the copy instead."""
    accept = (Path(copy).name if Settings(accept=(text,)).accepts_file(source) else text for text in settings.accept)
    return replace(settings, accept=tuple(accept))


def next_name(path: str) -> str:
    stem, dot, suffixes = Path(path).name.partition(".")
    return str(Path(path).with_name(f"{stem}-2{dot}{suffixes}"))
