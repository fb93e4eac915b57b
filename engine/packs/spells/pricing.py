"""What one casting costs, by its energy, area and subject."""

import math
from fractions import Fraction

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK, Casting
from fightlog.engine.packs.spells.energy import magery
from fightlog.engine.packs.spells.spell import MAX_DICE, MAX_ENERGY, cost_of

ENERGY = PACK.rule(
    "spells/energy",
    "energy= stays within a spell's cost, whose top is at least the caster's Magery. It is the least unless "
    "given, and must be given for a cost that cannot be read.",
    "B237",
    "reading",
)
SIZE = PACK.rule(
    "spells/size", "A Regular spell on a subject of positive SM costs 1 + SM times as much.", "B239"
)
AREA = PACK.rule(
    "spells/area",
    "An Area spell costs its base times its radius, at least {least}. Range is to its edge. Each one within "
    "resists, with {times} times any Magic Resistance.",
    "B239",
    fixed="It only says what an Area spell is.",
    least=api.Number(1),
    times=api.Number(2),
)


def check_energy(r: api.Referee, who: str, casting: Casting) -> None:
    spell, energy = casting.spell, casting.energy
    cost = cost_of(spell, magery(r.state, who))
    if energy is None:
        if cost.usual is None:
            r.stop(ENERGY, f'{spell.name} costs "{spell.cost}". Say how much with energy=.')
    elif not cost.least <= energy <= cost.most or energy % cost.step:
        span = f"{cost.least} or more" if cost.most == MAX_ENERGY else f"{cost.least} to {cost.most}"
        span = str(cost.least) if cost.least == cost.most else span
        steps = f", in steps of {cost.step}" * (cost.step > 1)
        r.refuse(ENERGY, f"{spell.name} takes {span} energy{steps}, not {energy}.")
    for dice in (spell.damage, spell.heal):
        if dice and dice.lower() != "all" and api.read_damage(dice).dice * points(r, who, casting) > MAX_DICE:
            r.stop(ENERGY, f"A spell rolls at most {MAX_DICE} dice.")


def energy_in(r: api.Referee, who: str, casting: Casting) -> Fraction:
    if casting.energy is not None:
        return Fraction(casting.energy)
    return cost_of(casting.spell, magery(r.state, who)).usual or Fraction()


def points(r: api.Referee, who: str, casting: Casting) -> int:
    """How many times over the spell does its damage or healing."""
    cost = cost_of(casting.spell, magery(r.state, who))
    return int(energy_in(r, who, casting) // cost.step) if cost.scales else 1


def size_of(r: api.Referee, casting: Casting) -> int:
    is_regular = not {"area", "info", "missile", "melee", "blocking"} & set(casting.spell.classes)
    return 1 + max(0, r[casting.subject].sheet.sm) if is_regular and r.applies(SIZE) else 1


def full_cost(r: api.Referee, who: str, casting: Casting) -> int:
    """Before the discount for skill."""
    energy = energy_in(r, who, casting)
    if not casting.radius:
        return math.ceil(energy * size_of(r, casting))
    floor = cost_of(casting.spell, magery(r.state, who)).floor
    return max(math.ceil(energy * casting.radius), floor, AREA[r.state].least)
