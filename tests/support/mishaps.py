"""What the tests of faults share: a small fight, processes to run one in, and the switch for long runs."""

import os
import subprocess
import sys

from fightlog.engine import Fight

LONG = bool(os.environ.get("FIGHTLOG_LONG"))
PAGE = 4096

DUEL = (
    "seed mishaps",
    "fighter Aiko ST=11 DX=13 HP=900 side=red",
    "fighter Bram HP=900 side=blue",
    "Aiko skill Broadsword 15",
    "Aiko hold broadsword",
    "begin",
    "Aiko attack Bram mode=swing roll=9",
    "Bram dodge roll=14,3",
    "Bram pass",
    "overrule 7 modifier=1",
    "mark later",
)

# With so small a cache, SQLite writes to the file long before the commit.
DIES_IN_A_COMMIT = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE tip SET number = 99")
db.execute("UPDATE entries SET events = zeroblob(90000)")
os._exit(0)
"""


def records_of(fight):
    return [entry.record for entry in fight.entries()]


def records_in(path):
    with Fight.open(path, read_only=True) as fight:
        return records_of(fight)


def start(code, *args):
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def output_of(code, *args):
    with start(code, *args) as child:
        output = child.communicate()[0]
    assert child.returncode == 0, output
    return output.splitlines()


def flipped(data, at, bit):
    return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]
