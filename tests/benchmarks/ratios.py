"""fightlog beside its own declarations, a bare import and a peer."""

import os
import subprocess
import sys
import time
from statistics import mean

from fightlog.engine import Fight

from benchmarks import peer, workload
from benchmarks.timing import side_by_side

ENTRIES = 5_000
FIGHTERS = 12


def reading(folder):
    fight, ours, theirs = workload.played(ENTRIES), folder / "read.fightlog", folder / "peer.sqlite"
    fight.save_as(ours)
    app = peer.application(theirs)
    duel = peer.play(app, ENTRIES)
    events, peer_events = sum(len(entry.events) for entry in fight.entries()), ENTRIES * peer.EVENTS_PER_SAVE
    mine, other = side_by_side(lambda: Fight.open(ours).close(), lambda: app.repository.get(duel), rounds=5)
    rate, peer_rate = events / mine, peer_events / other
    app.close()
    figures = f"{rate / peer_rate:.1f} × ({rate:,.0f} against {peer_rate:,.0f})"
    yield "Reading, checking and folding, events a second", "4 × the peer", figures
    sizes = ours.stat().st_size / events, theirs.stat().st_size / peer_events
    yield "Bytes on disk an event", "160", "{:.0f} (the peer: {:.0f})".format(*sizes)


def options(_folder):
    fight, declaring, listing, found = workload.set_up(FIGHTERS), 0, 0, []
    for number, line in enumerate(workload.lines_of_play(1_000)):
        started = time.process_time()
        fight.declare(line)
        declared = time.process_time()
        declaring += declared - started
        if number % 10 == 0:
            found.append(len(fight.options()))
            listing += time.process_time() - declared
    listing, declaring = 1000 * listing / len(found), 1000 * declaring / (number + 1)
    figures = f"{listing / declaring:.0f} ({listing:.1f} ms for {mean(found):.0f} options)"
    yield "`options()`, in declarations' time", "20", figures


def whole_process(folder):
    fight, path = workload.played(1_000, FIGHTERS), folder / "do.fightlog"
    fight.save_as(path)
    # An install has its bytecode ready, so the first run, which compiles it, is not counted.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    lines = iter([workload.play_one(fight).line for _ in range(12)])

    def run(*arguments):
        subprocess.run([sys.executable, *arguments], env=env, check=True, capture_output=True)

    runs = (
        lambda: run("-m", "fightlog.engine.cli", "do", str(path), next(lines)),
        lambda: run("-c", "import attrs, cattrs, msgpack, click"),
    )
    side_by_side(*runs, rounds=1)
    mine, bare = side_by_side(*runs, rounds=11)
    figures = f"{mine / bare:.1f} × ({1000 * mine:.0f} ms against {1000 * bare:.0f})"
    yield "`fightlog do` on 1,000 entries, whole process", "3 × importing the dependencies", figures


MEASURES = (options, whole_process, reading)
