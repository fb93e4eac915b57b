"""The dice that an action and its answers have already rolled, for when they are decided again."""

from collections.abc import Sequence

from fightlog.engine.dice import Pool
from fightlog.projections.timeline import Timeline, throws_in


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
