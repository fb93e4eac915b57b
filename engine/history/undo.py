"""Moving about in a fight's history: undo, redo, marks and branches. And seeding its dice."""

from itertools import filterfalse, islice, takewhile

from fightlog.engine.commands.history import Branch, Mark, Redo, Seed, Switch, Undo
from fightlog.engine.dice import GENERATOR
from fightlog.engine.errors import Invalid
from fightlog.engine.history.drafter import Draft, Drafter, acts, fresh_seed, number_of
from fightlog.engine.kernel.rulebook import refuse, rule
from fightlog.events.history import Branched, Marked, Redone, SeedSet, Switched, Undone
from fightlog.events.words import slug

UNDO = rule(
    "log.undo", "Undo and redo count declarations that changed the fight. New play clears redo.", "", "house"
)
BRANCH = rule("log.branch", "Each line of play has a name of its own. The first is main.", standing="house")


@acts(Seed)
def seed(drafter: Drafter, command: Seed) -> list[Draft]:
    return [Draft(command, (SeedSet(command.seed, GENERATOR) if command.seed else fresh_seed(),))]


@acts(Mark)
def mark(drafter: Drafter, command: Mark) -> list[Draft]:
    return [Draft(command, (Marked(command.name, drafter.timeline.head),))]


@acts(Undo)
def undo(drafter: Drafter, command: Undo) -> list[Draft]:
    timeline = drafter.timeline
    if command.to:
        if command.count != 1:
            raise Invalid("Give either a count or to=.")
        return [Draft(command, (_back_to(drafter, command.to),))]
    steps = tuple(islice(timeline.steps_back(), command.count))
    if len(steps) < command.count:
        refuse(UNDO, f"Only {len(steps)} can be undone." if steps else "There is nothing to undo.")
    return [Draft(command, (Undone(steps, timeline.steps[steps[-1]].before),))]


def _back_to(drafter: Drafter, name: str) -> Undone:
    timeline, entry, named = drafter.timeline, drafter.live_entry(name), number_of(drafter.timeline, name)
    named = named if named != entry and named in timeline.versions(entry) else 0
    steps = tuple(takewhile(lambda step: timeline.steps[step].head != entry, timeline.steps_back()))
    to = timeline.steps[steps[-1]].before if steps else timeline.branch.step
    if timeline.steps[to].head == entry:
        return Undone(steps, to, named=named)
    # The entry lies within a ruling's replay, where no step ever ended.
    return Undone(steps[:1], entry, tuple(timeline.live_after(entry)), named)


@acts(Redo)
def redo(drafter: Drafter, command: Redo) -> list[Draft]:
    redo = drafter.timeline.branch.redo
    if len(redo) < command.count:
        refuse(UNDO, f"Only {len(redo)} can be redone." if redo else "There is nothing to redo.")
    timeline, steps = drafter.timeline, tuple(reversed(redo[-command.count :]))
    entries: tuple[int, ...] = ()
    if [timeline.steps[step].before for step in steps] != [timeline.branch.step, *steps[:-1]]:
        entries = tuple(filterfalse(timeline.is_live, timeline.path_to(timeline.steps[steps[-1]].head)))
    return [Draft(command, (Redone(steps, entries),))]


@acts(Branch)
def branch(drafter: Drafter, command: Branch) -> list[Draft]:
    timeline = drafter.timeline
    if slug(command.name) in timeline.branches:
        refuse(BRANCH, f"There is already a branch called {command.name}. `switch` goes to it.")
    back = _back_to(drafter, command.from_) if command.from_ else Undone((), timeline.branch.step)
    return [Draft(command, (Branched(command.name, back.to, back.named),))]


@acts(Switch)
def switch(drafter: Drafter, command: Switch) -> list[Draft]:
    branches = drafter.timeline.branches
    if slug(command.name) not in branches:
        names = ", ".join(branch.name for branch in branches.values())
        refuse(BRANCH, f"There is no branch called {command.name}. The branches are: {names}.")
    return [Draft(command, (Switched(branches[slug(command.name)].name),))]
