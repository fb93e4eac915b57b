"""Fatigue, and the extra effort that spends it."""

from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.injury.wounds import injure, tire
from fightlog.events.combat import EffortSpent

EXHAUSTED = rule(
    "fatigue.exhausted", "At 0 FP or less, any maneuver but Do Nothing takes a Will roll.", "B426"
)
EFFORT = rule(
    "effort.cost",
    "Extra effort costs {fp} FP a use, and {hp} HP on a critical failure: one offensive and one defensive "
    "kind a turn.",
    "MA131",
    fp=Number(1),
    hp=Number(1),
)
GIANT_STEP = rule("effort.giant-step", "Giant Step: one more step in an Attack or Defensive Attack.", "MA131")
FEVERISH = rule(
    "effort.feverish",
    "Feverish Defense: +{bonus}, but not after an All-Out or Committed Attack.",
    "B357",
    bonus=Number(2),
)
RECOVERY = rule(
    "effort.rapid-recovery",
    "Rapid Recovery: parry with an unbalanced weapon after attacking.",
    "MA131",
    fixed="It only applies when asked for. Waiving parry.unbalanced gives the same for nothing.",
)

# An attack option that is an effort adds itself.
OFFENSIVE = {"giant-step": option("giant-step", GIANT_STEP, "Giant Step")}
DEFENSIVE = {
    "feverish": option("feverish-defense", FEVERISH, "Feverish Defense"),
    "rapid-recovery": option("rapid-recovery", RECOVERY, "Rapid Recovery"),
}
ANY_EFFORT = option("extra-effort", EFFORT, "Every kind of extra effort in combat")


def check_effort(r: Referee, who: str, effort: str, alongside: tuple[str, ...] = ()) -> None:
    kinds = OFFENSIVE if effort in OFFENSIVE else DEFENSIVE
    check_option(r, ANY_EFFORT, r[who])
    check_option(r, kinds[effort], r[who])
    if any(other != effort and other in kinds for other in (*r[who].turn.efforts, *alongside)):
        r.refuse(EFFORT, f"{who} can use one kind of extra effort to attack, and one to defend, each turn.")


def exert(r: Referee, who: str, effort: str) -> None:
    r.emit(EffortSpent(who, effort, rule=EFFORT.id))
    with r.incidentally():
        tire(r, who, EFFORT[r.state].fp, EFFORT)


def strain(r: Referee, who: str, limb: str) -> None:
    """After extra effort that failed critically."""
    injure(r, who, EFFORT[r.state].hp, EFFORT, limb)


def pay_for(r: Referee, who: str, options: tuple[str, ...]) -> list[str]:
    """Charge for one attack's efforts, and name them. Those that serve the whole maneuver cost once."""
    efforts = [flag for flag in options if flag in OFFENSIVE]
    for effort in efforts:
        if effort in ("mighty", "flurry") or effort not in r[who].turn.efforts:
            exert(r, who, effort)
    return efforts


def finds_the_will(r: Referee, who: str) -> bool:
    fighter = r[who]
    # Golems and the like have no FP to run out of.
    if fighter.fp > 0 or not fighter.sheet.fp or not r.applies(EXHAUSTED):
        return True
    if r.answering is not None:
        # The roll was made for the maneuver that held this action back.
        return True
    with r.incidentally():
        return r.roll(who, "willpower", Score("Will to go on", fighter.sheet.will), EXHAUSTED).succeeded
