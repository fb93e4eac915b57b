"""Encumbrance on the skills that rest on footwork: Judo, Karate and fencing."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.basics.fighters import best_of, encumbrance
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

LADEN = rule(
    "skill.encumbered",
    "Each level of load is -{penalty} to Judo and Karate rolls, and to a Karate or fencing Parry.",
    "B203",
    penalty=Number(1),
)
LADEN_TOO = rule(
    "skill.encumbered-fencing",
    "Each level of load is also -{penalty} to a fencing attack, and to a Judo Parry.",
    "B208",
    "reading",
    penalty=Number(1),
)

NIMBLE = ("Judo", "Karate")


def burden(state: State, fighter: Fighter, rule: Rule, waived: tuple[str, ...] = ()) -> Modifier:
    return rule(-rule[state].penalty * encumbrance(state, fighter, waived), "encumbrance")


def on_skill(state: State, fighter: Fighter, score: Score, waived: tuple[str, ...] = ()) -> list[Modifier]:
    """What the load takes off that score, unless it has been taken already."""
    if score.label not in NIMBLE or any(modifier.rule == LADEN.id for modifier in score.modifiers):
        return []
    return [burden(state, fighter, LADEN, waived)]


def on_parry(
    state: State, fighter: Fighter, skill: str, fencing: bool, waived: tuple[str, ...] = ()
) -> Modifier:
    """It comes off the Parry in full, and not off the skill first."""
    if not fencing and skill not in NIMBLE:
        return LADEN(0, "encumbrance")
    return burden(state, fighter, LADEN_TOO if skill == "Judo" else LADEN, waived)


def best_under_load(state: State, fighter: Fighter, *names: str) -> Score:
    """As `best_of`, but choosing by what the load will leave. The load itself comes off at the roll."""
    scores = [
        best_of(fighter, name) for name in names if name in ("ST", "DX") or slug(name) in fighter.skills
    ]

    def left(score: Score) -> int:
        taken = on_skill(state, fighter, score)
        return score.base + sum([each.value for each in taken if each.rule not in state.rules_off])

    return max(scores, key=left)


@hooks.ROLLING.attach()
def load_on_any_roll(r: Referee, who: str, purpose: str, score: Score, rule: Rule) -> Score:
    return score.plus(on_skill(r.state, r[who], score, r.waived)) if score.label in NIMBLE else score
