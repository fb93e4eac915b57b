"""Ground Fighting and Low Fighting, which buy off the penalties of a posture."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack.feints import UNARMED_SKILLS
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import DOWN, best_of
from fightlog.engine.rules.basics.technique_levels import Learnable, learnable, relative
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.engine.rules.movement import postures
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense, slug
from fightlog.projections.state import Fighter, State

GROUND = rule(
    "technique.ground-fighting",
    "Ground Fighting buys off the penalty to strike while lying or crawling. Defenses gain 1 once {some} is "
    "bought off, and 2 once {most} is.",
    "MA73",
    some=Number(1, 1),
    most=Number(3, 1),
)
LOW = rule(
    "technique.low-fighting",
    "Low Fighting buys off the penalty to strike while kneeling, crouching or sitting, and as much of that "
    "to defend.",
    "MA77",
    "reading",
)
_GROUND, _LOW = learnable("Ground Fighting", GROUND), learnable("Low Fighting", LOW)


def _technique_for(fighter: Fighter) -> Learnable | None:
    return None if fighter.posture == "standing" else _GROUND if fighter.posture in DOWN else _LOW


def _spelling(technique: Learnable, when: str) -> Spelling:
    def objection(fighter: Fighter) -> str:
        wrong = _technique_for(fighter) is not technique
        return f"{technique.name} is for someone {when}, and {fighter.name} is {fighter.posture}." * wrong

    return Spelling(technique.rule, objection=objection, offered_with=(technique.name,))


SPELLINGS["ground-fighting"] = _spelling(_GROUND, "lying or crawling")
SPELLINGS["low-fighting"] = _spelling(_LOW, "kneeling, crouching or sitting")


def _bought_off(state: State, fighter: Fighter, technique: Learnable, skill: Score) -> int:
    default = postures.to_strike(state, fighter.posture).value
    return relative(technique.learned(fighter, skill.label), skill.base, default) - default


@hooks.CAPPING.attach(place=-50)
def to_strike(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    technique = _technique_for(attempt.attacker)
    if technique and not attempt.mode.ranged and r.applies(postures.PENALTY):
        yield technique.rule(_bought_off(r.state, attempt.attacker, technique, score), technique.name)


def _skills_in_use(state: State, fighter: Fighter, technique: Learnable) -> list[Score]:
    """Unarmed, or of something in hand. A technique that names no skill goes by the best of them."""
    names = [mode.skill for item in state.held_by(fighter) for mode in wielding.current_modes(item)]
    skills = [best_of(fighter, name) for name in (*names, *UNARMED_SKILLS) if slug(name) in fighter.skills]
    skills.sort(key=lambda skill: -skill.base)
    name = slug(technique.name)
    return skills[:1] if name in fighter.skills and name not in fighter.bases else skills


@hooks.TO_MEET.attach(place=-10)
def to_defend(state: State, fighter: Fighter, defense: Defense, hit: Hit | None) -> Iterator[Modifier]:
    technique, retreat = _technique_for(fighter), fighter.turn.retreat
    if technique is None or technique.learned(fighter) is None or postures.PENALTY.id in state.rules_off:
        return
    if hit and retreat and (retreat.how, retreat.foe) == ("dive", hit.attacker):
        return  # the posture does not count against that foe
    skills = _skills_in_use(state, fighter, technique)
    gain = max((_bought_off(state, fighter, technique, skill) for skill in skills), default=0)
    if technique is _GROUND:
        gain = (gain >= GROUND[state].some) + (gain >= GROUND[state].most)
    yield technique.rule(min(gain, -postures.to_defend(state, fighter.posture).value), technique.name)
