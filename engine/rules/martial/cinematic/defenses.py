"""Immovable Stance and Parry Missile Weapons. Each serves unasked, for whoever has it."""

from fightlog.engine.commands.combat import ActiveDefense, Parry
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import armory, burden, wielding
from fightlog.engine.rules.basics.afflicted import skill_as_afflicted
from fightlog.engine.rules.basics.fighters import LYING, hindrances
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.defense import answering, defense_scores
from fightlog.engine.rules.martial.cinematic import mastery
from fightlog.events.cinematic import StoodFirm
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Item

IMMOVABLE = rule(
    "cinematic.immovable-stance",
    "Immovable Stance, at -{per_yard} per yard, cancels knockback and the fall that it might bring.",
    "B201",
    per_yard=Number(1),
)
MISSILES = rule(
    "cinematic.parry-missiles",
    "Parry Missile Weapons gives a Parry at +{large} against a thrown weapon (+{small} if 1 lb or less), +0 "
    "against an arrow and -{bolt} against a bolt, dart or stone. With Enhanced Time Sense, a bullet is "
    "-{bullet}.",
    "B212",
    large=Number(4),
    small=Number(2),
    bolt=Number(2),
    bullet=Number(5),
)

_SKILL = "parry-missile-weapons"
# These belong to the skill that it replaces.
_REPLACED = (burden.LADEN.id, burden.LADEN_TOO.id)


@hooks.BRACING.attach()
def stand_firm(r: Referee, who: str, yards: int) -> bool:
    fighter = r[who]
    able = fighter.status == "fighting" and fighter.posture not in LYING
    if not (able and r.applies(IMMOVABLE) and mastery.may_use(r, fighter, "immovable-stance")):
        return False
    force = IMMOVABLE(-IMMOVABLE[r.state].per_yard * yards, f"{yards} yard{'s' * (yards > 1)}")
    score = mastery.level_in(r, fighter, "immovable-stance")
    score = score.plus([force, *hindrances(r.state, fighter, acting=False)])
    if firm := r.roll(who, "balance", score, IMMOVABLE).succeeded:
        r.emit(StoodFirm(who, rule=IMMOVABLE.id))
    return firm


def _for_the_missile(r: Referee, hit: Hit) -> Modifier:
    numbers, strike = MISSILES[r.state], hit.strike
    if strike.kind == "throw":
        return MISSILES(numbers.small if hit.weight <= 1 else numbers.large, "against a thrown weapon")
    skill = armory.family(wielding.modes_of(wielding.item_of(r.state, strike.item))[strike.mode].skill)
    if "too-fast-to-block" not in hit.nature:
        return MISSILES(0 if skill == "bow" else -numbers.bolt, "against a small missile")
    if skill != "guns":
        r.refuse(MISSILES, "Parry Missile Weapons does not stop that attack.")
    elif not level_of(r.state, r[strike.target], "enhanced-time-sense"):
        r.refuse(MISSILES, "Parrying a bullet needs Enhanced Time Sense.")
    return MISSILES(-numbers.bullet, "against a bullet")


@hooks.GUARDING.attach(place=100)
def parry_a_missile(r: Referee, command: ActiveDefense, hit: Hit) -> tuple[Item, Score] | None:
    fighter, thrown = r[command.who], hit.strike.kind == "throw"
    if not isinstance(command, Parry) or _SKILL not in fighter.skills or not r.applies(MISSILES):
        return None
    if not (mastery.may_use(r, fighter, _SKILL) if thrown else hit.strike.kind == "shoot"):
        return None
    level = r.target(skill_as_afflicted(fighter, mastery.level_in(r, fighter, _SKILL)))
    # All that bears on a parry in melee bears on this one.
    item, usual = answering.plain_parry(r, command, but(hit, strike=but(hit.strike, kind="melee")))
    score = Score(
        f"Parry ({mastery.title_of(_SKILL)} {level})",
        defense_scores.PARRY[r.state].base + level // 2,
        (*(each for each in usual.modifiers if each.rule not in _REPLACED), _for_the_missile(r, hit)),
    )
    if thrown and r.target(answering.plain_parry(r, command, hit)[1]) > r.target(score):
        return None
    return item, score
