"""What a wound does: shock, crippling, knockdown, stun, unconsciousness and death."""

import math
from collections.abc import Callable, Iterable

from attrs import frozen

from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import THE_ROLL, Rule, rule
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.basics.fighters import SHOCK, each_hand, is_crippled
from fightlog.engine.rules.basics.letting_go import drop_everything, let_go, lose
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.basics.wielding import CRIPPLED, best_skill, contents, held_reach
from fightlog.engine.rules.injury import locations
from fightlog.events.combat import HoldEnded
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.events.weapons import GripChanged, HandsChanged, ReachChanged, SkillSwitched
from fightlog.events.words import Hands, Status
from fightlog.events.wounds import (
    ConditionEnded,
    ConditionGained,
    Crippled,
    FatigueSpent,
    Injured,
    LimbRecovered,
    ShockSuffered,
    StatusChanged,
)
from fightlog.projections.state import Item

DAMAGE = rule(
    "damage.roll", "Damage is at least 0 if crushing, and at least 1 otherwise.", "B378", fixed=THE_ROLL
)
KNOCKDOWN = rule(
    "injury.knockdown",
    "After a major wound, or shock to the head or vitals, roll HT or fall stunned.",
    "B420",
)
PAIN = rule(
    "injury.pain", "High Pain Threshold: no shock, +3 against knockdown. Low Pain Threshold: -4.", "B59"
)
STUN = rule(
    "injury.stun",
    "Stunned: Do Nothing, -4 to defend, and roll HT at the end of each turn to recover.",
    "B420",
)
CONSCIOUS = rule(
    "injury.consciousness", "At 0 HP or less, roll HT as each turn starts, at -1 per full -HP.", "B419"
)
DEATH = rule(
    "injury.death",
    "Roll HT or die at each full -HP; a miss by 1 or 2 is a mortal wound. Dead at -5 x HP.",
    "B419",
)
SPENT = rule(
    "fatigue.spent", "Each FP lost below 0 costs 1 HP. At minus full FP the fighter passes out.", "B426"
)
MOOK = rule("injury.mook", "A mook is out at 0 HP, with no HT rolls.", standing="house")

UNTIL_NEXT_TURN = ("off-balance", "guard-down")


@frozen
class Severity:
    """What makes a blow worse than its dice. `dr` rewrites the DR that it meets."""

    dr: Callable[[int], int] | None = None
    major: bool = False
    double_shock: bool = False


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
    """Put basic damage through armor and into the body. Returns the injury."""
    fighter = r[who]
    location = locations.with_side(fighter, location)
    dr = int(locations.dr_at(r, fighter, location, damage.type) / damage.divisor)
    dr = severity.dr(dr) if severity.dr else dr
    wounding = locations.wounding(r, fighter, location, damage.type)
    injury = max(1, math.floor((basic - dr) * wounding.multiplier + 1e-9)) if basic > dr else 0
    injury = min(injury, wounding.most or injury)
    if damage.type == "fat":
        tire(r, who, injury, DAMAGE)
        return 0
    multiplier = round(wounding.multiplier, 3)
    r.emit(Injured(who, injury, location, basic, damage.type, dr, multiplier, rule=wounding.rule))
    if injury:
        groin = wounding.part == "groin" and damage.type == "cr" and not fighter.sheet.female
        _suffer(r, who, injury, location, wounding.part, severity.major, severity.double_shock or groin)
    return injury


def injure(r: Referee, who: str, hp: int, rule: Rule, location: str = "") -> None:
    """Injury that no armor or multiplier touches."""
    if hp > 0 and r.applies(rule):
        r.emit(Injured(who, hp, location, rule=rule.id))
        _suffer(r, who, hp, "torso", "torso", False, False)


def tire(r: Referee, who: str, fp: int, rule: Rule) -> None:
    """FP stop at minus their maximum, and each one lost below 0 costs 1 HP."""
    before = r[who]
    if fp <= 0 or not r.applies(rule):
        return
    r.emit(FatigueSpent(who, max(0, min(fp, before.fp + before.sheet.fp)), rule=rule.id))
    injure(r, who, fp - max(0, before.fp), SPENT)
    if r[who].fp <= -before.sheet.fp and r[who].status == "fighting" and before.sheet.fp:
        put_out(r, who, "unconscious", SPENT)


def _suffer(
    r: Referee, who: str, injury: int, location: str, part: str, major: bool, double_shock: bool
) -> None:
    shocked = _shock(r, who, injury, double_shock)
    least = locations.crippling_injury(r.state, r[who], part)
    if least is not None and injury >= least and r.applies(CRIPPLED):
        cripple(r, who, location, CRIPPLED)
        major = True
    _face_death(r, who, injury)
    major = major or 2 * injury > r[who].sheet.hp
    if r[who].status == "fighting" and (major or (shocked and part in (*locations.HEAD, "vitals"))):
        _knockdown(r, who, part if major else "torso")


def _shock(r: Referee, who: str, injury: int, double: bool) -> bool:
    fighter, numbers = r[who], SHOCK[r.state]
    shock = injury // max(1, fighter.sheet.hp // numbers.share)
    if not shock or (level_of(r.state, fighter, "high-pain-threshold") and r.applies(PAIN)):
        return False
    if double:
        total = min(2 * numbers.most, fighter.shock + 2 * shock)
    else:
        # What an earlier blow doubled is not lowered.
        total = max(fighter.shock, min(numbers.most, fighter.shock + shock))
    if total != fighter.shock:
        r.impose(ShockSuffered(who, total, rule=SHOCK.id))
    return True


def cripple(
    r: Referee, who: str, location: str, rule: Rule, until: int = 0, *, keeps_hold: bool = False
) -> None:
    if r[who].crippled.get(location) != 0:
        r.emit(Crippled(who, location, until, rule=rule.id))
    if not r.applies(CRIPPLED):
        return
    if location.endswith(("leg", "foot")):
        fall_down(r, who, CRIPPLED.id)
    for hand, other in zip(each_hand("both"), reversed(each_hand("both")), strict=True):
        if keeps_hold or not is_crippled(r[who], hand):
            continue
        for item in contents(r.state, r[who], hand):
            if item.hands == "both" and not is_crippled(r[who], other):
                _keep_in_one_hand(r, who, item, other)
            else:
                lose(r, who, item, "crippled")
        for hold in r.state.holds:
            if hold.holder == who and hold.hands in (hand, "both"):
                r.emit(HoldEnded(who, hold.victim, rule=CRIPPLED.id))


def _keep_in_one_hand(r: Referee, who: str, item: Item, hand: Hands) -> None:
    if item.grip == "defensive":
        r.emit(GripChanged(who, item.id, "regular", rule=CRIPPLED.id))
    r.emit(HandsChanged(who, item.id, hand, rule=CRIPPLED.id))
    if (reach := held_reach(item, hand)) != item.reach:
        r.emit(ReachChanged(who, item.id, reach, rule=CRIPPLED.id))
    if item.skill and (skill := best_skill(r.state, r[who], item, hand)) != item.skill:
        r.emit(SkillSwitched(who, item.id, skill, rule=CRIPPLED.id))


def _face_death(r: Referee, who: str, injury: int) -> None:
    fighter = r[who]
    full = fighter.sheet.hp
    if fighter.status == "dead" or fighter.hp > 0:
        return
    if fighter.hp <= -5 * full:
        put_out(r, who, "dead", DEATH)
    elif fighter.mook and r.applies(MOOK):
        if fighter.status == "fighting":
            put_out(r, who, "unconscious", MOOK)
    elif r.applies(DEATH):
        for multiple in range(1, 5):
            if fighter.hp <= -multiple * full < fighter.hp + injury and r[who].status != "dead":
                _death_roll(r, who)


def _death_roll(r: Referee, who: str) -> None:
    rolled = r.roll(who, "death", Score("HT to stay alive", r[who].sheet.ht), DEATH)
    if rolled.succeeded:
        return
    mortal = rolled.margin >= -2 and "mortally-wounded" not in r[who].conditions
    if mortal:
        r.emit(ConditionGained(who, "mortally-wounded", rule=DEATH.id))
    put_out(r, who, "unconscious" if mortal else "dead", DEATH)


def _knockdown(r: Referee, who: str, part: str) -> None:
    if not r.applies(KNOCKDOWN):
        return
    fighter = r[who]
    penalty = {"face": -5, "vitals": -5, "skull": -10, "eye": -10, "groin": 0 if fighter.sheet.female else -5}
    modifiers = (
        KNOCKDOWN(penalty.get(part, 0), f"major wound to the {part}"),
        PAIN(3 if level_of(r.state, fighter, "high-pain-threshold") else 0, "High Pain Threshold"),
        PAIN(-4 if level_of(r.state, fighter, "low-pain-threshold") else 0, "Low Pain Threshold"),
    )
    rolled = r.roll(who, "knockdown", Score("HT against knockdown", fighter.sheet.ht, modifiers), KNOCKDOWN)
    if rolled.succeeded:
        return
    if rolled.critical or rolled.margin <= -5:
        put_out(r, who, "unconscious", KNOCKDOWN)
    else:
        if r.applies(STUN):
            afflict(r, who, "stunned", KNOCKDOWN)
        _collapse(r, who, KNOCKDOWN)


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


def recover(r: Referee, who: str) -> None:
    """What wears off as the fighter's turn starts."""
    fighter = r[who]
    for condition in fighter.conditions:
        if condition in UNTIL_NEXT_TURN:
            r.emit(ConditionEnded(who, condition))
    for part, until in fighter.crippled.items():
        if 0 < until <= r.state.round:
            r.emit(LimbRecovered(who, part, rule=CRIPPLED.id))


def stay_conscious(r: Referee, who: str) -> None:
    fighter = r[who]
    if fighter.hp > 0 or not r.applies(CONSCIOUS):
        return
    if fighter.mook and r.applies(MOOK):
        put_out(r, who, "unconscious", MOOK)
        return
    multiples = abs(fighter.hp) // fighter.sheet.hp
    penalty = CONSCIOUS(-multiples, "full multiples of HP below 0")
    score = Score("HT to stay conscious", fighter.sheet.ht, (penalty,))
    if not r.roll(who, "consciousness", score, CONSCIOUS).succeeded:
        put_out(r, who, "unconscious", CONSCIOUS)


def shake_off_stun(r: Referee, who: str) -> None:
    """The roll comes at the end of a turn spent stunned, not of the one in which it happened."""
    fighter = r[who]
    if (
        "stunned" not in fighter.conditions
        or fighter.status != "fighting"
        or fighter.turn.maneuver != "do-nothing"
    ):
        return
    score = Score("HT to recover from stun", fighter.sheet.ht)
    if mental := "surprised" in fighter.conditions:
        reflexes = STUN(6 if level_of(r.state, fighter, "combat-reflexes") else 0, "Combat Reflexes")
        score = Score("IQ to recover from surprise", fighter.sheet.iq, (reflexes,))
    if not r.applies(STUN) or r.roll(who, "recovery", score, STUN).succeeded:
        r.emit(ConditionEnded(who, "stunned", rule=STUN.id))
        if mental:
            r.emit(ConditionEnded(who, "surprised", rule=STUN.id))
