"""The open questions of some files, one after the other, and keeping each answer in the club's hamlog.toml."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hamlog.club.settings import FILE_NAME, Settings
from hamlog.formats import club_file
from hamlog.formats.archives import each_game
from hamlog.formats.reading import read_with
from hamlog.model.game import Game
from hamlog.model.problems import Problem, Question


class Questionnaire:
    def __init__(self, paths: Sequence[str], settings: Settings, jobs: int | None) -> None:
        # As they were given, with the answers that a flag would otherwise hide.
        self.settings = settings
        # Those who are known to have played, the keenest first.
        self._games_of = Counter[str]()
        self._folders = [Path(path) for path in paths if Path(path).is_dir()]
        # Those with questions, each with the picture of its back, if it has one.
        self._files: dict[str, str | None] = {}
        found = each_game(paths, _gist, settings=settings, jobs=jobs)
        for _, (file, back, players, asks) in found:
            self._games_of.update(players)
            self._files |= {_on_the_disk(file): back} if asks else {}

    @property
    def players(self) -> list[str]:
        return [name for name, _ in self._games_of.most_common()]

    def __iter__(self) -> Iterator[tuple[str, Game, Problem, Question]]:
        """Each question once. An answer may settle others or raise new ones, so its file is read again."""
        asked: list[list[Mapping[str, Any]]] = []
        for file in self._files:
            while found := next(self._open_questions(file, asked), None):
                asked.append([answer.settings for answer in found[-1].answers])
                yield file, *found

    def _open_questions(
        self, file: str, asked: list[list[Mapping[str, Any]]]
    ) -> Iterator[tuple[Game, Problem, Question]]:
        for game in read_with(file, replace(self.settings, back=self._files[file])):
            self._games_of.update(name for name in _gist(game)[2] if name not in self._games_of)
            # A game's further questions wait for its first.
            for problem, question in _questions(game)[:1]:
                if [answer.settings for answer in question.answers] not in asked:
                    yield game, problem, question

    def club_file(self, file: str) -> str:
        """The hamlog.toml that applies, or else a new one in the folder that was named."""
        folder = next((folder for folder in self._folders if Path(file).is_relative_to(folder)), Path(file).parent)
        return club_file.settings_file(file) or str(folder / FILE_NAME)

    def keep(self, file: str, answer: Mapping[str, Any]) -> None:
        """Raises OSError and Unreadable."""
        club_file.keep_answer(self.club_file(file), answer)
        flags = {key: given for key in ("ignore", "accept", "guests") if (given := getattr(self.settings, key))}
        self.settings = replace(self.settings, **{key: (*given, *answer.get(key, ())) for key, given in flags.items()})


def _questions(game: Game) -> list[tuple[Problem, Question]]:
    problems = (game.problem, *game.more_problems)
    return [(problem, problem.question) for problem in problems if problem and problem.question]


def _gist(game: Game) -> tuple[str, str | None, tuple[str, ...], bool]:
    players = game.start.players if game.start and not game.problem else ()
    return game.file, game.back, players, bool(_questions(game))


def _on_the_disk(file: str) -> str:
    """A file in a zip file is reached through that."""
    return next((str(path) for path in (Path(file), *Path(file).parents) if path.is_file()), file)
