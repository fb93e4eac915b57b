"""fightlog beside a peer, a bare commit and a bare import."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from itertools import count

from fightlog.engine import Fight

from benchmarks import peer, workload
from benchmarks.timing import side_by_side

ENTRIES = 5_000
FIGHTERS = 10


@cache
def sample():
    return workload.played(ENTRIES, FIGHTERS)


def reading(folder):
    fight, ours, theirs = sample(), folder / "read.fightlog", folder / "peer.sqlite"
    fight.save_as(ours)
    app = peer.application(theirs)
    duel = peer.play(app, ENTRIES)
    events, peer_events = sum(len(entry.events) for entry in fight.entries()), ENTRIES * peer.EVENTS_PER_SAVE
    mine, other = side_by_side(lambda: Fight.open(ours).close(), lambda: app.repository.get(duel))
    rate, peer_rate = events / mine, peer_events / other
    app.close()
    figures = f"{rate / peer_rate:.1f} × ({rate:,.0f} against {peer_rate:,.0f})"
    yield "Reading, checking and folding, events a second", "3 × the peer", figures
    sizes = ours.stat().st_size / events, theirs.stat().st_size / peer_events
    yield "Bytes on disk an event", "160", "{:.0f} (the peer: {:.0f})".format(*sizes)


def declaring(folder):
    lines = [entry.line for entry in sample().entries()]

    def declare_all():
        fight = Fight()
        for line in lines:
            fight.declare(line)

    mine, other = side_by_side(declare_all, lambda: peer.play(peer.application(), len(lines)))
    figures = f"{other / mine:.2f} × ({len(lines) / mine:,.0f} a second against {len(lines) / other:,.0f})"
    yield "A declaration in memory", "0.4 × the peer's saves", figures


def committing(folder):
    entries, files = list(sample().entries())[:300], count()

    def declare_all():
        with Fight.open(folder / f"durable{next(files)}", create=True) as fight:
            for entry in entries:
                fight.declare(entry.line)

    def commit_all():
        with closing(sqlite3.connect(folder / f"bare{next(files)}", isolation_level=None)) as db:
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("CREATE TABLE entries (number INTEGER PRIMARY KEY, events BLOB)")
            for entry in entries:
                db.execute("BEGIN IMMEDIATE")
                db.execute("INSERT INTO entries VALUES (?, ?)", (entry.number, entry.record.events))
                db.execute("COMMIT")

    mine, bare = (1000 * taken / len(entries) for taken in side_by_side(declare_all, commit_all))
    yield (
        "A durable declaration",
        "1.5 × a bare commit",
        f"{mine / bare:.2f} × ({mine:.2f} ms against {bare:.2f})",
    )


def whole_process(folder):
    fight, path = workload.played(1_000, FIGHTERS), folder / "do.fightlog"
    fight.save_as(path)
    # An install has its bytecode ready, so the first run, which compiles it, is not counted.
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    lines = iter([fight.declare(workload.next_line(fight.state)).line for _ in range(30)])

    def run(*arguments):
        subprocess.run([sys.executable, *arguments], env=env, check=True, capture_output=True)

    runs = (
        lambda: run("-m", "fightlog.engine.cli", "do", str(path), next(lines)),
        lambda: run("-c", "import attrs, cattrs, msgpack, click"),
    )
    side_by_side(*runs, rounds=1)
    mine, bare = side_by_side(*runs, rounds=21)
    figures = f"{mine / bare:.1f} × ({1000 * mine:.0f} ms against {1000 * bare:.0f})"
    yield "`fightlog do` on 1,000 entries, whole process", "3 × importing the dependencies", figures


MEASURES = (reading, declaring, committing, whole_process)
