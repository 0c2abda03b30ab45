"""A working copy of one game: the edits so far, and what the game's lines then read as."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hamlog.formats.log import jsonl
from hamlog.formats.log.reader import KEPT_OF_A_LINE
from hamlog.model.events import Event
from hamlog.model.game import Game, Layout
from hamlog.model.problems import Problem, Unreadable
from hamlog.photo.assemble import game_of
from hamlog.photo.geometry import RULES_LINE
from hamlog.photo.transcript import Transcript, transcript_of
from hamlog.repair.edits import Edit, combined, edited_rows, lines_kept, lines_written


class Copy(Struct, frozen=True):
    """A game after some edits. `edits` has the original's line numbers, and `game` those of the edited file."""

    game: Game
    edits: tuple[Edit, ...] = ()

    def edited(self, edits: Sequence[Edit]) -> "Copy | None":
        """With more edits, which go by `game`'s line numbers. None if the lines then no longer hold this game."""
        if transcript := transcript_of(self.game):
            game = _photo(self.game, transcript, edits)
        else:
            game = _sheet(self.game, self.game.layout, edits) if self.game.layout else _log(self.game, edits)
        return Copy(game, combined(self.edits, edits)) if game else None


def is_editable(game: Game) -> bool:
    """True of sheets, logs and games that come from no file. False of another program's export."""
    if game.layout or not (game.source or game.problem):
        return True
    return any(isinstance(text, bytes) for text in game.source.values())


def unreadable_lines(game: Game) -> list[Problem]:
    return [game.problem, *game.more_problems] if game.problem else []


def whole_line(game: Game, line: int) -> str | None:
    """A log's line, unless the reader has kept only its beginning."""
    if not isinstance(text := game.source.get(line), bytes):
        return None
    if len(text) == KEPT_OF_A_LINE and game.problem:
        return None
    try:
        return text.decode().strip()
    except UnicodeDecodeError:
        return text.decode("cp1252", "replace").strip()


def _sheet(game: Game, layout: Layout, edits: Sequence[Edit]) -> Game | None:
    from hamlog.sheets.reader import reread

    read = reread(game, layout, edited_rows(layout.cells, edits))
    return read and replace(read, file=game.file, number=game.number, sheet=game.sheet)


def _photo(game: Game, transcript: Transcript, edits: Sequence[Edit]) -> Game | None:
    from hamlog.photo.retyping import typed_counts, typed_rules, typed_turn

    rows, start = lines_kept(transcript.rows, edits), transcript.start
    try:
        for line, edit in lines_written(edits).items():
            old = transcript.rows.get(edit.line) if edit.kind == "replace" else None
            if edit.line == RULES_LINE:
                start = replace(start, rules=typed_rules(edit.text or ""))
            elif old and old.seat is not None:
                rows[line] = typed_counts(edit.text or "", old.seat)
            else:
                rows[line] = typed_turn(edit.text or "", start.players)
    except Unreadable as error:
        return replace(game, problem=Problem.of("unreadable", error.said.at(line)))
    read = game_of(replace(transcript, start=start, rows=rows))
    return replace(read, file=game.file, number=game.number, sheet=game.sheet)


def _log(game: Game, edits: Sequence[Edit]) -> Game | None:
    read: dict[int, Event | str | None] = {game.line(index): event for index, event in enumerate(game.events)}
    unread = {line: whole_line(game, line) for line in game.source if line not in read} if game.problem else {}
    texts = {line: edit.text or "" for line, edit in lines_written(edits).items()}
    events, lines, problem = [], [], None
    for line, held in sorted((lines_kept(read | unread, edits) | texts).items()):
        if held is None:
            return None
        try:
            events.append(jsonl.decode(held.encode(errors="replace")) if isinstance(held, str) else held)
        except Unreadable as error:
            problem = Problem.of("unreadable", error.said.at(line), str(held))
            break
        lines.append(line)
    source = lines_kept({line: text for line, text in game.source.items() if line in read or line in unread}, edits)
    source |= {line: text.encode(errors="replace") for line, text in texts.items()}
    return replace(game, events=events, lines=lines, problem=problem, source=source)
