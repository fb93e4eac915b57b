"""A pack's place in a log: the event that names it, and what stands in for its shapes where it is missing."""

from typing import Any

from fightlog.events.frames import Step
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Command, Event, Shape


@frozen
class PackUsed(Event):
    """`name` is that of an entry point. A log never names code to import."""

    tag = "pack-used.1"
    public = ("name", "version")
    name: str
    version: int


@frozen
class UnreadEvent(Event):
    """It is passed over. `stored` is its tag and fields, as they were packed."""

    pack: str
    stored: bytes


@frozen
class UnreadCommand(Command):
    """`who` says which side may see its line, and the audit lists what the GM added."""

    pack: str
    stored: bytes
    who: str = ""
    modifier: int = 0
    waive: tuple[str, ...] = ()
    reason: str = ""


@frozen
class UnreadStep(Step):
    pack: str
    stored: bytes


UNREAD = (UnreadEvent, UnreadCommand, UnreadStep)


def unread(base: type[Shape], pack: str, stored: bytes, fields: dict[str, Any]) -> Shape:
    if base is Command:
        who, reason, waived = fields.get("who", ""), fields.get("reason", ""), fields.get("waive", ())
        modifier = int(fields.get("modifier", 0))
        return UnreadCommand(pack, stored, str(who), modifier, tuple(map(str, waived)), str(reason))
    return UnreadStep(pack, stored) if base is Step else UnreadEvent(pack, stored)
