"""Bringing a condition on a fighter, and ending it."""

from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import RULES, THE_VERB, Rule, rule
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.basics.letting_go import let_go
from fightlog.engine.rules.conditions import built_in
from fightlog.engine.rules.injury import wounds
from fightlog.events.conditions import Afflicted, Affliction, AfflictionEnded, AfflictionResisted, Condition
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.words import slug
from fightlog.events.wounds import FatigueSpent
from fightlog.projections.state import Fighter, State, place_of

OWN = rule(
    "condition.own",
    "A table's condition modifies rolls and Move, and acts as its bearer's turn starts. A roll to resist "
    "ends it. A trait of its name brings it for good.",
    standing="house",
)
AFFLICT = rule(
    "gm.afflict",
    "A condition lasts until it is ended, or until the same turn N rounds on. A new dose restarts it.",
    standing="house",
    fixed=THE_VERB,
)
MAX_BORNE = 50
# Whether a fighter is proof against a condition.
WARDING: Hook[[Referee, str, Condition], bool] = Hook()


def afflict(
    r: Referee, who: str, condition: Condition | str, rounds: int | None = None, *, innate: bool = False
) -> None:
    """Bring on a condition, given as data or by a name that the fight knows, with any roll to resist it."""
    if isinstance(condition, str):
        condition = built_in.known(r.state, r[who], r.waived)[built_in.key_of(r.state, condition)]
    cited = rule_of(condition)
    if not r.applies(cited) or any(each.innate and not innate for each in borne(r[who], condition.name)):
        return
    if not innate and any(wards(r, who, condition) for wards in WARDING.each(r.state)):
        return
    if condition.resisted_by and not condition.recurs and not innate and resist(r, who, condition).succeeded:
        r.emit(AfflictionResisted(who, condition.name, rule=cited.id))
        if condition.milder:
            afflict(r, who, condition.milder, rounds)
        return
    if rounds is None and condition.lasts and not innate:
        rounds = max(1, amount(r, who, condition, condition.lasts, "seconds"))
    for old in r[who].afflictions:
        akin = slug(old.name) == slug(condition.name) or old.condition.family == (condition.family or None)
        if akin and old.name != condition.name:
            r.emit(AfflictionEnded(who, old.name, old.obvious, rule=cited.id))
    state = r.state
    affliction = Affliction(
        condition.name,
        condition,
        condition.obvious,
        innate,
        until_round=max(1, state.round) + rounds if rounds else 0,
        until_turn=(state.turn or "") if rounds else "",
        due=next_turn(state, who) + max(0, condition.delay - 1) if condition.recurs else 0,
    )
    r.emit(Afflicted(who, affliction, rule=cited.id))
    _take_hold(r, who, condition)


def _take_hold(r: Referee, who: str, condition: Condition) -> None:
    cited, fighter = rule_of(condition), r[who]
    if condition.falls:
        fall_down(r, who, cited.id)
    if condition.unable:
        let_go(r, who, cited)
    if condition.drains:
        r.emit(FatigueSpent(who, max(0, fighter.fp + fighter.sheet.fp), rule=cited.id))
        if fighter.status == "fighting":
            wounds.put_out(r, who, "unconscious", cited)


def relieve(r: Referee, who: str, affliction: Affliction) -> None:
    condition = affliction.condition
    r.emit(AfflictionEnded(who, affliction.name, affliction.obvious, rule=AFFLICT.id))
    if condition.aftermath and r[who].status != "dead":
        tire(r, who, condition, condition.aftermath)


def tire(r: Referee, who: str, condition: Condition, fp: Damage) -> None:
    # Golems and the like have no FP to lose.
    if r[who].sheet.fp and r.applies(rule_of(condition)):
        wounds.tire(r, who, amount(r, who, condition, fp, "FP"), rule_of(condition))


def borne(fighter: Fighter, name: str) -> list[Affliction]:
    """Those of that name, or of that family."""
    return [each for each in fighter.afflictions if slug(name) in (slug(each.name), each.condition.family)]


def called(state: State, fighter: Fighter, name: str) -> list[Affliction]:
    """By any name that a user may give it."""
    return borne(fighter, name) or borne(fighter, built_in.key_of(state, name))


def rule_of(condition: Condition) -> Rule:
    return RULES.get(condition.rule, OWN)


def next_turn(state: State, who: str) -> int:
    """The round in which the fighter's turn next starts."""
    to_come = state.turn is None or place_of(state, who) > place_of(state, state.turn)
    return max(1, state.round) + (not to_come)


def amount(r: Referee, who: str, condition: Condition, dice: Damage, of: str) -> int:
    cited, label = rule_of(condition), f"{dice.roll} {of} ({condition.name})"
    adds = (cited(dice.adds, "its own adds"),)
    return max(0, r.amount(who, "condition", label, cited, dice.dice, adds, times=dice.times))


def resist(r: Referee, who: str, condition: Condition, helps: tuple[Modifier, ...] = ()) -> SuccessRolled:
    cited, fighter = rule_of(condition), r[who]
    lost = max(0, fighter.sheet.hp - fighter.hp) // condition.per_hp_lost if condition.per_hp_lost else 0
    score = Score(
        f"{condition.resisted_by} to resist {condition.name}",
        getattr(fighter.sheet, condition.resisted_by.lower()),
        (cited(condition.resisted_at, "its strength"), cited(-lost, "HP lost"), *helps),
    )
    return r.roll(who, "resist", score, cited)
