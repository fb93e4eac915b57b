"""What a ruling changed, measured against the same play under today's rules."""

from collections.abc import Iterator, Mapping, Sequence

from fightlog.engine.history.differences import differences, roll_changes
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.history.drift import drift_of
from fightlog.engine.history.replaying import Replay
from fightlog.events.history import Quoted, Replayed, RollChange
from fightlog.events.progress import tracked
from fightlog.events.shapes import Event
from fightlog.projections.roster import renamed


def report_of(drafter: Drafter, replay: Replay, *, preview: bool = False) -> Replayed:
    timeline, played = drafter.timeline, drafter.timeline.live_after(replay.base)
    checked = tracked(played, len(played), "Checking for drift")
    drifted = tuple(number for number in checked if drift_of(drafter, timeline.entry(number)))
    unruled = timeline.state
    events = {number: timeline.entry(number).events for action in replay.actions for number in action}
    if drifted:
        control = Replay(drafter, replay.base, played, rolls=False)
        control.go_on()
        unruled = control.state
        events |= dict.fromkeys(control.skipped, ())
        events |= {draft.replaces or 0: draft.events for draft in control.drafts}
    names = renamed(timeline.roster(timeline.head), replay.roster)
    return Replayed(
        replay.base,
        decided=tuple(draft.replaces for draft in replay.drafts if draft.replaces),
        skipped=tuple(Quoted(number, timeline.entry(number).line) for number in replay.skipped),
        queued=tuple(Quoted(number, timeline.entry(number).line) for number in replay.queue),
        stopped=replay.stopped,
        rolls=tuple(_roll_changes(drafter, replay, events, preview=preview)),
        differences=tuple(differences(unruled, replay.state, names)),
        drifted=drifted,
        drift=tuple(differences(timeline.state, unruled)) if drifted else (),
        thrown=tuple(replay.thrown),
        spare=replay.spare,
        amended=replay.amended.get(replay.queue[0]) if replay.queue else None,
    )


def _roll_changes(
    drafter: Drafter, replay: Replay, events: Mapping[int, Sequence[Event]], *, preview: bool
) -> Iterator[RollChange]:
    again = {draft.replaces: draft.events for draft in replay.drafts}
    # A preview is all that the GM has to go on, so it counts the rolls made before the one that it lacks.
    if preview and replay.needed and replay.stopped.startswith(f"#{replay.queue[0]} "):
        again[replay.queue[0]] = replay.needed.so_far
    for action in tracked(replay.actions, len(replay.actions), "Comparing the rolls"):
        before = {number: events[number] for number in action}
        after = {number: again.get(number, ()) for number in action}
        spare = replay.spare if replay.drafts and replay.drafts[-1].replaces in action else ()
        names = renamed(drafter.timeline.roster(action[-1]), replay.roster)
        yield from roll_changes(before, after, replay.queue, spare, names)
