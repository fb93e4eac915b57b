"""Keeping turns as they were played, when a ruling has changed their order.

Each entry that set the order is given it with `turns=`, so the log can still be decided again line by line.
"""

from fightlog.engine.commands.base import Declaration
from fightlog.engine.rules.turns.taking_turns import ORDER
from fightlog.events.copying import but
from fightlog.events.turns import RoundStarted, TurnOrderSet
from fightlog.projections.roster import Roster, renamed
from fightlog.projections.timeline import Timeline


def _as_played(timeline: Timeline, number: int, ruling: int, roster: Roster) -> tuple[str, ...]:
    """The order that the entry set before that ruling, if it set one."""
    played = next((version for version in timeline.lineage(number) if version < ruling), 0)
    if not played or not any(
        isinstance(e, RoundStarted | TurnOrderSet) for e in timeline.entry(played).events
    ):
        return ()
    names = renamed(timeline.roster(played), roster)
    order = (names.get(name, name) for name in timeline.state_at(played).order)
    return tuple(name for name in order if name in roster)


def with_turns_as_played(
    timeline: Timeline, number: int, ruling: int, command: Declaration, roster: Roster
) -> Declaration:
    order = _as_played(timeline, number, ruling, roster)
    if not order:
        return command
    return but(command, turns=order, waive=tuple(dict.fromkeys((*command.waive, ORDER.id))))


def first_reordered(timeline: Timeline, ruling: int) -> int | None:
    """The first live entry that has set another order since that ruling than it did before."""
    for number in timeline.live[1:]:
        order = _as_played(timeline, number, ruling, timeline.roster(number)) if number > ruling else ()
        if order and order != timeline.state_at(number).order:
            return number
    return None


def keeps_order(ruling: object) -> bool:
    return ORDER.id in getattr(ruling, "waive", ())


def less_the_order(ruling: Declaration) -> Declaration:
    """That waiver is for the whole replay, and so not for its first declaration."""
    return but(ruling, waive=tuple(rule for rule in ruling.waive if rule != ORDER.id))
