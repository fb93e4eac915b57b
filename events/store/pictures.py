"""Which pictures a log should hold, and whether it does."""

from collections.abc import Iterable

from fightlog.events.errors import LogDamaged
from fightlog.events.pictures import hash_of, pictures_in
from fightlog.events.store.entry import Entry
from fightlog.events.store.log import Log

# What `recover` keeps in place of a picture that it could not save.
LOST = b""


def named_in(entries: Iterable[Entry]) -> dict[str, int]:
    """Each picture's hash, with the first entry that names it."""
    named: dict[str, int] = {}
    for entry in entries:
        # Only to spare decoding the commands of all the rest.
        if b"sha256" in entry.record.command or b"sha256" in entry.record.events:
            for picture in pictures_in((entry.command, *entry.events)):
                named.setdefault(picture.sha256, entry.number)
    return named


def sound_picture(log: Log, sha256: str) -> bytes | None:
    """None if it is missing or damaged, since a fight can go on without it."""
    data = _stored(log, sha256)
    return data if data and hash_of(data) == sha256 else None


def check_pictures(log: Log, entries: Iterable[Entry]) -> None:
    for sha256, number in named_in(entries).items():
        if sound_picture(log, sha256) is None and _stored(log, sha256) != LOST:
            raise LogDamaged(
                f"The picture of entry #{number} is damaged or missing. The entries are sound."
                " Give the same file again, or `fightlog recover` saves the log without it.",
                number,
            )


def _stored(log: Log, sha256: str) -> bytes | None:
    try:
        return log.picture(sha256)
    except LogDamaged:
        return None
