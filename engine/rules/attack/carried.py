"""What a hit carries beside its damage: follow-ups, linked attacks, poison, afflictions and notes."""

import re
from collections.abc import Sequence

from fightlog.engine.commands.effects import DICE, TYPE, TYPES
from fightlog.engine.commands.quoting import quote
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.conditions import afflicting, built_in
from fightlog.engine.rules.injury import armor, large_area, locations, wounds
from fightlog.engine.rules.injury.knockback import knock_back
from fightlog.events.conditions import (
    Afflicted,
    Affliction,
    AfflictionResisted,
    AttackNoted,
    Condition,
)
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import CarriedEffect, Damage, Effects
from fightlog.events.rolls import SuccessRolled
from fightlog.events.words import slug
from fightlog.events.wounds import ConditionEnded, FatigueSpent, Injured
from fightlog.projections.state import State

FOLLOW_UP = rule(
    "carried.follow-up",
    "A follow-up comes with a hit. It ignores DR if the hit went through, and otherwise meets it. Poison on "
    "a weapon needs a wound.",
    "B381",
)
SCRATCH = rule(
    "carried.scratch",
    "Tough Skin does not keep out poison, or an affliction that follows up: the hit need only pass other DR.",
    "B47",
    "reading",
)
LINKED = rule(
    "carried.linked",
    "A linked attack shares the rolls to hit and defend, and meets DR by itself.",
    "B381",
    "reading",
)
POISON = rule(
    "carried.poison",
    "Damage that is resisted, delayed or repeated has a roll each cycle, and a success ends it.",
    "B438",
)
AFFLICTION = rule(
    "carried.affliction",
    "An affliction is resisted at +DR, and +{far} from 1/2D. A stun is rolled against each turn without DR. "
    "Anything else lasts {seconds} seconds per point of failure.",
    "B35",
    "reading",
    far=Number(3),
    seconds=Number(60, 1, 3600),
)
NOTE = rule(
    "carried.note",
    "When an attack lands, the GM is shown any note on it that no rule reads, and a line that applies it.",
    standing="house",
)

STUN = "stun"
_CALLED = {"tox": "poison", "cor": "corrosion", "burn": "burn", "fat": "fatigue"}


def is_stun(state: State, name: str) -> bool:
    return slug(name) in (STUN, "stunned", "stunning") and slug(name) not in state.conditions


def is_known(state: State, name: str) -> bool:
    return is_stun(state, name) or built_in.key_of(state, name) in built_in.known(state)


def effects_of(attempt: Attempt, damage: Damage) -> Effects | None:
    effects = attempt.mode.effects
    if not effects or not (effect := effects.follow_up):
        return effects
    if damage.type == "cr" != attempt.mode.damage.type:
        # The butt, or a blunted point, does not bear what is on the blade.
        return but(effects, follow_up=None)
    if effect.damage and effect.damage.type == "tox" and not attempt.item.gear.natural:
        return but(effects, follow_up=but(effect, needs_wound=True))
    return effects


def is_spared(r: Referee, hit: Hit) -> bool:
    """Whether the hit does no damage of its own: it has none, or its victim resists."""
    if not (effects := hit.effects):
        return False
    if effects.harmless:
        return True
    if not effects.resisted_by or not r.applies(POISON):
        return False
    own = CarriedEffect(hit.damage, resisted_by=effects.resisted_by, resisted_at=effects.resisted_at)
    return _resists(r, hit.strike.target, _course(r, hit, own, inside=False))


def blow_in(events: Sequence[object]) -> Injured | None:
    """What a hit did. Fatigue that got through DR counts as a blow that did, with no wound."""
    for event in events:
        if isinstance(event, Injured):
            return event
        if isinstance(event, FatigueSpent) and event.rule == wounds.DAMAGE.id:
            return Injured(event.who, 0, basic=1, type="fat")
    return None


def deliver(r: Referee, hit: Hit, blow: Injured | None) -> None:
    """`blow` is what the hit itself did."""
    if not (effects := hit.effects):
        return
    through = bool(blow and blow.basic > blow.dr)
    if effects.linked and r.applies(LINKED):
        _bring(r, hit, effects.linked, LINKED, inside=False)
    if (effect := effects.follow_up) and r.applies(FOLLOW_UP):
        wounded = bool(through and blow and blow.hp)
        scratched = bool(blow and not through and _scratches(r, hit, effect, blow))
        if wounded or scratched or not (effect.needs_wound or effect.bare):
            _bring(r, hit, effect, FOLLOW_UP, inside=through or scratched)
    if effects.note:
        who, line = hit.strike.target, _line_for(r.state, hit.strike.target, effects.note, through)
        noted = AttackNoted(hit.attacker, hit.strike.item, who, effects.note, line, rule=NOTE.id)
        if noted not in r.events:
            r.impose(noted)


def _scratches(r: Referee, hit: Hit, effect: CarriedEffect, blow: Injured) -> bool:
    """Whether the effect needs only a scratch, and nothing but Tough Skin stopped the blow."""
    if effect.damage and effect.damage.type != "tox" and not (effect.needs_wound or effect.bare):
        return False
    skin = sum(stops for layer, stops in _protection(r, hit).stops if layer.flexible and layer.natural)
    return skin > 0 and blow.basic > blow.dr - skin * hit.dr_times and r.applies(SCRATCH)


def _bring(r: Referee, hit: Hit, effect: CarriedEffect, cited: Rule, *, inside: bool) -> None:
    who = hit.strike.target
    if r[who].status == "dead":
        return
    if not effect.damage:
        _afflict(r, hit, effect, inside=inside)
        return
    if not r.applies(POISON):
        _harm(r, hit, effect, effect.damage, cited, inside=inside)
        return
    course = _course(r, hit, effect, inside=inside)
    if effect.delay:
        afflicting.afflict(r, who, course)
    elif effect.resisted_by and _resists(r, who, course):
        if effect.milder:
            _harm(r, hit, effect, effect.milder, cited, inside=inside)
    else:
        _harm(r, hit, effect, effect.damage, cited, inside=inside)
        if effect.interval and effect.cycles != 1 and r[who].status != "dead":
            afflicting.afflict(r, who, but(course, delay=effect.interval, cycles=max(0, effect.cycles - 1)))


def _course(r: Referee, hit: Hit, effect: CarriedEffect, *, inside: bool) -> Condition:
    """The damage as a condition. One that is unlike another of its name runs beside it."""
    assert effect.damage
    course = Condition(
        "injury" if effect.bare else _CALLED.get(effect.damage.type, "damage"),
        POISON.id,
        injury=effect.damage if effect.bare else None,
        damage=None if effect.bare else effect.damage,
        ignores_dr=inside,
        delay=effect.delay,
        interval=effect.interval or 1,
        cycles=effect.cycles if effect.interval else 1,
        resisted_by=effect.resisted_by,
        resisted_at=effect.resisted_at,
    )
    for other in afflicting.borne(r[hit.strike.target], course.name):
        if but(other.condition, delay=course.delay, cycles=course.cycles) != course:
            return but(course, name=f"{wielding.item_of(r.state, hit.strike.item).name} {course.name}")
    return course


def _resists(r: Referee, who: str, course: Condition) -> bool:
    if resisted := afflicting.resist(r, who, course).succeeded:
        r.emit(AfflictionResisted(who, course.name, rule=course.rule))
    return resisted


def _harm(r: Referee, hit: Hit, effect: CarriedEffect, damage: Damage, cited: Rule, *, inside: bool) -> None:
    who = hit.strike.target
    basic = wounds.roll_damage(r, hit.attacker, damage, rule=cited)
    if cited is LINKED and "half-damage" in hit.nature:
        basic = wounds.at_least(basic // 2, damage)
    if effect.bare:
        wounds.injure(r, who, basic, cited)
    elif inside:
        # Venom spreads: it neither cripples the limb that was bitten, nor stops there.
        location = "torso" if damage.type == "tox" else hit.location
        wounds.wound(r, who, basic, damage, location, wounds.Severity(dr=lambda dr: 0))
    else:
        severity = wounds.Severity(all_over=large_area.covers_all(r, hit), spread="large-area" in hit.nature)
        injury = wounds.wound(r, who, basic, damage, hit.location, severity)
        if damage.type == "cr" or (damage.type == "cut" and not injury):
            knock_back(r, who, hit.attacker, basic)


def _afflict(r: Referee, hit: Hit, effect: CarriedEffect, *, inside: bool) -> None:
    who, stuns = hit.strike.target, is_stun(r.state, effect.condition)
    known = built_in.known(r.state, r[who], r.waived).get(built_in.key_of(r.state, effect.condition))
    condition = Condition(STUN, AFFLICTION.id) if stuns else known
    if condition is None:
        text = f"{effect.condition}, a condition that this fight has not defined"
        line = f'gm afflict {quote(who)} "{effect.condition}"'
        r.impose(AttackNoted(hit.attacker, hit.strike.item, who, text, line, rule=NOTE.id))
        return
    if not r.applies(AFFLICTION):
        return
    if condition.resisted_by and not effect.resisted_by:
        afflicting.afflict(r, who, condition, effect.lasts or None)
        return
    terms = but(condition, resisted_by=effect.resisted_by or "HT", resisted_at=effect.resisted_at)
    numbers = AFFLICTION[r.state]
    helps = (
        AFFLICTION(0 if inside else _protection(r, hit).dr, "DR"),
        AFFLICTION(numbers.far * ("half-damage" in hit.nature), "past 1/2D"),
    )
    rolled = afflicting.resist(r, who, terms, helps)
    if rolled.succeeded:
        r.emit(AfflictionResisted(who, condition.name, rule=AFFLICTION.id))
    elif stuns:
        r.emit(Afflicted(who, Affliction(STUN, terms), rule=AFFLICTION.id))
        wounds.afflict(r, who, "stunned", AFFLICTION)
    else:
        own_end = condition.lasts or condition.cycles or condition.douse
        seconds = None if own_end else numbers.seconds * max(1, -rolled.margin)
        afflicting.afflict(r, who, condition, effect.lasts or seconds)


def _protection(r: Referee, hit: Hit) -> armor.Protection:
    location = locations.with_side(r[hit.strike.target], hit.location)
    blow = Wound(hit.strike.target, location, locations.part_of(location), hit.damage)
    return armor.protection(r, blow, None, rigid_only=False)


@hooks.ROLLING.attach(place=-5)
def resist_the_stun(r: Referee, who: str, purpose: str, score: Score, cited: Rule) -> Score | SuccessRolled:
    if purpose == "recovery" and cited is wounds.STUN and r.applies(AFFLICTION):
        for each in _stuns(r, who):
            return afflicting.resist(r, who, each.condition)
    return score


@hooks.after(ConditionEnded)
def end_the_stun(r: Referee, ended: ConditionEnded) -> None:
    for each in _stuns(r, ended.who) if ended.condition == "stunned" else ():
        afflicting.relieve(r, ended.who, each)


def _stuns(r: Referee, who: str) -> list[Affliction]:
    return [each for each in r[who].afflictions if each.condition.rule == AFFLICTION.id]


def _line_for(state: State, who: str, note: str, through: bool) -> str:
    """The likeliest line: the first damage that the note names, or else the first condition."""
    if found := re.search(rf"(?<![\w+-])({DICE}) ?({TYPE})", note, re.IGNORECASE):
        inside = through and not re.search(r"\blinked\b", note, re.IGNORECASE)
        return f"gm damage {quote(who)} {found[1]} {TYPES[found[2].lower()]}" + " ignore-dr" * inside
    for word in re.findall(r"\w+", note):
        if is_stun(state, word):
            return f"gm set {quote(who + '.stunned')} yes"
        if is_known(state, word):
            return f"gm afflict {quote(who)} {built_in.key_of(state, word)}"
    return ""
