"""Telling what the table does to the record itself."""

from collections.abc import Sequence

from fightlog.events import refereeing as ev
from fightlog.projections.narration.scene import Scene, Told, tells
from fightlog.projections.narration.sentences import listed

_MOST_LISTED = 5


def _entries_are(steps: Sequence[int]) -> str:
    if len(steps) > _MOST_LISTED:
        return f"{len(steps)} entries, from #{min(steps)} to #{max(steps)}, are"
    numbers = listed([f"#{step}" for step in sorted(steps)])
    return f"Entry {numbers} is" if len(steps) == 1 else f"Entries {numbers} are"


def _place(entry: int) -> str:
    return f"#{entry}" if entry else "the very start"


@tells(ev.SeedSet)
def _(scene: Scene, event: ev.SeedSet) -> Told:
    return "The dice are seeded." if scene.entry.parent is None else None


@tells(ev.Marked)
def _(scene: Scene, event: ev.Marked) -> Told:
    return f'The mark "{event.name}" is set at {_place(event.entry)}.'


@tells(ev.Undone)
def _(scene: Scene, event: ev.Undone) -> Told:
    return f"{_entries_are(event.steps)} undone, and play goes back to {_place(event.to)}."


@tells(ev.Redone)
def _(scene: Scene, event: ev.Redone) -> Told:
    return f"{_entries_are(event.steps)} redone."
