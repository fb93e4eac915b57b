"""Mending the past. Nothing is erased: play is decided again from there."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from fightlog.engine.commands.base import Declaration, OnTheRecord, OnTurn
from fightlog.engine.commands.history import Fix, Insert, Omit, Overrule
from fightlog.engine.commands.improvising import GmTrigger
from fightlog.engine.commands.including import Include
from fightlog.engine.commands.setup import Join, sheet_in
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid
from fightlog.engine.history.drafter import Draft, Drafter, acts
from fightlog.engine.history.drift import declared
from fightlog.engine.history.played_order import keeps_order, less_the_order
from fightlog.engine.history.replaying import Replay, amended, is_an_answer
from fightlog.engine.history.report import report_of
from fightlog.engine.history.stops import RESUME
from fightlog.engine.kernel.rulebook import refuse, rule
from fightlog.engine.kernel.waivers import check_waivers
from fightlog.engine.notation import write
from fightlog.engine.rules.setup.joining import ROSTER, names_for
from fightlog.events.history import Inserted, Mending, Omitted, Overruled, Replayed
from fightlog.events.words import slug
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline, act_in

OVERRULE = rule(
    "log.overrule",
    "A ruling changes, inserts or omits one entry of play, and decides all after it again.",
    standing="house",
)

Ruling = Overrule | Fix | Insert | Omit


@acts(Overrule)
def overrule(drafter: Drafter, command: Overrule) -> list[Draft]:
    changes = (command.waive, command.roll, command.called, command.turns, command.instead)
    if command.new_modifier is None and not any(changes):
        raise Invalid('An overrule needs modifier=, waive=, roll= or instead="DECLARATION".')
    return _replace(drafter, command, command, command.new_modifier)


@acts(Fix)
def fix(drafter: Drafter, command: Fix) -> list[Draft]:
    return _replace(drafter, command, less_the_order(command), command.modifier or None)


def _replace(
    drafter: Drafter, ruling: Overrule | Fix, given: Declaration, modifier: int | None
) -> list[Draft]:
    entry = drafter.timeline.entry(drafter.ruled_on(ruling.entry))
    replay = _from(drafter, ruling, entry.number)
    command = _new_line(drafter, ruling.instead, replay.state, replay.queue[1:]) or declared(entry)
    command = amended(command, given, modifier)
    line = _line_of(command, ruling.instead or entry.line)
    try:
        replay.decide(command, line)
    except DiceNeeded as needed:
        replay.amended[entry.number] = command
        replay.stop_for(needed, entry.number)
    except Ambiguous as error:
        raise Ambiguous(f"In the new declaration: {error.question}", error.choices) from None
    return _finish(
        drafter, ruling, replay, Overruled(entry.number, line, ruling.reason, isinstance(ruling, Fix))
    )


@acts(Insert)
def insert(drafter: Drafter, ruling: Insert) -> list[Draft]:
    number = drafter.ruled_on(ruling.entry)
    replay = _from(drafter, ruling, number)
    command = _new_line(drafter, ruling.line, replay.state, replay.queue)
    if command is None:
        raise Invalid("There is nothing on the line to insert.")
    command = amended(command, less_the_order(ruling), ruling.modifier or None)
    line = _line_of(command, ruling.line)
    try:
        replay.insert(command, line)
    except DiceNeeded as needed:
        # It is new play, so its dice are asked for as any line's are.
        if not ruling.preview:
            raise
        replay.stop_for(needed)
    except Ambiguous as error:
        raise Ambiguous(f"In the new declaration: {error.question}", error.choices) from None
    return _finish(drafter, ruling, replay, Inserted(number, line, ruling.reason))


@acts(Omit)
def omit(drafter: Drafter, ruling: Omit) -> list[Draft]:
    timeline, number = drafter.timeline, drafter.ruled_on(ruling.entry)
    answers = tuple(_answers_to(timeline, number))
    replay = _from(drafter, ruling, number, _silenced_by(timeline, number))
    replay.leave_out((number, *answers))
    return _finish(
        drafter, ruling, replay, Omitted(number, timeline.entry(number).line, ruling.reason, answers)
    )


def _from(drafter: Drafter, ruling: Ruling, number: int, revived: Sequence[int] = ()) -> Replay:
    """A replay of that entry and all after it. Each answer that is `revived` goes back where it was."""
    timeline = drafter.timeline
    if timeline.amended:
        refuse(RESUME, f"The ruling on #{timeline.queue[0]} still awaits a die. Resume or undo it first.")
    base = timeline.entry(number).parent or 0
    queue = [*timeline.live_after(base), *timeline.queue]
    for answer in revived:
        before = timeline.versions(timeline.entry(answer).parent or 0)
        place = next((at for at, each in enumerate([base, *queue]) if each in before), None)
        if place is not None:
            queue.insert(place, answer)
    as_played = len(timeline.entries) + 1 if keeps_order(ruling) else 0
    return Replay(drafter, base, queue, rolls=not ruling.preview, keeps_order=as_played)


def _finish(drafter: Drafter, ruling: Ruling, replay: Replay, event: Mending) -> list[Draft]:
    replay.go_on()
    return [Draft(ruling, (event, report_of(drafter, replay, preview=ruling.preview))), *replay.drafts]


def _new_line(drafter: Drafter, line: str, state: State, later: Sequence[int]) -> Declaration | None:
    if not line:
        return None
    try:
        command = drafter.read(line, state)
    except Invalid as error:
        raise Invalid(f"In the new declaration: {error.reason}", nearest=error.nearest) from None
    if isinstance(command, Include):
        refuse(OVERRULE, "A ruling puts one line into the past, so `insert` each line of the file.")
    if isinstance(command, OnTheRecord):
        refuse(OVERRULE, "Only a declaration of play can be put into the past.")
    check_waivers(command)
    if isinstance(command, Join):
        _check_names_are_free(drafter.timeline, names_for(state, command), later)
    return command


def _check_names_are_free(timeline: Timeline, names: Sequence[str], later: Sequence[int]) -> None:
    """A later crowd is numbered on from these, but nobody else can give up their name."""
    for number in later:
        join = timeline.entry(number).command
        if isinstance(join, Join) and join.count is None and slug(join.name) in map(slug, names):
            refuse(ROSTER, f"There is already a fighter called {join.name}, who joins in #{number}.")


def _line_of(command: Declaration, typed: str) -> str:
    """A sheet is in the command, but no line can spell it: the file's name says more than nothing."""
    return typed if sheet_in(command) else write(command)


def _answers_to(timeline: Timeline, number: int) -> Iterator[int]:
    """Those to decisions that the entry raised, as against any that was pending before it."""
    depth = len(timeline.state_before(timeline.entry(number)).stack)
    for entry in map(timeline.entry, timeline.live_after(number)):
        command = declared(entry)
        if len(timeline.state_before(entry).stack) <= depth or isinstance(command, OnTurn):
            return
        if is_an_answer(command) or isinstance(command, GmTrigger):
            yield entry.number


def _silenced_by(timeline: Timeline, number: int) -> list[int]:
    """If the entry was inserted, the answers skipped since. Without it, they may arise again."""
    ruling = timeline.ruled.get(timeline.versions(number)[0])
    if ruling is None or not isinstance(act_in(timeline.entry(ruling)), Inserted):
        return []
    steps = [*takewhile(lambda step: step >= ruling, timeline.steps_back())]
    reports = (e for step in reversed(steps) for e in timeline.entry(step).events if isinstance(e, Replayed))
    skipped = [each.entry for report in reports for each in report.skipped]
    return [each for each in skipped if is_an_answer(declared(timeline.entry(each)))]
