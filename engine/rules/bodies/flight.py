"""Flight: a Move and a height."""

import math
from typing import Annotated

from fightlog.engine.commands import combat
from fightlog.engine.commands.base import Declaration, Maneuver, Span
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import anatomy
from fightlog.engine.rules.basics.battlefield import fall_down, in_yards
from fightlog.engine.rules.basics.fighters import LYING, hindrance, move_of
from fightlog.engine.rules.injury import wounds
from fightlog.engine.rules.martial.holds.contests import yards_fallen
from fightlog.engine.rules.movement import walking
from fightlog.events.copying import but
from fightlog.events.flight import HeightChanged
from fightlog.events.gear import Damage
from fightlog.events.turns import PostureChanged
from fightlog.events.wounds import Crippled

MAX_HEIGHT = 1_000
_MAX_DICE = 100

FLIGHT = rule(
    "flight.height",
    "With Flight and no crippled wing, `height=` climbs or descends as far as the maneuver moves. "
    "Two fighters are at least as far apart as their heights.",
    "B56",
    "reading",
)
FALL = rule(
    "flight.fall",
    "A flier who is knocked down or loses a wing falls, for HP x speed / {share} dice of crushing damage. "
    "The speed is the square root of {gravity} x the yards.",
    "B431",
    "reading",
    share=Number(50, 1),
    gravity=Number(21.4),
)

_HEIGHT = VerbOption(Maneuver, "height", release=2, kind=Annotated[int, Span(0, MAX_HEIGHT)])


@hooks.TRAITS.attach()
def flight() -> tuple[str, ...]:
    return ("flight",)


@hooks.DECLARING.attach()
def change_height(r: Referee, command: Declaration) -> None:
    if not isinstance(command, Maneuver) or (height := _HEIGHT.of(command)) is None:
        return
    fighter = r[command.who]
    if not (yards := abs(height - fighter.height)):
        return
    if not anatomy.has_trait(fighter, "flight"):
        r.refuse(FLIGHT, f"{fighter.name} has no Flight.")
    if anatomy.has_lost(fighter, "wing"):
        r.refuse(FLIGHT, f"{fighter.name} cannot fly on a crippled wing.")
    if fighter.posture in LYING or hindrance(fighter, r.waived):
        r.refuse(FLIGHT, f"{fighter.name} must be up, and able to act, to fly.")
    walking.check_free_to_move(r, fighter)
    if yards > (most := _most(r, command)):
        r.refuse(FLIGHT, f"That is {in_yards(yards)} up or down, and this maneuver leaves {most}.")
    r.emit(HeightChanged(fighter.name, height, yards, rule=FLIGHT.id))


def _most(r: Referee, command: Maneuver) -> int:
    aloft = but(r[command.who], height=1)
    if isinstance(command, combat.Move) or getattr(command, "move_and_attack", False):
        return move_of(r.state, aloft, r.waived)
    if walking.goes(command):
        return 0
    if getattr(command, "all_out", None):
        return -(-move_of(r.state, aloft, r.waived) // 2)
    return walking.step_length(r.state, aloft, r.waived)


@hooks.after(Crippled)
def lose_a_wing(r: Referee, event: Crippled) -> None:
    if r[event.who].height and event.part.endswith("wing"):
        fall_down(r, event.who, FALL.id)


@hooks.after(HeightChanged)
def land_lame(r: Referee, event: HeightChanged) -> None:
    if not event.height and anatomy.is_lame(r[event.who]):
        fall_down(r, event.who, anatomy.LEGS.id)


@hooks.after(PostureChanged)
def fall(r: Referee, event: PostureChanged) -> None:
    fighter = r[event.who]
    if not fighter.height or event.posture not in LYING or not r.applies(FALL):
        return
    r.emit(HeightChanged(event.who, 0, fell=True, rule=FALL.id))
    if not (yards := yards_fallen(r, event.who, fighter.height)):
        return
    speed = round(math.sqrt(FALL[r.state].gravity * yards))
    dice = math.floor(fighter.sheet.hp * speed / FALL[r.state].share + 0.5)
    damage = Damage("", min(_MAX_DICE, max(1, dice)))
    wounds.wound(r, event.who, wounds.roll_damage(r, event.who, damage, rule=FALL), damage, "torso")
