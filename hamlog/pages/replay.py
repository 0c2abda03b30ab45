"""One game as a web page, alone or inside the season's. Every state is computed here, so the page holds no rules."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hamlog.bots.review import Rating, caveat
from hamlog.club.public import PublicGame
from hamlog.engine.verdict import Step, Verdict, standing_events, trace
from hamlog.engine.written import written_scores
from hamlog.messages import Language, Message, message
from hamlog.model.events import Note, Result, Start, Tally, has_moves
from hamlog.model.game import Game
from hamlog.model.problems import is_doubt
from hamlog.model.strings import harmless
from hamlog.pages.charts import Chart, chart
from hamlog.pages.frames import Frame, SeatFrame, at_table
from hamlog.pages.rendering import macro, render
from hamlog.pages.sentences import sentence
from hamlog.photo.transcript import PaperStrip
from hamlog.story import scenes as story

# Packing harder takes nearly twice the time, and saves a tenth.
_QUICKLY = 4


class Notice(Struct, gc=False):
    level: Literal["fault", "doubt", "plain"]
    text: str


class Beside(Struct, gc=False):
    """A line of a photo, and the steps at which it is shown. A problem is the step after the last."""

    line: int
    strip: PaperStrip
    steps: list[int]
    # Those that rest on what is ringed or in doubt.
    flagged: list[int]


class Replay(Struct):
    title: str
    names: list[str]
    has_table: bool
    notices: list[Notice]
    problem: str | None
    # The event at the problem and those after it, unjudged, each with the turn that it opens, or 0.
    later: list[tuple[int, str]]
    frames: list[Frame]
    # Its charts, as SVG. Only a review gives chances.
    scores: str
    chances: str


def page(shown: PublicGame, ratings: Sequence[Rating], strips: Mapping[int, PaperStrip], language: Language) -> str:
    steps, verdict = trace(game := shown.as_game())
    replay = _replay(game, steps, verdict, ratings, language)
    course = _chart(replay.frames, "score", len(replay.names)) if replay.has_table and len(steps) > 1 else None
    paper = [one for line, strip in strips.items() if (one := _beside(line, strip, steps, verdict)).steps]
    unclear = sum(len(one.strip.ringed) or bool(one.flagged) for one in paper)
    data = _compact(replay)
    return render("replay.html", language, replay=replay, data=data, chart=course, paper=paper, unclear=unclear)


def _beside(line: int, strip: PaperStrip, steps: Sequence[Step], verdict: Verdict) -> Beside:
    # The tally stands at the first line of the counts, and rests on them all.
    own = [step.number for step in steps if step.line == line or (isinstance(step.event, Tally) and step.line < line)]
    at_problem = [len(steps)] if verdict.problem and verdict.problem.line == line else []
    if not (strip.ringed or strip.remark):
        return Beside(line, strip, own + at_problem, [])
    # A line without a step of its own is shown where it would have had one.
    last = len(steps) if verdict.problem else len(steps) - 1
    own = own or [next((step.number for step in steps if step.line > line), last)]
    halves = {box.half for box in strip.ringed}
    return Beside(line, strip, own + at_problem, [step for half, step in enumerate(own) if half in halves] or own[-1:])


def packed(shown: PublicGame, language: Language, valid_steps: Sequence[Step] = ()) -> bytes | None:
    """A game's moves in as few bytes as the season's page can unpack. With `valid_steps` it is not judged again."""
    game = shown.as_game()
    steps, verdict = (valid_steps, Verdict(valid_steps[-1].state)) if valid_steps else trace(game)
    if not steps:
        return None
    replay = _compact(_replay(game, steps, verdict, (), language))
    return zlib.compress(msgspec.json.encode(replay, enc_hook=str), _QUICKLY)


def _replay(
    game: Game, steps: Sequence[Step], verdict: Verdict, ratings: Sequence[Rating], language: Language
) -> Replay:
    # A game that is only begun has its deal. One that is kept as a tally never had one, right or wrong.
    only_begun = verdict.valid and all(isinstance(step.event, Start | Note) for step in steps)
    has_table = only_begun or (has_moves(standing_events(game)) and verdict.basis == "moves")
    rated, names = {rating.step: rating for rating in ratings}, steps[0].state.names
    frames = [
        at_table(scene, rated.get(scene.step.number), language)
        if has_table
        else _as_written(scene, game, verdict, language)
        for scene in story.scenes(steps)
    ]
    if verdict.problem and has_table:
        frames = [_without_winner(frame, step, language) for frame, step in zip(frames, steps, strict=True)]
    notices = _notices(verdict, caveat(steps) if ratings else None, has_table=has_table)
    # A photo's doubt is shown at its own turn, and is no fault of what follows the last step.
    is_of_marks = game.medium == "photo" and is_doubt(verdict.problem)
    later = story.unjudged(game, len(steps)) if verdict.problem and not is_of_marks else []

    def drawn(figure: str, label: str, **options: Any) -> str:
        return macro("small_chart", language, _chart(frames, figure, **options), label)

    start = game.start
    title = start and start.title, start and start.date, message(f"season.from-{game.medium}")
    return Replay(
        title=sentence(message("story.title", parts=tuple(filter(None, title))), language),
        names=[harmless(name) for name in names],
        has_table=has_table,
        notices=[Notice(level, sentence(said, language)) for level, said in notices],
        problem=sentence(verdict.problem.said, language) if verdict.problem else None,
        later=[(turn, sentence(said, language)) for turn, said in later],
        frames=frames,
        scores=drawn("score", "common.verbatim", levels=3) if has_table else "",
        chances=drawn("chance", "season.percent", scale=[[100]], levels=2) if ratings and verdict.valid else "",
    )


def _chart(frames: Sequence[Frame], figure: str, badges: int = 0, **options: Any) -> Chart:
    series = zip(*([getattr(seat, figure) for seat in frame.seats] for frame in frames), strict=True)
    return chart(list(series), range(len(frames)), badges, **options)


def _without_winner(frame: Frame, step: Step, language: Language) -> Frame:
    """The moves of a broken game may reach its end, but nobody has a chance to win it."""
    seats = [replace(seat, leads=seat.leads and not frame.finished, chance=None) for seat in frame.seats]
    if not frame.finished:
        return replace(frame, seats=seats)
    status = message("pages.no-winner")
    said = sentence(_claimed(step.event, status), language) if isinstance(step.event, Tally | Result) else None
    return replace(frame, sentence=said or frame.sentence, status=sentence(status, language), seats=seats)


def _claimed(claim: Tally | Result, status: Message) -> Message:
    """The sentence for a tally or a result that may be wrong. The usual one would call its figures right."""
    return message("story.counted" if isinstance(claim, Tally) else "story.written", outcome=status)


def _notices(
    verdict: Verdict, doubt: Message | None, *, has_table: bool
) -> Iterator[tuple[Literal["fault", "doubt", "plain"], Message]]:
    """All that keeps the page from vouching for what it shows."""
    if verdict.problem:
        kind = "pages.unreadable" if verdict.problem.of_reading else "pages.broken"
        kind = "pages.doubtful" if is_doubt(verdict.problem) else kind
        yield "fault", message(kind, problem=verdict.problem.said)
    elif not verdict.finished:
        yield "doubt", message("pages.unfinished")
    for caution in filter(None, (*verdict.cautions, doubt)):
        yield "doubt", message("pages.warning", what=caution)
    if verdict.valid and not has_table:
        yield "plain", message("pages.only-tally" if verdict.basis == "tally" else "pages.only-scores")


def _as_written(scene: story.Scene, game: Game, verdict: Verdict, language: Language) -> Frame:
    """A game without moves shows its figures at every step, and a winner only if they are right."""
    lines = {line.name: line for line in verdict.scores} if verdict.valid else written_scores(game)
    seats = [
        SeatFrame(line.pile, line.hand, line.blockade, line.score, leads=verdict.valid and name in verdict.winners)
        if (line := lines.get(name))
        else SeatFrame()
        for name in scene.step.state.names
    ]
    status = story.outcome(verdict.state) if verdict.valid and verdict.state else message("pages.as-written")
    said = scene.sentence
    if (verdict.problem or verdict.cautions) and isinstance(event := scene.step.event, Tally | Result):
        said = _claimed(event, status)
    brief = sentence(scene.brief, language)
    return Frame(sentence(said, language), brief, sentence(status, language), seats, finished=True)


def _compact(replay: Replay) -> dict[str, object]:
    """The frames field by field, since a field changes little from step to step and so compresses well."""
    frames = _columns(replay.frames)
    seats = [_columns(seat) for seat in zip(*frames.pop("seats"), strict=True)]
    rows = list(zip(*frames.pop("rows"), strict=True))
    notices = [msgspec.structs.asdict(notice) for notice in replay.notices]
    return msgspec.structs.asdict(replay) | {"notices": notices, "frames": frames, "seats": seats, "rows": rows}


def _columns(structs: Sequence[Struct]) -> dict[str, tuple[Any, ...]]:
    return dict(
        zip(structs[0].__struct_fields__, zip(*map(msgspec.structs.astuple, structs), strict=True), strict=True)
    )
