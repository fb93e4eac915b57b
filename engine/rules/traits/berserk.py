"""Berserk: what sets it off, what it spares and forbids, and the reckoning when it ends."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Harm, Wound
from fightlog.engine.rules.conditions import afflicting
from fightlog.engine.rules.injury import consciousness, wounds
from fightlog.engine.rules.traits import particulars
from fightlog.events.conditions import AfflictionEnded, Condition
from fightlog.events.improvising import FightFinished
from fightlog.events.rolls import Modifier
from fightlog.events.turns import ManeuverTaken, RoundStarted
from fightlog.events.wounds import ConditionEnded, ShockSuffered, TraitTallied
from fightlog.projections.state import Fighter, State

BERSERK = rule(
    "trait.berserk",
    "Berserk: on losing over 1/{share} of HP in a round, roll self-control (its figure, or {control}) or go "
    "berserk, and only All-Out Attack or close in. There is no shock, stun or reeling, and +{bonus} to stay "
    "conscious or alive. `finish` or `gm end-effect berserk` ends it, and each roll due is made again.",
    "B124",
    share=Number(4, 1),
    control=Number(12),
    bonus=Number(4),
)

_NAME = "berserk"
_RAGE = Condition(_NAME, BERSERK.id, obvious=True)
_ALLOWED = ("all-out", "move", "move-and-attack", "change-posture", "do-nothing")

particulars.reads(_NAME, known=frozenset({"cr", "self", "control", "less"}))


def _rages(fighter: Fighter) -> bool:
    return any(each.condition.rule == BERSERK.id for each in fighter.afflictions)


@hooks.WOUNDED.attach(place=2)
def see_red(r: Referee, wound: Wound) -> Wound:
    who, fighter = wound.who, r[wound.who]
    figure = particulars.level(fighter, _NAME)
    if (
        not figure
        or fighter.status != "fighting"
        or afflicting.borne(fighter, _NAME)
        or not r.applies(BERSERK)
    ):
        return wound
    numbers, before = BERSERK[r.state], fighter.tallies.get(_NAME, 0)
    r.emit(TraitTallied(who, _NAME, before + wound.injury, rule=BERSERK.id))
    if before * numbers.share <= fighter.sheet.hp < (before + wound.injury) * numbers.share:
        score = Score("Self-control against Berserk", figure if figure > 1 else numbers.control)
        if not r.roll(who, "willpower", score, BERSERK, complete=True).succeeded:
            afflicting.afflict(r, who, _RAGE)
            _shrug_off(r, who)
    return wound


def _shrug_off(r: Referee, who: str) -> None:
    if r[who].shock:
        r.emit(ShockSuffered(who, 0, rule=BERSERK.id))
    if "stunned" in r[who].conditions:
        r.emit(ConditionEnded(who, "stunned", rule=BERSERK.id))


@hooks.after(RoundStarted)
def count_afresh(r: Referee, started: RoundStarted) -> None:
    for who in [fighter.name for fighter in r.state.fighters.values() if fighter.tallies.get(_NAME)]:
        r.emit(TraitTallied(who, _NAME, 0, rule=BERSERK.id))


@hooks.SPARING.attach()
def feel_nothing(r: Referee, who: str, harm: Harm, wound: Wound | None) -> bool:
    return harm in ("shock", "stun") and _rages(r[who]) and r.applies(BERSERK)


@hooks.UNSLOWED.attach()
def keep_pace(state: State, fighter: Fighter) -> bool:
    return _rages(fighter) and BERSERK.id not in state.rules_off


@hooks.TO_OTHER_ROLLS.attach()
def fight_on(state: State, fighter: Fighter, purpose: str) -> Iterator[Modifier]:
    if purpose in ("consciousness", "death") and _rages(fighter):
        yield BERSERK(BERSERK[state].bonus, "berserk")


@hooks.after(ManeuverTaken)
def check_all_out(r: Referee, taken: ManeuverTaken) -> None:
    # A maneuver that another rule imposes is no choice of the berserker's.
    is_forced = taken.maneuver == "ready" and bool(taken.rule)
    if _rages(r[taken.who]) and taken.maneuver not in _ALLOWED and not is_forced:
        r.refuse(BERSERK, f"{taken.who} is berserk, and must make an All-Out Attack or close in.")


@hooks.after(FightFinished)
def calm_down(r: Referee, finished: FightFinished) -> None:
    for who in [fighter.name for fighter in r.state.fighters.values() if _rages(fighter)]:
        afflicting.relieve(r, who, afflicting.borne(r[who], _NAME)[0])


@hooks.after(AfflictionEnded)
def feel_the_wounds(r: Referee, ended: AfflictionEnded) -> None:
    who, fighter = ended.who, r[ended.who]
    if ended.name != _NAME or _NAME in r.state.conditions or not r.applies(BERSERK):
        return
    is_dying = fighter.hp <= -fighter.sheet.hp and fighter.status != "dead" and r.applies(wounds.DEATH)
    if is_dying and not wounds.spared(r, who, "death"):
        wounds.roll_against_death(r, who)
    consciousness.roll_at_once(r, who)
