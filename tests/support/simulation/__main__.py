"""The long run: `cd tests && python -m support.simulation STEPS [SEED]`. An unreached rule fails it."""

import gc
import sys
import time
import traceback
from itertools import count
from random import Random

import click
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from fightlog.engine.kernel.rulebook import RULES

from support.simulation import tour
from support.simulation.machine import BY_CHANCE, RULES_REACHED, TALLY, Table, never_reached

BATCH = settings(
    max_examples=2,
    stateful_step_count=15,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
STOPS_TO_A_BATCH = 20
CAMPAIGNS_TO_A_BATCH = 6


def outings(first_seed):
    """First from a line for each rule; then from any line, and now and then from a random table."""
    rng, stops = Random(first_seed), tour.every_stop()
    rng.shuffle(stops)
    # The stops last the whole run, so the collector need not look through them again.
    gc.freeze()
    for stop in tour.one_for_each_rule(stops):
        yield lambda stop=stop: tour.stray_from(stop, first_seed, far=False)
    in_play = [stop for stop in stops if stop.begun]
    for batch in count(first_seed):
        rare = [stop for stop in stops if stop.rules - BY_CHANCE]
        for stop in rng.sample(in_play, STOPS_TO_A_BATCH) + rng.sample(
            rare, min(len(rare), STOPS_TO_A_BATCH)
        ):
            yield lambda stop=stop, batch=batch: tour.stray_from(stop, batch, far=True)
        for table in range(CAMPAIGNS_TO_A_BATCH):
            yield lambda seed=batch * CAMPAIGNS_TO_A_BATCH + table: tour.play_a_campaign(seed)
        yield lambda batch=batch: run_state_machine_as_test(seed(batch)(lambda: Table()), settings=BATCH)


def main(steps, first_seed=0):
    started, faults = time.monotonic(), set()
    with click.progressbar(length=steps, label="Simulating", file=sys.stderr) as bar:
        for outing in outings(first_seed):
            try:
                outing()
            except Exception as fault:  # one fault must not hide the rest
                place = traceback.extract_tb(fault.__traceback__)[-1]
                if (place.filename, place.lineno) not in faults:
                    faults.add((place.filename, place.lineno))
                    print(f"\nFault after {TALLY['steps']:,} steps:\n{traceback.format_exc(-6)}", flush=True)
            bar.update(TALLY["steps"] - bar.pos)
            if TALLY["steps"] >= steps:
                break
    print(f"{TALLY['steps']:,} steps, {TALLY['accepted']:,} accepted, in {time.monotonic() - started:.0f} s.")
    print(f"Never reached: {', '.join(never_reached()) or 'nothing'}.")
    for how, reached in (("in all", RULES_REACHED), ("after straying from a fixture", BY_CHANCE)):
        missed = sorted(set(RULES) - reached)
        print(f"Rules reached {how}: {len(RULES) - len(missed)} of {len(RULES)}.", *missed)
    print(f"Faults: {len(faults)}.")
    return bool(faults or set(RULES) - RULES_REACHED)


sys.exit(main(*map(int, sys.argv[1:] or ["1000000"])))
