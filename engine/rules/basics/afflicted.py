"""What a fighter's conditions do to their numbers. The folder `conditions` brings them on and ends them."""

from collections.abc import Container

from fightlog.engine.kernel.referee import Score
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter


def modifiers_to(fighter: Fighter, *keys: str) -> list[Modifier]:
    """Each condition's modifier under the first of those keys that it has."""
    found = []
    for each in fighter.afflictions:
        values = each.condition.modifiers
        if value := next((values[key] for key in keys if key in values), 0):
            found.append(Modifier(value, each.name, each.condition.rule))
    return found


def skill_as_afflicted(fighter: Fighter, score: Score) -> Score:
    """With the modifiers to the skill that the score names, once only. `Guns` covers `Guns (Pistol)`."""
    if not fighter.afflictions:
        return score
    names = (slug(score.label), slug(score.label.partition("(")[0].strip()))
    found = [
        Modifier(value, f"{each.name}, on that skill", each.condition.rule)
        for each in fighter.afflictions
        for skill, value in each.condition.skills.items()
        if skill in names
    ]
    return score.plus(modifier for modifier in found if modifier not in score.modifiers)


def incapacity(fighter: Fighter, waived: Container[str] = ()) -> str:
    """The condition that leaves the fighter unable to act, if any."""
    for each in fighter.afflictions:
        if each.condition.unable and each.condition.rule not in waived:
            return each.name
    return ""
