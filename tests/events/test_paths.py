"""A log opens under any name, and a failure to open a sound one is not called damage."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from fightlog.engine import Fight, LogError
from fightlog.engine.history.recover import recover
from fightlog.events.store import sqlite
from fightlog.events.store.sqlite import SqliteLog, is_sqlite, uri_of

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows forbids these names, or looks for the host")


def make(path):
    with Fight.open(path, create=True) as fight:
        fight.declare("fighter Aiko")
    return path


def lines_in(path):
    with Fight.open(path, read_only=True) as fight:
        return [entry.line for entry in fight.entries()]


@posix_only
@pytest.mark.parametrize(
    "name",
    [
        r"\\nas\games\a.fightlog",
        r"\\nas\c$\100% #1\%41.fightlog",
        r"\\localhost\games\a.fightlog",
        r"\\?\UNC\nas\games\a.fightlog",
        r"\\?\C:\games\a.fightlog",
        r"\\.\C:\games\a.fightlog",
        r"C:\My games\épée.fightlog",
    ],
)
def test_sqlite_reads_a_windows_path_back_from_its_uri(tmp_path, monkeypatch, name):
    # Here a backslash is an ordinary character, so the file that appears shows what SQLite parsed.
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect(uri_of(PureWindowsPath(name), "rwc"), uri=True)) as db:
        db.execute("CREATE TABLE made (it)")
    assert [file.name for file in tmp_path.iterdir()] == [name]


@posix_only
@pytest.mark.parametrize("name", ["a b+c", "100%", "%41%00", "a?mode=memory&b", "#1", ":memory:", "file:é"])
def test_a_log_and_its_folder_may_have_odd_names(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path(name).mkdir()
    path = make(Path(name, name))
    assert list(Path(name).iterdir()) == [path]
    assert is_sqlite(path)
    assert recover(path, f"{path}2").saved == 1
    assert lines_in(f"/{path.absolute()}") == lines_in(f"{path}2") == ["fighter Aiko"]


@posix_only
@pytest.mark.parametrize("name", ["a\0b", "\ud800", "a" * 300], ids=["null", "surrogate", "long"])
def test_an_impossible_name_is_refused_and_leaves_no_file(tmp_path, name):
    with pytest.raises(LogError) as refusal:
        make(tmp_path / name)
    assert (refusal.type, list(tmp_path.iterdir())) == (LogError, [])


def test_a_uri_that_sqlite_refuses_is_not_damage(tmp_path, monkeypatch):
    path = make(tmp_path / "a.fightlog")
    monkeypatch.setattr(sqlite, "uri_of", lambda path, mode: uri_of(path, "odd"))
    for use, file in ((SqliteLog, path), (SqliteLog.create, tmp_path / "new.fightlog")):
        with pytest.raises(LogError) as refusal:
            use(file)
        assert str(refusal.value) == f"{file} cannot be used: no such access mode: odd."


def failure(name, text):
    error = sqlite3.OperationalError(text)
    error.sqlite_errorname = name
    return error


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (MemoryError(), "There is not enough memory to use {}. Nothing was written."),
        (failure("SQLITE_PROTOCOL", "locking protocol"), "{} cannot be used: locking protocol."),
        (failure("SQLITE_INTERRUPT", "interrupted"), "{} cannot be used: interrupted."),
        (
            failure("SQLITE_IOERR_LOCK", ""),
            "The disk or share that holds {} cannot lock it. Use a local copy.",
        ),
    ],
)
def test_a_failure_of_the_machine_is_not_damage(tmp_path, monkeypatch, error, told):
    path = make(tmp_path / "a.fightlog")

    def fail(*_):
        raise error

    monkeypatch.setattr(SqliteLog, "_read", fail)
    with pytest.raises(LogError) as refusal:
        Fight.open(path)
    assert (refusal.type, str(refusal.value)) == (LogError, told.format(path))
