"""A hit that lands: on a body, or on a weapon."""

import math
from collections.abc import Callable

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee, repeats
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import attack_roll, carried, ranged, shotguns, techniques
from fightlog.engine.rules.basics import armory
from fightlog.engine.rules.basics.letting_go import shatter
from fightlog.engine.rules.injury import criticals, large_area, locations, stuck_weapons
from fightlog.engine.rules.injury.knockback import knock_back
from fightlog.engine.rules.injury.wounds import at_least, roll_damage, wound
from fightlog.events.combat import HitLanded
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import Damage
from fightlog.events.weapons import WeaponDamaged, WeaponStuck
from fightlog.events.wounds import Injured
from fightlog.projections.state import Item

WEAPON_HP = rule(
    "weapon.damage",
    "A weapon has DR {wood} if wood, {composite} if composite and {metal} if metal, "
    "and HP of {hp} times the cube root of its weight. "
    "It takes x{cutting} from a cut and x{piercing} from a point, and breaks at 0.",
    "B483",
    wood=Number(2),
    composite=Number(4),
    metal=Number(6),
    hp=Number(8),
    cutting=Number(1.5),
    piercing=Number(0.5),
)

# What a hit does where that is not plain damage, by the kind of attack.
LANDINGS: dict[str, Callable[[Referee, Hit], None]] = {}
# Whether another rule has landed the hit.
TAKING_OVER: Hook[[Referee, Hit], bool] = Hook()


def land(r: Referee, hit: Hit) -> None:
    if any(lands(r, hit) for lands in TAKING_OVER.each(r.state)):
        return
    if hit.location != "weapon" and large_area.covers_all(r, hit):
        hit = but(hit, location="torso")
    strike = hit.strike
    if strike.kind in LANDINGS:
        r.emit(HitLanded(strike.target, hit.attacker, hit.location))
        LANDINGS[strike.kind](r, hit)
        return
    for count in range(repeats(hit.hits)):
        location = (
            locations.random_location(r, hit.attacker, strike.target)
            if hit.location == "random"
            else hit.location
        )
        rule = locations.NEAR_MISS.id if "near-miss" in hit.nature else ""
        r.emit(HitLanded(strike.target, hit.attacker, location, rule=rule))
        if location == "weapon":
            _damage_weapon(r, hit)
        else:
            each = but(hit, location=location, critical=hit.critical and not count)
            carried.deliver(r, each, None if carried.is_spared(r, each) else _damage_body(r, each))
            for after in hooks.LANDED.each(r.state):
                after(r, each)


def _basic_damage(r: Referee, hit: Hit, critical: criticals.Critical) -> int:
    damage = hit.damage
    if critical.maximum:
        adds = damage.adds + sum(modifier.value for modifier in r.counted(hit.damage_modifiers))
        basic = at_least((6 * damage.dice + adds) * damage.times, damage)
    else:
        basic = max(hit.least, roll_damage(r, hit.attacker, damage, hit.damage_modifiers)) * critical.times
    return at_least(basic // 2, damage) if "half-damage" in hit.nature and r.applies(ranged.RANGE) else basic


def _damage_body(r: Referee, hit: Hit) -> Injured | None:
    who, damage, critical = hit.strike.target, hit.damage, criticals.NORMAL
    if hit.critical:
        critical = criticals.critical_hit(r, hit.attacker, hit.location, damage, hit.arc == "back")
    location = locations.with_side(r[who], "eye" if critical.in_the_eye else hit.location)
    basic = _basic_damage(r, hit, critical)
    for screen in hooks.SCREENING.each(r.state):
        if basic and not (basic := screen(r, hit, basic)):
            return None
    for adjust in hooks.PENETRATING.each(r.state):
        damage = adjust(r.state, hit, damage)
    if large_area.covers_all(r, hit):
        critical = but(
            critical, severity=but(critical.severity, all_over=True, spread="large-area" in hit.nature)
        )
    before = len(r.events)
    beam = bool(hit.effects and hit.effects.tight_beam)
    severity = but(
        critical.severity, divisor=hit.damage.divisor, tight_beam=beam, explosive="explosive" in hit.nature
    )
    injury = wound(r, who, basic, damage, location, shotguns.against_a_clump(hit, severity))
    if critical.after:
        critical.after(r, who, location, injury)
    if "sticks" in hit.nature:
        _stick(r, hit, injury)
    if damage.type == "cr" or (damage.type == "cut" and not injury):
        knock_back(r, who, hit.attacker, basic, effects=hit.effects)
    if blow := next((event for event in r.events[before:] if isinstance(event, Injured)), None):
        for after in hooks.DAMAGED.each(r.state):
            after(r, hit, blow)
    return carried.blow_in(r.events[before:])


def _stick(r: Referee, hit: Hit, injury: int) -> None:
    item = r.item(hit.strike.item)
    if injury and item.hands and item.owner == hit.attacker:
        r.impose(WeaponStuck(hit.attacker, item.id, hit.strike.target, injury, rule=stuck_weapons.STUCK.id))
    form = techniques.technique_for(r.state, hit.strike.technique, "all-out")
    if form and form.sweep:
        attack_roll.call_off(r, hit.attacker)


def _damage_weapon(r: Referee, hit: Hit) -> None:
    who, item = hit.strike.target, r.item(hit.strike.at_item)
    if item.owner != who or item.hands is None or not r.applies(WEAPON_HP):
        return
    harm_item(r, who, item, _basic_damage(r, hit, criticals.NORMAL), hit.damage)


def harm_item(r: Referee, who: str, item: Item, basic: int, damage: Damage) -> None:
    numbers = WEAPON_HP[r.state]
    through = max(0, basic - int(numbers[armory.material_of(item.gear)] / damage.divisor))
    multiplier = 1.0
    if damage.type == "cut":
        multiplier = numbers.cutting
    elif damage.type in locations.PIERCING:
        multiplier = numbers.piercing
    harm = max(1, int(through * multiplier)) if through else 0
    r.emit(WeaponDamaged(who, item.id, harm, rule=WEAPON_HP.id))
    if r.item(item.id).damage >= max(1, round(numbers.hp * math.cbrt(item.gear.weight))):
        shatter(r, who, item, WEAPON_HP)
