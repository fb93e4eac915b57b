"""How time and memory grow with the length of a log and the number of fighters."""

import subprocess
import sys
import time
from functools import partial
from random import Random
from statistics import median

from benchmarks import workload
from benchmarks.timing import side_by_side

# The peak of the process's own memory: unlike getrusage, it starts afresh in a child.
OPEN = """
import re, sys, time
from fightlog.engine import Fight
started = time.perf_counter()
fight = Fight.open(sys.argv[1])
print(time.perf_counter() - started, re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def playing(folder):
    """Plays the long fights and saves them, for `opening`."""
    rows, fights = [], []
    for entries, fighters in ((1_000, 12), (10_000, 12), (100_000, 12), (2_000, 100)):
        fight, started = workload.set_up(fighters), time.process_time()
        while fight.last < entries:
            workload.play_one(fight)
        each = 1000 * (time.process_time() - started) / entries
        rows.append(
            (f"Playing {entries:,} entries, {fighters} fighters", "linear", f"{each:.2f} ms an entry")
        )
        fight.save_as(folder / f"{entries}.fightlog")
        fights.append(fight)
    for name, act in (("Undo and redo", _undo_and_redo), ("The state at any entry", _look_back)):
        small, large = side_by_side(partial(act, fights[0]), partial(act, fights[2]), rounds=3)
        figures = f"{large / small:.2f} × ({1e6 * large / 200:.0f} µs against {1e6 * small / 200:.0f})"
        rows.append((f"{name}, 100,000 entries against 1,000", "2 ×", figures))
    return rows


def _open(path):
    """Seconds and kilobytes, in a process of its own."""
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", OPEN, path]).split()))


def opening(folder):
    runs = {10_000: [], 100_000: []}
    for entries in (10_000, 100_000, 10_000) * 2:
        runs[entries].append(_open(folder / f"{entries}.fightlog"))
    (short, _), (long, kilobytes) = (map(median, zip(*each, strict=True)) for each in runs.values())
    figures = f"{long / short:.1f} × ({long:.2f} s against {short:.2f})"
    yield "Opening 100,000 entries against 10,000", "11 ×", figures
    yield "Memory with 100,000 entries open", "500 MB", f"{kilobytes / 1024:.0f} MB"


def _undo_and_redo(fight):
    for move in [fight.undo] * 100 + [fight.redo] * 100:
        move()
        assert fight.state.begun


def _look_back(fight):
    rng = Random(1)
    for _ in range(200):
        fight.state_at(rng.randrange(fight.timeline.head))
