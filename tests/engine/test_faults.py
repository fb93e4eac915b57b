"""Real files and real processes, with things going wrong. FIGHTLOG_LONG=1 makes the long runs."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from fightlog.engine import Fight, LogDamaged, LogError
from fightlog.events.history import Replayed
from fightlog.events.store import sqlite

from support.mishaps import (
    DIES_IN_A_COMMIT,
    DUEL,
    LONG,
    PAGE,
    flipped,
    output_of,
    records_in,
    records_of,
    start,
)
from support.playing import fightlog, played

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX users, limits and open files")


@pytest.fixture
def path(tmp_path):
    played(*DUEL).save_as(tmp_path / "duel.fightlog")
    return tmp_path / "duel.fightlog"


WRITER = """
import itertools, sys
from fightlog.engine import Fight
fight = Fight.open(sys.argv[1])
print("ready", flush=True)
for count in itertools.count():
    live = fight.timeline.live
    if count % 3 == 2:
        fight.declare(f"overrule {live[-min(12, len(live) - 6)]} modifier={count % 5}")
    else:
        fight.declare(f"gm set Aiko.fp {count % 7 + 4} reason={'x' * (count * 311 % 1900 + 1)}")
    sys.stdout.write(f"{fight.last} {fight.entry(fight.last).hash}\\n")
    sys.stdout.flush()
"""


def check_rulings_are_whole(fight):
    for entry in fight.entries():
        for report in (event for event in entry.events if isinstance(event, Replayed)):
            following = fight.timeline.entries[entry.number : entry.number + len(report.decided)]
            assert tuple(each.replaces for each in following) == report.decided


def kill_a_writer(path, delay):
    """The hash of each entry that it acknowledged, by number."""
    with start(WRITER, path) as writer:
        try:
            assert writer.stdout.readline() == "ready\n"
            first = writer.stdout.readline()
            time.sleep(delay)
            assert writer.poll() is None
        finally:
            writer.kill()
        lines = [first, *writer.stdout]
    return {int(line.split()[0]): line.split()[1] for line in lines if line.endswith("\n")}


def test_a_writer_killed_at_any_moment_loses_nothing_that_it_acknowledged(tmp_path):
    rng, tally = Random(1), Counter()
    for log in range(50 if LONG else 1):
        path = tmp_path / f"{log}.fightlog"
        played(*DUEL).save_as(path)
        with Fight.open(path, read_only=True) as watcher:
            for _ in range(10 if LONG else 3):
                acknowledged = kill_a_writer(path, rng.uniform(0, 0.06))
                journal, before = Path(f"{path}-journal"), path.read_bytes()
                tally.update(kills=1, acknowledged=len(acknowledged), journals=journal.exists())
                tally.update(hot=journal.exists() and any(journal.read_bytes()[:8]))
                watcher.refresh()
                assert {number: watcher.entry(number).hash for number in acknowledged} == acknowledged
                check_rulings_are_whole(watcher)
                assert records_in(path) == records_of(watcher)
                assert path.read_bytes() == before
            with Fight.open(path) as mended:
                assert records_of(mended) == records_of(watcher)
                mended.declare("mark after")
    print(dict(tally))


def test_a_reader_sees_past_a_dead_writers_journal_and_then_sees_new_entries(path):
    sound, original = records_in(path), path.read_bytes()
    with Fight.open(path, read_only=True) as early:
        output_of(DIES_IN_A_COMMIT, path)
        files = {file: file.read_bytes() for file in path.parent.iterdir()}
        assert len(files) == 2 and files[path] != original
        with Fight.open(path, read_only=True) as late:
            assert not early.refresh()
            assert records_of(late) == sound
            assert files == {file: file.read_bytes() for file in path.parent.iterdir()}
            with Fight.open(path) as writer:
                writer.declare("Aiko pass")
            assert early.refresh() and late.refresh()
            assert records_of(early) == records_of(late) == records_of(writer)


RIVAL = """
import sys
from fightlog.engine import Conflict, Fight, LogError
print("ready", flush=True)
input()
with Fight.open(sys.argv[1], create=True) as fight:
    for count in range(int(sys.argv[3])):
        while True:
            try:
                entry = fight.declare(f"mark {sys.argv[2]}-{count}")
                break
            except Conflict:
                pass
            except LogError as error:
                assert "locked" in str(error), error
        print(entry.number, entry.line)
"""


def test_four_processes_writing_at_once_lose_and_repeat_nothing(tmp_path):
    path, each = tmp_path / "new.fightlog", 1000 if LONG else 15
    rivals = [start(RIVAL, path, name, each) for name in ("ash", "elm", "fir", "oak")]
    for rival in rivals:
        rival.stdout.readline()
    for rival in rivals:
        print(file=rival.stdin, flush=True)
    told = [line for rival in rivals for line in rival.communicate()[0].splitlines()]
    assert [rival.returncode for rival in rivals] == [0] * 4
    stored = [f"{record.number} {record.line}" for record in records_in(path)]
    assert len(stored) == 4 * each
    assert sorted(told) == sorted(stored)
    assert list(tmp_path.iterdir()) == [path]


FILLS_THE_DISK = """
import os, resource, sys
from fightlog.engine import Fight, LogError
path, usual = sys.argv[1], resource.getrlimit(resource.RLIMIT_FSIZE)
with Fight.open(path) as fight:
    for room in (0, 3000, 9000, os.path.getsize(path), os.path.getsize(path) + 9000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
        try:
            while True:
                last, state = fight.last, fight.state
                fight.declare("overrule later modifier=1 reason=" + "x" * 1500)
        except LogError as error:
            print(error)
        try:
            fight.save_as(path + ".copy")
            os.remove(path + ".copy")
        except LogError as error:
            assert "full" in str(error), error
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        assert (fight.last, fight.state) == (last, state) == (Fight.open(path).last, fight.replay())
        assert fight.declare("gm set Aiko.fp 9").number == last + 1
"""


@posix
def test_a_full_disk_is_an_error_and_play_goes_on_when_there_is_room(path):
    errors = output_of(FILLS_THE_DISK, path)
    assert errors == [f"The disk that holds {path} is full or failing. Nothing was written."] * 5
    assert records_in(path)[-1].line == "gm set Aiko.fp 9"
    assert list(path.parent.iterdir()) == [path]


FORBIDDEN = """
import os, sys
from fightlog.engine import Fight, LogError
from fightlog.events.store import salvage
path, guarded = sys.argv[1:]
# Whatever is imported late is imported now, since another user may not be able to read it.
Fight().declare("fighter Aiko")
Fight.open(path).close()
if os.getuid() == 0:  # root may write anywhere
    os.chown(path, 65534, 65534)
    os.chown(os.path.dirname(path), 65534, 65534)
    os.setuid(65534)
with Fight.open(path) as fight:
    os.chmod(guarded, 0o555)
    attempts = [lambda: Fight.open(path).declare("Aiko pass")]
    if guarded != path:
        attempts += [lambda: fight.declare("Aiko pass"), lambda: Fight.open(path + "2", create=True)]
    for attempt in attempts:
        try:
            attempt()
        except LogError as error:
            print(error)
    assert Fight.open(path, read_only=True).state == fight.state
    os.chmod(guarded, 0o755)
    print(fight.declare("Aiko pass").number)
"""


@posix
@pytest.mark.parametrize(("guarded", "attempts"), [("", 3), ("duel.fightlog", 1)])
def test_a_read_only_folder_or_file_can_be_read_and_says_why_it_cannot_be_written(guarded, attempts):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        path, fight = Path(folder, "duel.fightlog"), played(*DUEL)
        fight.save_as(path)
        *errors, number = output_of(FORBIDDEN, path, Path(folder, guarded))
        assert len(errors) == attempts
        assert all("read-only" in error and "Nothing was written" in error for error in errors)
        assert int(number) == len(records_in(path)) == fight.last + 1


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM tip"])
def test_a_locked_file_is_an_error_and_play_goes_on_when_it_is_free(path, lock, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.02)
    with Fight.open(path) as fight:
        last = fight.last
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.executescript(lock)
            with pytest.raises(LogError, match="locked by another program"):
                fight.declare("Aiko pass")
            result = fightlog("do", path, "Aiko pass", code=None)
            assert (result.exit_code, "locked" in result.output) == (2, True)
        assert fight.declare("Aiko pass").number == len(records_in(path)) == last + 1


def deleted(path, other):
    path.unlink()


def renamed(path, other):
    path.rename(path.with_name("elsewhere"))


def swapped(path, other):
    other.replace(path)


def copied_over(path, other):
    shutil.copyfile(other, path)


@posix
@pytest.mark.parametrize("mishap", [deleted, renamed, swapped, copied_over])
@pytest.mark.parametrize("ending", [(), ("mark other",), ("mark other", "mark longer")])
def test_a_file_replaced_under_an_open_fight_is_not_written_to(path, mishap, ending):
    other = path.with_name("other")
    played(*DUEL[:-1], *ending).save_as(other)
    with Fight.open(path) as fight:
        mishap(path, other)
        files = {file: file.read_bytes() for file in path.parent.iterdir()}
        for attempt in (lambda: fight.declare("Aiko pass"), fight.refresh):
            with pytest.raises(LogError, match="moved, deleted or replaced"):
                attempt()
        assert files == {file: file.read_bytes() for file in path.parent.iterdir()}
        fight.save_as(path.with_name("rescued"))
        assert records_in(path.with_name("rescued")) == records_of(fight)


def verdict_on(path, data, sound):
    """Damage is reported or does no harm, and nothing appended afterwards makes it worse."""
    path.write_bytes(data)
    try:
        fight = Fight.open(path)
    except LogError as error:
        assert path.read_bytes() == data
        if isinstance(error, LogDamaged):
            assert "fightlog recover" in str(error)
            assert error.entry is None or 1 <= error.entry <= len(sound) + 1
        return "named" if getattr(error, "entry", None) else "reported"
    with fight:
        assert records_of(fight) == sound
        try:
            added = fight.declare("Aiko pass").record
        except LogError:
            assert path.read_bytes() == data
            return "read but not written"
    assert records_in(path) == [*sound, added]
    return "harmless"


def test_a_flipped_bit_is_reported_or_leaves_the_same_fight(path):
    data, sound, rng = path.read_bytes(), records_in(path), Random(2)
    headers = [*range(108), *(page + at for page in range(PAGE, len(data), PAGE) for at in range(12))]
    used = [at for at, byte in enumerate(data) if byte]
    flips = [(at, rng.randrange(8)) for at in (*headers, *rng.sample(used, 150))]
    if LONG:
        flips = [(at, bit) for at in range(len(data)) for bit in range(8)]
    tally = Counter(verdict_on(path, flipped(data, at, bit), sound) for at, bit in flips)
    print(len(data), "bytes", dict(tally))
    assert tally["named"] > 50


def test_a_flipped_bit_names_the_entry_that_it_is_in(path):
    data = path.read_bytes()
    for record in records_in(path):
        path.write_bytes(flipped(data, data.index(record.hash) - 1, 0))
        with pytest.raises(LogDamaged) as damage:
            Fight.open(path)
        assert damage.value.entry == record.number


def test_a_file_cut_at_any_length_is_reported(tmp_path):
    path, fight = tmp_path / "long.fightlog", played(*DUEL, *["Aiko pass", "Bram pass"] * 12)
    fight.save_as(path)
    data = path.read_bytes()
    assert len(data) > 4 * PAGE
    edges = [page + at for page in range(PAGE, len(data) + 1, PAGE) for at in (-1, 0, 1)][:-2]
    lengths = range(len(data)) if LONG else (0, 1, 99, 100, *edges, *range(7, len(data), 509))
    tally = Counter(verdict_on(path, data[:length], records_of(fight)) for length in lengths)
    print(len(data), "bytes", dict(tally))
    assert tally.keys() == {"named", "reported"}
