"""Which techniques exist, and a fighter's level in one.

A rule says `ARM_LOCK = learnable("Arm Lock", RULE, "Judo", "Wrestling")`. The default is minus that rule's
number `penalty`, and the cap its number `cap`, both relative to the skill and 0 if it has no such number.
"""

from fightlog.engine.kernel.referee import Score
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.rules.basics.armory import family
from fightlog.events.freezing import frozen
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State


@frozen
class Learnable:
    """A technique with an effect. `also` holds the other names under which sheets have it."""

    name: str
    rule: Rule
    skills: tuple[str, ...] = ()
    also: tuple[str, ...] = ()

    def learned(self, fighter: Fighter, skill: str = "") -> int | None:
        """The level as written down, for that skill or else for any. None if it was never studied."""
        levels = (learned_level(fighter, name, skill) for name in (self.name, *self.also))
        return max((level for level in levels if level is not None), default=None)

    def modifier(
        self, state: State, fighter: Fighter, skill: Score, default: int | None = None, cap: int | None = None
    ) -> Modifier:
        """What the technique adds to that skill. `default` and `cap` replace the rule's numbers."""
        numbers = self.rule[state]
        if default is None:
            default = -numbers.penalty if "penalty" in self.rule.numbers else 0
        if cap is None:
            cap = numbers.cap if "cap" in self.rule.numbers else 0
        return self.rule(relative(self.learned(fighter, skill.label), skill.base, default, cap), self.name)

    def best(self, state: State, fighter: Fighter, *skills: str) -> Score | None:
        """Its level from the best of those skills, or of its own. None if the fighter has none of them."""
        levels = {"ST": fighter.sheet.st, "DX": fighter.sheet.dx}
        had = {name: levels.get(name, fighter.skills.get(slug(name))) for name in skills or self.skills}
        plain = [Score(name, level) for name, level in had.items() if level is not None]
        scores = [(score, self.modifier(state, fighter, score)) for score in plain]
        if not scores:
            return None
        score, modifier = max(scores, key=lambda pair: pair[0].base + pair[1].value)
        return score.plus([modifier])


# By every name, as a slug. A sheet's technique that is not here is reported as left out.
LEARNABLE: dict[str, Learnable] = {}


def learnable(name: str, rule: Rule, *skills: str, also: tuple[str, ...] = ()) -> Learnable:
    technique = Learnable(name, rule, skills, also)
    LEARNABLE.update({slug(each): technique for each in (name, *also)})
    return technique


def learned_level(fighter: Fighter, name: str, skill: str = "") -> int | None:
    """`Disarming (Broadsword)` serves that skill only, and a bare `Disarming` any, unless it has a base."""
    name, skills = slug(name), fighter.skills
    if not skill:
        return max((skills[key] for key in skills if key.partition("-(")[0] == name), default=None)
    keys = (f"{name}-({slug(skill)})", f"{name}-({family(skill)})", name)
    return next((skills[key] for key in keys if key in skills and _serves(fighter, key, skill)), None)


def _serves(fighter: Fighter, technique: str, skill: str) -> bool:
    """A specialty tells two skills apart only where both name one."""
    base = fighter.bases.get(technique, skill)
    if "(" in base and "(" in skill and not skill.endswith("(default)"):
        return slug(base) == slug(skill)
    return family(base) == family(skill)


def relative(learned: int | None, skill: int, default: int, cap: int = 0) -> int:
    """A technique's level against its skill's: never under the default, nor over the cap."""
    return default if learned is None else max(default, min(cap, learned - skill))
