"""The fight as it now stands, in the order to tell it: each ruling beside the entry that it is about."""

from collections import defaultdict

from fightlog.events import history as ev
from fightlog.events.store.entry import Entry
from fightlog.projections.timeline import Timeline, act_in

__all__ = ["live_story", "subject_of"]


def live_story(timeline: Timeline) -> list[Entry]:
    """Live play, with the seeds, marks, disputes and verdicts that still bear on it."""
    asides: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in timeline.entries:
        if entry.parent is None and (place := _place_of(timeline, entry)) is not None:
            asides[place].append(entry)
    story = asides[0]
    for number in timeline.live[1:]:
        story += [timeline.entry(number), *asides[number]]
    return story


def subject_of(timeline: Timeline, entry: Entry) -> Entry:
    """The entry of play that a dispute or verdict is about. Any other entry is about itself."""
    for event in entry.events:
        if isinstance(event, ev.Disputed | ev.Upheld | ev.Mending):
            return timeline.entry(timeline.live_version(event.entry) or event.entry)
    return entry


def _place_of(timeline: Timeline, entry: Entry) -> int | None:
    """The live entry that this one is told after, or None to leave it out."""
    event, head = act_in(entry) or entry.events[0], timeline.head_after(entry.number)
    match event:
        case ev.Disputed() if timeline.verdict_on(entry.number) is None:
            return _nearest_live(timeline, event.entry)
        case ev.Upheld() if entry.number not in timeline.branch.upheld:
            return None
        case ev.Disputed() | ev.Upheld() | ev.Overruled() | ev.Marked() if not timeline.fate(entry.number):
            return timeline.live_version(event.entry)
        case ev.Inserted() if not timeline.fate(entry.number):
            return timeline.live_version(entry.number + 1)
        case ev.Omitted() if not timeline.fate(entry.number):
            return _nearest_live(timeline, event.entry)
        case ev.Branched() if event.name == timeline.branch.name:
            return _nearest_live(timeline, head)
        case ev.SeedSet():
            return _nearest_live(timeline, head)
    return None


def _nearest_live(timeline: Timeline, number: int) -> int:
    while (live := timeline.live_version(number)) is None:
        number = timeline.entry(number).parent or 0
    return live
