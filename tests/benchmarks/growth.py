"""How time and memory grow with the length of a log and the number of fighters."""

import subprocess
import sys
import time
from random import Random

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


def _cost(folder, entries, fighters):
    """The fight, and a row of what it takes to play it, then to open it in a process of its own."""
    started = time.perf_counter()
    fight = workload.played(entries, fighters)
    each = 1000 * (time.perf_counter() - started) / entries
    path = folder / f"{entries}-{fighters}.fightlog"
    fight.save_as(path)
    seconds, kilobytes = subprocess.check_output([sys.executable, "-c", OPEN, path], text=True).split()
    figures = (
        f"{each:.2f} ms a declaration; opens in {float(seconds):.2f} s and {int(kilobytes) / 1024:.0f} MB"
    )
    return fight, (f"{entries:,} entries, {fighters} fighters", "linear; under 500 MB", figures)


def growing(folder):
    fights = []
    for entries, fighters in ((1_000, 10), (10_000, 10), (100_000, 10), (10_000, 100)):
        fight, row = _cost(folder, entries, fighters)
        fights.append(fight)
        yield row
    for name, act in (("Undo and redo", _undo_and_redo), ("The state at any entry", _look_back)):
        small, large = side_by_side(lambda act=act: act(fights[0]), lambda act=act: act(fights[2]))
        figures = f"{large / small:.2f} × ({1e6 * large / 200:.0f} µs against {1e6 * small / 200:.0f})"
        yield f"{name}, 100,000 entries against 1,000", "2 ×", figures


def _undo_and_redo(fight):
    for move in [fight.undo] * 100 + [fight.redo] * 100:
        move()
        assert fight.state.begun


def _look_back(fight):
    rng = Random(1)
    for _ in range(200):
        fight.state_at(rng.randrange(fight.timeline.head))


MEASURES = (growing,)
