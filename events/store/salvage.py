"""Finds a log's rows in the bytes of a file that SQLite will not read.

A row is known by its own first bytes, so no header, index or page list has to be intact. The search can
afford to be credulous, because only the hash chain decides what is kept. The layout is that of
https://www.sqlite.org/fileformat2.html, under "B-tree Pages" and "Record Format".
"""

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from fightlog.events.pictures import hash_of
from fightlog.events.store.entry import NO_HASH, Record
from fightlog.events.store.log import MAX_ENTRIES, MAX_ENTRY_BYTES

USUAL_PAGE_SIZE = 4096

# A record's header: its length, then each column's type. The row's number is stored just before it.
_INTEGER, _SIZED = rb"[\x01-\x06\x08\x09]", rb"[\x80-\xff]{0,3}[\x00-\x7f]"
_HEADER = re.compile(rb"[\x0b-\x17](?=\x00%b%b[\x00-\x09]{2}%b(?:%b){3}\x4c)" % ((_INTEGER, _SIZED) * 2))
# A picture's row: its header, then its hash as 64 characters of text.
_PICTURE = re.compile(rb"[\x04-\x07]\x81\x0d%b([0-9a-f]{64})" % _SIZED)
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
# Moving rows between pages leaves stale copies, but never many.
_MOST_COPIES = 8


class Salvage(NamedTuple):
    """The `records` that go on unbroken from where the search began, and how many the file had `counted`."""

    records: list[Record]
    counted: int


def salvage(data: bytes, after: int = 0, previous: bytes = NO_HASH) -> Salvage:
    starts: dict[int, list[int]] = {}
    for found in _HEADER.finditer(data):
        starts.setdefault(_number_before(data, found.start()), []).append(found.start())
    sizes, records = _page_sizes(data), []
    while after < MAX_ENTRIES:
        copies = starts.get(after + 1, [])[:_MOST_COPIES]
        readings = (_record(data, start, after + 1, size) for size in sizes for start in copies)
        record = next((each for each in readings if each and each.digest(previous) == each.hash), None)
        if record is None:
            break
        records.append(record)
        after, previous = record.number, record.hash
    # A lone row far beyond the rest is more likely noise than an entry.
    seen = (number for number in starts if number - 1 in starts or number == after + 1)
    return Salvage(records, max(after, _tip(data, sizes[0]), *seen))


def salvage_pictures(data: bytes, wanted: Container[str]) -> Iterator[tuple[str, bytes]]:
    """Those that still match their hashes."""
    for found in _PICTURE.finditer(data):
        start, sha256 = found.start(), found[1].decode()
        for page_size in _page_sizes(data) if sha256 in wanted else ():
            with suppress(IndexError, ValueError, TypeError):
                size = data[start] + sum(map(_size_of, _types(data, start)))
                picture = _values(_payload(data, start, min(size, MAX_ENTRY_BYTES), page_size))[1]
                if hash_of(picture) == sha256:
                    yield sha256, picture


def _page_sizes(data: bytes) -> list[int]:
    stated = int.from_bytes(data[16:18])
    stated = 65_536 if stated == 1 else stated
    is_possible = stated >= 512 and stated.bit_count() == 1
    return [USUAL_PAGE_SIZE, stated] if is_possible and stated != USUAL_PAGE_SIZE else [USUAL_PAGE_SIZE]


def _tip(data: bytes, page_size: int) -> int:
    """The count of entries is the only row of the third page. 0 if it is not to be found."""
    page = data[2 * page_size : 3 * page_size]
    if page[:1] != b"\x0d" or page[3:5] != b"\x00\x01":
        return 0
    with suppress(IndexError, ValueError):
        (count,) = _values(page[int.from_bytes(page[8:10]) + 2 :])
        return count if type(count) is int and count <= MAX_ENTRIES else 0
    return 0


def _number_before(data: bytes, end: int) -> int:
    start = end - 1
    while start > max(0, end - 3) and data[start - 1] & 0x80:
        start -= 1
    return _varint(data, start)[0]


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            break
    return value, end + 1


def _record(data: bytes, start: int, number: int, page_size: int) -> Record | None:
    try:
        size = data[start] + sum(map(_size_of, _types(data, start)))
        if size > min(len(data), 2 * MAX_ENTRY_BYTES):
            return None
        record = Record(number, *_values(_payload(data, start, size, page_size))[1:])
    except (IndexError, ValueError, TypeError):
        return None
    return record if record.is_well_formed() else None


def _types(data: bytes, start: int) -> list[int]:
    types, at = [], start + 1
    while at < start + data[start]:
        kind, at = _varint(data, at)
        types.append(kind)
    return types


def _size_of(kind: int) -> int:
    return _INTEGER_BYTES[kind] if kind < 12 else (kind - 12) // 2


def _payload(data: bytes, start: int, size: int, page_size: int) -> bytes:
    """A row too long for its page goes on in a list of pages, each starting with the next one's number."""
    most, least, room = page_size - 35, (page_size - 12) * 32 // 255 - 23, page_size - 4
    if size <= most:
        return data[start : start + size]
    local = least + (size - least) % room
    local = local if local <= most else least
    pieces, link = [data[start : start + local]], start + local
    for _ in range(local, size, room):
        link = (int.from_bytes(data[link : link + 4]) - 1) * page_size
        pieces.append(data[link + 4 : link + page_size])
    return b"".join(pieces)


def _values(payload: bytes) -> list[Any]:
    values: list[Any] = []
    at = payload[0]
    for kind in _types(payload, 0):
        raw = payload[at : (at := at + _size_of(kind))]
        if kind >= 12:
            values.append(raw.decode() if kind % 2 else raw)
        else:
            values.append({0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(raw, signed=True)))
    return values
