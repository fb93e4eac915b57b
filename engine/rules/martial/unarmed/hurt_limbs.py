"""How an unarmed attacker gets hurt: on the weapon that parries, or on the armor that is struck."""

from fightlog.engine.commands.combat import ActiveDefense, Parry
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import attack_scores, skill_damage, techniques
from fightlog.engine.rules.basics import burden, wielding
from fightlog.engine.rules.basics.fighters import hindrances, side_of
from fightlog.engine.rules.injury.wounds import roll_damage, wound
from fightlog.events.combat import LimbExposed
from fightlog.events.frames import Hit
from fightlog.events.gear import Damage, Mode
from fightlog.events.words import Hands
from fightlog.events.wounds import Injured
from fightlog.projections.state import Fighter, Item, State

PARRIED = rule(
    "parry.wounds-limb",
    "A weapon that parries an unarmed attack, grapple or slam rolls its skill at once, at -{trained} against "
    "Judo or Karate. Success does its damage, swung if it can be, to that limb, with no defense.",
    "B376",
    trained=Number(4),
)
HARD_TARGET = rule(
    "injury.hard-target",
    "Striking DR {least} or more unarmed does 1 crushing to the striking part per {per} damage rolled, up "
    "to that DR.",
    "B379",
    least=Number(3, 1),
    per=Number(5, 1),
)

# What meets a parry, and what lands, by the technique's limb or else a word of the natural weapon's name.
# Horns, tails and the like count as weapons.
_PARTS = {
    "head": ("face", "skull"),
    "leg": ("leg", "leg"),
    "arm": ("arm", "arm"),
    "kick": ("leg", "foot"),
    **dict.fromkeys(("punch", "claw", "claws", "talons"), ("arm", "hand")),
    **dict.fromkeys(("bite", "teeth", "fangs"), ("face", "face")),
}


def part_used(state: State, hit: Hit, *, parried: bool) -> str:
    """Empty if the attack is not an unarmed one."""
    strike, fighter = hit.strike, state.fighters[hit.attacker]
    item = wielding.item_of(state, strike.item)
    if not item.gear.natural or strike.kind in ("throw", "shoot"):
        return ""
    if strike.kind == "slam":
        return "torso"
    form = techniques.technique_for(state, strike.technique, fighter.turn.maneuver)
    words = [form.limb] if form and form.limb else item.name.split("-")
    part = next((_PARTS[word][not parried] for word in words if word in _PARTS), "")
    if part not in ("arm", "hand", "leg", "foot"):
        return part
    free = wielding.free_hands(state, fighter) if part in ("arm", "hand") else []
    hand: Hands = "off" if "off-hand" in strike.options or free == ["off"] else "main"
    return f"{side_of(fighter, hand)}-{part}"


def _skill_behind(r: Referee, hit: Hit) -> str:
    attacker, strike = r[hit.attacker], hit.strike
    item = wielding.item_of(r.state, strike.item)
    form = techniques.technique_for(r.state, strike.technique, attacker.turn.maneuver)
    mode = wielding.modes_of(item)[strike.mode]
    made = Attempt(
        attacker, r[strike.target], strike, item, mode, form, None, None, hit.arc, False, False, ()
    )
    # The attack has been allowed already, so any objection to it now is thrown away.
    return attack_scores.skill_in(Referee(r.state, r.command), made).label


@hooks.AVOIDED.attach(place=-10)
def wound_the_parried_limb(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    fighter = r[command.who]
    if not isinstance(command, Parry) or command.forearm or not r.applies(PARRIED):
        return
    used = fighter.turn.defenses[-1][1]
    if used in fighter.held and (part := part_used(r.state, hit, parried=True)):
        _cut_at(r, command.who, r.item(used), hit, part)


def _edge_of(weapon: Item) -> Mode:
    return max(wielding.current_modes(weapon), key=lambda mode: mode.damage.base == "sw")


def skill_to_meet(r: Referee, fighter: Fighter, weapon: Item) -> Score:
    """Skill with a weapon that is put in a foe's way."""
    mode = _edge_of(weapon)
    score = wielding.handling(r, fighter, weapon, mode).plus(hindrances(r.state, fighter, acting=False))
    return score.plus([burden.burden(r.state, fighter, burden.LADEN_TOO, r.waived)] if mode.fencing else [])


def damage_on_meeting(r: Referee, fighter: Fighter, weapon: Item) -> tuple[int, Damage]:
    mode = _edge_of(weapon)
    damage = wielding.damage_of(r.state, fighter, weapon, mode)
    bonus = skill_damage.for_skill(r.state, fighter, weapon, mode, "melee", damage.dice)
    return roll_damage(r, fighter.name, damage, bonus), damage


def _cut_at(r: Referee, who: str, weapon: Item, hit: Hit, part: str) -> None:
    if not wielding.current_modes(weapon) or r[hit.attacker].status == "dead":
        return
    score = skill_to_meet(r, r[who], weapon)
    if (skill := _skill_behind(r, hit)) in burden.NIMBLE:
        score = score.plus([PARRIED(-PARRIED[r.state].trained, f"against {skill}")])
    r.emit(LimbExposed(hit.attacker, part, weapon.id, rule=PARRIED.id))
    if r.roll(who, "hit", score, PARRIED).succeeded:
        wound(r, hit.attacker, *damage_on_meeting(r, r[who], weapon), part)


@hooks.DAMAGED.attach()
def hurt_the_striking_part(r: Referee, hit: Hit, blow: Injured) -> None:
    numbers = HARD_TARGET[r.state]
    form = techniques.technique_for(r.state, hit.strike.technique, r[hit.attacker].turn.maneuver)
    if not blow.dr or (blow.dr < numbers.least and not (form and form.fragile)):
        return
    harm = min(blow.dr, blow.basic // numbers.per)
    if harm and r.applies(HARD_TARGET) and (part := part_used(r.state, hit, parried=False)):
        r.emit(LimbExposed(hit.attacker, part, rule=HARD_TARGET.id))
        wound(r, hit.attacker, harm, Damage(), part)
