"""How a recorded declaration follows a corrected setup: new names, a changed crowd, another sheet."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from string import digits
from typing import Any, TypeVar

from fightlog.engine.commands.base import ByFighter, Declaration, Together
from fightlog.engine.commands.setup import sheet_in
from fightlog.engine.errors import Ambiguous, Invalid
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.history.drift import declared
from fightlog.engine.notation import names, write
from fightlog.engine.notation.forms import COMMON, Slot, form_of
from fightlog.engine.notation.tokens import tokenize
from fightlog.engine.rules.basics import groups
from fightlog.events.copying import but
from fightlog.events.store.entry import Entry
from fightlog.events.words import slug
from fightlog.projections.roster import Roster, renamed
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline

D = TypeVar("D", bound=Declaration)
Names = Mapping[str, str]


def followed(drafter: Drafter, entry: Entry, state: State, roster: Roster) -> tuple[Declaration, str]:
    """The command and its line, as they would have been had the fight always stood so."""
    timeline, recorded = drafter.timeline, declared(entry)
    new_names = renamed(timeline.roster(entry.number), roster)
    command = _with_names(recorded, new_names, state) if new_names else recorded
    if command.turns:
        joining = timeline.roster(entry.number).keys() - timeline.roster(entry.parent or 0).keys()
        present = {slug(name) for name in (*roster, *joining)}
        command = but(command, turns=tuple(name for name in command.turns if slug(name) in present))
    line = entry.line if command == recorded or sheet_in(command) else write(command)
    if command == recorded and (again := _as_typed(drafter, entry, state)):
        return again, line
    regrouped = _regrouped(timeline, entry, command, state, roster)
    # A fighter or item that it names may be gone, or the word may now mean another.
    return _read_again(drafter, regrouped, state), line if regrouped == command else write(regrouped)


def _as_typed(drafter: Drafter, entry: Entry, state: State) -> Declaration | None:
    """`hold sword` meant the sword on the sheet, and `Orc*` every orc, whichever those now are."""
    recorded = declared(entry)
    timeline = drafter.timeline
    if sheet_in(recorded) or (not _has_group(timeline, entry, entry.line) and _group_line(timeline, entry)):
        return None

    def read(state: State) -> Declaration:
        return but(drafter.read(entry.line, state), **{name: getattr(recorded, name) for name in COMMON})

    with suppress(Invalid, Ambiguous):
        again = read(state)
        if again == recorded or read(drafter.timeline.state_before(entry)) == recorded:
            return again
    return None


def _read_again(drafter: Drafter, command: Declaration, state: State) -> Declaration:
    if isinstance(command, Together):
        members = (each for each in command.members if isinstance(each, Declaration))
        return but(command, members=tuple(drafter.read(member, state) for member in members))
    return drafter.read(command, state)


def _with_names(command: D, new: Names, state: State) -> D:
    changes: dict[str, Any] = {"turns": tuple(new.get(name, name) for name in command.turns)}
    if isinstance(command, Together):
        members = (each for each in command.members if isinstance(each, Declaration))
        changes["members"] = tuple(_with_names(member, new, state) for member in members)
        return but(command, **changes)
    form = form_of(type(command))
    for slot in filter(None, (form.subject, *form.slots)):
        value = slot.of(command)
        if (value is not None if slot.added else value) and slot.name not in COMMON:
            parts = [_value_with_names(slot, each, new, state) for each in (value if slot.many else [value])]
            changes[slot.name] = tuple(parts) if slot.many else parts[0]
    return but(command, **form.arguments(changes))


def _value_with_names(slot: Slot, value: Any, new: Names, state: State) -> Any:
    if isinstance(value, Declaration):
        return _with_names(value, new, state)
    if "fighter" in slot.marks or "path's value" in slot.marks:
        return new.get(value, value)
    if "path" in slot.marks or "another's check" in slot.marks:
        who = max((name for name in new if value.startswith(f"{name}.")), key=len, default="")
        return new[who] + value[len(who) :] if who else value
    if slot.name == "side":
        # A fighter who was given no side is a side of one, under their own name.
        sides = {fighter.side for fighter in state.fighters.values()}
        for old, name in new.items():
            for was, now in ((old, name), (old.rstrip(digits), name.rstrip(digits))):
                if slug(value) == slug(was) and slug(now) in sides and slug(was) not in sides:
                    return now
    return value


def _sides_for(timeline: Timeline, entry: Entry) -> list[str]:
    """The words other than `Orc*` that could stand for a group in that entry's line."""
    command = declared(entry)
    if isinstance(command, Together) or not _lists_in(command):
        return []
    return groups.words(timeline.state_before(entry))


def _lists_in(command: Declaration) -> list[Slot]:
    return [slot for slot in form_of(type(command)).slots if slot.many and "fighter" in slot.marks]


def _has_group(timeline: Timeline, entry: Entry, line: str) -> bool:
    if "*" in line:
        return True
    sides = _sides_for(timeline, entry)
    return bool(sides) and any(slug(part) in sides for token in tokenize(line) for part in token.parts)


def _group_line(timeline: Timeline, entry: Entry) -> tuple[Entry, str] | None:
    """The version that was typed with a group, and that line. A ruling writes the names out."""
    for version in map(timeline.entry, timeline.lineage(entry.number)):
        is_ruled_on = timeline.ruled.get(version.number) == version.number - 1
        ruling = timeline.entry(version.number - 1).command if is_ruled_on else None
        brought = getattr(ruling, "instead", "") or getattr(ruling, "line", "")
        if _has_group(timeline, version, brought or version.line):
            return version, brought or version.line
        if brought:
            break
    return None


def _regrouped(
    timeline: Timeline, entry: Entry, command: Declaration, state: State, roster: Roster
) -> Declaration:
    found = _group_line(timeline, entry)
    if found is None:
        return command
    typed, line = found
    then, new_names = timeline.state_before(typed), renamed(timeline.roster(typed.number), roster)
    sides = _sides_for(timeline, typed)
    for place, token in enumerate(tokenize(line)):
        if not any(part.endswith("*") or (place and slug(part) in sides) for part in token.parts):
            continue
        try:
            were = names.targets(then, token.parts)
        except Invalid:
            continue  # a star in a note, or in a weapon's reach
        group = [name for word in token.parts for name in _members(word, then, state, new_names)]
        group = list(dict.fromkeys(group)) or were
        command = _for_each(command, group) if place == 0 else _at_each(command, declared(typed), were, group)
    return command


def _members(word: str, then: State, state: State, new_names: Names) -> list[str]:
    """Whoever the word names now. A crowd that was renamed is still that crowd."""
    were = names.targets(then, [word])
    if slug(word) in groups.words(then):
        return groups.members(state, word) or [new_names.get(name, name) for name in were]
    if not word.endswith("*"):
        return [new_names.get(were[0], were[0])]
    start = slug(word[:-1])
    moved = (
        new_names[name] for name in were if name in new_names and slug(name.rstrip(digits)).startswith(start)
    )
    crowds = {name.rstrip(digits) for name in moved if name[-1] in digits}
    now = [name for name in state.fighters if slug(name).startswith(start) or name.rstrip(digits) in crowds]
    return now or [new_names.get(name, name) for name in were]


def _for_each(command: Declaration, group: Sequence[str]) -> Declaration:
    """With that group as its subject."""
    shared = {name: getattr(command, name) for name in COMMON}
    plain = {name: getattr(Declaration(), name) for name in COMMON}
    members = command.members if isinstance(command, Together) else (but(command, **plain),)
    own = {member.who: member for member in members if isinstance(member, ByFighter)}
    if not own:
        return command
    each = [own.get(name) or _by(next(iter(own.values())), name) for name in group]
    return Together(tuple(each), **shared) if each[1:] else but(each[0], **shared)


def _by(command: ByFighter, who: str) -> ByFighter:
    return but(command, who=who)


def _at_each(command: Declaration, typed: Declaration, were: list[str], group: Sequence[str]) -> Declaration:
    """With that group in whichever list held the old one."""
    if isinstance(command, Together) or isinstance(typed, Together):
        return command
    slots = _lists_in(typed)
    lists: dict[str, Any] = {s.name: tuple(group) for s in slots if list(getattr(typed, s.name)) == were}
    return but(command, **lists)
