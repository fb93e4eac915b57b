"""Saving what is sound of a damaged log."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from fightlog.engine import Fight, LogDamaged, LogError, LogTooNew
from fightlog.engine.history.recover import recover
from fightlog.events.store.codec import pack_events
from fightlog.events.store.sqlite import SqliteLog
from fightlog.events.wounds import Injured

from support.mishaps import DIES_IN_A_COMMIT, DUEL, LONG, PAGE, flipped, output_of, records_in, records_of
from support.playing import fightlog, played

RULING = DUEL.index("overrule 7 modifier=1") + 1


@pytest.fixture(scope="module")
def sound():
    """Long enough for many pages and numbers of two bytes, with an entry that is longer than a page."""
    passes = ["Aiko pass", "Bram pass"] * 35
    sheet = "fighter Maren from=maren.gcs side=red count=5"
    return records_of(played(*DUEL, *passes, sheet, "undo", *passes))


@pytest.fixture
def path(tmp_path, sound):
    SqliteLog.create(tmp_path / "duel.fightlog", sound)
    return tmp_path / "duel.fightlog"


def saved_from(path, data):
    path.write_bytes(data)
    new = path.with_name("new")
    new.unlink(missing_ok=True)
    report = recover(path, new)
    assert path.read_bytes() == data
    records = records_in(new)
    assert (report.saved, report.head) == (len(records), records[-1].hash.hex())
    return records, report


def zeroed(data, start, length):
    return data[:start] + bytes(length) + data[start + length :]


def test_a_sound_log_is_saved_whole(path, sound):
    assert max(len(record.events + record.command) for record in sound) > PAGE
    records, report = saved_from(path, path.read_bytes())
    assert (records, report.lost) == (sound, 0)


@pytest.mark.parametrize(
    ("start", "length"),
    [
        (0, 16),
        (16, 2),
        (68, 4),
        (0, 100),
        (0, PAGE),
        (PAGE, PAGE),
        (2 * PAGE, PAGE),
        (0, 3 * PAGE),
        (4 * PAGE, 20),
    ],
)
def test_no_entry_is_lost_with_the_header_or_the_index_of_pages(path, sound, start, length):
    records, report = saved_from(path, zeroed(path.read_bytes(), start, length))
    assert (records, report.lost) == (sound, 0)
    with pytest.raises(LogError):
        Fight.open(path)


def test_a_broken_header_is_told_from_a_file_of_another_kind(path):
    path.write_bytes(zeroed(path.read_bytes(), 0, 100))
    with pytest.raises(LogDamaged, match=r"header is broken.*fightlog recover"):
        Fight.open(path)


def test_a_cut_file_keeps_every_entry_before_the_first_that_was_cut(tmp_path, sound):
    # A row that fits in a page ends with its hash, which shows whether it was cut.
    path, sound = tmp_path / "short-rows", sound[:84]
    SqliteLog.create(path, sound)
    data = path.read_bytes()
    for length in range(4 * PAGE, len(data), 7 if LONG else 1500):
        records, report = saved_from(path, data[:length])
        first_cut = next(record.number for record in sound if record.hash not in data[:length])
        assert records == sound[: len(records)]
        assert (report.saved + report.unfinished, report.saved + report.lost) == (first_cut - 1, len(sound))
        with pytest.raises(LogDamaged) as damage:
            Fight.open(path)
        assert damage.value.entry == first_cut


def test_whatever_bit_is_flipped_what_is_saved_is_the_start_of_the_same_fight(path, sound):
    data, rng, tally = path.read_bytes(), Random(3), Counter()
    for _ in range(5000 if LONG else 15):
        try:
            records, report = saved_from(path, flipped(data, rng.randrange(len(data)), rng.randrange(8)))
        except LogError as error:
            assert "nothing to save" in str(error)
            continue
        assert records == sound[: len(records)]
        assert report.saved + report.lost >= len(sound)
        tally["whole" if records == sound else "part"] += 1
    print(dict(tally))
    assert tally["part"]


def test_a_log_built_an_entry_at_a_time_with_pages_of_another_size_is_saved(tmp_path, sound):
    path = tmp_path / "small-pages"
    SqliteLog.create(path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA page_size = 512; VACUUM")
    with closing(SqliteLog(path)) as log:
        for record in sound[:20]:
            log.append([record])
    assert saved_from(path, zeroed(path.read_bytes(), 0, 16))[0] == sound[:20]


@pytest.mark.parametrize("into", [1, 2, 3])
def test_half_of_an_overrule_is_never_saved(path, sound, into):
    data = path.read_bytes()
    records, report = saved_from(path, flipped(data, data.index(sound[RULING - 1 + into].hash), 0))
    assert (records, report.unfinished) == (sound[: RULING - 1], into)


def test_an_overrule_whose_replay_is_whole_is_saved(path, sound):
    data = path.read_bytes()
    records, report = saved_from(path, flipped(data, data.index(sound[RULING + 3].hash), 0))
    assert (records, report.unfinished) == (sound[: RULING + 3], 0)


def test_a_commit_that_never_finished_is_left_out_and_its_journal_is_left_alone(path, sound):
    output_of(DIES_IN_A_COMMIT, path)
    journal = path.with_name(f"{path.name}-journal")
    before = journal.read_bytes()
    assert saved_from(path, path.read_bytes())[0] == sound
    assert journal.read_bytes() == before


def with_events(tmp_path, sound, events):
    forged = sound[5]._replace(events=events).sealed(sound[4].hash)
    SqliteLog.create(tmp_path / "forged", [*sound[:5], forged])
    return tmp_path / "forged"


def test_an_entry_that_is_sealed_but_makes_no_sense_is_left_out(tmp_path, sound):
    path = with_events(tmp_path, sound, pack_events([Injured("Nobody", 3)]))
    assert saved_from(path, path.read_bytes())[0] == sound[:5]


def test_a_log_from_a_later_release_is_not_cut_down_to_what_this_one_knows(tmp_path, sound):
    path = with_events(tmp_path, sound, pack_events([Injured("Aiko", 3)]).replace(b"injured.1", b"injured.9"))
    with pytest.raises(LogTooNew):
        recover(path, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_the_command_says_what_was_saved_and_lost_and_play_goes_on(path, sound):
    data, new = path.read_bytes(), path.with_name("new")
    path.write_bytes(flipped(data, data.index(sound[RULING + 1].hash), 0))
    assert "entry #12" in fightlog("show", path, code=None).output
    assert fightlog("recover", path, "-o", new, code=None).output.splitlines() == [
        f"Saved: 9 entries in {new}. The last is #9.",
        f"Head:  {sound[8].hash.hex()}",
        f"Lost:  {len(sound) - 9} entries, #10 to #{len(sound)}.",
        "       #10 is a ruling, left out because part of its replay is lost. Declare it again.",
    ]
    assert (
        fightlog("do", new, DUEL[RULING - 1], code=None).exit_code
        == fightlog("verify", new, code=None).exit_code
        == 0
    )
    report = json.loads(fightlog("recover", path, "-o", path.with_name("again"), "--json", code=None).stdout)
    assert report == {"saved": 9, "lost": len(sound) - 9, "unfinished": 2, "head": sound[8].hash.hex()}


@pytest.mark.parametrize(
    ("log", "new", "problem"),
    [
        ("duel.fightlog", "duel.fightlog", "never overwrites"),
        ("duel.fightlog", "notes", "never overwrites"),
        ("duel.fightlog", "duel.fightlog-journal", "a part of"),
        ("duel.fightlog", "nowhere/new", "no folder"),
        ("notes", "new", "nothing to save"),
        ("missing", "new", "no log"),
        (".", "new", "a folder"),
    ],
)
def test_what_cannot_be_recovered_leaves_every_file_as_it_was(path, log, new, problem):
    folder = path.parent
    (folder / "notes").write_text("Aiko owes Bram a drink.")
    files = {file: file.read_bytes() for file in folder.iterdir()}
    result = fightlog("recover", folder / log, "-o", folder / new, code=None)
    assert (result.exit_code, problem in result.output) == (2, True)
    assert files == {file: file.read_bytes() for file in folder.iterdir()}
