"""Ruse: a feint by wits."""

from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.attack import feints
from fightlog.engine.rules.basics.fighters import GRAPPLED
from fightlog.engine.rules.martial.options.feint import based_on, kind_of_feint

RUSE = rule(
    "option.ruse",
    "Ruse: an IQ-based feint, resisted by the best of Per-based skill, DX-based skill and Tactics.",
    "MA101",
    "reading",
)
_FLAG = kind_of_feint("Ruse", RUSE)


@feints.MAKING.attach()
def make(r: Referee, attempt: Attempt, score: Score) -> Score:
    sheet = attempt.attacker.sheet
    return based_on(score, RUSE, "IQ", sheet.iq - sheet.dx, GRAPPLED) if _FLAG.on(attempt.strike) else score


@feints.RESISTING.attach()
def resist(r: Referee, attempt: Attempt, scores: list[Score]) -> list[Score]:
    if not (_FLAG.on(attempt.strike) and r.applies(RUSE)):
        return scores
    foe = attempt.target
    watchful = [based_on(score, RUSE, "Per", foe.sheet.per - foe.sheet.dx, GRAPPLED) for score in scores]
    tactics = [Score("Tactics", foe.skills["tactics"])] if "tactics" in foe.skills else []
    return [*scores, *watchful, *tactics]
