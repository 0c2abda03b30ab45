from random import Random

import pytest
from helpers import DG, LB, LG, NAMES, OR, RE, SAMPLES, YE, played, write
from msgspec.structs import replace

import hamlog
from hamlog import Block, Game, Hamster, Score, Start
from hamlog.bots.players import greedy_action, greedy_gift
from hamlog.bots.simulation import Recipe, choose, simulate

QUICK = "--effort", 40, "--jobs", 1


def test_the_greedy_bot_scores_then_lays_then_takes():
    state = hamlog.begin(Start(1, NAMES, ((LG, RE), (LB, LB), (RE, YE)), (DG, LB, OR, RE, RE, RE, DG, YE)))
    choices = []
    for _ in range(5):
        choices.append(action := greedy_action(state))
        state = hamlog.step(state, replace(action, refill=(RE,) * 3) if isinstance(action, Hamster) else action)
    assert choices[:2] == [Block("Anna", LG, 1), Score("Anna", "Ben")]
    assert choices[2:4] == [Hamster("Ben", 1), Block("Ben", DG, 1)]
    assert greedy_gift((LG, LB, LB, YE, YE, RE), 2) == (RE, YE)


@pytest.mark.parametrize("bot", ["search", "greedy", "random"])
def test_cards_that_a_seat_could_not_see_do_not_change_its_decision(bot):
    def decisions(hands, gift):
        start = Start(1, NAMES, ((LG, YE), *hands), (DG, LB, OR, RE, RE, RE, DG, YE))
        events = [start, Block("Anna", LG, 1), Score("Anna", "Ben", gift)]
        events += [Hamster(name, row, (RE, YE, LB)) for name, row in (("Ben", 1), ("Ben", 4), ("Cem", 7), ("Cem", 2))]
        states = [step.state for step in hamlog.replay(Game(events))]
        return [choose(bot, events, states, Random(seed), 30) for seed in range(8)]

    assert decisions(((RE, RE), (LB, LB)), (RE,)) == decisions(((LG, DG), (OR, YE)), (DG,))


def test_the_search_bot_repeats_with_its_seed_and_outscores_greedy_bots():
    recipe = Recipe(1, ("search", "greedy", "greedy"), playouts=100)
    games = [simulate(recipe, number) for number in range(4)]
    assert games[0] == simulate(recipe, 0)
    totals = [sum(events[-1].scores[name] for events in games) for name in NAMES]
    assert totals[0] > max(totals[1:])


@pytest.mark.parametrize("detail", ["full", "takes"])
def test_a_step_is_reviewed_the_same_whatever_follows_and_on_any_cores(cli, detail):
    events = played(2, ("greedy", "random", "greedy"), detail, lay_all_sets=True)
    whole = cli("review", "--json", write("whole.jsonl", events[:30]), "--effort", 40, "--jobs", 2).objects
    assert cli("review", "--json", write("part.jsonl", events[:12]), *QUICK).objects == whole[:11]
    assert all(
        sum(rating["chances"].values()) == pytest.approx(1, abs=1e-4) and rating["loss"] >= 0 for rating in whole
    )


def test_the_best_move_is_legal_and_typed_as_a_move(cli):
    events = played()[:8]
    for rating in cli("review", "--json", write("game.jsonl", events), *QUICK).objects:
        assert cli("add", write("try.jsonl", events[: rating["step"]]), rating["best"]).status == 0


def test_the_report_names_costly_moves_and_ends_with_the_true_winner(cli):
    write("game.jsonl", events := played(1, ("greedy", "random", "greedy")))
    out = cli("review", "game.jsonl", *QUICK).out
    assert "points better" in out.partition("Ben's costliest moves")[2].partition("Cem's")[0]
    (winner,) = hamlog.validate(Game(events)).winners
    assert next(line for line in out.splitlines() if line.startswith(f"  {winner}")).endswith("100%")


def test_it_says_when_there_is_little_or_nothing_to_review(cli):
    assert "means little" in cli("review", write("bare.jsonl", played(detail="bare")[:6]), *QUICK).err
    assert "nothing to review" in cli("review", SAMPLES / "tally.csv").out
