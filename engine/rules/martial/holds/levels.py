"""What a hold or throw is made with, and at what level."""

from collections.abc import Iterator

from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import attack_scores
from fightlog.engine.rules.attack.techniques import ANY_WEAPON
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.basics.burden import on_skill
from fightlog.engine.rules.basics.fighters import best_of
from fightlog.engine.rules.basics.technique_levels import LEARNABLE, Learnable, relative
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.martial.holds.table import UNARMED, rule_of
from fightlog.events.frames import Strike
from fightlog.events.holds import HoldTerms
from fightlog.events.rolls import Modifier
from fightlog.events.setup import Technique
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, Item, State

TO_INJURE = rule(
    "hold.throw-to-injure",
    "A throw that is given a `location=` is meant to injure, at -{penalty} and that location's penalty.",
    "MA75",
    penalty=Number(1),
)

INJURING = "to-injure"
_OF_THE_BODY = {"st", "dx", "boxing", *map(slug, UNARMED)}


def terms_of(form: Technique) -> HoldTerms:
    assert form.hold
    return form.hold


def bare_skills(fighter: Fighter, form: Technique) -> list[str]:
    """Those that the fighter could use it with, unarmed. With none listed, whatever grapples."""
    names = [name for name in form.skills or attack_scores.GRAPPLING if slug(name) in _OF_THE_BODY]
    names = [name.upper() if slug(name) in ("st", "dx") else name for name in names]
    return [name for name in names if name in ("ST", "DX") or slug(name) in fighter.skills]


def suits(form: Technique, item: Item) -> bool:
    wanted = set(map(slug, form.skills))
    if form.weapon:
        return form.weapon in (item.name, slug(item.gear.name)) and bool(wielding.current_modes(item))
    return any(
        {ANY_WEAPON, slug(mode.skill), armory.family(mode.skill)} & wanted
        for mode in wielding.current_modes(item)
    )


def level(r: Referee, fighter: Fighter, form: Technique, item: Item) -> Score:
    bare = bare_skills(fighter, form)
    if item.gear.natural:
        skills = [best_of(fighter, name) for name in bare]
    else:
        modes = wielding.current_modes(item) if suits(form, item) else []
        skills = [wielding.handling(r, fighter, item, mode) for mode in modes]
    if not skills:
        needed = " or ".join("a weapon skill" if name == ANY_WEAPON else name for name in form.skills)
        tool = "unarmed" if item.gear.natural else f"with the {item.title}"
        r.refuse(
            rule_of(terms_of(form)),
            f"{form.name} needs {needed or 'bare hands'}, so {fighter.name} cannot use it {tool}.",
        )
        skills = [best_of(fighter, "DX")]
    scores = [
        skill.plus([_learned(fighter, form, skill, bare), *on_skill(r.state, fighter, skill, r.waived)])
        for skill in skills
    ]
    return max(scores, key=r.target)


def _learned(fighter: Fighter, form: Technique, skill: Score, bare: list[str]) -> Modifier:
    terms = terms_of(form)
    name = "sweeping-kick" if form.name == "sweep" and skill.label in bare else form.name
    technique = LEARNABLE.get(name) or Learnable(name, rule_of(terms))
    learned = technique.learned(fighter, skill.label)
    if bare and skill.label not in bare and learned == fighter.skills.get(name):
        # A level that names no skill was learned with the fighter's unarmed one.
        learned = None
    default = terms.defaults.get(armory.family(skill.label), form.default)
    return rule_of(terms)(relative(learned, skill.base, default, form.cap), form.name)


@attack_scores.IN_A_HOLD.attach()
def to_hit(r: Referee, attempt: Attempt, form: Technique) -> Score:
    terms, score = terms_of(form), level(r, attempt.attacker, form, attempt.item)
    if attempt.strike.kind == "feint":
        return score
    from_front = rule_of(terms)(0 if attempt.arc == "back" else terms.from_front, "not from behind")
    return score.plus([from_front, *aim(r.state, terms, attempt.strike)])


def aim(state: State, terms: HoldTerms, strike: Strike) -> Iterator[Modifier]:
    part = locations.part_of(strike.location)
    if INJURING in strike.options:
        yield TO_INJURE(-TO_INJURE[state].penalty, "to injure")
    if terms.aiming == "half":
        yield attack_scores.GRAPPLE(locations.to_hit(state, part) // 2, part)
    elif terms.aiming == "full":
        yield locations.LOCATION(locations.to_hit(state, part), part)
