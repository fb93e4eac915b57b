"""An append-only chain of entries, and the kind that lives in memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from fightlog.events.errors import Conflict, LogError
from fightlog.events.frozenmap import EMPTY
from fightlog.events.shapes import Event
from fightlog.events.store.entry import NO_HASH, Entry, Record, read_entry

MAX_KNOWN = 20_000
MAX_ENTRIES = 1_000_000
MAX_ENTRY_BYTES = 16 * 2**20
MAX_LOG_BYTES = 2**30


class Log(ABC):
    @abstractmethod
    def records(self, after: int = 0) -> Iterator[Record]:
        """The stored rows after that number, unchecked."""

    @abstractmethod
    def append(self, records: Sequence[Record], pictures: Mapping[str, bytes] = EMPTY) -> None:
        """Store all or none. Raises Conflict unless the first one's number is the next."""

    @abstractmethod
    def picture(self, sha256: str) -> bytes | None:
        """What is stored under that hash, unchecked."""

    @abstractmethod
    def close(self) -> None: ...

    def entries(self, after: int = 0, previous: bytes = NO_HASH) -> Iterator[Entry]:
        """The entries after that number, whose hash is `previous`, each checked against the chain."""
        known: dict[bytes, Event] = {}
        for number, record in enumerate(self.records(after), after + 1):
            if len(known) > MAX_KNOWN:
                known.clear()
            yield read_entry(record, number, previous, known)
            previous = record.hash


def check_size(records: Sequence[Record]) -> int:
    """About how many bytes they take. What could not be read back is never stored."""
    if records[-1].number > MAX_ENTRIES:
        raise LogError(f"A log holds at most {MAX_ENTRIES:,} entries. Carry the fighters to a new one.")
    sizes = [len(record.command) + len(record.events) for record in records]
    if max(sizes) > MAX_ENTRY_BYTES:
        raise LogError(
            f"That would make an entry of over {MAX_ENTRY_BYTES // 2**20} MB. Declare it in parts."
        )
    return sum(sizes)


class MemoryLog(Log):
    def __init__(self) -> None:
        self._records: list[Record] = []
        self.pictures: dict[str, bytes] = {}
        self._closed = False

    def records(self, after: int = 0) -> Iterator[Record]:
        self._check_open()
        return iter(self._records[after:])

    def append(self, records: Sequence[Record], pictures: Mapping[str, bytes] = EMPTY) -> None:
        self._check_open()
        if records[0].number != len(self._records) + 1:
            raise Conflict(records[0].number - 1, len(self._records))
        check_size(records)
        self._records.extend(records)
        self.pictures.update(pictures)

    def picture(self, sha256: str) -> bytes | None:
        return self.pictures.get(sha256)

    def close(self) -> None:
        self._closed = True

    def _check_open(self) -> None:
        if self._closed:
            raise LogError("The log is closed.")
