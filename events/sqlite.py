"""The log as one SQLite file, which stays whole and safe to copy between declarations."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from fightlog.events.entry import Record
from fightlog.events.errors import Conflict, LogDamaged, LogError, LogTooNew
from fightlog.events.log import Log

APPLICATION_ID = int.from_bytes(b"fite")
FORMAT = 1
BUSY_SECONDS = 5.0
PAGE = 500

# `tip` counts the entries a second time, so that rows lost from the end are noticed.
SCHEMA = (
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, author TEXT NOT NULL,"
    " parent INTEGER, replaces INTEGER, rules INTEGER NOT NULL, line TEXT NOT NULL,"
    " command BLOB NOT NULL, events BLOB NOT NULL, hash BLOB NOT NULL)",
    "CREATE TABLE tip (number INTEGER NOT NULL)",
)
_INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"


class SqliteLog(Log):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        with _explained(path):
            if not path.is_file():
                raise LogError(
                    f"{path} is a folder, not a log." if path.is_dir() else f"There is no log at {path}."
                )
            if not path.stat().st_size:
                raise LogError(f"{path} is empty, so it is not a fightlog log.")
            self._db = _connect(path, "ro" if read_only else "rw")
            try:
                self._check_file()
            except BaseException:
                self._db.close()
                raise

    @staticmethod
    def create(path: Path, records: Iterable[Record] = ()) -> None:
        """Make a log that appears whole or not at all. Raises FileExistsError rather than overwrite."""
        draft = path.parent / f".{path.name[:40]}.{os.urandom(6).hex()}"
        try:
            with _explained(path):
                if not path.parent.is_dir():
                    raise LogError(f"There is no folder {path.parent} to put the log in.")
                with closing(_connect(draft, "rwc")) as db:
                    db.execute("BEGIN")
                    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    db.execute(f"PRAGMA user_version = {FORMAT}")
                    for statement in SCHEMA:
                        db.execute(statement)
                    db.executemany(_INSERT, records)
                    db.execute("INSERT INTO tip SELECT count(*) FROM entries")
                    db.execute("COMMIT")
                _publish(draft, path)
        finally:
            if os.path.lexists(draft):
                draft.unlink()

    @staticmethod
    def create_if_missing(path: Path) -> None:
        if not os.path.lexists(path):
            with suppress(FileExistsError):  # another writer was first
                SqliteLog.create(path)

    def records(self, after: int = 0) -> Iterator[Record]:
        with _explained(self.path, after + 1):
            last = self._tip()
        while after < last:
            with _explained(self.path, after + 1):
                rows = self._page(after, last)
            if not rows:
                raise LogDamaged(f"The log is damaged at entry #{after + 1}: it is missing.", after + 1)
            yield from map(Record._make, rows)
            after += len(rows)

    def append(self, records: Sequence[Record]) -> None:
        with _explained(self.path):
            try:
                self._db.execute("BEGIN IMMEDIATE")
                last = self._tip()
                if records[0].number != last + 1:
                    raise Conflict(records[0].number - 1, last)
                self._db.executemany(_INSERT, records)
                self._db.execute("UPDATE tip SET number = ?", (records[-1].number,))
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def close(self) -> None:
        self._db.close()

    def _tip(self) -> int:
        rows = self._read("SELECT number, (SELECT coalesce(max(number), 0) FROM entries) FROM tip")
        if len(rows) != 1 or type(rows[0][0]) is not int or rows[0][0] < rows[0][1]:
            raise LogDamaged(f"{self.path} is damaged: its count of entries is wrong.")
        return int(rows[0][0])

    def _page(self, after: int, last: int) -> list[sqlite3.Row]:
        query = "SELECT * FROM entries WHERE number > ? AND number <= ? ORDER BY number LIMIT ?"
        try:
            return self._read(query, after, last, PAGE)
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if _is_busy(error):
                raise
            # One row at a time finds the first that is bad.
            return self._read(query, after, last, 1)

    def _read(self, query: str, *values: int) -> list[sqlite3.Row]:
        """Fetches everything, since a half-read cursor would block writers."""
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorname", "") != "SQLITE_READONLY_ROLLBACK":
                raise
        self._db.close()
        self._db = _rolled_back_copy(self.path)
        return self._db.execute(query, values).fetchall()

    def _check_file(self) -> None:
        if self._read("PRAGMA application_id")[0][0] != APPLICATION_ID:
            raise LogError(f"{self.path} is not a fightlog log.")
        version = self._read("PRAGMA user_version")[0][0]
        if version > FORMAT:
            raise LogTooNew(
                f"{self.path} is in log format {version}, from a later release. This one reads {FORMAT}."
            )
        # A planted trigger could swallow appends, so nothing but our own tables may be there.
        if (
            version != FORMAT
            or tuple(row[0] for row in self._read("SELECT sql FROM sqlite_master")) != SCHEMA
        ):
            raise LogDamaged(f"{self.path} is damaged or was altered: its tables are not a log's.")
        self._db.execute("PRAGMA synchronous = EXTRA")


def is_sqlite(path: Path) -> bool:
    """Asks SQLite itself, since a plain open and close would drop any lock that this process holds."""
    try:
        if not path.is_file() or not path.stat().st_size:
            return False
        with closing(_connect(path, "ro")) as db:
            db.execute("PRAGMA application_id")
    except (OSError, ValueError):
        return False
    except sqlite3.Error as error:
        return getattr(error, "sqlite_errorname", "") not in ("SQLITE_NOTADB", "SQLITE_CANTOPEN")
    return True


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def _rolled_back_copy(path: Path) -> sqlite3.Connection:
    """A writer died in a commit. A reader must not touch the file, so it recovers a copy."""
    import shutil
    import tempfile

    memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "log")
        shutil.copyfile(f"{path}-journal", f"{copy}-journal")
        shutil.copyfile(path, copy)
        with closing(_connect(copy, "rw")) as db:
            db.backup(memory)
    memory.execute("PRAGMA query_only = ON")
    return memory


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:  # it exists, or the disk has no hard links
        if os.path.lexists(path):
            raise FileExistsError(path) from None
        draft.rename(path)


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


@contextmanager
def _explained(path: Path, entry: int | None = None) -> Iterator[None]:
    """Says in plain words what SQLite or the system refused."""
    try:
        yield
    except FileExistsError:
        raise
    except OSError as error:
        raise LogError(f"{path} cannot be used: {error.strerror}.") from error
    except sqlite3.ProgrammingError as error:
        raise LogError("The log is closed.") from error
    except (sqlite3.Error, UnicodeError, MemoryError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if _is_busy(error):
            raise LogError(f"{path} is locked by another program. Nothing was written; try again.") from error
        if name == "SQLITE_NOTADB":
            raise LogError(f"{path} is not a fightlog log.") from error
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise LogError(f"The disk that holds {path} is full or failing. Nothing was written.") from error
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            raise LogError(
                f"{path} or its folder is read-only or out of bounds. Nothing was written."
            ) from error
        where = f" at entry #{entry}" if entry else ""
        raise LogDamaged(f"{path} is damaged or cut short{where}.", entry) from error
