"""The damage that skill adds to a blow."""

import math
from collections.abc import Iterator

from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.traits import covers
from fightlog.engine.rules.basics.wrestling import levels_above_dx
from fightlog.events.copying import but
from fightlog.events.gear import Mode
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, Item, State

MASTERY = rule(
    "damage.weapon-master",
    "Weapon Master: +1 damage per die for each level of skill above DX, up to +{most}.",
    "B99",
    most=Number(2),
)
KARATE = rule(
    "damage.karate",
    "Karate: +1 damage per die for each level of skill from DX on, up to +{most}.",
    "B203",
    most=Number(2),
)
BOXING = rule(
    "damage.boxing",
    "Boxing: +1 damage per die of a punch for each level of skill above DX, up to +{most}.",
    "B182",
    most=Number(2),
)
BRAWLING = rule(
    "damage.brawling",
    "Brawling at DX+{lead}: +{per_die} damage per die. Only the best unarmed skill's bonus counts.",
    "B182",
    lead=Number(2),
    per_die=Number(1),
)
SUMO = rule(
    "damage.sumo",
    "Sumo Wrestling: +1 damage per die of a slam or shove for each level of skill above DX, up to +{most}.",
    "B223",
    most=Number(2),
)

# What a sheet adds for a blade's quality.
_KEEN = {"fine": 1, "very-fine": 2}


def for_skill(
    state: State, fighter: Fighter, item: Item, mode: Mode, kind: str, dice: int
) -> Iterator[Modifier]:
    if kind in ("slam", "shove") and item.gear.natural:
        lead = levels_above_dx(fighter, "Sumo Wrestling")
        yield SUMO(max(0, min(SUMO[state].most, lead)) * dice, "Sumo Wrestling")
    saved = mode.saved and item.first_owner == fighter.name
    lead = (wielding.known_level(fighter, mode) or 0) - fighter.sheet.dx
    if lead > 0 and mode.damage.base and covers(state, fighter, "weapon-master", item):
        per_die = min(MASTERY[state].most, lead)
        if not (saved and _has_mastery_in_it(state, fighter, item, mode, per_die)):
            yield MASTERY(per_die * dice, "Weapon Master")
    # A sheet has counted the unarmed skills.
    if not saved and kind == "melee" and mode.damage.base == "thr":
        skills = map(slug, wielding.STRIKING.get(item.id, (mode.skill,)))
        bonuses = [_unarmed(state, fighter, skill, dice) for skill in skills if skill in fighter.skills]
        yield from sorted([each for each in bonuses if each.value > 0], key=lambda each: -each.value)[:1]


def _has_mastery_in_it(state: State, fighter: Fighter, item: Item, mode: Mode, per_die: int) -> bool:
    """A sheet has the bonus only if its author added it: that is damage which nothing else explains."""
    saved = wielding.damage_of(state, fighter, item, mode)
    plain = wielding.damage_of(state, fighter, item, but(mode, saved=None))
    edge = _KEEN.get(item.gear.quality, 0) if mode.damage.type in ("cut", "imp") else 0
    # Some sheets turn large adds into dice, at 3.5 to the die.
    excess = math.ceil(3.5 * (saved.dice - plain.dice)) + saved.adds - plain.adds - edge
    return item.gear.natural or excess >= per_die * plain.dice


def _unarmed(state: State, fighter: Fighter, skill: str, dice: int) -> Modifier:
    lead = levels_above_dx(fighter, skill)
    if skill == "karate":
        return KARATE(min(KARATE[state].most, lead + 1) * dice, "Karate")
    if skill == "boxing":
        return BOXING(min(BOXING[state].most, lead) * dice, "Boxing")
    earned = skill == "brawling" and lead >= BRAWLING[state].lead
    return BRAWLING(BRAWLING[state].per_die * dice if earned else 0, "Brawling")
