"""Which rolls a condition's modifiers go on, and what it forbids."""

from collections.abc import Iterable

from fightlog.engine.commands.base import ByFighter, Declaration, verb_of
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.rules.basics.afflicted import modifiers_to, skill_as_afflicted
from fightlog.engine.rules.conditions.afflicting import rule_of
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

# A score's label starts with what it is against. Will and Per follow IQ, if they have no modifier.
_FOLLOWS = {
    **{name: (name,) for name in ("ST", "DX", "IQ", "HT")},
    "Will": ("Will", "IQ"),
    "Per": ("Per", "IQ"),
    # `a check` is against a bare number.
    "a": (),
}
# The log does not hold what a skill is based on. Any but these is taken to rest on DX.
_SKILLS = {
    "IQ": ("acting", "diplomacy", "fast-talk", "first-aid", "leadership", "physician", "tactics", "traps"),
    "Will": ("intimidation", "meditation"),
    "Per": ("body-language", "observation", "search", "tracking"),
    "HT": ("hiking", "lifting", "running", "swimming"),
}


@hooks.TO_HIT.attach()
def conditions_on_attacks(state: State, attempt: Attempt) -> Iterable[Modifier]:
    fighter = attempt.attacker
    return [*modifiers_to(fighter, "attack"), *modifiers_to(fighter, "DX")] if fighter.afflictions else ()


@hooks.TO_DEFEND.attach()
def conditions_on_defenses(state: State, fighter: Fighter) -> Iterable[Modifier]:
    return modifiers_to(fighter, "defense")


@hooks.ROLLING.attach()
def conditions_on_attributes_and_skills(
    r: Referee, who: str, purpose: str, score: Score, rule: Rule
) -> Score:
    fighter = r[who]
    if not fighter.afflictions or purpose == "defense":
        return score
    score = skill_as_afflicted(fighter, score)
    if purpose == "hit":
        return score
    rests_on = next((name for name, skills in _SKILLS.items() if slug(score.label) in skills), "DX")
    keys = _FOLLOWS.get(score.based_on or score.label.partition(" ")[0], _FOLLOWS[rests_on])
    # A feint has had DX's already, as an attack.
    return score.plus(each for each in modifiers_to(fighter, *keys) if each not in score.modifiers)


@hooks.DECLARING.attach()
def refuse_what_is_forbidden(r: Referee, command: Declaration) -> None:
    if isinstance(command, ByFighter) and command.who in r.state.fighters:
        for each in r[command.who].afflictions:
            if (verb := verb_of(type(command))) in each.condition.forbids:
                r.refuse(rule_of(each.condition), f"{command.who} cannot {verb} while {each.name}.")
