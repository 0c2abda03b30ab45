"""One game as one web page. Every state is computed here, so the page holds no rules."""

import html
import json
from collections.abc import Sequence
from importlib.resources import files
from string import Template

from msgspec import structs

from hamlog.bots.review import Rating, caveat
from hamlog.engine.rules import blocked_colors
from hamlog.engine.verdict import Step, Verdict
from hamlog.model.cards import CODE, UNKNOWN, VALUE, in_order
from hamlog.model.game import Game
from hamlog.model.words import color_name, harmless
from hamlog.story import scenes as story
from hamlog.story.paints import PAINT, PLAYER_PAINT


def template(name: str) -> str:
    return files(__package__).joinpath("templates", name).read_text(encoding="utf-8")


def page(game: Game, steps: Sequence[Step], verdict: Verdict, ratings: Sequence[Rating]) -> str:
    rated = {rating.step: rating for rating in ratings}
    data = {
        "title": harmless(str(story.title(game))),
        "players": [
            {"name": harmless(name), "paint": PLAYER_PAINT[seat]} for seat, name in enumerate(steps[0].state.names)
        ],
        "cards": {
            card: {
                "code": CODE[card],
                "name": color_name(card),
                "value": None if card == UNKNOWN else VALUE[card],
                "face": face,
                "ink": ink,
            }
            for card, (face, ink) in PAINT.items()
        },
        "frames": [_frame(scene, rated.get(scene.step.number)) for scene in story.scenes(steps)],
        "hasMoves": verdict.basis == "moves",
        "problem": verdict.problem
        and harmless(f"Line {verdict.problem.line}, {verdict.problem.code}: {verdict.problem.message}"),
        "later": [f"{line}: {harmless(str(text))}" for line, text in story.after_problem(game, len(steps))]
        if verdict.problem
        else [],
        "caveat": caveat(steps) if ratings else None,
    }
    return Template(template("replay.html")).substitute(
        title=html.escape(harmless(str(story.title(game)))),
        style=template("replay.css"),
        script=template("replay.js"),
        # With "<" escaped, no name can close the script element or open a comment in it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _frame(scene: story.Scene, rating: Rating | None) -> dict[str, object]:
    state = scene.step.state
    seats = []
    for seat, (player, score) in enumerate(zip(state.players, state.scores, strict=True)):
        hand = () if state.reported else in_order(player.cards)
        seats.append(
            structs.asdict(score)
            | {
                "cards": hand,
                "fresh": sorted(scene.gained_in(seat, hand)),
                "top": player.top,
                "changed": sorted(field for field, owner in scene.changed if owner == seat),
                "mark": "★" if player.name in state.winners else "▶" if player.name == state.turn else "",
            }
        )
    return {
        "sentence": harmless(str(scene.sentence)),
        "brief": harmless(str(scene.brief)),
        "turn": scene.turn if scene.opens_turn else None,
        "actor": scene.actor,
        "status": harmless(str(story.outcome(state) if state.finished else story.to_play(state))),
        "blocked": () if state.finished else in_order(blocked_colors(state)),
        "rows": state.rows,
        "draw": state.draw,
        "taken": scene.taken_row,
        "refilled": scene.refilled,
        "seats": seats,
        "chances": rating and [round(100 * chance) for chance in rating.chances.values()],
        "advice": harmless(f"Costly: {rating.advice}.") if rating and rating.is_mistake else None,
    }
