"""What a blast does to those in it. `blast` is for any rule that sets one off."""

from fightlog.engine.commands import areas
from fightlog.engine.commands.figures import read_plain_damage
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.areas import diving, reach
from fightlog.engine.rules.areas.reach import EXPLOSION, FRAGMENTS, PLACED
from fightlog.engine.rules.attack import carried, ranged
from fightlog.engine.rules.basics.hiding import reveal
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.injury.knockback import knock_back
from fightlog.engine.rules.injury.wounds import Severity, roll_damage, wound
from fightlog.engine.rules.movement import postures
from fightlog.events.areas import AreaFilled, Burst, CaughtInBlast, FragmentsStruck, Spread
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import Damage, Effects
from fightlog.events.rolls import Modifier
from fightlog.events.words import Hex


def blast(
    r: Referee,
    damage: Damage,
    at: str | Hex | None,
    *,
    by: str = "",
    struck: bool = True,
    fragments: str = "",
    area: int = 0,
    also: dict[str, int | None] | None = None,
    dive: bool = False,
) -> None:
    """An explosion on a fighter or in a hex, settled at once. With `area`, that radius has no falloff.

    The fighter takes it in full if `struck`. `by` rolls the damage, or else each victim does. `also` has
    the yards to those whom nothing else places. With `dive`, whoever can dives away unasked.
    """
    spread = Spread("area", area) if area else Spread(fragments=fragments)
    middle, spot = (at, r[at].at) if isinstance(at, str) else ("", at)
    near = reach.around(r, spread, middle, also or {})
    burst = Burst(spread, spot, near, middle if struck and not area else "")
    unplaced = reach.leaves_unplaced(r.state, burst, "")
    r.emit(AreaFilled(spread.kind, spot, unplaced=unplaced, rule=PLACED.id))
    # Everyone's place is taken first, since the blast moves them.
    caught = reach.caught_in(r, burst, damage)
    if by:
        reveal(r, burst.struck, *caught)
    if burst.struck and r[middle].status != "dead":
        r.impose(CaughtInBlast(middle, 0, 1, rule=EXPLOSION.id))
        _engulf(r, by or middle, middle, roll_damage(r, by or middle, damage), damage, burst)
        pepper(r, by or middle, middle, burst, None)
    for who, yards in caught.items():
        if dive and diving.dives_unasked(r, who, burst, damage):
            if not area:
                suffer(r, by or who, who, damage, burst, yards + 1)
        elif area:
            _engulf(r, by or who, who, roll_damage(r, by or who, damage), damage, burst)
        else:
            suffer(r, by or who, who, damage, burst, yards)


def suffer(
    r: Referee,
    by: str,
    who: str,
    damage: Damage,
    burst: Burst,
    yards: int,
    modifiers: tuple[Modifier, ...] = (),
    *,
    halved: bool = False,
    hit: Hit | None = None,
) -> None:
    """An explosion reaches someone whom it did not strike, with whatever its `hit` carries."""
    posture = postures.to_be_shot(r.state, r[who].posture)
    if yards <= reach.blast_radius(r.state, damage) and r.applies(EXPLOSION):
        share, damage = EXPLOSION[r.state].falloff * max(1, yards), but(damage, divisor=1.0)
        r.emit(CaughtInBlast(who, yards, share, rule=EXPLOSION.id))
        basic, before = roll_damage(r, by, damage, modifiers) // (1 + halved) // share, len(r.events)
        if not (hit and carried.is_spared(r, hit)):
            _engulf(r, by, who, basic, damage, burst, hit.effects if hit else None)
        if hit and basic:
            carried.deliver(r, but(hit, damage=damage), carried.blow_in(r.events[before:]))
    if yards <= reach.fragment_radius(r.state, burst.spread):
        distance = ranged.RANGE(ranged.range_penalty(yards), f"{yards} yards")
        pepper(r, by, who, burst, (distance, posture, ranged.RANGE(r[who].sheet.sm, "size")))


def _engulf(
    r: Referee, by: str, who: str, basic: int, damage: Damage, burst: Burst, effects: Effects | None = None
) -> None:
    severity = Severity(all_over=True, spread=True, explosive=burst.spread.kind == "explosion")
    injury = wound(r, who, basic, damage, "torso", severity)
    if damage.type == "cr" or (damage.type == "cut" and not injury):
        knock_back(r, who, who, basic, origin=burst.at, effects=effects)


def pepper(r: Referee, by: str, who: str, burst: Burst, modifiers: tuple[Modifier, ...] | None) -> None:
    """Fragments attack with those modifiers. With None, one hits for certain."""
    if not burst.spread.fragments or not r.applies(FRAGMENTS) or r[who].status == "dead":
        return
    numbers, count = FRAGMENTS[r.state], 1
    if modifiers is not None:
        score = Score(f"Fragments at {who}", numbers.skill, modifiers)
        rolled = r.roll(by, areas.FRAGMENTS, score, FRAGMENTS, complete=True)
        if not rolled.succeeded:
            return
        count += max(0, rolled.margin) // numbers.margin
    r.emit(FragmentsStruck(who, count, rule=FRAGMENTS.id))
    damage = read_plain_damage(burst.spread.fragments, "cut")
    for _ in range(count):
        location = locations.random_location(r, by, who)
        wound(r, who, roll_damage(r, by, damage), damage, location)


@handles(areas.GmBlast)
def set_off(r: Referee, command: areas.GmBlast) -> None:
    spot = areas.read_spot(command.where)
    if spot and not any(fighter.at for fighter in r.state.fighters.values()):
        r.stop(PLACED, "There is no map. Name those in the blast, with their yards from it: Aiko:2,Bram:3.")
    if command.area and command.fragments:
        r.stop(PLACED, "Only an explosion throws fragments, so leave out area= or fragments=.")
    named = {} if spot else areas.read_caught(command.where)
    middle = next((name for name, yards in named.items() if yards is None), None)
    blast(
        r,
        read_plain_damage(command.amount, command.type),
        spot or middle,
        fragments=command.fragments,
        area=command.area or 0,
        also=named,
        dive=command.dodge,
    )
