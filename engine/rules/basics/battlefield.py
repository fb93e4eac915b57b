"""Where fighters stand to each other. Without a map, what the GM has not said is taken on trust."""

from collections.abc import Iterable

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, Rule, rule
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.fighters import DOWN, LYING
from fightlog.events.frames import Walk
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.turns import Moved, PostureChanged
from fightlog.events.words import SOLID, Arc, Direction, Hex, Posture
from fightlog.projections.state import Fighter, State

SIGHT = rule("map.sight", "A wall between two hexes blocks sight and attacks.", "B389")


def hexes_of(fighter: Fighter) -> tuple[Hex, ...]:
    return tuple([at for at in (fighter.at, fighter.sprawl) if at is not None])


def head_of(fighter: Fighter) -> Hex | None:
    """The hex that reach is measured from."""
    return fighter.sprawl if fighter.head_out else fighter.at


def distances(fighter: Fighter, other: Fighter) -> list[int]:
    """To each hex that the other fills, nearest first. With no map, the distance given, or else empty."""
    rise = abs(fighter.height - other.height)
    if head := head_of(fighter):
        return sorted([max(rise, hexes.distance(head, at)) for at in hexes_of(other)])
    return [max(rise, fighter.apart.get(other.name, 0))] if rise or other.name in fighter.apart else []


def distance_before(fighter: Fighter, mover: Fighter, walk: Walk, at: Hex | None) -> int | None:
    """How far off the mover was before the walk's latest yard. On a map, from the fighter's hex `at`."""
    if at:
        return hexes.distance(at, mover.turn.came_from) if mover.turn.came_from else None
    if mover.name not in fighter.apart:
        return None
    return fighter.apart[mover.name] + (fighter.name in walk.closer) - (fighter.name in walk.away)


def gaps_after(
    fighter: Fighter, yards: int, closer: Iterable[str], away: Iterable[str]
) -> FrozenMap[str, int]:
    """Those of the distances given that such a move changes."""
    changes = dict.fromkeys(closer, -yards) | dict.fromkeys(away, yards)
    return FrozenMap(
        {name: max(0, fighter.apart[name] + by) for name, by in changes.items() if name in fighter.apart}
    )


def widen(r: Referee, who: str, other: str, yards: int, rule_id: str) -> None:
    """With no map, put that many more yards between two whose distance is given. Fewer, if negative."""
    if yards and (apart := gaps_after(r[who], yards, (), (other,))):
        r.emit(Moved(who, None, apart=apart, rule=rule_id))


def in_yards(count: int) -> str:
    return "1 yard" if count == 1 else f"{count} yards"


def knows_of(fighter: Fighter, other: Fighter) -> bool:
    return not other.hidden or other.side == fighter.side


def _is_foe(fighter: Fighter, other: Fighter) -> bool:
    return other.side != fighter.side and other.status == "fighting" and not other.hidden


def foes_of(state: State, fighter: Fighter) -> list[Fighter]:
    return [f for f in state.fighters.values() if _is_foe(fighter, f)]


def nearest_foes(state: State, fighter: Fighter) -> list[str]:
    return [foe.name for foe in sorted(foes_of(state, fighter), key=lambda foe: distances(fighter, foe))]


def is_close(state: State, fighter: Fighter) -> bool:
    if "close" in fighter.conditions:
        return True
    if fighter.at is None:
        if fighter.apart and any(distances(fighter, foe) == [0] for foe in foes_of(state, fighter)):
            return True
        return any(fighter.name in (hold.holder, hold.victim) and not hold.using for hold in state.holds)
    mine = hexes_of(fighter)
    here = state.fighters.where(lambda other: other.at in mine or other.sprawl in mine)
    return any(_is_foe(fighter, other) and other.height == fighter.height for other in here)


def arc_to(fighter: Fighter, other: Fighter) -> Arc:
    """Where the other is, as the fighter faces. In one hex, it is where the other just came from."""
    here, there = head_of(fighter), head_of(other)
    if here is None or there is None or fighter.facing is None:
        return "front"
    if there in hexes_of(fighter):
        came_from = other.at if other.head_out else other.turn.came_from
        here, there = there, came_from or there
    return hexes.arc_of(here, fighter.facing, there)


def is_wall(state: State, at: Hex) -> bool:
    """Or a closed door."""
    return state.terrain.get(at) in SOLID


def wall_at(state: State, at: Hex) -> str:
    return f"There is a {'closed door' if state.terrain.get(at) == 'door' else 'wall'} at {at}."


def standing_in(state: State, area: set[Hex]) -> list[Fighter]:
    return [f for f in state.fighters.values() if f.status != "fled" and area.intersection(hexes_of(f))]


def check_nobody_in(r: Referee, rule: Rule, what: str, blocked: set[Hex]) -> None:
    for fighter in standing_in(r.state, blocked):
        r.stop(rule, f"{fighter.name} is in the way of that {what}, at {fighter.at}.")


def sees(state: State, fighter: Fighter, other: Fighter) -> bool:
    head = head_of(fighter)
    if head is None or not state.terrain:
        return True
    lines = [line for at in hexes_of(other) for line in hexes.lines(head, at)]
    return any(not any(is_wall(state, passed) for passed in line) for line in lines)


def check_sight(r: Referee, fighter: Fighter, other: Fighter) -> None:
    if not sees(r.state, fighter, other):
        r.refuse(SIGHT, f"A wall{' or door' * bool(r.state.doors)} hides {other.name} from {fighter.name}.")


def others_at(state: State, at: Hex, who: str) -> list[Fighter]:
    here = (f for f in state.fighters.values() if at in (f.at, f.sprawl) and f.name != who)
    return [f for f in here if f.status != "fled" and knows_of(state.fighters[who], f)]


def is_open(state: State, at: Hex, who: str) -> bool:
    """Free of walls and of anyone on their feet."""
    return not is_wall(state, at) and all(f.posture in LYING for f in others_at(state, at, who))


def shift(
    r: Referee, who: str, to: Hex, rule_id: str, facing: Direction | None = None, yards: int = 0
) -> None:
    """Move to a hex. Someone lying takes their second hex along."""
    fighter, sprawl = r[who], None
    if fighter.at not in (None, to):
        for leaving in hooks.LEAVING.each(r.state):
            leaving(r, who)
    if fighter.at and fighter.sprawl:
        sprawl = Hex(to.q + fighter.sprawl.q - fighter.at.q, to.r + fighter.sprawl.r - fighter.at.r)
        if is_wall(r.state, sprawl):
            sprawl = fighter.at if hexes.distance(fighter.at, to) == 1 else _room(r.state, fighter, to)
    r.emit(Moved(who, to, None if facing == fighter.facing else facing, yards, sprawl, rule=rule_id))


def _room(state: State, fighter: Fighter, at: Hex, toward: Direction | None = None) -> Hex:
    behind = toward or hexes.turned(fighter.facing or "n", 3)
    around = [hexes.neighbor(at, direction) for direction in hexes.nearest_first(behind)]
    clear = [near for near in around if not is_wall(state, near)]
    empty = [near for near in clear if not others_at(state, near, fighter.name)]
    return (empty or clear or [at])[0]


def set_posture(r: Referee, who: str, posture: Posture, rule_id: str) -> None:
    """As a consequence, which a waiver of its rule prevents."""
    if rule_id not in r.waived:
        take_posture(r, who, posture, rule_id)


def take_posture(
    r: Referee, who: str, posture: Posture, rule_id: str, toward: Direction | None = None
) -> None:
    """As declared. Someone who goes down fills a second hex: behind them where there is room."""
    fighter = r[who]
    if posture == fighter.posture:
        return
    if posture not in DOWN or fighter.at is None:
        r.emit(PostureChanged(who, posture, rule=rule_id))
    else:
        sprawl = fighter.sprawl or _room(r.state, fighter, fighter.at, toward)
        r.emit(PostureChanged(who, posture, sprawl, fighter.head_out, rule=rule_id))


def fall_down(r: Referee, who: str, rule_id: str) -> None:
    if r[who].posture not in LYING:
        set_posture(r, who, "prone", rule_id)


TARGET = rule(
    "attack.target", "A target is another fighter, who has not fled.", standing="house", fixed=BOOKKEEPING
)


def target_of(r: Referee, who: str, name: str) -> Fighter:
    if name == who or r[name].status == "fled":
        r.stop(TARGET, f"{who} needs someone else as a target." if name == who else f"{name} has fled.")
    check_sight(r, r[who], r[name])
    return r[name]
