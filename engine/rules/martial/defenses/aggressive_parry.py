"""Aggressive Parry: a bare-handed parry that strikes whatever it stops."""

from typing import Literal

from fightlog.engine.commands.combat import ActiveDefense, Parry
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import landing_hits, skill_damage
from fightlog.engine.rules.attack.attack_options import RANGED
from fightlog.engine.rules.attack.attack_scores import AT_WEAPON
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import hindrances
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.martial.defenses import shared
from fightlog.engine.rules.martial.unarmed.hurt_limbs import part_used
from fightlog.events.copying import but
from fightlog.events.frames import Hit, Strike
from fightlog.events.rolls import Modifier
from fightlog.events.stunts import ParryPressed
from fightlog.projections.state import Item

AGGRESSIVE = rule(
    "parry.aggressive",
    "Aggressive Parry: a Boxing, Brawling or Karate parry at -{penalty}, with no retreat. Then the skill "
    "rolls to hit the limb at its usual penalty, or the weapon at a further -{weapon}, undefended, for the "
    "worse of thrust-{flat} and thrust-{damage} at -{per_die} per die.",
    "MA65",
    penalty=Number(1),
    weapon=Number(3),
    flat=Number(4),
    damage=Number(2),
    per_die=Number(1),
)
_LEVEL = learnable("Aggressive Parry", AGGRESSIVE, "Karate", "Boxing", "Brawling")
_TECHNIQUE = shared.DefenseTechnique(
    "Aggressive Parry",
    AGGRESSIVE,
    VerbOption(Parry, "aggressive", 2, picker="Technique", place=31),
    lambda state, fighter: _LEVEL.learned(fighter) is not None,
    retreats=False,
)
_AIM = VerbOption(Parry, "location", 2, Literal["arm", "hand", "leg", "foot", "weapon"])


def _parts(r: Referee, hit: Hit) -> dict[str, str]:
    """The locations that the parry can strike, by part. The first is struck unless the line says."""
    if not wielding.item_of(r.state, hit.strike.item).gear.natural:
        return {"weapon": "weapon"}
    places = (part_used(r.state, hit, parried=parried) for parried in (True, False))
    return {locations.part_of(place): place for place in places if place}


@hooks.GUARDING.attach(place=-5)
def parry_to_hurt(r: Referee, command: ActiveDefense, hit: Hit) -> tuple[Item, Score] | None:
    if not isinstance(command, Parry) or not command.extras:
        return None
    if not _TECHNIQUE.used_in(command):
        if _AIM.of(command):
            r.stop(AGGRESSIVE, "On a parry, location= says where `aggressive` strikes.")
        return None
    if hit.strike.kind in RANGED or not _parts(r, hit):
        r.stop(AGGRESSIVE, "An Aggressive Parry works only in melee, against a limb or a held weapon.")
    if _AIM.of(command) not in (None, *_parts(r, hit)):
        r.stop(AGGRESSIVE, f"Against this attack it strikes the {' or '.join(_parts(r, hit))}.")
    score = shared.bare_parry(r, r[command.who], command, hit, _LEVEL)
    return wielding.limb(r.state, r[command.who], "punch"), score


@hooks.AVOIDED.attach()
def strike_back(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    if not _TECHNIQUE.used_in(command) or not r.applies(AGGRESSIVE):
        return
    fighter, numbers = r[command.who], AGGRESSIVE[r.state]
    parts, item = _parts(r, hit), wielding.item_of(r.state, hit.strike.item)
    part = _AIM.of(command) or next(iter(parts))
    if part == "weapon" and item.id not in r[hit.attacker].held:
        return
    skill = max(shared.skills_for(r, fighter, _LEVEL), key=lambda each: each.base)
    score = skill.plus([*_aimed_at(r, part, item), *hindrances(r.state, fighter, acting=False)])
    r.emit(ParryPressed(fighter.name, hit.attacker, parts[part], rule=AGGRESSIVE.id))
    if not r.roll(fighter.name, "hit", score, AGGRESSIVE).succeeded:
        return
    thrust = but(wielding.thrust_or_swing(fighter, "thr"), type="cr")
    weaker = AGGRESSIVE(
        -max(numbers.flat, numbers.damage + numbers.per_die * thrust.dice), "Aggressive Parry"
    )
    strike = Strike(
        "melee", hit.attacker, "punch", location=part, at_item=item.id if part == "weapon" else ""
    )
    fist = wielding.LIMB_ITEMS["punch"]
    bonus = skill_damage.for_skill(r.state, fighter, fist, fist.gear.modes[0], "melee", thrust.dice)
    landing_hits.land(r, Hit(fighter.name, strike, thrust, parts[part], damage_modifiers=(weaker, *bonus)))


def _aimed_at(r: Referee, part: str, item: Item) -> list[Modifier]:
    if part != "weapon":
        return [locations.LOCATION(locations.to_hit(r.state, part), part)]
    longest = max((yard for mode in item.gear.modes for yard in mode.reach), default=0)
    size = AT_WEAPON[r.state][("close", "short", "long")[min(2, longest)]]
    return [
        AT_WEAPON(-size, f"at the {item.title}"),
        AGGRESSIVE(-AGGRESSIVE[r.state].weapon, "against a weapon"),
    ]
