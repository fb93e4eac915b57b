from random import Random

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from fightlog import events
from fightlog.engine import Fight

from support.simulation import tables, tour
from support.simulation.machine import REACHED, RULES_REACHED, Table, never_reached


def test_a_live_fight_and_one_restored_from_disk_agree_after_every_step(capsys):
    run_state_machine_as_test(Table, settings=settings(max_examples=8, stateful_step_count=15))
    with capsys.disabled():
        print(f"\nThe short simulation never reached: {', '.join(never_reached())}.")
    assert {events.Injured, events.ActionPaused, events.Undone, events.Overruled, events.Branched} <= REACHED


@pytest.mark.parametrize(
    "folder", sorted({script.parent for script in tables.FIXTURES}), ids=lambda at: at.name
)
def test_play_can_stray_from_a_fixture_of_each_subject(folder):
    """The long run sets out from them all, and fails if any rule is not reached."""
    stop = tour.stops_in(next(script for script in tables.FIXTURES if script.parent == folder))[-1]
    RULES_REACHED.clear()
    tour.stray_from(stop, 0, far=True)
    assert stop.rules <= RULES_REACHED


def test_play_goes_on_with_a_campaigns_extras():
    assert any(fight.state.begun for fight in map(tour.play_a_campaign, range(2)))


def test_the_random_tables_have_each_of_a_campaigns_extras():
    fights = [tables.set_up(Fight(), Random(seed), campaign=True) for seed in range(20)]
    lines = [entry.line for fight in fights for entry in fight.entries()]
    for extra in (
        "house ",
        "gm afflict",
        "pack spells",
        " hidden",
        "terrain door",
        "map ",
        "Beast hold",
        "Guest",
    ):
        assert any(extra in line for line in lines), extra
    assert not all(any(entry.line == "pack spells" for entry in fight.entries()) for fight in fights)
