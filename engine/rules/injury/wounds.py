"""What a wound does: shock, crippling, knockdown, stun, unconsciousness and death."""

import math
from collections.abc import Callable, Iterable

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import THE_ROLL, Number, Rule, rule
from fightlog.engine.kernel.wound import Harm, Wound
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.basics.fighters import SHOCK, each_hand, side_of
from fightlog.engine.rules.basics.letting_go import drop_everything, let_go
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.basics.wielding import CRIPPLED
from fightlog.engine.rules.injury import armor, large_area, locations, tolerance
from fightlog.engine.rules.injury.crippling import cripple
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.events.words import Status
from fightlog.events.wounds import (
    ConditionGained,
    FatigueSpent,
    Injured,
    ShockSuffered,
    StatusChanged,
)

DAMAGE = rule(
    "damage.roll", "Damage is at least 0 if crushing, and at least 1 otherwise.", "B378", fixed=THE_ROLL
)
KNOCKDOWN = rule(
    "injury.knockdown",
    "After a major wound (over 1/{share} of HP), or shock to the head or vitals, roll HT or fall stunned; a"
    " miss by {out} knocks out. A major wound is -{brain} to the skull or eye, -{face} to the face, "
    "-{vitals} to the vitals and -{groin} to a man's groin.",
    "B420",
    share=Number(2, 1),
    out=Number(5, 1),
    brain=Number(10),
    face=Number(5),
    vitals=Number(5),
    groin=Number(5),
)
PAIN = rule(
    "injury.pain",
    "High Pain Threshold: no shock, +{high} against knockdown. Low Pain Threshold: double shock, and -{low}.",
    "B59",
    high=Number(3),
    low=Number(4),
)
STUN = rule(
    "injury.stun",
    "Stunned: Do Nothing, -{penalty} to defend, and roll HT at the end of each turn to recover. After "
    "surprise or a mental stun roll IQ, at +{reflexes} with Combat Reflexes.",
    "B420",
    penalty=Number(4),
    reflexes=Number(6),
)
MENTAL_STUN = "mental-stun"
DEATH = rule(
    "injury.death",
    "Roll HT or die at each full -HP; a miss by up to {mortal} is a mortal wound. Dead at -{certain} x HP.",
    "B419",
    mortal=Number(2),
    certain=Number(5, 1, 10),
)
SPENT = rule(
    "fatigue.spent",
    "Each FP lost below 0 costs {hp} HP. At minus full FP the fighter passes out.",
    "B426",
    hp=Number(1),
)
ACID = rule(
    "injury.corroded-face",
    "A major wound of corrosion to the face blinds an eye, or both if it is over full HP.",
    "B399",
)
MOOK = rule("injury.mook", "A mook is out at 0 HP, with no HT rolls.", standing="house")

UNTIL_NEXT_TURN = ("off-balance", "guard-down")


@frozen
class Severity:
    """What makes a blow worse than its dice. `dr` rewrites the DR that it meets.

    `divisor` is the attack's own, where a chink has raised that of its damage.
    """

    dr: Callable[[int], int] | None = None
    major: bool = False
    double_shock: bool = False
    divisor: float | None = None
    rigid_only: bool = False
    tight_beam: bool = False
    # Large-area injury; and whether that is from an explosion, cone or area.
    all_over: bool = False
    spread: bool = False
    explosive: bool = False


PLAIN = Severity()


def roll_damage(
    r: Referee, who: str, damage: Damage, modifiers: Iterable[Modifier] = (), rule: Rule = DAMAGE
) -> int:
    modifiers = (DAMAGE(damage.adds, "its own adds"), *modifiers)
    rolled = r.amount(who, "damage", f"{damage} damage", rule, damage.dice, modifiers, times=damage.times)
    return at_least(rolled, damage)


def at_least(basic: int, damage: Damage) -> int:
    return max(basic, 0 if damage.type == "cr" else 1)


def wound(r: Referee, who: str, basic: int, damage: Damage, location: str, severity: Severity = PLAIN) -> int:
    """Put basic damage through armor and into the body. Returns the injury, if it penetrated."""
    location = "torso" if damage.type == "fat" else locations.with_side(r[who], location)
    blow = Wound(who, location, locations.part_of(location), damage)
    blow = _through(r, hooks.STRUCK, but(blow, spread=severity.spread, explosive=severity.explosive))
    met = armor.protection(r, blow, severity.divisor, rigid_only=severity.rigid_only)
    if severity.all_over and r.applies(large_area.LARGE_AREA):
        met = met.counting_as(large_area.mean_dr(r, blow, severity.divisor))
    met = met.counting_as(severity.dr(met.dr)) if severity.dr else met
    dr = met.dr
    blow = _through(r, hooks.WOUNDING, blow)
    least = locations.WOUNDING[r.state].least
    injury = max(least, math.floor((basic - dr) * blow.multiplier + 1e-9)) if basic > dr else 0
    injury = injury if blow.most is None else min(injury, blow.most)
    armor.wear_away(r, blow, basic, met)
    if basic <= dr and (bruise := armor.blunt_trauma(r, basic, damage.type, met)):
        bruise = bruise if blow.most is None else min(bruise, blow.most)
        r.emit(Injured(who, bruise, location, basic, damage.type, dr, rule=armor.BLUNT_TRAUMA.id))
        _through(r, hooks.WOUNDED, Wound(who, location, blow.part, injury=bruise))
        return 0
    if damage.type == "fat":
        tire(r, who, injury, DAMAGE)
        return 0
    times = round(blow.multiplier, 3)
    r.emit(Injured(who, injury, location, basic, damage.type, dr, times, severity.tight_beam, rule=blow.rule))
    if injury:
        _through(
            r,
            hooks.WOUNDED,
            but(
                blow,
                injury=injury,
                major=blow.major or severity.major,
                double_shock=blow.double_shock or severity.double_shock,
            ),
        )
    return injury


def _through(r: Referee, point: Hook[[Referee, Wound], Wound], wound: Wound) -> Wound:
    for step in point.each(r.state):
        wound = step(r, wound)
    return wound


def spared(r: Referee, who: str, harm: Harm, wound: Wound | None = None) -> bool:
    return any(spares(r, who, harm, wound) for spares in hooks.SPARING.each(r.state))


def injure(r: Referee, who: str, hp: int, rule: Rule, location: str = "") -> None:
    """Injury that no armor or multiplier touches."""
    if hp > 0 and r.applies(rule):
        r.emit(Injured(who, hp, location, rule=rule.id))
        _through(r, hooks.WOUNDED, Wound(who, "torso", "torso", injury=hp))


def tire(r: Referee, who: str, fp: int, rule: Rule) -> None:
    """FP stop at minus their maximum, and each one lost below 0 costs HP."""
    before = r[who]
    if fp <= 0 or not r.applies(rule):
        return
    for lessen in hooks.TIRING.each(r.state):
        if not (fp := lessen(r, who, fp, rule)):
            return
    r.emit(FatigueSpent(who, max(0, min(fp, before.fp + before.sheet.fp)), rule=rule.id))
    injure(r, who, (fp - max(0, before.fp)) * SPENT[r.state].hp, SPENT)
    if r[who].fp <= -before.sheet.fp and r[who].status == "fighting" and before.sheet.fp:
        put_out(r, who, "unconscious", SPENT)


@hooks.WOUNDED.attach(place=-4)
def suffer_shock(r: Referee, wound: Wound) -> Wound:
    who, fighter, numbers = wound.who, r[wound.who], SHOCK[r.state]
    shock = wound.injury // max(1, fighter.sheet.hp // numbers.share)
    if not shock or (level_of(r.state, fighter, "high-pain-threshold") and r.applies(PAIN)):
        return wound
    if spared(r, who, "shock", wound):
        return wound
    tender = level_of(r.state, fighter, "low-pain-threshold") and r.applies(PAIN)
    if (
        tender
        or wound.double_shock
        or ((wound.part, wound.type) == ("groin", "cr") and not fighter.sheet.female)
    ):
        total = min(2 * numbers.most, fighter.shock + 2 * shock)
    else:
        # What an earlier blow doubled is not lowered.
        total = max(fighter.shock, min(numbers.most, fighter.shock + shock))
    if total != fighter.shock:
        r.impose(ShockSuffered(who, total, rule=SHOCK.id))
    return but(wound, shocked=True)


@hooks.WOUNDED.attach(place=-3)
def lose_a_limb(r: Referee, wound: Wound) -> Wound:
    # With no brain behind it an eye counts as the face, but can still be put out.
    part = "eye" if locations.part_of(wound.location) == "eye" else wound.part
    least = locations.crippling_injury(r.state, r[wound.who], part)
    if least is None or wound.injury < least or not r.applies(CRIPPLED):
        return wound
    if spared(r, wound.who, "crippling", wound):
        return wound
    cripple(r, wound.who, wound.location, CRIPPLED)
    return but(wound, major=True)


@hooks.WOUNDED.attach(place=-3)
def lose_eyes_to_acid(r: Referee, wound: Wound) -> Wound:
    if (locations.part_of(wound.location), wound.type) != ("face", "cor") or not r.applies(ACID):
        return wound
    fighter = r[wound.who]
    if _is_major(r, wound):
        eyes = [f"{side_of(fighter, hand)}-eye" for hand in each_hand("both")]
        sound = [eye for eye in eyes if eye not in fighter.crippled]
        for eye in sound if wound.injury > fighter.sheet.hp else sound[:1]:
            cripple(r, wound.who, eye, ACID)
    return wound


def _is_major(r: Referee, wound: Wound) -> bool:
    return bool(wound.major or KNOCKDOWN[r.state].share * wound.injury > r[wound.who].sheet.hp)


@hooks.WOUNDED.attach(place=-2)
def face_death(r: Referee, wound: Wound) -> Wound:
    who, fighter = wound.who, r[wound.who]
    if fighter.status == "dead" or fighter.hp > 0 or (not fighter.mook and spared(r, who, "death", wound)):
        return wound
    full, certain = fighter.sheet.hp, DEATH[r.state].certain
    if fighter.hp <= -certain * full:
        put_out(r, who, "dead", DEATH)
    elif fighter.mook and r.applies(MOOK):
        if fighter.status == "fighting":
            put_out(r, who, "unconscious", MOOK)
    elif r.applies(DEATH):
        for multiple in range(1, certain):
            if fighter.hp <= -multiple * full < fighter.hp + wound.injury and r[who].status != "dead":
                roll_against_death(r, who)
    return wound


def roll_against_death(r: Referee, who: str) -> None:
    rolled = r.roll(who, "death", Score("HT to stay alive", r[who].sheet.ht), DEATH)
    if rolled.succeeded or r[who].status == "dead":
        return
    mortal = rolled.margin >= -DEATH[r.state].mortal and "mortally-wounded" not in r[who].conditions
    if mortal:
        r.emit(ConditionGained(who, "mortally-wounded", rule=DEATH.id))
    put_out(r, who, "unconscious" if mortal else "dead", DEATH)


@hooks.WOUNDED.attach(place=-1)
def risk_knockdown(r: Referee, wound: Wound) -> Wound:
    fighter = r[wound.who]
    major = _is_major(r, wound)
    dazing = wound.shocked and wound.part in (*locations.HEAD, "vitals")
    if fighter.status == "fighting" and (major or dazing) and r.applies(KNOCKDOWN):
        part = wound.part if major and not tolerance.is_uniform(r, wound.who) else "torso"
        wound = but(wound, botched=_knockdown(r, wound.who, part))
    return but(wound, major=major)


def _knockdown(r: Referee, who: str, part: str) -> bool:
    """Returns whether the roll was a critical failure."""
    if spared(r, who, "knockdown"):
        return False
    fighter, numbers, pain = r[who], KNOCKDOWN[r.state], PAIN[r.state]
    groin = 0 if fighter.sheet.female else numbers.groin
    penalty = {
        "face": numbers.face,
        "vitals": numbers.vitals,
        "skull": numbers.brain,
        "eye": numbers.brain,
        "groin": groin,
    }
    modifiers = (
        KNOCKDOWN(-penalty.get(part, 0), f"major wound to the {part}"),
        PAIN(pain.high if level_of(r.state, fighter, "high-pain-threshold") else 0, "High Pain Threshold"),
        PAIN(-pain.low if level_of(r.state, fighter, "low-pain-threshold") else 0, "Low Pain Threshold"),
    )
    rolled = r.roll(who, "knockdown", Score("HT against knockdown", fighter.sheet.ht, modifiers), KNOCKDOWN)
    if rolled.succeeded or r[who].status == "dead":
        return False
    if rolled.critical or rolled.margin <= -numbers.out:
        put_out(r, who, "unconscious", KNOCKDOWN)
    else:
        if r.applies(STUN) and not spared(r, who, "stun"):
            afflict(r, who, "stunned", KNOCKDOWN)
        _collapse(r, who, KNOCKDOWN)
    return rolled.critical


def afflict(r: Referee, who: str, condition: str, rule: Rule) -> None:
    if condition not in r[who].conditions:
        r.impose(ConditionGained(who, condition, rule=rule.id))


def _collapse(r: Referee, who: str, rule: Rule) -> None:
    fall_down(r, who, rule.id)
    drop_everything(r, who, "knockdown")
    let_go(r, who, rule)


def put_out(r: Referee, who: str, status: Status, rule: Rule) -> None:
    if not r.applies(rule) or r[who].status == status:
        return
    r.emit(StatusChanged(who, status, rule=rule.id))
    if status == "fled":
        let_go(r, who, rule, either_way=True)
    elif status != "fighting":
        _collapse(r, who, rule)
