"""Letting go: of a weapon, or of a hold on someone."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Rule, rule
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import head_of, is_wall
from fightlog.engine.rules.basics.hands import carried_in_hand
from fightlog.events.combat import HoldEnded
from fightlog.events.weapons import LossCause, WeaponBroken, WeaponLost
from fightlog.events.words import Direction, Hex
from fightlog.projections.state import Item, State

LOST = rule(
    "ready.lost",
    "A weapon leaves the hand when dropped, thrown, given, taken, broken or knocked away.",
    "MA101",
)
CONTROL = rule(
    "ready.control", "A ‡ swing, a near disarm or a fumble leaves a weapon in hand but unready.", "MA101"
)
PERSISTS = rule(
    "ready.persists", "A slam, a new posture, shock and passing time leave a weapon ready.", "MA101"
)
# What was declared still happens when its rule is waived.
_DECLARED = ("dropped", "thrown", "shot", "disarmed")


def lose(
    r: Referee, who: str, item: Item, cause: LossCause, rule: Rule = LOST, at: Hex | None = None
) -> None:
    if not item.gear.natural and (r.applies(rule) or cause in _DECLARED):
        r.emit(WeaponLost(who, item.id, cause, at or head_of(r[who]), rule=rule.id))
        end_holds_on(r, item)


def shatter(r: Referee, who: str, item: Item, rule: Rule) -> None:
    if r.applies(rule):
        r.emit(WeaponBroken(who, item.id, head_of(r[who]), rule=rule.id))
        end_holds_on(r, item)


def drop_everything(r: Referee, who: str, cause: LossCause) -> None:
    for item in (*r.state.held_by(r[who]), *carried_in_hand(r.state, r[who])):
        lose(r, who, item, cause)


def end_holds_on(r: Referee, item: Item) -> None:
    for hold in r.state.holds:
        if item.id in (hold.item, hold.using):
            r.emit(HoldEnded(hold.holder, hold.victim, rule=LOST.id))


def let_go(r: Referee, who: str, rule: Rule, *, either_way: bool = False) -> None:
    """End the fighter's holds, and with `either_way` those on them too."""
    for hold in r.state.holds:
        if hold.holder == who or (either_way and hold.victim == who):
            r.emit(HoldEnded(hold.holder, hold.victim, rule=rule.id))


def flight(state: State, start: Hex | None, direction: Direction, yards: int) -> Hex | None:
    """Where something lands that flies that far, short of any wall."""
    for _ in range(yards):
        if start is None or is_wall(state, hexes.neighbor(start, direction)):
            break
        start = hexes.neighbor(start, direction)
    return start
