"""Whether the packs that a log names are here as they were, and whether their new entries are fit to keep."""

from collections.abc import Iterator, Sequence

from fightlog.engine.history.drafter import Draft
from fightlog.events.errors import PackError
from fightlog.events.packs import installed
from fightlog.events.shapes import pack_of
from fightlog.events.store.codec import survives_storing
from fightlog.events.store.entry import Entry
from fightlog.projections.gauges import displayed
from fightlog.projections.narration import tell
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline
from fightlog.projections.visibility.view import GM, View


def missing(timeline: Timeline) -> dict[str, str]:
    """The packs that the log needs and that cannot read it here, each with why. Undone play counts."""
    absent = {name: why for name, _ in timeline.packs if (why := installed.absence(name))}
    unfit = "The pack {}, as it is installed, cannot read all that this log holds of it."
    return {name: installed.absence(name) or unfit.format(name) for name in sorted(timeline.unread)} | absent


def notices(timeline: Timeline) -> Iterator[str]:
    """What whoever opens the log must be told."""
    for why in missing(timeline).values():
        yield f"{why} Its events and commands are passed over, and nothing can be declared."
    for name, version in timeline.packs:
        if name in installed.VERSIONS and (mismatch := installed.mismatch(name, version)):
            yield f"{mismatch} `fightlog verify` says what it would decide otherwise."


def undecidable(timeline: Timeline) -> set[int]:
    """The entries of play that a missing pack has a say in: the one that names it, and all that follow."""
    lacking = missing(timeline).keys()
    played = (entry.number for entry in timeline.entries if entry.parent is not None) if lacking else ()
    return {number for number in played if lacking & timeline.state_at(number).packs.keys()}


def check_packs_are_here(timeline: Timeline) -> None:
    for name, why in missing(timeline).items() if timeline.packs or timeline.unread else ():
        raise PackError(f"{why} This log can be read, but play cannot go on without {name}.")


def rehearse(timeline: Timeline, entries: Sequence[Entry], drafts: Sequence[Draft]) -> None:
    """Tell and show new entries of a fight with packs, so that none is kept that would trip every reader."""
    states: dict[int, State] = {}
    for entry, draft in zip(entries, drafts, strict=True):
        if draft.state is None or entry.parent is None:
            continue
        state = states[entry.number] = draft.state
        for fighter in state.fighters.values() if state.packs else ():
            displayed(state, fighter)
        for name in state.packs.keys() & {pack_of(type(event)) for event in entry.events}:
            before = states.get(entry.parent) or timeline.state_at(entry.parent)
            for view in (GM, *map(View, {fighter.side for fighter in state.fighters.values()})):
                installed.guarded(name, tell)(entry, before, view)


def check_storable(drafts: Sequence[Draft]) -> None:
    """A pack's shapes could hold anything, and what cannot be read back must never be stored."""
    for draft in drafts:
        for shape in (draft.command, *draft.events) if draft.state and draft.state.packs else ():
            if "/" in shape.tag and not survives_storing(shape):
                pack = pack_of(type(shape))
                raise PackError(f"The pack {pack} cannot store {shape!r:.200}: a value is of the wrong type.")
