"""An attack that spreads: where it is aimed, where it comes down, and the hits that come of it."""

from collections.abc import Iterator
from typing import Annotated

from fightlog.engine.commands.areas import read_caught, read_spot
from fightlog.engine.commands.combat import ActiveDefense, Attack, Dodge
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import next_up
from fightlog.engine.rules.areas import blasts, reach
from fightlog.engine.rules.areas.diving import is_spread
from fightlog.engine.rules.areas.reach import CONE, PLACED
from fightlog.engine.rules.attack import attack_roll, attack_scores, landing_hits, ranged
from fightlog.engine.rules.attack.attack_options import RANGED, AttackOption
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import check_sight, head_of, is_wall, target_of, wall_at
from fightlog.engine.rules.basics.hiding import reveal
from fightlog.engine.rules.basics.letting_go import flight
from fightlog.events.areas import AreaFilled, Burst, Scattered
from fightlog.events.copying import but
from fightlog.events.frames import Blow, Hit, Strike
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.words import Hex
from fightlog.projections.state import Fighter, State

SPOT = rule(
    "area.spot",
    "Aiming at a hex with `at=`, or at a fighter's feet with `spot`, is +{bonus}. An area always is.",
    "B414",
    bonus=Number(4),
)
SCATTER = rule(
    "area.scatter",
    "A miss lands off by its margin in yards, or a dodged missile by the dodge's, at most 1/{share} of the "
    "range, in a direction rolled on 1d. With no map, nobody but the attacker is nearer to it for that.",
    "B414",
    "reading",
    share=Number(2, 1),
)

_AT = AttackOption(Attack, "at", release=2, kind=Annotated[str, "hex"], place=60)
_SPOT = AttackOption(Attack, "spot", release=2, place=61)
_ALSO = AttackOption(Attack, "also", release=2, kind=Annotated[str, "caught", "map"], place=62)


@hooks.REWORDING.attach()
def at_a_hex(r: Referee, command: Attack) -> Attack:
    """A strike needs a fighter for its target, so one at a hex names its own maker."""
    if not _AT.of(command):
        return command
    if command.target not in ("", command.who) or _SPOT.of(command):
        r.stop(SPOT, "Aim at a hex or at a fighter, not both.")
    if r[command.who].at is None:
        r.stop(SPOT, "There is no map. Name a fighter, and add `spot` to aim at their feet.")
    return but(command, target=command.who)


@attack_scores.STANDING_IN.attach()
def the_ground(r: Referee, who: str, strike: Strike) -> Fighter | None:
    """A spot is shot at as if someone of no special size stood still on it."""
    if at := read_spot(_AT.on(strike) or ""):
        blank = Fighter(str(at), "", but(r[who].sheet, sm=0), 1, 1)
        ground = but(blank, at=at)
        check_sight(r, r[who], ground)
        if is_wall(r.state, at):
            r.stop(SPOT, wall_at(r.state, at))
        return ground
    if not _is_at_spot(r.state, strike):
        return None
    target = target_of(r, who, strike.target)
    return but(target, sheet=but(target.sheet, sm=0), posture="standing", turn=but(target.turn, moved=0))


def _is_at_spot(state: State, strike: Strike) -> bool:
    item = state.items.get(strike.item)
    modes = item.gear.modes[strike.mode : strike.mode + 1] if item else ()
    is_area = any(mode.spread and mode.spread.kind == "area" for mode in modes)
    return is_area or bool(strike.options and (_AT.on(strike) or _SPOT.on(strike)))


def _spreads(attempt: Attempt) -> bool:
    return attempt.mode.spread is not None and attempt.strike.kind in ("melee", *RANGED)


@hooks.CHECKING.attach(place=-90)
def check_aim(r: Referee, attempt: Attempt) -> None:
    strike, spread = attempt.strike, attempt.mode.spread
    if spread is None or not _spreads(attempt):
        if strike.options and any(option.on(strike) for option in (_AT, _SPOT, _ALSO)):
            r.stop(PLACED, f"The {attempt.item.title} hits one foe: it makes no explosion, cone or area.")
        return
    if strike.shots > 1:
        r.stop(PLACED, f"Each {spread.kind} takes an attack of its own, so leave out shots=.")
    if strike.location != "torso" and (spread.kind != "explosion" or _is_at_spot(r.state, strike)):
        r.stop(PLACED, f"The {spread.kind} covers the whole body, so leave out location=.")
    reach.around(r, spread, "", read_caught(_ALSO.on(strike) or ""))


@hooks.TO_HIT.attach()
def easy_mark(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if attempt.mode.spread and _is_at_spot(state, attempt.strike):
        yield SPOT(SPOT[state].bonus, "at a spot")


def _as_aimed(r: Referee, attempt: Attempt) -> Burst:
    spread, who, target = attempt.mode.spread, attempt.attacker.name, attempt.target
    assert spread
    named = read_caught(_ALSO.on(attempt.strike) or "")
    if spread.kind == "cone":
        length = ranged.figures(r.state, attempt).far if attempt.mode.ranged else max(attempt.mode.reach)
        apart, yards = attempt.attacker.apart, ranged.yards_of(attempt)
        near = {name: apart.get(name, yards) if given is None else given for name, given in named.items()}
        if target.at is None:
            near = {target.name: yards, **near}
        else:
            near = {name: near[name] for name, given in named.items() if given is not None}
        return Burst(spread, target.at, FrozenMap(near), "", head_of(attempt.attacker), int(length))
    near = dict(reach.around(r, spread, "" if target.at else target.name, named))
    if target.at is None and attempt.yards is not None and who not in named:
        near[who] = attempt.yards
    return Burst(spread, target.at, FrozenMap(near))


def _last_roll(r: Referee, purpose: str) -> SuccessRolled:
    return next(e for e in reversed(r.events) if isinstance(e, SuccessRolled) and e.purpose == purpose)


@attack_roll.SETTLING.attach()
def let_loose(r: Referee, attempt: Attempt) -> bool:
    if not _spreads(attempt):
        return False
    who, burst = attempt.attacker.name, _as_aimed(r, attempt)
    if _AT.on(attempt.strike):
        attempt = but(attempt, strike=but(attempt.strike, target=attempt.target.name))
    wide, before = attack_roll.blow_of(r, attempt, "torso"), len(r.events)
    hit = attack_roll.roll_attack(r, attempt)
    if hit and burst.spread.kind == "explosion" and not _is_at_spot(r.state, attempt.strike):
        strike = but(hit.strike, range=ranged.yards_of(attempt))
        next_up(r, who, Blow(but(hit, strike=strike, burst=but(burst, struck=strike.target))))
    elif hit:
        _fill(r, wide, burst, attempt)
    elif attempt.mode.ranged or burst.spread.kind != "explosion":
        rolls = [e for e in r.events[before:] if isinstance(e, SuccessRolled) and e.purpose == "hit"]
        if rolls:
            off = max(1, -rolls[0].margin)
            _fill(r, wide, _scatter(r, who, burst, off, ranged.yards_of(attempt)), attempt)
    return True


def _scatter(r: Referee, who: str, burst: Burst, margin: int, yards: int) -> Burst:
    off = min(margin, -(-yards // SCATTER[r.state].share))
    if not off or not r.applies(SCATTER):
        return burst
    way = hexes.turned(r[who].facing or "n", r.amount(who, "direction", "scatter", SCATTER, 1) - 1)
    r.emit(Scattered(who, off, way if burst.at else None, rule=SCATTER.id))
    if burst.at:
        near = {name: max(given, off) for name, given in burst.near.items()}
        return but(burst, at=flight(r.state, burst.at, way, off), near=FrozenMap(near))
    # With no map, it is worked out on one that has only the attacker and, straight ahead, the target.
    here = Hex(0, 0)
    target = hexes.neighbor(here, r[who].facing or "n", yards)
    lands = hexes.neighbor(target, way, off)
    if burst.spread.kind == "cone":
        return (
            burst
            if reach.in_cone(r.state, but(burst, apex=here, at=lands), target)
            else but(burst, near=EMPTY)
        )
    near = {
        name: hexes.distance(here, lands) if name == who else max(given, off)
        for name, given in burst.near.items()
    }
    return but(burst, near=FrozenMap(near))


def _announce(r: Referee, hit: Hit, burst: Burst) -> None:
    kind, item = burst.spread.kind, r.state.items.get(hit.strike.item)
    spent = item.id if item and hit.strike.kind == "throw" and not item.gear.natural else ""
    # A cone that has gone wide leaves out nobody for want of a distance.
    unplaced = bool(burst.near) and reach.leaves_unplaced(r.state, burst, hit.attacker)
    r.emit(AreaFilled(kind, burst.at, spent, unplaced, rule=(CONE if kind == "cone" else PLACED).id))


def _fill(r: Referee, hit: Hit, burst: Burst, attempt: Attempt | None = None) -> None:
    _announce(r, hit, burst)
    half = ranged.figures(r.state, attempt).half if attempt and attempt.mode.ranged else 0
    _catch(r, hit, burst, reach.caught_in(r, burst, hit.damage), half)


def _catch(r: Referee, hit: Hit, burst: Burst, caught: dict[str, int], half: float = 0) -> None:
    """A hit for each of those in it, which they answer in turn."""
    blows = []
    for name, yards in caught.items():
        is_cone = burst.spread.kind == "cone"
        if is_cone and name == hit.attacker:
            continue
        reveal(r, name)
        halved = 0 < half <= yards if is_cone else "half-damage" in hit.nature
        strike = but(hit.strike, target=name, location="torso", at_item="", range=yards)
        nature = ("area", *(["half-damage"] if halved else []))
        own = but(hit, strike=strike, location="torso", nature=nature, burst=burst)
        # How well it was aimed, and from where, is nothing to those who are only in the way.
        blows.append(Blow(but(own, arc="front", critical=False, defense_modifiers=())))
    next_up(r, hit.attacker, *blows)


def _suffer(r: Referee, hit: Hit, burst: Burst, yards: int) -> None:
    halved = "half-damage" in hit.nature and r.applies(ranged.RANGE)
    blasts.suffer(
        r,
        hit.attacker,
        hit.strike.target,
        hit.damage,
        burst,
        yards,
        hit.damage_modifiers,
        halved=halved,
        hit=but(hit, nature=(*hit.nature, "large-area")),
    )


@landing_hits.TAKING_OVER.attach()
def go_off(r: Referee, hit: Hit) -> bool:
    burst = hit.burst
    if burst is None:
        return False
    hit = but(hit, nature=(*hit.nature, "explosive")) if burst.spread.kind == "explosion" else hit
    whole_body = but(hit, burst=None, nature=(*hit.nature, "large-area"))
    if not is_spread(hit):
        caught = reach.caught_in(r, burst, hit.damage)
        _announce(r, hit, burst)
        landing_hits.land(r, whole_body if hit.location == "torso" else but(hit, burst=None))
        blasts.pepper(r, hit.attacker, burst.struck, burst, None)
        _catch(r, hit, burst, caught)
    elif burst.spread.kind == "explosion":
        _suffer(r, hit, burst, hit.strike.range or 0)
    else:
        landing_hits.land(r, whole_body)
    return True


@hooks.AVOIDED.attach()
def go_off_anyway(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    burst, yards = hit.burst, hit.strike.range or 0
    if burst is None or burst.spread.kind != "explosion":
        return
    if is_spread(hit):
        at = r[command.who].at
        if at is None or command.who in burst.near or reach.yards_to(r, burst, hit.damage, at) is not None:
            _suffer(r, hit, burst, yards + 1)
    elif hit.strike.kind in RANGED:
        margin = max(1, _last_roll(r, "defense").margin) if isinstance(command, Dodge) else 0
        _fill(r, hit, _scatter(r, hit.attacker, but(burst, struck=""), margin, yards))
