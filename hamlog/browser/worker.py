"""The answers to the app's page. The worker's script calls `Worker.answer`, and stores the files that it touched."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from hamlog.browser.holdings import EVENINGS, Clash, Holdings, OnClash, tonight
from hamlog.club.settings import FILE_NAME, NO_SETTINGS
from hamlog.engine import solver
from hamlog.formats.club_file import settings_file
from hamlog.formats.log.ending import LastGame
from hamlog.formats.reading import read_with
from hamlog.messages import Language, message
from hamlog.messages.system import system_error
from hamlog.model.events import FORMAT, Start
from hamlog.model.game import Game
from hamlog.model.problems import Refused, Unreadable
from hamlog.model.strings import harmless
from hamlog.pages.sentences import sentence
from hamlog.recording.changes import is_disputed
from hamlog.recording.scorebook import Scorebook
from hamlog.web.recorder import Recorder, encoded, failure


class Request(Struct):
    path: str
    lang: Language
    body: str = ""
    # For the recorder: its log, and what it is asked.
    log: str | None = None
    query: dict[str, str] = {}
    file: str = ""
    game: int = 1
    on_clash: OnClash = "ask"


class Worker:
    def __init__(self, highs: Callable[[str], str]) -> None:
        """`highs` runs the browser's own solver. The folder must not change behind a worker's back."""
        solver.run = lambda program: msgspec.json.decode(highs(encoded(program).decode()), type=tuple[int, list[float]])
        self._held = Holdings()
        self._recorders: dict[str, Recorder] = {}

    def answer(self, text: str) -> str:
        """A request as JSON. Gives the HTTP status, the names of the files to store, and the answer."""
        request = msgspec.json.decode(text, type=Request)
        self._held.touched.clear()
        try:
            status, data = self._record(request, request.log) if request.log else (200, encoded(self._other(request)))
        except Refused as error:
            status, data = 400, failure(error.said, request.lang)
        except OSError as error:
            status, data = 400, failure(message("files.cannot-read", why=system_error(error)), request.lang)
        return encoded([status, self._held.touched, msgspec.Raw(data or b"null")]).decode()

    def _record(self, request: Request, log: str) -> tuple[int, bytes]:
        if log not in self._recorders:
            Path(EVENINGS).mkdir(exist_ok=True)
            earlier = None if Path(log).exists() or not (logs := self._evenings()) else _last(logs[-1]).game.start
            self._recorders[log] = Recorder(
                Scorebook(log), earlier and Start(FORMAT, earlier.players, rules=earlier.rules)
            )
        self._held.touched |= {log} if request.path == "orders" else set()
        return self._recorders[log].answer(request.path, request.query, request.body.encode(), request.lang)

    def _other(self, request: Request) -> object:
        held, file, language = self._held, request.file, request.lang
        match request.path:
            case "home":
                return self._home(language)
            case "add":
                try:
                    names, pictures = held.add(Path(file), request.on_clash)
                except Clash as clash:
                    return {"clash": sentence(message("browser.clash", names=clash.args), language)}
                remark = pictures and sentence(message("browser.pictures-left-out", count=pictures), language)
                return {"files": list(map(_listed, names)), "remark": remark}
            case "remove":
                held.remove(file)
            case "settle":
                held.add_settings(settings_file(file or FILE_NAME) or FILE_NAME, request.body)
            case "zip":
                return held.zipped()
            case "saved":
                held.mark_elsewhere(msgspec.json.decode(request.body, type=dict[str, int]))
            case "season":
                from hamlog.browser.season import season

                return season(held.records(), request.body, language)
            case _:
                return self._check(request)
        return {}

    def _check(self, request: Request) -> object:
        from hamlog.browser import verdicts

        if request.path == "verdicts":
            return list(verdicts.cards(request.file, request.lang))
        if (game := next(islice(read_with(request.file, NO_SETTINGS), request.game - 1, None), None)) is None:
            raise Unreadable(message("options.no-game", number=request.game))
        if request.path == "mend":
            self._held.mend(request.file, verdicts.mended(game, request.body))
            return {}
        return (verdicts.replay if request.path == "replay" else verdicts.repairs)(game, request.lang)

    def _evenings(self) -> list[str]:
        return sorted(file.as_posix() for file in Path(EVENINGS).glob("????-??-??.jsonl"))

    def _home(self, language: Language) -> dict[str, Any]:
        waiting = [log for log in self._evenings()[-1:] if (last := _last(log)).is_open or is_disputed(last)]
        only_here = self._held.only_here()
        return {
            "log": (*waiting, tonight())[0],
            "is_under_way": bool(waiting),
            "files": [_listed(name) | {"is_only_here": name in only_here} for name in self._held.names()],
            "only_here": sentence(message("browser.only-here", count=len(only_here)), language) if only_here else None,
        }


def _listed(name: str) -> dict[str, object]:
    return {"name": name, "shown": harmless(name), "is_record": Path(name).name != FILE_NAME}


def _last(log: str) -> LastGame:
    with suppress(Refused):
        return Scorebook(log).read().last
    return LastGame.of(Game(()))
