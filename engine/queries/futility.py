"""What need not be tried on one foe, since it was refused against another. It only spares dry runs."""

from typing import Any

from fightlog.engine.commands.base import ByFighter, Declaration
from fightlog.engine.errors import Refused
from fightlog.engine.rules.attack.attack_scores import REACH
from fightlog.engine.rules.basics.battlefield import distances
from fightlog.engine.rules.basics.wielding import reach_now
from fightlog.engine.rules.martial.options.spellings import SPELLINGS
from fightlog.engine.rules.martial.stunts.course import SHAPING
from fightlog.engine.rules.turns.taking_turns import ONE_MANEUVER
from fightlog.events.copying import but
from fightlog.projections.state import Fighter, Item, State

_AT_NOBODY: dict[str, Any] = {"target": ""}


class Futility:
    """For one state. A declaration's `kind` is all of it but its target."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._spent: set[Declaration] = set()
        self._too_far: dict[Declaration, tuple[int, int]] = {}
        self._gaps: dict[tuple[str, str], tuple[int, int] | None] = {}

    def rules_out(self, command: Declaration) -> bool:
        if (kind := self._kind(command)) is None:
            return False
        if kind in self._spent:
            return True
        too_far, gap = self._too_far.get(kind), self._gap(command)
        return bool(too_far and gap and gap[0] >= too_far[0] and gap[1] >= too_far[1])

    def learn(self, command: Declaration, refusal: Refused) -> None:
        if (kind := self._kind(command)) is None:
            return
        if ONE_MANEUVER.id in refusal.rules:
            self._spent.add(kind)
        elif REACH.id in refusal.rules and not _finds_its_own_way(command) and (gap := self._gap(command)):
            self._too_far[kind] = gap

    def _kind(self, command: Declaration) -> Declaration | None:
        is_aimed = isinstance(command, ByFighter) and getattr(command, "target", None) in self._state.fighters
        return but(command, **_AT_NOBODY) if is_aimed else None

    def _gap(self, command: Declaration) -> tuple[int, int] | None:
        pair = getattr(command, "who", ""), getattr(command, "target", "")
        if pair not in self._gaps:
            self._gaps[pair] = _gap(self._state, *(self._state.fighters[name] for name in pair))
        return self._gaps[pair]


def _gap(state: State, fighter: Fighter, foe: Fighter) -> tuple[int, int] | None:
    """Yards to the foe, and to the tip of their weapon. None if they may be too near, or caught anyway."""
    apart, retreat = distances(fighter, foe), foe.turn.retreat
    is_held = any(foe.name in (hold.holder, hold.victim) for hold in state.holds)
    if not apart or is_held or (retreat and retreat.foe == fighter.name):
        return None
    if apart[0] <= max([1, *map(_longest, state.owned_by(fighter))]):
        return None
    held_out = [max(reach_now(item), default=0) for item in state.held_by(foe)]
    return apart[0], apart[0] - max(held_out, default=0)


def _longest(item: Item) -> int:
    return max([yards for mode in item.gear.modes for yards in mode.reach], default=0)


def _finds_its_own_way(command: Declaration) -> bool:
    """A stunt moves toward its target, and the way to a farther one may be clearer."""
    spelling = SPELLINGS.get(getattr(command, "technique", ""))
    return bool(spelling and spelling.flag and spelling.flag.key in SHAPING)
