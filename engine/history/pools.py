"""The dice that an action and its answers have already rolled, for when they are decided again."""

from collections.abc import Iterator, Sequence

from fightlog.engine.dice import Pool
from fightlog.engine.history.drafter import Drafter
from fightlog.events.history import BareRoll
from fightlog.projections.roster import Roster
from fightlog.projections.timeline import Timeline


def pool_of(drafter: Drafter, action: Sequence[int], roster: Roster, under_way: Sequence[int]) -> Pool:
    """Dice that an earlier ruling had no use for come back, if this one needs them.

    The entries `under_way` are the start of the action, which stands, and keeps the dice that it has.
    """
    timeline, ledger = drafter.timeline, drafter.ledger
    live = [*under_way, *filter(timeline.is_live, action)]
    held = {throw for number in live for throw in ledger.dice_of(number, roster) if throw.source == "engine"}

    def dice_of(number: int) -> list[BareRoll]:
        return [each for each in ledger.dice_of(number, roster) if number in live or each not in held]

    pool = Pool(throw for number in action for throw in dice_of(number))
    for number in action:
        for version in timeline.lineage(timeline.entry(number).replaces or 0):
            pool.top_up(ledger.dice_of(version, roster), held)
    if timeline.head in action:
        pool.top_up(ledger.spare(timeline.branch.step, roster))
    return pool


def under_way_at(timeline: Timeline, number: int) -> Iterator[int]:
    """The entries of the action that is still unanswered after that one, newest first."""
    while number and timeline.state_at(number).pending:
        yield number
        number = timeline.entry(number).parent or 0
