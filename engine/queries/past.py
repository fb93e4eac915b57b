"""Questions about the past: how a value came to be, which branches there are, and how two moments differ."""

from fightlog.engine.errors import Invalid
from fightlog.engine.history.differences import differences
from fightlog.engine.history.drafter import number_of
from fightlog.engine.notation import names
from fightlog.engine.queries.readable import Readable
from fightlog.engine.rules.gm import value_paths
from fightlog.events.freezing import frozen
from fightlog.events.history import Difference, Quoted
from fightlog.events.words import slug
from fightlog.projections.folds import evolve
from fightlog.projections.roster import renamed
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline


@frozen
class Change:
    """One event that changed a value. `rule` is empty where it simply was so declared."""

    entry: int
    line: str
    event: str
    rule: str
    before: str
    after: str


@frozen
class Trace:
    """A value and its changes on the live path, oldest first. The last one made it what it is."""

    path: str
    value: str
    changes: tuple[Change, ...]


@frozen
class LineOfPlay:
    """A branch. Of the `entries` on its path, `parts_after` is the last that the live branch shares."""

    name: str
    live: bool
    head: int
    line: str
    round: int
    entries: int
    parts_after: int | None


@frozen
class Side:
    """One end of a comparison. `own` are the entries that the other end does not share."""

    name: str
    head: int
    own: tuple[Quoted, ...]


@frozen
class Comparison:
    """Each difference is `before` at `a` and `after` at `b`."""

    a: Side
    b: Side
    shared: int
    differences: tuple[Difference, ...]


def is_path(fight: Readable, word: str) -> bool:
    """As against an entry's number or a mark."""
    return slug(word) not in fight.timeline.marks and ("." in word or slug(word) in value_paths.FIGHT)


def trace(fight: Readable, path: str) -> Trace:
    """Reads the path after every event, so it needs to know nothing of what can change it."""
    address, state = names.address(fight.state, path), State()
    value, changes = address.read(state), []
    for entry in map(fight.timeline.entry, fight.timeline.live[1:]):
        for event in entry.events:
            state = evolve(state, event)
            was, value = value, address.read(state)
            if value != was:
                before, after = value_paths.spelled(was), value_paths.spelled(value)
                changes.append(
                    Change(entry.number, entry.line, type(event).__name__, event.rule, before, after)
                )
    return Trace(str(address), value_paths.spelled(value), tuple(changes))


def branches(fight: Readable) -> list[LineOfPlay]:
    timeline, found = fight.timeline, []
    for branch in timeline.branches.values():
        head = timeline.steps[branch.step].head
        path, live = timeline.path_to(head), branch is timeline.branch
        found.append(
            LineOfPlay(
                name=branch.name,
                live=live,
                head=head,
                line=timeline.entry(head).line if head else "",
                round=timeline.state_at(head).round,
                entries=len(path),
                parts_after=None if live else max(filter(timeline.is_live, path), default=0),
            )
        )
    return found


def compare(fight: Readable, a: str, b: str) -> Comparison:
    """Each is a branch, a mark or an entry's number."""
    timeline = fight.timeline
    heads = _head_of(timeline, a), _head_of(timeline, b)
    paths = [timeline.path_to(head) for head in heads]
    shared = max(set(paths[0]) & set(paths[1]), default=0)
    sides = [
        Side(name, head, tuple(Quoted(n, timeline.entry(n).line) for n in path if n > shared))
        for name, head, path in zip((a, b), heads, paths, strict=True)
    ]
    found = differences(
        timeline.state_at(heads[0]), timeline.state_at(heads[1]), renamed(*map(timeline.roster, heads))
    )
    return Comparison(sides[0], sides[1], shared, tuple(found))


def _head_of(timeline: Timeline, name: str) -> int:
    if branch := timeline.branches.get(slug(name)):
        return timeline.steps[branch.step].head
    if not name.removeprefix("#").isdecimal() and slug(name) not in timeline.marks:
        raise Invalid.unknown("branch, mark or entry", name, [*timeline.branches, *timeline.marks])
    return timeline.head_after(number_of(timeline, name))
