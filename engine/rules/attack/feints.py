"""Feints."""

from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.rules.attack import attack_roll, attack_scores
from fightlog.engine.rules.attack.attack_roll import FEINT
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import best_of, hindrances
from fightlog.engine.rules.injury import fatigue
from fightlog.events.combat import Feinted
from fightlog.events.words import slug

# The feinter's score, the scores that the foe may resist with, and what comes of it: each given that so far.
MAKING: Hook[[Referee, Attempt, Score], Score] = Hook()
RESISTING: Hook[[Referee, Attempt, list[Score]], list[Score]] = Hook()
FOOLING: Hook[[Referee, Attempt, Feinted], Feinted] = Hook()

UNARMED_SKILLS = ("Brawling", "Boxing", "Karate", "Judo", "Wrestling", "Sumo Wrestling")


def _resistance(r: Referee, attempt: Attempt) -> Score:
    """The foe's best of DX, an unarmed skill, and the skill of anything in hand."""
    fighter = r[attempt.target.name]
    known = [name for name in UNARMED_SKILLS if slug(name) in fighter.skills]
    scores = [best_of(fighter, name) for name in ("DX", *known)]
    for item in r.state.held_by(fighter):
        scores += [
            Score(m.skill, r.target(wielding.skill_with(r.state, fighter, item, m)))
            for m in wielding.current_modes(item)
        ]
    scores = [score.plus(hindrances(r.state, fighter, acting=False)) for score in scores]
    for adjust in RESISTING.each(r.state):
        scores = adjust(r, attempt, scores)
    return max(scores, key=r.target)


def feint(r: Referee, attempt: Attempt) -> None:
    who, foe = attempt.attacker.name, attempt.target
    score = attack_scores.skill_in(r, attempt).plus(attack_scores.situation(r, attempt))
    for adjust in MAKING.each(r.state):
        score = adjust(r, attempt, score)
    mine = r.roll(
        who, "contest", attack_scores.capped(r, attempt, score), FEINT, optional=True, complete=True
    )
    theirs = r.roll(foe.name, "contest", _resistance(r, attempt), FEINT)
    resisted = max(0, theirs.margin) if theirs.succeeded else 0
    penalty = max(0, mine.margin - resisted) if mine.succeeded else 0
    outcome = Feinted(who, foe.name, penalty, rule=FEINT.id)
    for shape in FOOLING.each(r.state):
        outcome = shape(r, attempt, outcome)
    r.impose(outcome)
    fatigue.pay_for(r, who, attempt.strike.options)


attack_roll.CONTESTS["feint"] = feint
