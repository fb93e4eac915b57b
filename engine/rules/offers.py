"""What is worth trying now. These are only candidates: the rules themselves say which are legal."""

from collections.abc import Iterable, Iterator

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.setup import Begin
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.rules.basics.battlefield import nearest_foes
from fightlog.engine.rules.turns.taking_turns import may_declare
from fightlog.projections.state import Fighter, Item, State

# Each subject attaches its own candidates.
FOR_THE_GM: Hook[[State], Iterable[Declaration]] = Hook()
ON_TURN: Hook[[State, Fighter], Iterable[Declaration]] = Hook()
ANSWERS: Hook[[State, Fighter], Iterable[Declaration]] = Hook()

NEAREST_FOES = 8


def candidates(state: State, *, next_too: bool = False) -> Iterator[Declaration]:
    """For whoever must answer or act; with `next_too`, also for one who may start their turn."""
    if not state.begun:
        yield Begin()
    for offer in FOR_THE_GM.each(state):
        yield from offer(state)
    acting = list(dict.fromkeys(may_declare(state)))[: 2 if next_too else 1]
    for who in [state.pending] if state.pending else acting:
        for offers in (ANSWERS if state.pending else ON_TURN).each(state):
            yield from offers(state, state.fighters[who])


def near_foes(state: State, fighter: Fighter) -> list[str]:
    return nearest_foes(state, fighter)[:NEAREST_FOES]


def one_of_each(items: Iterable[Item]) -> Iterable[Item]:
    return {(item.name, item.state): item for item in items}.values()
