"""Bots: the built-in ones, a user's own, and `simulate`."""

import multiprocessing
import pickle
import re
import subprocess
import sys
from collections import Counter
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from random import Random

import pytest
from helpers import DG, LB, LG, NAMES, OR, RE, ROOT, YE, as_log, games, hidden, played, write
from hypothesis import given, settings
from msgspec.structs import replace

import hamlog
from hamlog import Block, Foul, Game, Hamster, Rules, Score, Start
from hamlog.bots import dealer, judgment, table
from hamlog.bots.players import Greedy, greedy_gift
from hamlog.bots.referee import Referee
from hamlog.bots.roster import built_in
from hamlog.engine.rules import advance, blocked_colors, set_up
from hamlog.model.cards import in_order
from hamlog.parallel import mapped

ROWS = (DG, LB, OR, RE, RE, RE, DG, YE)
FIRST = """
import hamlog

class First:
    def act(self, view, rng):
        return hamlog.legal_actions(view)[0]
"""


class Scripted:
    def __init__(self, act=None, give=None):
        self.act = act or Greedy().act
        if give:
            self.give = give


def shares(text):
    return [(label, float(share)) for label, share in re.findall(r"^  (.*?) +([\d.]+)% ± \d", text, re.MULTILINE)]


def test_the_greedy_bot_scores_then_lays_then_takes():
    state = hamlog.begin(Start(1, NAMES, ((LG, RE), (LB, LB), (RE, YE)), ROWS))
    choices = []
    for _ in range(5):
        choices.append(action := Greedy().act(state, Random()))
        state = hamlog.step(state, replace(action, refill=(RE,) * 3) if isinstance(action, Hamster) else action)
    assert choices[:2] == [Block("Anna", LG, 1), Score("Anna", "Ben")]
    assert choices[2:4] == [Hamster("Ben", 1), Block("Ben", DG, 1)]
    assert greedy_gift((LG, LB, LB, YE, YE, RE), 2) == (RE, YE)


@settings(max_examples=30)
@given(games())
def test_the_playouts_copy_of_the_rules_agrees_with_the_engine(events):
    rng = Random(str(events[0]))
    deck = dealer.shuffled(rng)
    state = set_up(dealer.deal(events[0].players, events[0].rules or Rules(), deck))
    fast = table.Playout.of(state, deck)
    while not state.finished:
        legal = hamlog.legal_actions(state)
        assert table.greedy(fast) == Greedy().act(state, rng)
        glanced = [action for action, _, _ in judgment.options(fast)]
        assert set(glanced) <= set(legal)
        assert {(type(a), getattr(a, "color", None)) for a in legal if a not in glanced} <= {
            (type(a), getattr(a, "color", None)) for a in glanced
        }
        fouls = [Foul(state.turn, color) for color in blocked_colors(state)]
        action, takes_left = rng.choice([*legal, *fouls[:1], *[table.greedy(fast)] * 6]), fast.takes_left()
        fast = fast.copy()
        fast.play(action)
        state = advance(state, dealer.completed(state, action, deck, lambda hand, n: greedy_gift(in_order(hand), n)))
        assert fast == table.Playout.of(state, deck)
        assert fast.takes_left() == takes_left - isinstance(action, Hamster)
    assert fast.scores() == [player.score for player in state.players]
    assert fast.takes_left() <= 0


@pytest.mark.parametrize("name", ["search", "greedy", "random", "spy"])
def test_cards_that_a_seat_could_not_see_change_neither_its_view_nor_its_decision(name):
    views = []
    spy = Scripted(lambda view, rng: views.append(pickle.loads(pickle.dumps(view))) or Hamster("Anna", 1))

    def decisions(hands, gift):
        events = [Start(1, NAMES, ((LG, YE), *hands), ROWS), Block("Anna", LG, 1), Score("Anna", "Ben", gift)]
        events += [Hamster(name, row, (RE, YE, LB)) for name, row in (("Ben", 1), ("Ben", 4), ("Cem", 7), ("Cem", 2))]
        states = [step.state for step in hamlog.replay(Game(events))]
        referee = Referee(spy if name == "spy" else built_in(name, 30), name, "Anna", 0, 1)
        return [referee.action(events, states, Random(seed)) for seed in range(4)]

    assert decisions(((RE, RE), (LB, LB)), (RE,)) == decisions(((LG, DG), (OR, YE)), (DG,))
    assert views[:4] == views[4:]


def test_a_bot_sees_what_replay_shows_its_seat_when_it_acts_and_when_it_gives():
    acting, giving = [], []
    spy = Scripted(
        lambda view, rng: acting.append(view) or Greedy().act(view, rng),
        lambda view, count, rng: giving.append(view) or list(view.giver.cards[-count:]),
    )
    (game,) = hamlog.simulate(["random", spy, "greedy"], seed=3)
    steps = list(pairwise(hamlog.replay(game, seen_by="Ben")))
    assert acting == [before.state for before, after in steps if getattr(after.event, "player", None) == "Ben"]
    gifts = [(before.state, after.event.gift) for before, after in steps if getattr(after.event, "gift", None)]
    assert len(gifts) == len(giving) > 0
    for (state, gift), view in zip(gifts, giving, strict=True):
        assert (view.players, view.movements, view.giver) == (state.players, state.movements, state.players[1])
        assert gift == view.giver.cards[-len(gift) :]


def test_greedy_plays_the_same_from_its_view_as_from_the_whole_table():
    (game,) = hamlog.simulate([Scripted() for _ in range(4)], seed=4)
    assert game.events == played(4, ["greedy"] * 4)


def test_the_search_bot_repeats_with_its_seed_and_outscores_greedy_bots():
    bots = [built_in("search", 40), "greedy", "greedy", "greedy"]
    some = list(hamlog.simulate(bots, games=4, seed=1, rotate=True))
    assert some[0] == next(hamlog.simulate(bots, seed=1, rotate=True))
    assert [game.start.meta["seats"].index("SearchBot") for game in some] == [0, 1, 2, 3]
    assert sum(game.start.players[game.number - 1] in hamlog.validate(game).winners for game in some) >= 3


@settings(max_examples=10)
@given(games())
def test_an_imagined_world_fits_the_view_and_can_be_stepped_to_its_end(events):
    rng = Random(len(events))
    steps = list(hamlog.replay(Game(hidden(events, rng, rng.choice([0, 0.3]))), seen_by="Ben"))
    view = rng.choice(steps[:-2]).state
    world = hamlog.imagine(view, rng)
    state = world.state
    assert (state.scores, state.turn, len(world.draw_pile)) == (view.scores, view.turn, view.draw)
    seen, dealt = ([*s.rows, *(player.cards for player in s.players)] for s in (view, state))
    assert all(set(Counter(some) - Counter(whole)) <= {"?"} for some, whole in zip(seen, dealt, strict=True))
    assert Counter(chain(*dealt, world.draw_pile)) <= Counter(hamlog.COPIES)
    while not state.finished:
        state = hamlog.step(state, world.completed(state, Greedy().act(state, rng)))
    assert "?" not in chain(*state.rows, *(player.cards for player in state.players))


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        (Scripted(lambda view, rng: 1 / 0), "raised ZeroDivisionError: division by zero (.*test_bots.py, line"),
        (Scripted(lambda view, rng: None), "returned None"),
        (Scripted(lambda view, rng: "take 3"), "returned 'take 3'"),
        (Scripted(lambda view, rng: Hamster("Ben", 9)), "there is no such row"),
        (Scripted(lambda view, rng: Hamster("Ben", "1")), "none of legal_actions"),
        (Scripted(lambda view, rng: Hamster("Anna", 1)), "out of turn"),
        (Scripted(lambda view, rng: Block("Ben", "purple", 1)), "none of legal_actions"),
        (Scripted(lambda view, rng: Foul("Ben", RE)), "none of legal_actions"),
        (Scripted(give=lambda view, count, rng: ()), "illegal gift"),
        (Scripted(give=lambda view, count, rng: ["?"] * count), "illegal gift"),
        (Scripted(give=lambda view, count, rng: 3), "illegal gift"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_seed_and_the_step(bot, said):
    with pytest.raises(hamlog.BotError, match=r"Scripted failed as Ben, at step \d+ of game 1 with seed 7") as caught:
        list(hamlog.simulate(["greedy", bot, "greedy"], seed=7))
    assert re.search(said.replace("(", r"\("), str(caught.value))


def test_a_bot_cannot_choose_the_cards_that_it_draws_or_is_given():
    def wishful(view, rng):
        match action := Greedy().act(view, rng):
            case Hamster():
                return replace(action, refill=(RE, RE, RE))
            case Score():
                return replace(action, gift=(RE,))
        return action

    assert next(hamlog.simulate([Scripted(wishful)] * 3, seed=1)).events == played(1)


@pytest.mark.parametrize(
    "bots", [["greedy"] * 2, "greedy", ["greedy", "greedy", "mine.py:First"], ["greedy", "greedy", Greedy]]
)
def test_the_api_refuses_wrong_seats_at_once(bots):
    write("mine.py", FIRST)
    with pytest.raises((ValueError, TypeError)):
        hamlog.simulate(bots, games=1, seed=0)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_a_bot_from_a_file_plays_the_same_in_worker_processes(cli, monkeypatch, method):
    Path("My Bots").mkdir()
    write(f"My Bots/helper_{method}.py", FIRST)
    write(
        "My Bots/random.py",
        f"from dataclasses import dataclass\nfrom helper_{method} import First\n"
        "@dataclass\nclass Mine(First):\n    name: 'str' = ''\n    def __post_init__(self): print('hello')\n",
    )
    options = "--games", 4, "--bots", "My Bots/random.py:Mine,greedy,random", "--rotate"
    monkeypatch.setattr("hamlog.cli.simulate.mapped", partial(mapped, start_method=method))
    alone = cli("simulate", "-", *options, "--jobs", 1)
    assert cli("simulate", "games.jsonl", *options, "--jobs", 2).status == alone.status == 0
    assert Path("games.jsonl").read_text() == alone.out
    assert [label for label, _ in shares(alone.err)] == ["My Bots/random.py:Mine", "greedy", "random"]


def test_the_shares_are_those_of_the_games_written(cli):
    run = cli("simulate", "games.jsonl", "--games", 12, "--bots", "random,greedy,greedy", "--rotate", "--jobs", 1)
    won = [0, 0, 0]
    for game in hamlog.read("games.jsonl"):
        winners = hamlog.validate(game).winners
        for name in winners:
            won[(NAMES.index(name) - game.start.meta["seats"].index("random")) % 3] += 1 / len(winners)
    assert [share for _, share in shares(run.out)] == [round(100 * some / 12, 1) for some in won]
    assert "12 Partien" in cli("simulate", "de.jsonl", "--games", 12, "--lang", "de").out


def test_the_games_before_a_failure_are_kept(cli):
    write("mine.py", FIRST + "\nclass Late(First):\n    def give(self, view, count, rng):\n        raise SystemExit")
    write("seat.py", FIRST.replace("[0]", "[0 if view.seat < 2 else 99]"))
    run = cli("simulate", "games.jsonl", "--games", 9, "--seed", 5, "--bots", "seat.py:First,greedy,greedy", "--rotate")
    assert run.status == 2
    assert "seat.py:First failed as Cem, at step 5 of game 3 with seed 5" in run.err
    assert "(seat.py, line 6)" in run.err
    assert [hamlog.validate(game).finished for game in hamlog.read("games.jsonl")] == [True, True]
    before = Path("games.jsonl").read_bytes()
    assert "SystemExit" in cli("simulate", "games.jsonl", "--force", "--bots", "mine.py:Late,greedy,greedy").err
    assert Path("games.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("source", "bot", "said"),
    [
        (FIRST, "other.py:First", "cannot read other.py"),
        (FIRST, "mine.py:Frist", 'Did you mean "First"'),
        (FIRST, "mine.py", "mine.py:Name"),
        ("class First(", "mine.py:First", "SyntaxError"),
        ("\nimport no_such_module", "mine.py:First", "(mine.py, line 2)"),
        ("class First: pass", "mine.py:First", "no method act"),
        ("def First(depth): pass", "mine.py:First", "TypeError"),
    ],
)
def test_a_bot_that_cannot_be_made_is_a_wrong_call(cli, source, bot, said):
    write("mine.py", source)
    run = cli("simulate", "games.jsonl", "--bots", bot)
    assert (run.status, Path("games.jsonl").exists()) == (2, False)
    assert said in run.err


CLUMSY = """
import asyncio, itertools, hamlog

class Oops(Exception):
    def __str__(self): return self.text
class Touchy:
    def __eq__(self, other): raise {error}
    def __repr__(self): raise {error}
class Bot:
    def act(self, view, rng): return hamlog.legal_actions(view)[0]
    {method}
"""


@pytest.mark.parametrize(
    ("method", "error", "said"),
    [
        ("def act(self, view, rng): raise Oops", "", "It raised Oops (mine.py, line 11)"),
        ("def act(self, view, rng): raise asyncio.CancelledError", "", "It raised CancelledError"),
        ("def act(self, view, rng): raise hamlog.BotError('stuck')", "", "It raised BotError: stuck"),
        ("def act(self, view, rng): return hamlog.Hamster(view.turn, Touchy())", "ValueError", "none of legal_actions"),
        ("def act(self, view, rng): return hamlog.Hamster(Touchy(), 1)", "KeyError", "KeyError (mine.py, line 7)"),
        ("def act(self, view, rng): return hamlog.Hamster(lambda: 0, 1)", "", "none of legal_actions"),
        ("def __getattr__(self, name): return getattr(self.inner, name)", "", "It raised RecursionError"),
        ("act = property(lambda self: 1 / 0)", "", "making the bot mine.py:Bot raised ZeroDivisionError"),
        ("def give(self, view, count, rng): return itertools.cycle(view.giver.cards)", "", "illegal gift"),
        ("raise GeneratorExit", "", "running mine.py raised GeneratorExit"),
    ],
)
def test_no_mistake_in_a_bot_ends_in_a_traceback(cli, method, error, said):
    write("mine.py", CLUMSY.format(method=method, error=error))
    run = cli("simulate", "games.jsonl", "--bots", "mine.py:Bot,greedy,greedy", "--jobs", 1)
    assert run.status == 2
    assert said in run.err


@pytest.mark.parametrize("out", ["mine", "helper.py"])
def test_the_games_never_replace_a_bots_code(cli, out):
    write("mine", FIRST)
    write("helper.py", FIRST)
    assert cli("simulate", out, "--bots", "./mine:First", "--force").status == 2
    assert Path(out).read_text() == FIRST


def test_house_rules_may_be_a_dict():
    (game,) = hamlog.simulate(["greedy"] * 3, seed=1, rules={"finish_turn": True})
    assert game.events == played(1, finish_turn=True)
    for wrong in {"finish": True}, {"finish_turn": "no"}, "finish_turn":
        with pytest.raises(ValueError, match="rules must set some of finish_turn"):
            hamlog.simulate(["greedy"] * 3, rules=wrong)


def test_players_are_a_number_or_names(cli):
    assert cli("simulate", "-", "--players", 3, "--seed", 1).out.encode() == as_log(played(1))
    assert cli("simulate", "-", "--players", "Ute,Jo,Kai").objects[0]["players"] == ["Ute", "Jo", "Kai"]
    for wrong in "2", "-4", "9" * 5000, "Ute,Jo", "Ute,Jo,ute", "":
        assert cli("simulate", "-", "--players", wrong).status == 2


def test_the_bot_in_the_manual_beats_greedy(cli):
    page = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    write("mine.py", re.search(r"<!-- file: mine.py -->\n```python\n(.*?)```", page, re.DOTALL)[1])
    run = cli("simulate", "games.jsonl", "--games", 120, "--bots", "mine.py:Patient,greedy,greedy,greedy", "--rotate")
    share, margin = map(float, re.search(r"Patient +([\d.]+)% ± ([\d.]+)", run.out).groups())
    assert share - margin > 25


def test_every_public_name_is_there_but_bots_load_only_when_asked_for():
    script = "import sys, hamlog; assert 'hamlog.bots' not in sys.modules; from hamlog import *"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
    assert set(hamlog.__all__) <= set(dir(hamlog))
    assert not hasattr(hamlog, "simulated")
