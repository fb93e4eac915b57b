"""Disputing, upholding and overruling an entry. Nothing is erased: play is decided again from there."""

from attrs import evolve

from fightlog.engine.commands.base import Declaration, Refereeing
from fightlog.engine.commands.referee import Dispute, Fix, Overrule, Resume, Uphold
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid
from fightlog.engine.notation import write
from fightlog.engine.refereeing.desk import LIVE, Desk, Draft, acts, number_of, refuse
from fightlog.engine.refereeing.differences import differences, roll_changes
from fightlog.engine.refereeing.replaying import Replay, declared, drift_of
from fightlog.engine.rules.book import rule
from fightlog.events.refereeing import Disputed, Overruled, Replayed, Upheld
from fightlog.projections.state import State

OVERRULE = rule(
    "log.overrule", "An overrule changes one entry of play, and decides all after it again.", "", "house"
)
RESUME = rule("log.resume", "`resume` goes on with a replay that stopped.", standing="house")


def _ruled_on(desk: Desk, name: str) -> int:
    live = desk.live_entry(name)
    named = number_of(desk.timeline, name)
    if not named or desk.timeline.entry(named).parent is None:
        hint = f" The entry of play that it left live is #{live}." if live else ""
        refuse(LIVE, f"#{named} is not an entry of play, so it holds no ruling.{hint}")
    return live


@acts(Dispute)
def _(desk: Desk, command: Dispute) -> list[Draft]:
    return [Draft(command, (Disputed(_ruled_on(desk, command.entry), command.by, command.grounds),))]


@acts(Uphold)
def _(desk: Desk, command: Uphold) -> list[Draft]:
    disputed = {str(at): dispute.entry for at, dispute in desk.timeline.open_disputes().items()}
    # A dispute can be settled by its own number, and also after its entry was undone.
    entry = disputed.get(command.entry) or next((n for n in disputed.values() if str(n) == command.entry), 0)
    return [Draft(command, (Upheld(entry or _ruled_on(desk, command.entry), command.reason),))]


@acts(Overrule)
def _(desk: Desk, command: Overrule) -> list[Draft]:
    changes = (command.waive, command.roll, command.called, command.instead)
    if command.new_modifier is None and not any(changes):
        raise Invalid('An overrule needs modifier=, waive=, roll= or instead="DECLARATION".')
    return _overrule(desk, command, command.new_modifier)


@acts(Fix)
def _(desk: Desk, command: Fix) -> list[Draft]:
    return _overrule(desk, command, command.modifier or None)


def _amended(
    desk: Desk, ruling: Overrule | Fix, modifier: int | None, number: int, state: State
) -> Declaration:
    try:
        command = (
            desk.read(ruling.instead, state) if ruling.instead else declared(desk.timeline.entry(number))
        )
    except Invalid as error:
        raise Invalid(f"In the new declaration: {error.reason}", nearest=error.nearest) from None
    if isinstance(command, Refereeing):
        refuse(OVERRULE, "Only a declaration of play can take an entry's place.")
    judged = modifier is not None or ruling.waive
    return evolve(
        command,
        modifier=command.modifier if modifier is None else modifier,
        waive=tuple(dict.fromkeys((*command.waive, *ruling.waive))),
        reason=(ruling.reason if judged else "") or command.reason,
        roll=ruling.roll or command.roll,
        called=(*command.called, *ruling.called),
    )


def _overrule(desk: Desk, ruling: Overrule | Fix, modifier: int | None) -> list[Draft]:
    timeline, number = desk.timeline, _ruled_on(desk, ruling.entry)
    base = timeline.entry(number).parent or 0
    played = timeline.live_after(base)
    replay = Replay(desk, timeline.state_at(base), [*played, *timeline.queue], rolls=not ruling.preview)
    command = _amended(desk, ruling, modifier, number, replay.state)
    line = write(command)
    try:
        replay.decide(command)
        replay.drafts[0] = evolve(replay.drafts[0], line=line)
    except DiceNeeded as needed:
        if not ruling.preview:
            raise
        replay.stopped = f"#{number} needs a new roll: {needed}"
    except Ambiguous as error:
        raise Ambiguous(f"In the new declaration: {error.question}", error.choices) from None
    replay.go_on()
    report = _report(desk, replay, base, played)
    overruled = Overruled(number, line, ruling.reason, correction=isinstance(ruling, Fix))
    return [Draft(ruling, (overruled, report)), *replay.drafts]


@acts(Resume)
def _(desk: Desk, command: Resume) -> list[Draft]:
    timeline = desk.timeline
    if not timeline.queue:
        refuse(RESUME, "No replay has stopped, so there is nothing to resume.")
    left_out = {"skip": 1, "drop": len(timeline.queue), None: 0}[command.how]
    replay = Replay(
        desk, timeline.state, list(timeline.queue[left_out:]), skipped=list(timeline.queue[:left_out])
    )
    replay.go_on(command)
    if not replay.drafts and not replay.skipped:
        refuse(RESUME, f"{replay.stopped} `resume skip` leaves it out, and `resume drop` forgets the rest.")
    return [Draft(command, (_report(desk, replay, timeline.head, []),)), *replay.drafts]


def _report(desk: Desk, replay: Replay, base: int, played: list[int]) -> Replayed:
    """What the ruling changes is measured against the same play under today's rules."""
    timeline = desk.timeline
    drifted = tuple(number for number in played if drift_of(desk, timeline.entry(number)))
    unruled = timeline.state
    events = {number: timeline.entry(number).events for number in (*played, *timeline.queue)}
    if drifted:
        control = Replay(desk, timeline.state_at(base), list(played), rolls=False)
        control.go_on()
        unruled = control.state
        events |= {draft.replaces or 0: draft.events for draft in control.drafts}
    again = {draft.replaces or 0: draft.events for draft in replay.drafts}
    changes = [
        change
        for number in sorted({*again, *replay.skipped})
        for change in roll_changes(number, events[number], again.get(number, ()))
    ]
    return Replayed(
        base,
        decided=tuple(again),
        skipped=tuple(replay.skipped),
        queued=tuple(replay.queue),
        stopped=replay.stopped,
        rolls=tuple(changes),
        differences=tuple(differences(unruled, replay.state)),
        drifted=drifted,
        drift=tuple(differences(timeline.state, unruled)) if drifted else (),
    )
