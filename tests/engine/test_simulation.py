from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from fightlog import events
from fightlog.engine.kernel.rulebook import RULES

from support.simulation import tour
from support.simulation.machine import REACHED, RULES_REACHED, Table, never_reached


def test_a_live_fight_and_one_restored_from_disk_agree_after_every_step(capsys):
    run_state_machine_as_test(Table, settings=settings(max_examples=20, stateful_step_count=15))
    with capsys.disabled():
        print(f"\nThe short simulation never reached: {', '.join(never_reached())}.")
    assert {events.Injured, events.ActionPaused, events.Undone, events.Overruled, events.Branched} <= REACHED


def test_the_simulation_reaches_every_rule():
    """A rule that fails this needs a fixture in which it makes a difference."""
    RULES_REACHED.clear()
    for stop in tour.one_for_each_rule(tour.stops()):
        tour.stray_from(stop, 0, far=False)
    assert sorted(set(RULES) - RULES_REACHED) == []
