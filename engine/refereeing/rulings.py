"""Disputing, upholding and overruling an entry. Nothing is erased: play is decided again from there."""

from fightlog.engine.commands.base import Declaration, Refereeing
from fightlog.engine.commands.referee import Dispute, Fix, Overrule, Resume, Uphold
from fightlog.engine.commands.setup import sheet_in
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid
from fightlog.engine.notation import write
from fightlog.engine.refereeing.desk import LIVE, Desk, Draft, acts, number_of, refuse
from fightlog.engine.refereeing.differences import differences, roll_changes
from fightlog.engine.refereeing.replaying import Replay, amended, declared, drift_of
from fightlog.engine.rules.book import rule
from fightlog.engine.rules.waivers import check_waivers
from fightlog.events.refereeing import Disputed, Overruled, Quoted, Replayed, RollChange, Upheld
from fightlog.projections.state import State

OVERRULE = rule(
    "log.overrule", "An overrule changes one entry of play, and decides all after it again.", "", "house"
)
RESUME = rule("log.resume", "`resume` goes on with a replay that stopped.", standing="house")


def _ruled_on(desk: Desk, name: str) -> int:
    live, timeline = desk.live_entry(name), desk.timeline
    named = number_of(timeline, name)
    if not named or timeline.entry(named).parent is None:
        about = (
            [event.entry for event in timeline.entry(named).events if hasattr(event, "entry")]
            if named
            else []
        )
        hint = f" It is about #{about[0]}." if any(about) else ""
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


def _new_command(desk: Desk, ruling: Overrule | Fix, number: int, state: State) -> Declaration:
    if not ruling.instead:
        return declared(desk.timeline.entry(number))
    try:
        command = desk.read(ruling.instead, state)
    except Invalid as error:
        raise Invalid(f"In the new declaration: {error.reason}", nearest=error.nearest) from None
    if isinstance(command, Refereeing):
        refuse(OVERRULE, "Only a declaration of play can take an entry's place.")
    check_waivers(command)
    return command


def _overrule(desk: Desk, ruling: Overrule | Fix, modifier: int | None) -> list[Draft]:
    timeline, number = desk.timeline, _ruled_on(desk, ruling.entry)
    base = timeline.entry(number).parent or 0
    played = timeline.live_after(base)
    if timeline.amended:
        refuse(RESUME, f"The ruling on #{timeline.queue[0]} still awaits a die. Resume or undo it first.")
    replay = Replay(desk, timeline.state_at(base), [*played, *timeline.queue], rolls=not ruling.preview)
    command = amended(_new_command(desk, ruling, number, replay.state), ruling, modifier)
    # A sheet is in the command, but no line can spell it: the file's name says more than nothing.
    line = (ruling.instead or timeline.entry(number).line) if sheet_in(command) else write(command)
    try:
        replay.decide(command, line)
    except DiceNeeded as needed:
        replay.amended[number] = command
        replay.stop_for(needed)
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
    replay = Replay(desk, timeline.state, timeline.queue)
    replay.take_up(timeline.spare)
    for _ in range({"skip": 1, "drop": len(timeline.queue), None: 0}[command.how]):
        replay.skip()
    replay.go_on(command)
    # The front end asks for the die, and no total that was given is lost.
    if replay.needed and not replay.drafts and (not replay.skipped or command.roll or command.called):
        raise replay.needed
    if not replay.drafts and not replay.skipped:
        ways = f"`resume skip` leaves out #{replay.queue[0]}, and `resume drop` forgets the whole queue."
        refuse(RESUME, f"{replay.stopped} {ways}")
    return [Draft(command, (_report(desk, replay, timeline.head, []),)), *replay.drafts]


def _report(desk: Desk, replay: Replay, base: int, played: list[int]) -> Replayed:
    """What the ruling changes is measured against the same play under today's rules."""
    timeline = desk.timeline
    drifted = tuple(number for number in played if drift_of(desk, timeline.entry(number)))
    unruled = timeline.state
    events = {number: timeline.entry(number).events for number in (*played, *timeline.queue)}
    if drifted:
        control = Replay(desk, timeline.state_at(base), played, rolls=False)
        control.go_on()
        unruled = control.state
        events |= dict.fromkeys(control.skipped, ())
        events |= {draft.replaces or 0: draft.events for draft in control.drafts}
    again = {draft.replaces or 0: draft.events for draft in replay.drafts}
    changes: list[RollChange] = []
    for action in replay.actions:
        before = {number: events[number] for number in action}
        after = {number: again.get(number, ()) for number in action}
        spare = replay.spare if again and replay.drafts[-1].replaces in action else ()
        changes += roll_changes(before, after, replay.queue, spare)
    return Replayed(
        base,
        decided=tuple(again),
        skipped=tuple(Quoted(number, timeline.entry(number).line) for number in replay.skipped),
        queued=tuple(Quoted(number, timeline.entry(number).line) for number in replay.queue),
        stopped=replay.stopped,
        rolls=tuple(changes),
        differences=tuple(differences(unruled, replay.state)),
        drifted=drifted,
        drift=tuple(differences(timeline.state, unruled)) if drifted else (),
        thrown=tuple(replay.thrown),
        spare=replay.spare,
        amended=replay.amended.get(replay.queue[0]) if replay.queue else None,
    )
