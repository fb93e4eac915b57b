"""Telling what the table does to the record itself."""

from collections.abc import Iterable, Iterator, Sequence

from fightlog.events import history as ev
from fightlog.projections.narration.scene import Scene, Told, tells
from fightlog.projections.narration.sentences import counted, listed, spaced, stopped
from fightlog.projections.narration.wording import moment
from fightlog.projections.visibility.veil import hidden

_MOST_LISTED = 5


def _entries_are(steps: Sequence[int]) -> str:
    if len(steps) > _MOST_LISTED:
        return f"{len(steps)} entries, from #{min(steps)} to #{max(steps)}, are"
    numbers = listed([f"#{step}" for step in sorted(steps)])
    return f"Entry {numbers} is" if len(steps) == 1 else f"Entries {numbers} are"


@tells(ev.SeedSet)
def tell_seed_set(scene: Scene, event: ev.SeedSet) -> Told:
    return "The dice are seeded." if scene.entry.is_seeding else None


@tells(ev.Marked)
def tell_marked(scene: Scene, event: ev.Marked) -> Told:
    return f'The mark "{event.name}" is set at {moment(event.entry)}.'


@tells(ev.Undone)
def tell_undone(scene: Scene, event: ev.Undone) -> Told:
    replaced = _replaced(event.named)
    if not event.steps:
        return f"{replaced}Play is already there, so nothing is undone."
    undone = _entries_are(event.entries or event.steps)
    return f"{replaced}{undone} undone, and play goes back to {moment(event.to)}."


def _replaced(named: int) -> str:
    return f"A ruling has replaced #{named}, and still stands. " if named else ""


@tells(ev.Redone)
def tell_redone(scene: Scene, event: ev.Redone) -> Told:
    return f"{_entries_are(event.entries or event.steps)} redone."


@tells(ev.Branched)
def tell_branched(scene: Scene, event: ev.Branched) -> Told:
    branch = f'a new branch, "{event.name}",' if event.name else "a new branch,"
    return f"{_replaced(event.named)}Play goes over to {branch} which starts from {moment(event.start)}."


@tells(ev.Switched)
def tell_switched(scene: Scene, event: ev.Switched) -> Told:
    return (
        f'Play goes over to the branch "{event.name}".' if event.name else "Play goes over to another branch."
    )


def with_reason(text: str, reason: str) -> str:
    """Reasons given in a dispute or its verdict are said aloud, so every reader gets them."""
    return stopped(f"{text}: {reason}" if reason else text)


def dispute_sentence(event: ev.Disputed) -> str:
    return with_reason(f"{event.by or 'The table'} disputes #{event.entry}", event.reason)


@tells(ev.Disputed)
def tell_disputed(scene: Scene, event: ev.Disputed) -> Told:
    return dispute_sentence(event)


@tells(ev.Upheld)
def tell_upheld(scene: Scene, event: ev.Upheld) -> Told:
    return with_reason(f"The GM upholds #{event.entry}", event.reason)


@tells(ev.Overruled)
def tell_overruled(scene: Scene, event: ev.Overruled) -> Iterator[str]:
    verb = "correct" if event.correction else "overrule"
    deed = f"{verb}s" if scene.entry.number else f"would {verb}"
    yield with_reason(f"The GM {deed} #{event.entry}", event.reason)
    if event.line:
        yield f"In its place: {event.line}"


@tells(ev.Inserted)
def tell_inserted(scene: Scene, event: ev.Inserted) -> Iterator[str]:
    deed = "inserts" if scene.entry.number else "would insert"
    yield with_reason(f"The GM {deed} a line before #{event.entry}", event.reason)
    if event.line:
        yield f"It reads: {event.line}"


@tells(ev.Omitted)
def tell_omitted(scene: Scene, event: ev.Omitted) -> Iterator[str]:
    deed = "omits" if scene.entry.number else "would omit"
    yield with_reason(f"The GM {deed} #{event.entry}", event.reason)
    if event.line:
        yield f"It read: {event.line}"
    if event.answers:
        yield f"{_entries_are(event.answers)} left out with it, having answered it."


@tells(ev.DieCalled)
def tell_die_called(scene: Scene, event: ev.DieCalled) -> Told:
    return f"{event.who} is to roll {event.dice} for {spaced(event.purpose)}." if event.who else None


@tells(ev.TotalGiven)
def tell_total_given(scene: Scene, event: ev.TotalGiven) -> Told:
    return f"{event.who} rolls {event.total} for {spaced(event.purpose)}." if event.who else None


@tells(ev.DeclarationWithdrawn)
def tell_declaration_withdrawn(scene: Scene, event: ev.DeclarationWithdrawn) -> Iterator[str]:
    who = scene.entry.said("by") or "The GM"
    after = ", after dice had fallen" if event.thrown else ""
    yield with_reason(f"{who} withdraws a declaration{after}", scene.entry.said("reason"))
    if event.line:
        yield f"It read: {event.line}"


@tells(ev.Replayed)
def tell_replayed(scene: Scene, event: ev.Replayed) -> Iterator[str]:
    if event.decided:
        yield f"{_entries_are(event.decided)} decided again."
    yield from map(_roll_change, event.rolls)
    yield from _quoting("Skipped", event.skipped)
    if event.queued:
        yield f"The replay stops: {event.stopped}" if event.stopped else "The replay stops."
        yield from _quoting("Queued", event.queued)
    changes = _changes(event.differences)
    if changes and event.queued:
        yield "What follows is only where the replay stopped, and not how it will end."
    yield from changes
    if not changes and not hidden(event.rule):
        yield "No fighter is any different so far." if event.queued else "No fighter is any different."
    if event.drifted:
        yield f"{_entries_are(event.drifted)} decided otherwise by today's rules, whatever the ruling."
        yield from (f"From today's rules alone: {change}" for change in _changes(event.drift))
    if not scene.entry.number:
        yield "This is a preview, and the fight is as it was."


def _roll_change(change: ev.RollChange) -> str:
    roll = f"In #{change.entry}, {change.who}'s roll for {change.label}"
    if not change.after:
        return f"{roll} is no longer made; it was {change.before}."
    if not change.before:
        return f"{roll} is new: {change.after}."
    return f"{roll} goes from {change.before} to {change.after}."


def _quoting(heading: str, declarations: Sequence[ev.Quoted]) -> Iterator[str]:
    if all(each.line for each in declarations):
        yield from (f"{heading}: #{each.entry} {each.line}" for each in declarations)
    else:
        yield f"{heading}: {counted(len(declarations), 'declaration')}."


def _changes(differences: Iterable[ev.Difference]) -> list[str]:
    by_subject: dict[str, list[str]] = {}
    for each in differences:
        by_subject.setdefault(each.who, []).append(f"{each.path} is {each.after}, not {each.before}")
    return [f"{who or 'The fight'}: {'; '.join(parts)}." for who, parts in by_subject.items()]
