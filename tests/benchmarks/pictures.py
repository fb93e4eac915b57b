"""What pictures cost, against the same log without them: `cd tests && python -m benchmarks.pictures`."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from fightlog.engine import Fight
from fightlog.engine.commands import Portrait
from fightlog.engine.web.seats import Seats
from fightlog.engine.web.table import Table
from fightlog.events.pictures import Picture

from benchmarks import workload
from benchmarks.timing import side_by_side

ENTRIES, FIGHTERS = 100, 12
# In bytes, since nothing here decodes them. The first is as heavy as a battle map.
SIZES = (6_000_000, *[20_000] * (FIGHTERS - 1))


def _log(path, pictured):
    fight = workload.played(ENTRIES, FIGHTERS)
    for who, size in zip(fight.state.fighters, SIZES, strict=True):
        picture = Picture.of(os.urandom(size), 256, 256)
        fight.declare(Portrait(who, picture=picture) if pictured else Portrait(who, "none"))
    fight.save_as(path)
    return path


def _work():
    """Processor time, with that of `show`."""
    return time.process_time() + os.times().children_user + os.times().children_system


def _open(path):
    Fight.open(path, read_only=True).close()


def _show(path):
    subprocess.run(
        [sys.executable, "-m", "fightlog.engine.cli", "show", path], check=True, capture_output=True
    )


def _click(table, lines):
    """The server's part: the declaration, and what the page then asks for."""
    seat, fight = table.seats.find(table.seats.token(), table.fight.state), table.fight
    table.declare(seat, next(lines), fight.last)
    table.overview(seat)
    table.controls(seat, "", {}, None)


def with_pictures(folder):
    logs = [_log(folder / f"pictures-{pictured}.fightlog", pictured) for pictured in (False, True)]
    size = logs[1].stat().st_size / 1e6
    with Fight.open(logs[0]) as plain, Fight.open(logs[1]) as pictured:
        lines = workload.lines_of_play(2 * ENTRIES, FIGHTERS)[ENTRIES - FIGHTERS - 2 :]
        tables = [Table(fight, Seats("http://localhost/")) for fight in (plain, pictured)]
        for title, runs, rounds in (
            ("Opening", [partial(_open, log) for log in logs], 21),
            ("`show`", [partial(_show, log) for log in logs], 5),
            ("A click", [partial(_click, table, iter(lines)) for table in tables], 21),
        ):
            without, taken = side_by_side(*runs, rounds=rounds, clock=_work)
            yield f"{title}, with {size:.0f} MB of pictures", "1.1 × without", f"{taken / without:.2f} ×"


MEASURES = (with_pictures,)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for row in with_pictures(Path(temporary)):
            print("|", " | ".join(row), "|", flush=True)
