import shutil
import sqlite3
from contextlib import closing

import pytest

from fightlog.engine import Conflict, Fight, LogDamaged, LogError, LogTooNew
from fightlog.events.store.log import MemoryLog
from fightlog.events.store.sqlite import SqliteLog

LINES = ("fighter Aiko", "fighter Bram", "begin", "Aiko pass")


@pytest.fixture
def records():
    fight = Fight()
    return [fight.declare(line).record for line in LINES]


@pytest.fixture(params=["memory", "file"])
def log(request, tmp_path):
    SqliteLog.create(tmp_path / "empty.fightlog")
    with closing(MemoryLog() if request.param == "memory" else SqliteLog(tmp_path / "empty.fightlog")) as log:
        yield log


@pytest.fixture
def path(tmp_path, records):
    SqliteLog.create(tmp_path / "duel.fightlog", records)
    return tmp_path / "duel.fightlog"


def tamper(path, *statements):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(";".join(statements))


def test_what_is_appended_is_read_back_in_order(log, records):
    log.append(records[:1])
    log.append(records[1:])
    assert [entry.line for entry in log.entries()] == list(LINES)
    assert [entry.number for entry in log.entries(2, records[1].hash)] == [3, 4]


@pytest.mark.parametrize("start", [1, 3])
def test_an_append_must_follow_the_last_entry(log, records, start):
    log.append(records[:2])
    with pytest.raises(Conflict):
        log.append(records[start:])
    assert list(log.records()) == records[:2]


def test_an_entry_off_the_chain_is_damage(log, records):
    log.append([records[0], records[1]._replace(line="fighter Cato")])
    with pytest.raises(LogDamaged) as damage:
        list(log.entries())
    assert damage.value.entry == 2


def test_a_closed_log_says_so(log, records):
    log.close()
    with pytest.raises(LogError, match="closed"):
        log.append(records)


@pytest.mark.parametrize(
    ("edit", "first_bad"),
    [
        ("UPDATE entries SET line = 'fighter Cato' WHERE number = 2", 2),
        ("UPDATE entries SET author = 'Bram' WHERE number = 3", 3),
        ("UPDATE entries SET time = 'noon' WHERE number = 1", 1),
        ("DELETE FROM entries WHERE number = 2", 2),
        ("DELETE FROM entries WHERE number = 4", 4),
    ],
)
def test_an_edited_file_names_its_first_bad_entry(path, edit, first_bad):
    tamper(path, edit)
    with pytest.raises(LogDamaged) as damage:
        Fight.open(path)
    assert damage.value.entry == first_bad


def test_a_planted_trigger_is_noticed(path):
    tamper(path, "CREATE TRIGGER swallow BEFORE INSERT ON entries BEGIN SELECT RAISE(IGNORE); END")
    with pytest.raises(LogDamaged, match="altered"):
        Fight.open(path)


def test_a_later_format_is_refused_by_name_and_untouched(path):
    tamper(path, "PRAGMA user_version = 7")
    before = path.read_bytes()
    with pytest.raises(LogTooNew, match="format 7"):
        Fight.open(path, create=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"fighter Aiko\n" * 50])
def test_a_file_of_another_kind_is_left_as_it_is(tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    with pytest.raises(LogError, match="not a fightlog log"):
        Fight.open(tmp_path / "notes", create=True)
    assert (tmp_path / "notes").read_bytes() == content


def test_opening_creates_nothing_unless_asked(tmp_path):
    with pytest.raises(LogError, match="no log"):
        Fight.open(tmp_path / "missing")
    assert not list(tmp_path.iterdir())


def test_a_copy_of_an_open_log_holds_every_entry(path):
    with Fight.open(path) as fight:
        fight.declare("Bram pass")
        with Fight.open(shutil.copy(path, path.with_name("copy")), read_only=True) as copy:
            assert (copy.last, copy.state) == (5, fight.state)


def test_a_reader_cannot_write(path):
    with Fight.open(path, read_only=True) as fight, pytest.raises(LogError, match="read-only"):
        fight.declare("Bram pass")


def test_two_people_pressing_undo_take_back_one_thing(path):
    with Fight.open(path) as first, Fight.open(path) as second:
        first.undo()
        with pytest.raises(Conflict):
            second.undo()
        assert second.state == first.state
        assert second.get("turn") == "Aiko"


def test_a_refusal_on_a_stale_view_is_a_conflict(path):
    with Fight.open(path) as first, Fight.open(path) as second:
        first.declare("Bram pass")
        with pytest.raises(Conflict):
            second.declare("Aiko pass")
        assert second.declare("Aiko pass").number == 6


def test_saving_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(LogError, match="already exists"):
        Fight().save_as(path)
    assert path.read_bytes() == before
