"""What holds over random play. The seed picks the fight, and every line in it."""

import os
import subprocess
import sys
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from fightlog.engine import Fight
from fightlog.events.store.codec import pack_events
from fightlog.projections import State, evolve

from support.paths import TESTS
from support.simulation import invariants, tables
from support.simulation.player import Player

seeds = given(st.integers(0, 2**32))


def new_player(seed):
    rng = Random(seed)
    return Player(rng, tables.set_up(Fight(), rng, stances=seed % 3 == 1))


@settings(max_examples=15)
@seeds
def test_every_entry_survives_the_codec_and_the_state_is_the_fold_of_its_events(seed):
    player = new_player(seed)
    for entry in player.play(80):
        invariants.check_entry(player.fight, entry)
        assert player.fight.fold(State(), evolve) == player.state
    assert player.fight.replay() == player.state


@settings(max_examples=15)
@seeds
def test_undo_restores_the_state_before_and_redo_the_state_after(seed):
    player = new_player(seed)
    fight, states = player.fight, [player.state]
    for _ in player.play(80):
        states.append(fight.state)
        fight.undo()
        assert fight.state == states[-2]
        fight.redo()
        assert fight.state == states[-1]
    for state in reversed(states):
        assert fight.state == state
        fight.undo()


@settings(max_examples=15)
@seeds
def test_a_refusal_appends_nothing_and_no_hand_holds_too_much(seed):
    player = new_player(seed)
    for _ in range(120):
        before, line = (player.fight.last, player.state), player.line_of_play()
        if "waive=" not in line and player.try_line(line) is None:
            assert (player.fight.last, player.state) == before
        invariants.check_hands(player.state)


@settings(max_examples=10)
@seeds
def test_whatever_is_offered_is_accepted_and_something_always_is(seed):
    player = new_player(seed)
    for entry in player.play(50):
        invariants.check_someone_can_act(player.fight)
        for option in player.fight.options() if entry.number % 3 == 0 else ():
            assert player.fight.declare(option).parent == entry.number
            player.fight.undo()


def story_of(seed):
    player = new_player(seed)
    return b"".join(pack_events(entry.events) for entry in player.play(150)).hex()


def test_the_same_seed_and_lines_give_the_same_events_under_any_hash_seed():
    code = "from test_properties import story_of; print(*map(story_of, range(4)))"
    path = os.pathsep.join([str(TESTS / "engine"), *sys.path])
    for hash_seed in ("1", "2"):
        env = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": path}
        told = subprocess.run(
            [sys.executable, "-P", "-c", code], env=env, capture_output=True, text=True, check=True
        )
        assert told.stdout.split() == [story_of(seed) for seed in range(4)]
