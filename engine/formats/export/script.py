"""The live path as a script that needs no other file. It is played as it is written, to make sure."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from fightlog.engine.commands.base import PURPOSES, Declaration, Together
from fightlog.engine.commands.history import Mark, Seed
from fightlog.engine.commands.maps import LayMap
from fightlog.engine.commands.setup import Set, sheet_in
from fightlog.engine.errors import Ambiguous, Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.formats.export.imports import spelled_out
from fightlog.engine.formats.export.selection import Exported, Selection
from fightlog.engine.history import packs
from fightlog.engine.history.drift import declared
from fightlog.engine.notation import parse, write
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.notation.tokens import is_blank, tokenize
from fightlog.engine.queries import reference
from fightlog.events.copying import but
from fightlog.events.errors import FightlogError
from fightlog.events.history import Marked
from fightlog.events.progress import tracked
from fightlog.events.rolls import Roll
from fightlog.events.setup import FightBegan, FighterJoined, PortraitSet
from fightlog.events.shapes import Event
from fightlog.events.store.entry import Entry
from fightlog.events.words import slug
from fightlog.projections.folds import evolve_all
from fightlog.projections.state import State
from fightlog.projections.visibility.view import printable


def render(fight: Fight, _: Selection) -> Exported:
    timeline, marks = fight.timeline, _live_marks(fight)
    lines = [write(Seed(timeline.seed.seed))] if timeline.seed else []
    lines += marks.get(0, ())
    lines += map(comment, packs.notices(timeline))
    unchecked = packs.undecidable(timeline)
    again, state, warning = Fight(), State(), ""
    again.timeline.seed = timeline.seed
    for entry in tracked(fight.live(), len(timeline.live) - 1, "Exporting"):
        said = list((_as_typed if entry.number in unchecked else lines_of)(entry, state))
        before, state = state, evolve_all(state, without_portraits(entry.events))
        if not warning and entry.number not in unchecked and (fault := _fault(again, entry, said, state)):
            warning = f"The script does not rebuild this fight from #{entry.number} on: {fault}"
            lines.append(comment(warning))
        if not warning and not unchecked:
            # They are equal. Going on from one of them, the next comparison skips all that they share.
            state = but(again.state, drawing=state.drawing, placed=state.placed)
        lines += [*said, *marks.get(entry.number, ())]
        if state.round != before.round:
            lines += ["", comment(f"Round {state.round}")]
    # A script that declares nothing cannot be run.
    return Exported("".join(f"{line}\n" for line in lines or ["expect round 0"]), warning)


def without_portraits(events: Iterable[Event]) -> list[Event]:
    """A script holds no pictures."""
    return [
        but(event, portrait=None) if isinstance(event, FighterJoined) else event
        for event in events
        if not isinstance(event, PortraitSet)
    ]


def comment(text: str) -> str:
    return f"# {' '.join(printable(text).split())}"


def _live_marks(fight: Fight) -> dict[int, list[str]]:
    events = (event for entry in fight.entries() for event in entry.events)
    names = {slug(event.name): event.name for event in events if isinstance(event, Marked)}
    marks: dict[int, list[str]] = {}
    for name, number in fight.timeline.marks.items():
        if (live := fight.timeline.live_version(number)) is not None:
            marks.setdefault(live, []).append(write(Mark(names[name])))
    return marks


def lines_of(entry: Entry, before: State) -> Iterator[str]:
    command = declared(entry)
    if sheet_in(command) or isinstance(command, LayMap):
        for said in spelled_out(entry, command, before):
            yield comment(said) if isinstance(said, str) else write(said)
        return
    yield from _former_defaults(entry, before)
    totals = tuple(event.total for event in entry.events if isinstance(event, Roll))
    if isinstance(command, Together) and not _can_be_written(command, before):
        yield from _as_typed(entry, before)
    else:
        yield write(but(command, roll=totals))


def _as_typed(entry: Entry, before: State) -> Iterator[str]:
    """For a command that cannot be written from its fields, as one of a missing pack cannot."""
    if isinstance(command := entry.command, Declaration) and sheet_in(command):
        yield from lines_of(entry, before)
        return
    rolls = [event for event in entry.events if isinstance(event, Roll)]
    totals = f" roll={','.join(str(roll.total) for roll in rolls)}" if rolls else ""
    yield _without_dice(entry.line, {roll.purpose for roll in rolls}) + totals


def _former_defaults(entry: Entry, before: State) -> Iterator[str]:
    """`begin` recorded the defaults of its day, which today's may not be."""
    for began in (event for event in entry.events if isinstance(event, FightBegan)):
        for setting in reference.settings():
            value = began.settings.get(setting.name, setting.default)
            if value != before.settings.get(setting.name, setting.default):
                yield write(Set(setting.name, value))


def _can_be_written(group: Declaration, before: State) -> bool:
    """In `Aiko,Bram ready shield`, the one word can mean a different item for each."""
    with suppress(Invalid, Ambiguous):
        return parse(write(group), before) == group
    return False


def _without_dice(line: str, purposes: Iterable[str] = ()) -> str:
    line = without_comment(line)
    tokens = tokenize(line)
    ends = [*(token.column - 1 for token in tokens[1:]), len(line)]
    kept = [
        line[token.column - 1 : end]
        for token, end in zip(tokens, ends, strict=True)
        if slug((token.key or "").rpartition(".")[2]) not in ("roll", *PURPOSES, *purposes)
    ]
    return "".join(kept).strip()


def _fault(again: Fight, entry: Entry, lines: list[str], wanted: State) -> str:
    """Play the lines, and say what keeps them from giving that state."""
    try:
        for line in lines:
            if not is_blank(line):
                again.declare(line, folder=None)
    except FightlogError as error:
        return f"one of its lines is turned down. {error}"
    if again.state == but(wanted, drawing=None, placed=None):
        return ""
    if sheet_in(declared(entry)):
        return "the notation cannot say all that it brought in."
    return "it comes out otherwise. `fightlog verify` says if the rules have changed since."
