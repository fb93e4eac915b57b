"""Where the scrubber stops: the fight as it stands, in the order in which it is told."""

from collections.abc import Iterator
from typing import Any

from fightlog.events.store.entry import Entry
from fightlog.projections.reports.live_story import live_story
from fightlog.projections.timeline import Timeline


def stops(timeline: Timeline) -> Iterator[tuple[Entry, int]]:
    """Each with the entry of play whose moment it shows. A ruling shows the one that it is told after."""
    shown = 0
    for entry in live_story(timeline):
        shown = shown if entry.parent is None else entry.number
        yield entry, shown


def stops_json(timeline: Timeline) -> dict[str, Any]:
    """The numbers come as runs of first and last, since most follow one another."""
    runs: list[list[int]] = []
    asides = {}
    for entry, shown in stops(timeline):
        number = entry.number
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
        if shown != number:
            asides[number] = shown
    return {"stops": runs, "asides": asides}
