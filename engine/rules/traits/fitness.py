"""Fit and Very Fit, Hard to Kill and Hard to Subdue."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.injury import wounds
from fightlog.engine.rules.traits import particulars
from fightlog.events.rolls import SuccessRolled
from fightlog.events.wounds import TraitTallied

FIT = rule(
    "recovery.fit",
    "Fit and Very Fit regain FP {times} times as fast, and add {fit} and {very_fit} to HT rolls.",
    "B55",
    times=Number(2, 1),
    fit=Number(1),
    very_fit=Number(2),
)
TIRELESS = rule(
    "trait.very-fit",
    "The Very Fit lose 1 FP for each {fp} that extra effort or the fight itself costs.",
    "B55",
    "reading",
    fp=Number(2, 1),
)
HARD_TO_KILL = rule(
    "trait.hard-to-kill",
    "Hard to Kill adds {bonus} a level to death rolls. Someone whom only that saves collapses, seeming dead.",
    "B58",
    "reading",
    bonus=Number(1),
)
HARD_TO_SUBDUE = rule(
    "trait.hard-to-subdue", "Hard to Subdue adds {bonus} a level to stay conscious.", "B59", bonus=Number(1)
)

particulars.reads("fit", "very-fit", "hard-to-kill", "hard-to-subdue")


@hooks.ROLLING.attach(place=-1)
def add_to_ht(r: Referee, who: str, purpose: str, score: Score, cited: Rule) -> Score:
    fighter, state = r[who], r.state
    if not fighter.traits or score.label.partition(" ")[0] != "HT":
        return score
    if particulars.level(fighter, "very-fit"):
        score = score.plus([FIT(FIT[state].very_fit, "Very Fit")])
    elif particulars.level(fighter, "fit"):
        score = score.plus([FIT(FIT[state].fit, "Fit")])
    if purpose == "death" and (level := particulars.level(fighter, "hard-to-kill")):
        return score.plus([HARD_TO_KILL(level * HARD_TO_KILL[state].bonus, "Hard to Kill")])
    if purpose == "consciousness" and (level := particulars.level(fighter, "hard-to-subdue")):
        return score.plus([HARD_TO_SUBDUE(level * HARD_TO_SUBDUE[state].bonus, "Hard to Subdue")])
    return score


@hooks.after(SuccessRolled)
def seem_dead(r: Referee, rolled: SuccessRolled) -> None:
    if rolled.purpose == "death" and rolled.succeeded and r[rolled.who].status == "fighting":
        bonus = sum(each.value for each in rolled.modifiers if each.rule == HARD_TO_KILL.id)
        if rolled.margin < bonus and not rolled.critical:
            wounds.put_out(r, rolled.who, "unconscious", HARD_TO_KILL)


@hooks.TIRING.attach()
def tire_slowly(r: Referee, who: str, fp: int, cause: Rule) -> int:
    is_exertion = cause.id.startswith(("effort.", "fatigue."))
    if not (is_exertion and particulars.level(r[who], "very-fit") and r.applies(TIRELESS)):
        return fp
    lost, owed = divmod(fp + r[who].tallies.get("very-fit", 0), TIRELESS[r.state].fp)
    r.emit(TraitTallied(who, "very-fit", owed, rule=TIRELESS.id))
    return int(lost)
