"""Disarming and Retain Weapon: the two sides of the contest for a weapon."""

from fightlog.engine.commands.combat import Disarm
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack.feints import UNARMED_SKILLS
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.projections.state import Fighter, Item

DISARMING = rule(
    "technique.disarming",
    "Disarming, up to skill +{cap}, replaces the attacker's skill in a disarm's contest, but not to hit.",
    "MA70",
    "reading",
    cap=Number(5),
)
RETAINING = rule(
    "technique.retain-weapon",
    "Retain Weapon, up to skill +{cap}, replaces the defender's skill in a disarm's contest.",
    "MA78",
    "reading",
    cap=Number(5),
)
_DISARMING = learnable("Disarming", DISARMING)
_RETAINING = learnable("Retain Weapon", RETAINING)
SPELLINGS["disarming"] = Spelling(DISARMING, Disarm, offered_with=("disarming",))
SPELLINGS["retain-weapon"] = Spelling(
    RETAINING,
    objection=lambda fighter: f"Retain Weapon is no attack. It counts when {fighter.name} is disarmed.",
)


@hooks.GRIPPING.attach()
def trained_grip(r: Referee, fighter: Fighter, item: Item, skill: Score, attacking: bool) -> Score:
    technique = _DISARMING if attacking else _RETAINING
    if technique.learned(fighter) is None or not r.applies(technique.rule):
        return skill
    score = skill.plus([technique.modifier(r.state, fighter, skill)])
    # A bare hand may have learned it with a skill that it does not punch with, such as Judo.
    studied = [name for name in UNARMED_SKILLS if technique.learned(fighter, name) is not None]
    other = technique.best(r.state, fighter, *studied) if item.gear.natural and studied else None
    return max(score, other or score, key=r.target)
