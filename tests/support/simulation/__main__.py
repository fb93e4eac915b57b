"""The long run: `cd tests && python -m support.simulation STEPS [SEED]`."""

import sys
import time

import click
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from support.simulation.machine import TALLY, Table, never_reached

BATCH = settings(
    max_examples=20,
    stateful_step_count=15,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def main(steps, first_seed=0):
    started, batch = time.monotonic(), first_seed
    with click.progressbar(length=steps, label="Simulating", file=sys.stderr) as bar:
        while TALLY["steps"] < steps:
            try:
                run_state_machine_as_test(seed(batch)(lambda: Table()), settings=BATCH)
            except BaseException:
                print(
                    f"\nFailed after {TALLY['steps']:,} steps. "
                    f"To repeat it: python -m support.simulation 1 {batch}"
                )
                raise
            bar.update(TALLY["steps"] - bar.pos)
            batch += 1
    print(f"{TALLY['steps']:,} steps, {TALLY['accepted']:,} accepted, in {time.monotonic() - started:.0f} s.")
    print(f"Never reached: {', '.join(never_reached()) or 'nothing'}.")


main(*map(int, sys.argv[1:] or ["1000000"]))
