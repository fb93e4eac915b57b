"""The damage that skill adds to a blow."""

from collections.abc import Iterator

from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.traits import covers
from fightlog.engine.rules.basics.wrestling import levels_above_dx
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


def for_skill(
    state: State, fighter: Fighter, item: Item, mode: Mode, kind: str, dice: int
) -> Iterator[Modifier]:
    if kind in ("slam", "shove") and item.gear.natural:
        lead = levels_above_dx(fighter, "Sumo Wrestling")
        yield SUMO(max(0, min(SUMO[state].most, lead)) * dice, "Sumo Wrestling")
    if mode.saved and item.first_owner == fighter.name:
        return  # the sheet has counted the rest
    lead = (wielding.known_level(fighter, mode) or 0) - fighter.sheet.dx
    if lead > 0 and mode.damage.base and covers(state, fighter, "weapon-master", item):
        yield MASTERY(min(MASTERY[state].most, lead) * dice, "Weapon Master")
    if kind == "melee" and mode.damage.base == "thr":
        skills = map(slug, wielding.STRIKING.get(item.id, (mode.skill,)))
        bonuses = [_unarmed(state, fighter, skill, dice) for skill in skills if skill in fighter.skills]
        yield from sorted([each for each in bonuses if each.value > 0], key=lambda each: -each.value)[:1]


def _unarmed(state: State, fighter: Fighter, skill: str, dice: int) -> Modifier:
    lead = levels_above_dx(fighter, skill)
    if skill == "karate":
        return KARATE(min(KARATE[state].most, lead + 1) * dice, "Karate")
    if skill == "boxing":
        return BOXING(min(BOXING[state].most, lead) * dice, "Boxing")
    earned = skill == "brawling" and lead >= BRAWLING[state].lead
    return BRAWLING(BRAWLING[state].per_die * dice if earned else 0, "Brawling")
