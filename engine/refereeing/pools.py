"""The dice that an action and its answers have already rolled, for when they are decided again."""

from collections.abc import Iterable, Sequence

from fightlog.engine.dice import Kept
from fightlog.engine.rules.referee import Ask
from fightlog.events.refereeing import Throw
from fightlog.events.rolls import Roll
from fightlog.projections.timeline import Timeline, throws_in


class Pool(Kept):
    """Each throw is used once, by its key. A roll may move from an action to its answer, or back."""

    def __init__(self, throws: Iterable[Throw] = ()) -> None:
        self.left = list(throws)

    def take(self, ask: Ask) -> Roll | None:
        for throw in self.left:
            if throw.key == (ask.who, ask.purpose, ask.dice, ask.sides):
                self.left.remove(throw)
                return Roll(ask.who, purpose=ask.purpose, label="", total=throw.total, source=throw.source)
        return None

    def top_up(self, throws: Iterable[Throw]) -> None:
        """Add the throws of whatever kinds the pool lacks."""
        keys = {throw.key for throw in self.left}
        self.left += [throw for throw in throws if throw.key not in keys]

    def put_last(self, throws: Iterable[Throw]) -> None:
        """A skipped answer's dice must not be taken ahead of the next answer's own."""
        for throw in throws:
            if throw in self.left:
                self.left.remove(throw)
                self.left.append(throw)


def actions_among(timeline: Timeline, numbers: Sequence[int]) -> list[list[int]]:
    """The entries in runs, each an action with its answers."""
    actions: list[list[int]] = []
    for number in numbers:
        if not actions or not timeline.state_before(timeline.entry(number)).pending:
            actions.append([])
        actions[-1].append(number)
    return actions


def pool_of(timeline: Timeline, action: Sequence[int]) -> Pool:
    """Dice that an earlier ruling had no use for come back, if this one needs them."""
    pool = Pool(throw for number in action for throw in throws_in(timeline.entry(number)))
    for number in action:
        for version in timeline.lineage(timeline.entry(number).replaces or 0):
            pool.top_up(throws_in(timeline.entry(version)))
    if timeline.head in action:
        pool.top_up(timeline.spare)
    return pool
