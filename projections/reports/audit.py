"""Every time that someone stepped in, with who and when. It is the GM's to read, and never holds a seed."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import zip_longest
from typing import Literal

from fightlog.events import history as ev
from fightlog.events.freezing import frozen
from fightlog.events.house import HOUSE_EVENTS
from fightlog.events.progress import tracked
from fightlog.events.rolls import DiceRolled, Roll, SuccessRolled
from fightlog.events.setup import SettingChanged
from fightlog.events.shapes import Command, Event
from fightlog.events.sight import LuckUsed
from fightlog.events.store.entry import Entry
from fightlog.projections.narration import tell
from fightlog.projections.narration.history import dispute_sentence, with_reason
from fightlog.projections.narration.sight import luck_sentence
from fightlog.projections.reports.luck import Luck, luck_in
from fightlog.projections.timeline import Timeline, act_in, acts_in
from fightlog.projections.visibility.entries import is_seeding
from fightlog.projections.visibility.view import GM

__all__ = ["Audit", "Intervention", "audit_of"]

Kind = Literal[
    "undo",
    "redo",
    "branch",
    "switch",
    "edit",
    "setting",
    "house rule",
    "waiver",
    "modifier",
    "seed",
    "dispute",
    "uphold",
    "overrule",
    "correction",
    "resume",
    "insertion",
    "omission",
    "withdrawal",
    "luck",
]

_KINDS: dict[type, Kind] = {
    ev.Undone: "undo",
    ev.Redone: "redo",
    ev.Branched: "branch",
    ev.Switched: "switch",
    ev.Upheld: "uphold",
    ev.Overruled: "overrule",
    ev.Replayed: "resume",
    ev.Inserted: "insertion",
    ev.Omitted: "omission",
    ev.DeclarationWithdrawn: "withdrawal",
}


@frozen
class Intervention:
    """`fate` says why it no longer stands, if it does not. `seen` are the rolls that it took back."""

    entry: int
    time: datetime
    author: str
    kind: Kind
    text: str
    details: tuple[str, ...] = ()
    seen: tuple[str, ...] = ()
    fate: str = ""


@frozen
class Audit:
    interventions: tuple[Intervention, ...]
    luck: tuple[Luck, ...]


def audit_of(timeline: Timeline) -> Audit:
    entries = tracked(timeline.entries, len(timeline.entries), "Auditing each entry")
    found = (each for entry in entries for each in _interventions(timeline, entry))
    return Audit(tuple(found), tuple(luck_in(timeline)))


def _interventions(timeline: Timeline, entry: Entry) -> Iterator[Intervention]:
    def made(kind: Kind, text: str, details: Iterable[str] = (), seen: Iterable[str] = ()) -> Intervention:
        number, fate = entry.number, timeline.fate(entry.number)
        return Intervention(number, entry.time, entry.author, kind, text, tuple(details), tuple(seen), fate)

    if entry.parent is not None:
        yield from (made(kind, text) for kind, text in _in_play(timeline, entry))
    elif is_seeding(entry):
        chosen = getattr(entry.command, "seed", "")
        yield made("seed", f"The dice get a new seed, {'which was typed in' if chosen else 'at random'}.")
    else:
        yield from (
            made(*found) for event in acts_in(entry) for found in _on_the_record(timeline, entry, event)
        )


def _on_the_record(
    timeline: Timeline, entry: Entry, event: Event
) -> Iterator[tuple[Kind, str, Iterable[str], Iterable[str]]]:
    if isinstance(event, ev.Disputed):
        yield "dispute", dispute_sentence(event), [_outcome(timeline, entry.number)], ()
    elif kind := _KINDS.get(type(event)):
        reports = [
            each for each in entry.events if isinstance(each, ev.Replayed) and isinstance(event, ev.Mending)
        ]
        text, *details = tell(Entry(entry.record, (event, *reports)), timeline.state_before(entry), GM)
        seen: Iterable[str] = _taken_back(timeline, entry) if kind in ("undo", "branch") else ()
        if isinstance(event, ev.Overruled):
            kind = "correction" if event.correction else kind
            details.insert(0, f"It read: {timeline.entry(event.entry).line}")
        elif isinstance(event, ev.DeclarationWithdrawn):
            seen = (f"{each.who}, {each.purpose}: {each.total} ({each.source} dice)" for each in event.thrown)
        yield kind, text, details, seen


def _in_play(timeline: Timeline, entry: Entry) -> Iterator[tuple[Kind, str]]:
    """What a replay merely carries over from the entry that it replaces is not listed again."""
    command = entry.command
    earlier = timeline.entry(entry.replaces).command if entry.replaces else None
    if earlier is None or entry.line != timeline.entry(entry.replaces or 0).line:
        changes_setting = any(isinstance(event, SettingChanged) for event in entry.events)
        if getattr(command, "tag", "").startswith("gm-"):
            yield "edit", entry.line
        elif any(isinstance(event, HOUSE_EVENTS) for event in entry.events):
            yield "house rule", entry.line
        elif changes_setting and timeline.state_before(entry).begun:
            yield "setting", entry.line
    yield from (("luck", luck_sentence(event)) for event in entry.events if isinstance(event, LuckUsed))
    for now, before in zip_longest(_parts(command), _parts(earlier)):
        yield from _judged(entry, now, before) if now else ()


def _parts(command: Command | None) -> list[Command | None]:
    """A declaration, and each later attack that it directs. A group's members all direct the same."""
    later = getattr(getattr(command, "members", [command])[0], "then", None) or ()
    return [command, *(later if isinstance(later, tuple) else [later])]


def _judged(entry: Entry, command: Command, earlier: Command | None) -> Iterator[tuple[Kind, str]]:
    reason = getattr(command, "reason", "")
    for rule in getattr(command, "waive", ()):
        if rule not in getattr(earlier, "waive", ()):
            yield "waiver", with_reason(f"{rule} is waived in `{entry.line}`", reason)
    modifier = getattr(command, "modifier", 0)
    if modifier != getattr(earlier, "modifier", 0):
        yield "modifier", with_reason(f"{modifier:+} on `{entry.line}`", reason)


def _outcome(timeline: Timeline, dispute: int) -> str:
    verdict = timeline.verdict_on(dispute)
    if verdict is None:
        return "Still open."
    event = act_in(timeline.entry(verdict))
    if isinstance(event, ev.Omitted):
        return f"Omitted in #{verdict}."
    if not isinstance(event, ev.Overruled):
        return f"Upheld in #{verdict}: the ruling stands."
    return f"{'Corrected' if event.correction else 'Overruled'} in #{verdict}."


def _taken_back(timeline: Timeline, entry: Entry) -> Iterator[str]:
    """The rolls that were live before the entry and are not after it."""
    left, kept = timeline.head_after(entry.number - 1), timeline.head_after(entry.number)
    lost = []
    # A parent always has a lower number, so the higher of the two is never their common ancestor.
    while left != kept:
        if left > kept:
            lost.append(timeline.entry(left))
            left = lost[-1].parent or 0
        else:
            kept = timeline.entry(kept).parent or 0
    for each in reversed(lost):
        yield from (f"#{each.number} {_shown(event)}" for event in each.events if isinstance(event, Roll))


def _shown(roll: Roll) -> str:
    result = f"{roll.result}" if isinstance(roll, DiceRolled) else f"{roll.total}"
    if isinstance(roll, SuccessRolled):
        result += f" against {roll.target}, {roll.outcome}"
    return f"{roll.who}, {roll.label}: {result} ({roll.source} dice)"
