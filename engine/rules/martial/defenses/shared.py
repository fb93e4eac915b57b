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
from fightlog.engine.rules.attack.attack_scores import GRAPPLING
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.technique_levels import Learnable, relative
from fightlog.engine.rules.defense import bare_hands, defense_scores, retreats, standing_defense
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.events.copying import but
from fightlog.events.frames import Defending, Hit
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

VerbOption(Dodge, "technique", 2, Literal["acrobatic-dodge"])
VerbOption(Parry, "technique", 2, Literal["aggressive-parry", "cross-parry", "riposte", "trip"])


@frozen
class DefenseTechnique:
    """It is offered to whoever it `suits`."""

    name: str
    rule: Rule
    flag: VerbOption
    suits: Callable[[State, Fighter], bool]
    retreats: bool = True

    def __attrs_post_init__(self) -> None:
        _TECHNIQUES.append(self)
        written = f"{self.name} is a defense. Answer a hit with `{self.flag.verb.syntax} {self.flag.key}`."
        SPELLINGS[slug(self.name)] = Spelling(self.rule, objection=lambda fighter: written)

    def used_in(self, command: ActiveDefense) -> bool:
        if not command.extras or not isinstance(command, self.flag.verb):
            return False
        return self.flag.key in command.extras or command.extras.get("technique") == slug(self.name)

    def declared_by(self, who: str) -> ActiveDefense:
        verb = self.flag.verb
        assert issubclass(verb, ActiveDefense)
        return verb(who, extras=self.flag.given())


_TECHNIQUES: list[DefenseTechnique] = []


def _used_in(command: ActiveDefense) -> list[DefenseTechnique]:
    return [each for each in _TECHNIQUES if each.used_in(command)] if command.extras else []


@hooks.GUARDING.attach(place=-10)
def check_line(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    used = _used_in(command)
    if used[1:]:
        r.stop(used[0].rule, f"One technique at a time, not {' and '.join(each.name for each in used)}.")
    if used and not used[0].retreats:
        for how in retreats.asked_for(command):
            r.refuse(used[0].rule, f"There is no {how} with {used[0].name}.")


@hooks.COMMITTING.attach()
def stand_firm(r: Referee, command: ActiveDefense, hit: Hit, score: Score) -> Score:
    """Ground given earlier is no help either."""
    if any(not each.retreats and r.applies(each.rule) for each in _used_in(command)):
        lost = (retreats.BONUS.id, retreats.OPTIONS.id)
        return but(score, modifiers=tuple(each for each in score.modifiers if each.rule not in lost))
    return score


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


def bare_parry(r: Referee, fighter: Fighter, command: Parry, hit: Hit, technique: Learnable) -> Score:
    """The best parry against this hit that the technique's own skills give."""
    if command.forearm or command.with_ not in ("", "hand", "punch"):
        r.stop(technique.rule, f"{technique.name} is made unarmed, with no weapon or forearm.")

    def parry(skill: Score) -> Score:
        others = {slug(name) for name in (*GRAPPLING, "Boxing", "Brawling", "Karate")} - {slug(skill.label)}
        skills = FrozenMap({name: level for name, level in fighter.skills.items() if name not in others})
        specialist = (
            but(fighter, skills=skills, sheet=but(fighter.sheet, dx=0)) if skill.label != "DX" else fighter
        )
        score = defense_scores.parry(r, specialist, wielding.limb(r.state, fighter, "punch"), hit)
        return score.plus([off_parry(r.state, fighter, technique, skill)])

    skills = skills_for(r, fighter, technique)
    if not bare_hands.can_wrestle(r.state, fighter, r.waived):
        skills = [skill for skill in skills if skill.label != "Wrestling"]
    if not skills:
        r.stop(bare_hands.WRESTLER, f"{fighter.name} has no Wrestling parry left this turn.")
    return max(map(parry, skills), key=r.target)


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
