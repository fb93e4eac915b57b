"""One declaration as it is kept: a record in a hash chain, and the entry read from it."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

import msgpack
from attrs import field

from fightlog.events.errors import LogDamaged
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Command, Event
from fightlog.events.store.codec import unpack_command, unpack_events

NO_HASH = bytes(32)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_YEAR_9999 = 253_370_764_800_000


class Record(NamedTuple):
    """A row of the log. `time` is in milliseconds since 1970, UTC."""

    number: int
    time: int
    author: str
    parent: int | None
    replaces: int | None
    rules: int
    line: str
    command: bytes
    events: bytes
    hash: bytes = b""

    def digest(self, previous: bytes) -> bytes:
        return sha256(previous + msgpack.packb(self[:-1])).digest()

    def sealed(self, previous: bytes) -> "Record":
        return self._replace(hash=self.digest(previous))

    def is_well_formed(self) -> bool:
        return (
            type(self.time) is type(self.rules) is int
            and 0 <= self.time < _YEAR_9999
            and type(self.author) is type(self.line) is str
            and type(self.command) is type(self.events) is bytes
            and (self.parent is None or (type(self.parent) is int and 0 <= self.parent < self.number))
            and (self.replaces is None or (type(self.replaces) is int and 0 < self.replaces < self.number))
        )


@frozen
class Entry:
    """A declaration and its events.

    `parent` is the play entry that it follows (0 for the first), or None for an entry outside
    the tree of play, such as an undo or a mark. `replaces` is set where a ruling decided it again.
    """

    record: Record = field(repr=False)
    events: tuple[Event, ...]

    @property
    def number(self) -> int:
        return self.record.number

    @property
    def time(self) -> datetime:
        return _EPOCH + timedelta(milliseconds=self.record.time)

    @property
    def author(self) -> str:
        return self.record.author

    @property
    def parent(self) -> int | None:
        return self.record.parent

    @property
    def replaces(self) -> int | None:
        return self.record.replaces

    @property
    def rules(self) -> int:
        return self.record.rules

    @property
    def line(self) -> str:
        return self.record.line

    @property
    def command(self) -> Command:
        try:
            return unpack_command(self.record.command)
        except LogDamaged as error:
            raise LogDamaged.at(self.number, str(error)) from error

    @property
    def hash(self) -> str:
        return self.record.hash.hex()

    def __repr__(self) -> str:
        return f"<Entry #{self.number} {self.line!r}>"


def read_entry(record: Record, number: int, previous: bytes, known: dict[bytes, Event]) -> Entry:
    """Check that a record is entry `number` of the chain, and decode it."""
    try:
        if record.number != number:
            raise LogDamaged("it is missing")
        if not record.is_well_formed() or record.digest(previous) != record.hash:
            raise LogDamaged("it does not match its hash")
        return Entry(record, unpack_events(record.events, known))
    except LogDamaged as error:
        raise LogDamaged.at(number, str(error)) from error
