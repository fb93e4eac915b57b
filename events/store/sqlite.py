"""The log as one SQLite file, which stays whole and safe to copy between declarations."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from fightlog.events.errors import Conflict, LogDamaged, LogError, LogTooNew
from fightlog.events.frozenmap import EMPTY
from fightlog.events.progress import tracked
from fightlog.events.store.drafts import draft_beside
from fightlog.events.store.entry import NO_HASH, Entry, Record
from fightlog.events.store.log import MAX_ENTRIES, MAX_ENTRY_BYTES, MAX_LOG_BYTES, Log, check_size
from fightlog.events.store.tables import FORMATS, SCHEMA, keep_pictures

APPLICATION_ID = int.from_bytes(b"fite")
FORMAT = max(FORMATS)
BUSY_SECONDS = 5.0
PAGE = 500

_INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
# For what a row holds besides its command and events.
_HEADROOM = 2**20
_ATTEMPTS = 20
_MAX_SIZE = f"{MAX_LOG_BYTES // 2**30} GB"
# What SQLite says of bad bytes. ERROR covers an unknown header or a missing table.
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH")


class SqliteLog(Log):
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._copy: tuple[bytes, sqlite3.Connection] | None = None
        self._pages_checked = False
        with _explained(path, reading=False):
            self._opened = check_file(path)
            self._real_path = path.resolve()
            self._db = _connect(path, "ro" if read_only else "rw")
        try:
            with _explained(path):
                self._check_format()
        except BaseException as error:
            self.close()
            if isinstance(error, LogDamaged | _NotALog):
                raise _diagnosed(path, error) from error
            raise

    @staticmethod
    def create(
        path: Path, records: Iterable[Record] = (), pictures: Iterable[tuple[str, bytes]] = ()
    ) -> None:
        """Make a log that appears whole or not at all. Raises FileExistsError rather than overwrite."""
        if "\0" in str(path):  # SQLite would cut the name short there
            raise LogError("A file's name cannot hold a null character.")
        with draft_beside(path) as draft, _explained(path, reading=False):
            if not path.parent.is_dir():
                raise LogError(f"There is no folder {path.parent} to put the log in.")
            with closing(_connect(draft, "rwc")) as db:
                db.execute("BEGIN")
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                db.execute("PRAGMA user_version = 1")
                for statement in SCHEMA:
                    db.execute(statement)
                db.executemany(_INSERT, records)
                db.execute("INSERT INTO tip SELECT count(*) FROM entries")
                keep_pictures(db, pictures)
                db.execute("COMMIT")
            _publish(draft, path)

    @staticmethod
    def create_if_missing(path: Path) -> None:
        if not os.path.lexists(path):
            with suppress(FileExistsError):  # another writer was first
                SqliteLog.create(path)

    def records(self, after: int = 0) -> Iterator[Record]:
        with _explained(self.path):
            self._look_afresh()
            last = self._tip()
        return iter(tracked(self._rows(after, last), last - after, "Reading the log"))

    def _rows(self, after: int, last: int) -> Iterator[Record]:
        while after < last:
            with _explained(self.path, after + 1):
                rows = self._page(after, last)
            if not rows:
                raise LogDamaged.at(after + 1, "it is missing")
            yield from map(Record._make, rows)
            after += len(rows)

    def entries(self, after: int = 0, previous: bytes = NO_HASH) -> Iterator[Entry]:
        if after:
            with _explained(self.path):
                self._look_afresh()
                if self._read("SELECT hash FROM entries WHERE number = ?", after) != [(previous,)]:
                    raise _replaced(self.path)
        return super().entries(after, previous)

    def append(self, records: Sequence[Record], pictures: Mapping[str, bytes] = EMPTY) -> None:
        size = check_size(records) + sum(map(len, pictures.values()))
        with _explained(self.path):
            if self._look_afresh().st_size + 2 * size > MAX_LOG_BYTES - _HEADROOM:
                raise LogError(f"A log holds at most {_MAX_SIZE}. Carry the fighters to a new one.")
            try:
                self._db.execute("BEGIN IMMEDIATE")
                self._check_it_follows(records[0])
                self._check_pages()
                self._db.executemany(_INSERT, records)
                keep_pictures(self._db, pictures.items())
                self._db.execute("UPDATE tip SET number = ?", (records[-1].number,))
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")

    def picture(self, sha256: str) -> bytes | None:
        with _explained(self.path):
            rows = self._read("SELECT data FROM pictures WHERE sha256 = ?", sha256)
        return rows[0][0] if rows and type(rows[0][0]) is bytes else None

    def close(self) -> None:
        self._drop_copy()
        self._db.close()

    def _look_afresh(self) -> os.stat_result:
        """SQLite would go on reading a deleted file, and trust its cache of one that was copied over."""
        self._db.execute("PRAGMA shrink_memory")
        try:
            now = self._real_path.stat()
        except FileNotFoundError:
            raise _replaced(self.path) from None
        if not os.path.samestat(now, self._opened):
            raise _replaced(self.path)
        return now

    def _check_it_follows(self, record: Record) -> None:
        rows = self._read("SELECT number, hash FROM tip LEFT JOIN entries USING (number)")
        last, previous = rows[0] if len(rows) == 1 else (None, None)
        if last != record.number - 1:
            raise Conflict(record.number - 1, self._tip())
        if record.digest(previous if type(previous) is bytes else NO_HASH) != record.hash:
            raise _replaced(self.path)

    def _check_pages(self) -> None:
        """Damage that leaves every entry readable could still steer a new one on top of them."""
        if not self._pages_checked and self._read("PRAGMA quick_check(1)") != [("ok",)]:
            raise LogDamaged.at(None, "it can be read, but not added to")
        self._pages_checked = True

    def _tip(self) -> int:
        rows = self._read("SELECT number FROM tip LIMIT 2")
        last = rows[0][0] if len(rows) == 1 else None
        if type(last) is not int or last < 0 or self._holds_more_than(last):
            raise LogDamaged.at(None, "its count of entries is wrong")
        if last > MAX_ENTRIES:
            raise LogDamaged.at(None, f"it counts {last:,} entries, and a log holds at most {MAX_ENTRIES:,}")
        return last

    def _holds_more_than(self, last: int) -> bool:
        """Asks for the count again, as a writer may have come between."""
        try:
            return bool(self._read("SELECT 1 FROM entries WHERE number > (SELECT number FROM tip) LIMIT 1"))
        except sqlite3.DatabaseError as error:
            if _name_of(error) != "SQLITE_CORRUPT" or not last:
                raise
            return False  # reading the entries in order will find the first that is bad

    def _page(self, after: int, last: int) -> list[Any]:
        query = "SELECT * FROM entries WHERE number > ? AND number <= ? ORDER BY number LIMIT ?"
        try:
            return self._read(query, after, last, PAGE)
        except (sqlite3.DatabaseError, UnicodeError) as error:
            if _is_busy(error):
                raise
            # One row at a time finds the first that is bad.
            return self._read(query, after, last, 1)

    def _read(self, query: str, *values: int | str) -> list[Any]:
        """Fetches everything, since a half-read cursor would block writers."""
        for _ in range(_ATTEMPTS):
            try:
                rows = self._db.execute(query, values).fetchall()
            except sqlite3.OperationalError as error:
                if _name_of(error) != "SQLITE_READONLY_ROLLBACK":
                    raise
            else:
                if self._copy:
                    self._drop_copy()
                return rows
            try:
                return self._rolled_back().execute(query, values).fetchall()
            except FileNotFoundError:  # a writer has just mended the file itself
                self._look_afresh()
        raise _locked(self.path)

    def _rolled_back(self) -> sqlite3.Connection:
        """A writer died in a commit. A reader must not touch the file, so it reads a mended copy."""
        journal = _journal_of(self._real_path).read_bytes()
        if self._copy is None or self._copy[0] != journal:
            self._drop_copy()
            memory = _connect(None, "memory")
            with rolled_back_copy(self._real_path) as copy, closing(_connect(copy, "rw")) as db:
                db.backup(memory)
            self._copy = journal, memory
        return self._copy[1]

    def _drop_copy(self) -> None:
        if self._copy:
            self._copy[1].close()
        self._copy = None

    def _check_format(self) -> None:
        if self._read("PRAGMA application_id")[0][0] != APPLICATION_ID:
            raise _NotALog(f"{self.path} is not a fightlog log.")
        version = self._read("PRAGMA user_version")[0][0]
        if version > FORMAT:
            raise LogTooNew(
                f"{self.path} is in log format {version}, from a later release. This one reads {FORMAT}."
            )
        # A planted trigger could swallow appends, so nothing but our own tables may be there.
        # The number is read with them, as a writer may have added the first picture meanwhile.
        rows = self._read("SELECT user_version, sql FROM pragma_user_version, sqlite_master LIMIT 5")
        if not rows or tuple(sql for _, sql in rows if sql) != FORMATS.get(rows[0][0]):
            raise LogDamaged.at(None, "its tables were altered")
        if not self._copy:
            self._db.execute("PRAGMA synchronous = EXTRA")


class _NotALog(LogError):
    pass


def check_file(path: Path) -> os.stat_result:
    """Raises LogError unless it is a plain file, of a size that a log can have."""
    with _explained(path):
        if not path.is_file():
            raise LogError(
                f"{path} is a folder, not a log." if path.is_dir() else f"There is no log at {path}."
            )
        found = path.stat()
    if not found.st_size:
        raise LogError(f"{path} is empty, so it is not a fightlog log.")
    if found.st_size > MAX_LOG_BYTES:
        raise LogError(f"{path} is too large to be a log: the limit is {_MAX_SIZE}.")
    return found


def _diagnosed(path: Path, error: LogError) -> LogError:
    """SQLite says only that it will not open the file. The bytes show what it was, and what is left."""
    from fightlog.events.store.salvage import salvage

    with _explained(path):
        with path.open("rb") as file:
            start = file.read(4096)
        if isinstance(error, _NotALog) and SCHEMA[0].encode() not in start:
            return error
        found = salvage(path.read_bytes())
    if len(found.records) < found.counted:
        return LogDamaged.at(len(found.records) + 1, "the file is cut short or broken there")
    return error if isinstance(error, LogDamaged) else LogDamaged.at(None, "its header is broken")


def _locked(path: Path) -> LogError:
    return LogError(f"{path} is locked by another program. Nothing was written; try again.")


def _replaced(path: Path) -> LogError:
    return LogError(f"{path} was moved, deleted or replaced while open. Nothing was written; open it again.")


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
        return _name_of(error) not in ("SQLITE_NOTADB", "SQLITE_CANTOPEN")
    return True


def uri_of(path: PurePath | None, mode: str) -> str:
    """Escapes even the separators, so SQLite gets the system's own name and takes no part for a host."""
    return f"file:{quote(os.fsencode(path or ''), safe='')}?mode={mode}"


def _connect(path: Path | None, mode: str) -> sqlite3.Connection:
    uri = uri_of(path.absolute() if path else None, mode)
    db = sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ENTRY_BYTES + _HEADROOM)
    return db


def _journal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


@contextmanager
def rolled_back_copy(path: Path) -> Iterator[Path]:
    """A temporary copy of the file, less any commit that its journal shows to be unfinished."""
    import shutil
    import tempfile

    def journal() -> bytes:
        with suppress(FileNotFoundError):
            return _journal_of(path).read_bytes()
        return b""

    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "log")
        for _ in range(_ATTEMPTS):
            before = journal(), path.stat().st_mtime_ns
            shutil.copyfile(path, copy)
            # A writer that came meanwhile would leave a pair that do not belong together.
            if before == (journal(), path.stat().st_mtime_ns):
                break
        else:
            raise _locked(path)
        _journal_of(copy).write_bytes(before[0])
        with suppress(sqlite3.Error), closing(_connect(copy, "rw")) as db:
            db.execute("PRAGMA application_id")
        yield copy


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:  # it exists, or the disk has no hard links
        if os.path.lexists(path):
            raise FileExistsError(path) from None
        draft.rename(path)


def _name_of(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", None) or ""


def _is_busy(error: Exception) -> bool:
    return _name_of(error).startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


@contextmanager
def _explained(path: Path, entry: int | None = None, *, reading: bool = True) -> Iterator[None]:
    """Says in plain words what SQLite or the system refused. Only `reading` a log can show damage."""
    try:
        yield
    except FileExistsError:
        raise
    except OSError as error:
        raise LogError(f"{path} cannot be used: {error.strerror}.") from error
    except sqlite3.ProgrammingError as error:
        raise LogError("The log is closed.") from error
    except MemoryError as error:
        raise LogError(f"There is not enough memory to use {path}. Nothing was written.") from error
    except (sqlite3.Error, UnicodeError) as error:
        name = _name_of(error)
        if _is_busy(error):
            raise _locked(path) from error
        if name == "SQLITE_NOTADB":
            raise _NotALog(f"{path} is not a fightlog log.") from error
        if name.startswith("SQLITE_IOERR") and name.endswith("LOCK"):
            raise LogError(
                f"The disk or share that holds {path} cannot lock it. Use a local copy."
            ) from error
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise LogError(f"The disk that holds {path} is full or failing. Nothing was written.") from error
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            raise LogError(
                f"{path} or its folder is read-only or out of bounds. Nothing was written."
            ) from error
        if name == "SQLITE_TOOBIG":
            raise LogDamaged.at(entry, f"an entry holds at most {MAX_ENTRY_BYTES // 2**20} MB") from error
        # Stored text that is not UTF-8 raises an error with no name.
        if reading and (not name or name.startswith(_DAMAGE)):
            raise LogDamaged.at(entry, "the file is cut short or broken") from error
        raise LogError(f"{path} cannot be used: {error}.") from error
