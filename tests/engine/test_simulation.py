from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from fightlog import events

from support.simulation.machine import REACHED, Table, never_reached


def test_a_live_fight_and_one_restored_from_disk_agree_after_every_step(capsys):
    run_state_machine_as_test(Table, settings=settings(max_examples=20, stateful_step_count=15))
    with capsys.disabled():
        print(f"\nThe short simulation never reached: {', '.join(never_reached())}.")
    assert {events.Injured, events.ActionPaused, events.Undone, events.Overruled, events.Branched} <= REACHED
