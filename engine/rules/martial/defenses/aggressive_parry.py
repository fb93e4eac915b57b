"""Aggressive Parry: a bare-handed parry that strikes whatever it stops."""

from typing import Literal

from fightlog.engine.commands.combat import ActiveDefense, Parry
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import landing_hits
from fightlog.engine.rules.attack.attack_options import RANGED
from fightlog.engine.rules.attack.attack_scores import AT_WEAPON
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import hindrances
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.martial.defenses import shared
from fightlog.events.copying import but
from fightlog.events.frames import Hit, Strike
from fightlog.events.rolls import Modifier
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


def _parts(r: Referee, hit: Hit) -> tuple[str, ...]:
    """What the parry can strike. The first is struck unless the line says otherwise."""
    item = wielding.item_of(r.state, hit.strike.item)
    if not item.gear.natural:
        return ("weapon",)
    return ("leg", "foot") if item.name == "kick" else ("arm", "hand")


@hooks.GUARDING.attach(place=-5)
def parry_to_hurt(r: Referee, command: ActiveDefense, hit: Hit) -> tuple[Item, Score] | None:
    if not isinstance(command, Parry) or not command.extras:
        return None
    if not _TECHNIQUE.used_in(command):
        if _AIM.of(command):
            r.stop(AGGRESSIVE, "On a parry, location= says where `aggressive` strikes.")
        return None
    if hit.strike.kind in RANGED:
        r.stop(AGGRESSIVE, "An Aggressive Parry works only against a melee attack.")
    if _AIM.of(command) not in (None, *_parts(r, hit)):
        r.stop(AGGRESSIVE, f"Against this attack it strikes the {' or '.join(_parts(r, hit))}.")
    score = shared.bare_parry(r, r[command.who], command, hit, _LEVEL)
    return wielding.limb(r.state, r[command.who], "punch"), score


@hooks.AVOIDED.attach()
def strike_back(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    if not _TECHNIQUE.used_in(command) or not r.applies(AGGRESSIVE):
        return
    fighter, numbers = r[command.who], AGGRESSIVE[r.state]
    part, item = _AIM.of(command) or _parts(r, hit)[0], wielding.item_of(r.state, hit.strike.item)
    if part == "weapon" and item.id not in r[hit.attacker].held:
        return
    skill = max(shared.skills_for(r, fighter, _LEVEL), key=lambda each: each.base)
    score = skill.plus([*_aimed_at(r, part, item), *hindrances(r.state, fighter, acting=False)])
    if not r.roll(fighter.name, "hit", score, AGGRESSIVE).succeeded:
        return
    thrust = but(wielding.thrust_or_swing(fighter, "thr"), type="cr")
    weaker = AGGRESSIVE(
        -max(numbers.flat, numbers.damage + numbers.per_die * thrust.dice), "Aggressive Parry"
    )
    strike = Strike(
        "melee", hit.attacker, "punch", location=part, at_item=item.id if part == "weapon" else ""
    )
    landing_hits.land(r, Hit(fighter.name, strike, thrust, part, damage_modifiers=(weaker,)))


def _aimed_at(r: Referee, part: str, item: Item) -> list[Modifier]:
    if part != "weapon":
        return [locations.LOCATION(locations.to_hit(r.state, part), part)]
    longest = max((yard for mode in item.gear.modes for yard in mode.reach), default=0)
    size = AT_WEAPON[r.state][("close", "short", "long")[min(2, longest)]]
    return [
        AT_WEAPON(-size, f"at the {item.title}"),
        AGGRESSIVE(-AGGRESSIVE[r.state].weapon, "against a weapon"),
    ]
