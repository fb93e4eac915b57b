"""Whether today's rules decide a recorded declaration as it was decided then."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import fields

from fightlog.engine.commands.base import Declaration, less_totals
from fightlog.engine.dice import Pool
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused
from fightlog.engine.history.drafter import Drafter, play
from fightlog.events.copying import but
from fightlog.events.errors import LogDamaged, PackError
from fightlog.events.frames import Action, Reacting, Readying, unwaived
from fightlog.events.history import SeedSet
from fightlog.events.packs import UnreadCommand
from fightlog.events.rolls import DiceLeftOver
from fightlog.events.setup import FightBegan
from fightlog.events.shapes import Event
from fightlog.events.store.entry import Entry
from fightlog.events.turns import ActionPaused
from fightlog.projections.timeline import throws_in

T = TypeVar("T")


def declared(entry: Entry) -> Declaration:
    """The entry's command, less the table's totals: those come back by key, never by position."""
    command = entry.command
    if isinstance(command, UnreadCommand):
        raise PackError(f"The pack {command.pack} here cannot read the command of #{entry.number}.")
    if not isinstance(command, Declaration):
        raise LogDamaged(f"Entry #{entry.number} holds no declaration.", entry.number)
    return less_totals(command)


def outcome(events: Sequence[Event]) -> list[Event]:
    """The events that the rules decided."""
    return [event for event in events if not isinstance(event, DiceLeftOver | SeedSet)]


def drift_of(drafter: Drafter, entry: Entry) -> str:
    """How today's rules would decide a play entry otherwise, from the same state and dice. Else empty."""
    before, command = drafter.timeline.state_before(entry), declared(entry)
    try:
        again = outcome(
            play(before, command, drafter.dice_for(command, Pool(throws_in(entry)), rolls=False)).events
        )
    except DiceNeeded as needed:
        return f"it would need another roll: {needed}"
    except (Refused, Ambiguous, Invalid) as refusal:
        return f"it would be refused: {refusal}"
    recorded = outcome(entry.events)
    for old, new in zip([*recorded, None], [*again, None], strict=False):
        if not _agree(old, new):
            return contrast(old, new)
    return ""


def _agree(old: Event | None, new: Event | None) -> bool:
    if isinstance(old, FightBegan) and isinstance(new, FightBegan):
        # A later release records more settings, which changes nothing that was decided.
        return all(new.settings.get(name, value) == value for name, value in old.settings.items())
    if isinstance(old, ActionPaused) and isinstance(new, ActionPaused):
        was, now = (tuple(map(_as_declared, each.frames)) for each in (old, new))
        return was in (now, tuple(map(unwaived, now)))
    return old == new


def _as_declared(part: T) -> T:
    """An interrupted Ready keeps its whole line, with the totals that `declared` leaves out."""
    if isinstance(part, Reacting):
        return but(part, racing=tuple(map(_as_declared, part.racing)))
    if isinstance(part, Action):
        return but(part, steps=tuple(map(_as_declared, part.steps)))
    if isinstance(part, Readying) and isinstance(part.order, Declaration):
        return but(part, order=less_totals(part.order))
    return part


def contrast(old: Event | None, new: Event | None) -> str:
    if old is None or new is None or type(old) is not type(new):
        names = [type(event).__name__ if event else "nothing" for event in (new, old)]
        return "it would have {} in place of {}".format(*names)
    names = ["target", *(field.name for field in fields(type(old)))]
    changed = [name for name in names if getattr(old, name, None) != getattr(new, name, None)]
    name = changed[0] if changed else ""
    values = getattr(new, name, None), getattr(old, name, None)
    plain = all(isinstance(value, int | str) for value in values)
    now, was = ("none" if value == "" else value for value in values)
    detail = f"{name} {now}, not {was}" if plain else f"other {name or 'details'}"
    return f"its {type(old).__name__} would have {detail}"
