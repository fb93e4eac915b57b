"""What the defensive techniques share: a flag, a name, a place in `defend-with`, and being offered."""

from collections.abc import Callable, Iterator
from typing import Literal

from attrs import frozen

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import ActiveDefense, Dodge, Parry
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.technique_levels import Learnable, relative
from fightlog.engine.rules.defense import defense_scores, retreats, standing_defense
from fightlog.events.copying import but
from fightlog.events.frames import Defending, Hit
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

VerbOption(Dodge, "technique", 2, Literal["acrobatic-dodge"])
VerbOption(Parry, "technique", 2, Literal["aggressive-parry", "cross-parry", "trip"])


@frozen
class DefenseTechnique:
    """It is offered to whoever it `suits`."""

    name: str
    rule: Rule
    flag: VerbOption
    suits: Callable[[State, Fighter], bool]

    def __attrs_post_init__(self) -> None:
        _TECHNIQUES.append(self)

    def used_in(self, command: ActiveDefense) -> bool:
        if not command.extras or not isinstance(command, self.flag.verb):
            return False
        return self.flag.key in command.extras or command.extras.get("technique") == slug(self.name)

    def declared_by(self, who: str) -> ActiveDefense:
        verb = self.flag.verb
        assert issubclass(verb, ActiveDefense)
        return verb(who, extras=self.flag.given())


_TECHNIQUES: list[DefenseTechnique] = []


@hooks.GUARDING.attach(place=-10)
def check_only_one(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    used = [each for each in _TECHNIQUES if each.used_in(command)] if command.extras else []
    if used[1:]:
        r.stop(used[0].rule, f"One technique at a time, not {' and '.join(each.name for each in used)}.")


def check_no_retreat(r: Referee, command: ActiveDefense, technique: DefenseTechnique) -> None:
    for how in retreats.asked_for(command):
        r.refuse(technique.rule, f"There is no {how} with {technique.name}.")


def without(r: Referee, score: Score, technique: DefenseTechnique, *rules: Rule) -> Score:
    """Less the bonuses that the technique gives up."""
    lost = {each.id for each in rules} if r.applies(technique.rule) else ()
    return Score(score.label, score.base, tuple(m for m in score.modifiers if m.rule not in lost))


def skills_for(r: Referee, fighter: Fighter, technique: Learnable) -> list[Score]:
    """Those of its skills that the fighter has. With none it is refused, and under a waiver DX serves."""
    had = [
        Score(name, fighter.skills[slug(name)]) for name in technique.skills if slug(name) in fighter.skills
    ]
    if not had:
        needed = f"{', '.join(technique.skills[:-1])} or {technique.skills[-1]}"
        r.refuse(technique.rule, f"{technique.name} needs {needed}, and {fighter.name} has none of them.")
    return had or [Score("DX", fighter.sheet.dx)]


def off_parry(state: State, fighter: Fighter, technique: Learnable, skill: Score) -> Modifier:
    """Such a technique's level is a Parry score, and can be learned up to the skill's Parry."""
    parry = defense_scores.PARRY[state].base + skill.base // 2
    penalty = relative(technique.learned(fighter, skill.label), parry, -technique.rule[state].penalty)
    return technique.rule(penalty, technique.name)


def bare_parry(
    r: Referee, fighter: Fighter, command: Parry, hit: Hit, technique: Learnable
) -> tuple[Score, Score]:
    """The technique's best skill against this hit, and its parry."""
    if command.forearm or command.with_ not in ("", "hand", "punch"):
        r.stop(technique.rule, f"{technique.name} is made unarmed, with no weapon or forearm.")

    def parry(skill: Score) -> tuple[Score, Score]:
        others = {slug(name) for name in defense_scores.UNARMED_SKILLS} - {slug(skill.label)}
        skills = FrozenMap({name: level for name, level in fighter.skills.items() if name not in others})
        specialist = (
            but(fighter, skills=skills, sheet=but(fighter.sheet, dx=0)) if skill.label != "DX" else fighter
        )
        score = defense_scores.parry(r, specialist, wielding.limb(r.state, fighter, "punch"), hit)
        return skill, score.plus([off_parry(r.state, fighter, technique, skill)])

    return max(map(parry, skills_for(r, fighter, technique)), key=lambda each: r.target(each[1]))


@standing_defense.BETTER.attach()
def standing_techniques(fighter: Fighter, answer: str) -> Iterator[ActiveDefense]:
    """A technique's name is an answer in its own right. Its flag also goes on top of the plain defense."""
    for each in _TECHNIQUES:
        on_top = answer == each.flag.verb.syntax and each.flag.key in fighter.standing_defense
        if on_top or answer in (slug(each.name), each.flag.key):
            yield each.declared_by(fighter.name)


@offers.ANSWERS.attach(place=1)
def offer_techniques(state: State, fighter: Fighter) -> Iterator[Declaration]:
    if isinstance(state.stack[-1], Defending):
        for each in _TECHNIQUES:
            if each.suits(state, fighter):
                yield each.declared_by(fighter.name)
