"""How far each maneuver lets a fighter go, and going there a hex at a time."""

from collections.abc import Callable, Container

from fightlog.engine.commands.base import Maneuver
from fightlog.engine.commands.combat import OnFoot
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, Number, Rule, rule
from fightlog.engine.kernel.stack import Happening, interrupted, next_up, runs
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.anatomy import is_lame
from fightlog.engine.rules.basics.battlefield import distances, gaps_after, is_wall, shift, wall_at
from fightlog.engine.rules.basics.fighters import GRAPPLED, LYING, is_grappled, move_of
from fightlog.engine.rules.basics.wielding import CRIPPLED
from fightlog.engine.rules.injury import stuck_weapons
from fightlog.engine.rules.movement import distance, routes
from fightlog.engine.rules.movement.routes import POINTS
from fightlog.events.combat import HoldEnded
from fightlog.events.copying import but
from fightlog.events.frames import Walk
from fightlog.events.freezing import frozen
from fightlog.events.turns import ActionAbandoned, Moved, Turned
from fightlog.events.words import Direction, Hex, Posture, Stride
from fightlog.projections.state import Fighter, State

STEP = rule(
    "move.step",
    "A step is 1/{divisor} of Move, rounded up, with any facing; or kneeling or rising.",
    "B368",
    divisor=Number(10, 1),
)
NO_MAP = rule(
    "map.position",
    "Either every fighter has a hex, outside any wall, or there is no map.",
    standing="house",
    fixed=BOOKKEEPING,
)

MAX_DISTANCE = 300


@frozen
class Allowance:
    """How far a maneuver goes: so many `hexes` of any kind, or so many movement `points`.

    `reserved` points go on something else. `caveat` is a second rule to cite when they run out.
    """

    name: str
    rule: Rule
    hexes: int | None = None
    points: int = 0
    forward: bool = False
    reserved: int = 0
    free_turn: bool = True
    caveat: tuple[Rule, str] | None = None
    # The foes whose hexes the way may go through.
    passing: tuple[str, ...] = ()


# A maneuver's allowance, given that so far.
ALLOWING: Hook[[Referee, Maneuver, Allowance], Allowance] = Hook()


def step_length(state: State, fighter: Fighter, waived: Container[str] = ()) -> int:
    return max(1, -(-move_of(state, fighter, waived) // STEP[state].divisor))


def goes(command: Maneuver) -> bool:
    return bool(command.path or command.to or command.yards or distance.is_headed(command))


def moves(command: Maneuver) -> bool:
    return goes(command) or bool(command.facing)


def step_for(r: Referee, command: Maneuver) -> list[Walk]:
    """The step that most maneuvers allow, if one was asked for."""
    if not moves(command):
        return []
    steps = 0 if has_stepped(r[command.who]) else 1
    return plan(r, command, Allowance("A step", STEP, steps * step_length(r.state, r[command.who], r.waived)))


def has_stepped(fighter: Fighter) -> bool:
    return ("step", "") in fighter.turn.free


def check_kneel_or_rise(r: Referee, fighter: Fighter, posture: Posture) -> None:
    if fighter.posture not in ("standing", "crouching", "kneeling") or has_stepped(fighter):
        r.refuse(
            STEP,
            f"Only kneeling and rising from it can be a step, once. {fighter.name} is {fighter.posture}.",
        )
    check_can_stand(r, fighter, posture)


def check_can_stand(r: Referee, fighter: Fighter, posture: Posture) -> None:
    if posture in ("standing", "crouching") and is_lame(fighter):
        r.refuse(CRIPPLED, f"{fighter.name} cannot stand on a crippled leg or foot.")


def check_free_to_move(r: Referee, fighter: Fighter) -> None:
    if is_grappled(r.state, fighter):
        r.refuse(GRAPPLED, f"{fighter.name} is grappled, and must break free to move.")
    if item := stuck_weapons.stuck_in_hand(r.state, fighter):
        r.refuse(stuck_weapons.STUCK, f"{fighter.name} must free or drop the {item.title} to move.")


def plan(r: Referee, command: Maneuver, allowance: Allowance, face: Hex | None = None) -> list[Walk]:
    """Check the declared movement against the allowance. Having moved, turn to `face` if that is free."""
    fighter = r[command.who]
    if sum(map(bool, (command.path, command.to, command.yards))) > 1:
        r.stop(POINTS, "Give one of path=, to= and yards=.")
    if not moves(command):
        return []
    for adjust in ALLOWING.each(r.state):
        allowance = adjust(r, command, allowance)
    if allowance.hexes is None and has_stepped(fighter):
        allowance = but(allowance, reserved=allowance.reserved + 1)
    move = move_of(r.state, fighter, r.waived)

    def last_turn(route: routes.Route) -> int:
        hexsides = hexes.hexsides(route.facing, command.facing or route.facing)
        return POINTS[r.state].hexside * max(0, hexsides - _free_hexsides(allowance, route, move))

    rough = isinstance(command, OnFoot) and command.bad_footing
    heading, yards = distance.heading_of(r, command.who, command), command.yards
    if heading and not (yards or command.path):
        yards = _all_the_way(r, fighter, allowance, heading, rough=rough)
    route = route_for(
        r, fighter, allowance, command.path, command.to, yards, rough=rough, last_turn=last_turn
    )
    length = len(route.paces) or yards
    if heading:
        distance.check_room(r, fighter, heading, length)
        route = but(route, cost=route.cost + length * distance.surcharge(r, heading))
    if length:
        check_can_go(r, fighter, length)
    _check_cost(r, fighter, allowance, route, length, route.cost + last_turn(route))
    if fighter.at is None:
        facing = command.facing or (route.facing if fighter.facing else None)
        return [heading.of(Walk((), length, facing, length))]
    facing = command.facing
    if facing is None and face and route.paces:
        facing = _facing_for(face, route, _free_hexsides(allowance, route, move))
    if facing is None and command.path[-1:] in (("left",), ("right",)):
        facing = route.facing
    return [Walk(route.paces, 0, facing, length)]


def _all_the_way(
    r: Referee, fighter: Fighter, allowance: Allowance, heading: distance.Heading, *, rough: bool
) -> int:
    """With no `yards=`, as far as the maneuver goes. Only from a yard away does that enter close combat."""
    most = allowance.hexes
    if most is None:
        each = routes.Ground(r.state, fighter, rough=rough).least_cost + distance.surcharge(r, heading)
        most = int((allowance.points - allowance.reserved) // each)
    room = heading.room(fighter)
    return 1 if fighter.posture in LYING else max(1, most if room is None else min(most, room - 1))


def _free_hexsides(allowance: Allowance, route: routes.Route, move: int) -> int:
    """How far the fighter can turn at the end for nothing."""
    if not allowance.free_turn:
        return 0
    return 3 if allowance.hexes is not None or 2 * route.cost <= move else 1


def _facing_for(foe: Hex, route: routes.Route, hexsides: int) -> Direction | None:
    """A turn of at most that much which brings the foe to the front, if one is needed."""
    end = route.paces[-1].to
    if hexes.arc_of(end, route.facing, foe) == "front":
        return None
    for way in hexes.nearest_first(hexes.toward(end, foe)):
        if hexes.hexsides(route.facing, way) <= hexsides and hexes.arc_of(end, way, foe) == "front":
            return way
    return None


def route_for(
    r: Referee,
    fighter: Fighter,
    allowance: Allowance,
    path: tuple[Stride, ...],
    to: Hex | None = None,
    yards: int = 0,
    *,
    rough: bool = False,
    last_turn: Callable[[routes.Route], float] = lambda route: 0,
) -> routes.Route:
    ground = routes.Ground(
        r.state, fighter, plain=allowance.hexes is not None, rough=rough, passing=allowance.passing
    )
    first: Direction = next((stride for stride in path if stride != "left" and stride != "right"), "n")
    facing = fighter.facing or first
    if yards:
        if fighter.at:
            r.stop(NO_MAP, "On a map, say where with path= or to=.")
        return routes.Route((), yards * ground.least_cost, facing)
    if to is None:
        return routes.follow(r, ground, fighter.at or Hex(0, 0), facing, path)
    if fighter.at is None:
        r.stop(NO_MAP, "This fight has no map. Say how far with yards=.")
    if (apart := hexes.distance(fighter.at, to)) > MAX_DISTANCE:
        most = allowance.hexes or allowance.points
        limit = f"{fighter.name} has {most}" if most < apart else f"to= looks no further than {MAX_DISTANCE}"
        r.stop(allowance.rule, f"{to} is {apart} hexes away; {limit}.")
    forward = allowance.forward and not ground.plain
    route = routes.cheapest(ground, fighter.at, facing, to, forward=forward, last_turn=last_turn)
    if route is None:
        r.stop(routes.BLOCKED, f"There is no way for {fighter.name} to reach {to}.")
    return route


def in_hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"


def check_can_go(r: Referee, fighter: Fighter, length: int) -> None:
    """The limits that hold whatever the maneuver."""
    check_free_to_move(r, fighter)
    who, far = fighter.name, f"That is {in_hexes(length)}."
    if not fighter.sheet.move:
        r.refuse(POINTS, f"{far} {who} has Move 0.")
    elif fighter.posture == "sitting":
        r.refuse(POINTS, f"{far} {who} is sitting, and can move 0.")
    elif fighter.posture in LYING and length > 1:
        r.refuse(POINTS, f"{far} {who} is lying down, and can move 1.")


def _check_cost(
    r: Referee, fighter: Fighter, allowance: Allowance, route: routes.Route, length: int, cost: float
) -> None:
    who, name = fighter.name, allowance.name
    if allowance.forward and not route.forward:
        r.refuse(allowance.rule, f"{name} moves only forward.")
    if allowance.hexes is not None:
        if length > allowance.hexes:
            r.refuse(allowance.rule, f"That is {in_hexes(length)}. {name} allows {who} {allowance.hexes}.")
        return
    needed = cost + allowance.reserved
    # One hex is always possible, whatever it costs.
    if needed > allowance.points and (length > 1 or allowance.reserved):
        r.refuse(POINTS, f"That needs {needed:g} movement points. {name} gives {who} {allowance.points}.")
        if allowance.caveat:
            r.refuse(*allowance.caveat)


@runs(Walk)
def run_walk(r: Referee, who: str, walk: Walk) -> None:
    if walk.paces or walk.yards:
        if (len(walk.paces) or walk.yards) == walk.length and not stuck_weapons.pulls_away(r, who):
            r.emit(ActionAbandoned(who, f"The pick holds {who} back.", rule=stuck_weapons.DRAGGED.id))
            return
        yards = _at_once(r[who], walk)
        _take_pace(r, r[who], but(walk, yards=yards))
        rest = but(walk, paces=walk.paces[1:], yards=walk.yards - yards)
        if not interrupted(r, Happening("moves", who, rest), rest):
            next_up(r, who, rest)
        return
    if walk.partial:
        return
    if walk.facing and walk.facing != r[who].facing:
        r.emit(Turned(who, walk.facing))
    for hold in r.state.holds if walk.length else ():
        apart = distances(r[hold.holder], r[hold.victim])
        if who in (hold.holder, hold.victim) and (not apart or apart[0] > (2 if hold.using else 1)):
            r.emit(HoldEnded(hold.holder, hold.victim, rule=POINTS.id))
    for after in hooks.WALKED.each(r.state):
        after(r, who, walk.length)


def _at_once(fighter: Fighter, walk: Walk) -> int:
    """A known distance changes a yard at a time, so that others can react at the right one."""
    if walk.yards and any(name in fighter.apart for name in (*walk.closer, *walk.away)):
        return max(1, walk.yards - MAX_DISTANCE)
    return walk.yards


def _take_pace(r: Referee, fighter: Fighter, walk: Walk) -> None:
    """A pause may have changed things, so each hex is checked again."""
    check_free_to_move(r, fighter)
    who = fighter.name
    floored = fighter.posture in (*LYING, "sitting") and walk.length > 1 and r.applies(POINTS)
    if fighter.at is None or not walk.paces:
        apart = gaps_after(fighter, walk.yards, walk.closer, walk.away)
        if apart and floored:
            r.stop(routes.BLOCKED, f"{who} is {fighter.posture}, and goes no further.")
        r.emit(
            Moved(
                who, None, yards=walk.yards, closer=walk.closer, away=walk.away, apart=apart, rule=POINTS.id
            )
        )
        return
    pace = walk.paces[0]
    if floored or hexes.distance(fighter.at, pace.to) != 1:
        r.stop(routes.BLOCKED, f"{who} can no longer follow the path.")
    if is_wall(r.state, pace.to):
        r.refuse(routes.BLOCKED, wall_at(r.state, pace.to))
    under_way = len(walk.paces) < walk.length
    if under_way and (foe := routes.Ground(r.state, fighter).foes.get(fighter.at)):
        r.refuse(routes.BLOCKED, f"{foe} bars the way at {fighter.at}.")
    r.settle()
    shift(r, who, pace.to, POINTS.id, pace.facing, 1)
