"""Feints."""

from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.rules.attack import attack_roll, attack_scores
from fightlog.engine.rules.attack.attack_roll import FEINT
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import best_of, hindrances
from fightlog.engine.rules.injury import fatigue
from fightlog.events.combat import Feinted
from fightlog.projections.state import Fighter


def _resistance(r: Referee, fighter: Fighter) -> Score:
    """The foe's best of DX, an unarmed skill, and the skill of anything in hand."""
    scores = [best_of(fighter, "DX", "Brawling", "Boxing", "Karate", "Judo", "Wrestling", "Sumo Wrestling")]
    for item in r.state.held_by(fighter):
        scores += [
            Score(m.skill, r.target(wielding.skill_with(r.state, fighter, item, m)))
            for m in wielding.current_modes(item)
        ]
    return max(scores, key=lambda score: score.base).plus(hindrances(r.state, fighter, acting=False))


def feint(r: Referee, attempt: Attempt) -> None:
    who, foe = attempt.attacker.name, attempt.target
    score = attack_scores.skill_in(r, attempt).plus(attack_scores.situation(r, attempt))
    mine = r.roll(
        who, "contest", attack_scores.capped(r, attempt, score), FEINT, optional=True, complete=True
    )
    theirs = r.roll(foe.name, "contest", _resistance(r, foe), FEINT)
    resisted = max(0, theirs.margin) if theirs.succeeded else 0
    penalty = max(0, mine.margin - resisted) if mine.succeeded else 0
    r.impose(Feinted(who, foe.name, penalty, rule=FEINT.id))
    fatigue.pay_for(r, who, attempt.strike.options)


attack_roll.CONTESTS["feint"] = feint
