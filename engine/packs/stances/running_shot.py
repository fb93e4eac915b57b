"""The Running Shot: a warrior in Ranged shoots part-way along a move."""

from fightlog.engine.commands.combat import Shoot
from fightlog.engine.commands.stances import RunningShot
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.packs.stances import costs, mobility, phases
from fightlog.engine.packs.stances.layer import STANCES, is_in, reading, stance_of
from fightlog.engine.packs.stances.ledger import spend
from fightlog.engine.rules.attack import declaring
from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import head_of
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.movement.walking import Allowance
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.combat import AimLost
from fightlog.events.copying import but
from fightlog.events.frames import Strike, Walk
from fightlog.projections.state import Fighter

RUNNING_SHOT = STANCES.rule(
    "warrior.running-shot",
    "From Ranged, move Move + LvL - 1 hexes and shoot on the way, for an extra action and 2 SC more.",
    standing="reading",
)

_PENALTY = reading(
    "running-shot-penalty",
    "a Running Shot is a Move and Attack, with its penalty.",
    RUNNING_SHOT,
    ("off", "on"),
)

_EXTRA_SC = 2


@STANCES.handles(RunningShot)
def declare_running_shot(r: Referee, command: RunningShot) -> None:
    who, fighter = command.who, r[command.who]
    if stance_of(fighter) != "ranged":
        r.refuse(RUNNING_SHOT, f"A Running Shot is made from Ranged. {is_in(fighter)}.")
    mobility.check_can_run(r, fighter, RUNNING_SHOT)
    before, after = _legs(r, command, fighter)
    shot = _shot(r, command)
    take_maneuver(
        r, who, "move-and-attack" if _PENALTY.on(r.state) else "attack", "running-shot", RUNNING_SHOT
    )
    sc = _EXTRA_SC + costs.MOVE_SC.of(r.state) + costs.weapon_sc(r.state, shot)
    spend(r, who, sc, "a Running Shot", RUNNING_SHOT)
    phases.take_extra_action(r, who)
    if fighter.last.aim:
        r.impose(AimLost(who, rule=RUNNING_SHOT.id))
    costs.perform_paid(r, who, before, shot, after)


def _shot(r: Referee, command: RunningShot) -> Strike:
    who = command.who
    if not command.with_ and not any(item.loaded for item in r.state.held_by(r[who])):
        r.refuse(RUNNING_SHOT, f"{who} needs an arrow on the string, or another weapon loaded.")
    names = ("with_", "mode", "location", "shots", "chinks", "range", "speed", "arc")
    shot = declaring.strike_from(
        r, Shoot(who, command.target, **{name: getattr(command, name) for name in names})
    )
    item = wielding.item_of(r.state, shot.item)
    if not (item.loaded or item.gear.natural):
        r.refuse(RUNNING_SHOT, f"{who} needs an arrow on the string, or another weapon loaded.")
    return shot


def _legs(r: Referee, command: RunningShot, fighter: Fighter) -> tuple[Walk, Walk]:
    """The move up to the shot, and the rest of it."""
    most = max(0, mobility.stride(r.state, fighter, r.waived) - 1)
    walks = walking.plan(r, command, Allowance("A Running Shot", RUNNING_SHOT, most))
    length, first = walks[0].length if walks else 0, command.fire_after
    if not 1 <= first <= length:
        r.stop(
            RUNNING_SHOT,
            f"The shot comes on the path, at least one hex along: fire-after={first} of {length}.",
        )
    whole, left = walks[0], length - first
    if fighter.at is None:
        return but(whole, yards=first, facing=None, length=first), but(whole, yards=left, length=left)
    point, end = whole.paces[first - 1], whole.paces[-1].to
    if hexes.distance(point.to, end) >= hexes.distance(fighter.at, end):
        r.refuse(RUNNING_SHOT, f"The shot must come on the way to {end}, and {point.to} is no nearer to it.")
    mark = head_of(r[command.target])
    turns = mark is not None and hexes.arc_of(point.to, point.facing, mark) != "front"
    facing = hexes.toward(point.to, mark) if mark and turns else None
    return Walk(whole.paces[:first], 0, facing, first), Walk(whole.paces[first:], 0, whole.facing, left)
