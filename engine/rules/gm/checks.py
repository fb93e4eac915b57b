"""A roll against an attribute, a skill or a number, alone or in a Quick Contest."""

import re
from collections.abc import Callable, Iterable

from fightlog.engine.commands.improvising import Check
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import THE_ROLL, option, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.attack.evaluate import EVALUATE
from fightlog.engine.rules.basics.fighters import hindrances, shock_on, strength
from fightlog.events.improvising import ContestDecided
from fightlog.events.registry import Registry
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

CHECK = rule(
    "roll.check",
    "A check can be made at any time. In a Quick Contest the better margin wins.",
    "B348",
    fixed=THE_ROLL,
)
_STUDYING = option("evaluate-skills", EVALUATE, "Evaluate's bonus adds to skills that read that foe", "off")
_READING_A_FOE = ("body-language", "observation", "expert-skill-(hoplology)")

# A pack adds its own, which are None for a fighter who has no such figure.
ATTRIBUTES: Registry[str, Callable[[Fighter], int | None]] = Registry(
    "attribute",
    {
        "ST": lambda fighter: fighter.sheet.st,
        "DX": lambda fighter: fighter.sheet.dx,
        "IQ": lambda fighter: fighter.sheet.iq,
        "HT": lambda fighter: fighter.sheet.ht,
        "Will": lambda fighter: fighter.sheet.will,
        "Per": lambda fighter: fighter.sheet.per,
    },
)


# What else a fighter can check against. The last word of a label is its kind, and can be left unsaid.
CHECKS: Hook[[State, Fighter], Iterable[Score]] = Hook()


def _added(state: State, fighter: Fighter) -> dict[str, Score]:
    return {slug(score.label): score for more in CHECKS.each(state) for score in more(state, fighter)}


def meanings(state: State, fighter: Fighter, name: str) -> list[str]:
    """What a name without its kind could be. Empty unless a pack has one of that name."""
    found = [key for key in _added(state, fighter) if key.rpartition("-")[0] == slug(name)]
    if slug(name) in map(slug, ATTRIBUTES):
        return []
    return [f"{slug(name)}-skill", *found] if found and slug(name) in fighter.skills else found


def levels_of(state: State, fighter: Fighter) -> dict[str, int]:
    """Everything that the fighter can check against by name."""
    added = {key: score.base for key, score in _added(state, fighter).items()}
    shared = {key.rpartition("-")[0] for key in added}
    skills = {f"{key}-skill" if key in shared else key: level for key, level in fighter.skills.items()}
    attributes = {name: level for name, get in ATTRIBUTES.items() if (level := get(fighter)) is not None}
    return {**skills, **added, **attributes}


def split(text: str) -> tuple[str, int]:
    """`DX-2` is DX and -2."""
    found = re.fullmatch(r"(.+?) ?([+-]) ?([0-9]{1,3})", text)
    return (found[1], int(found[2] + found[3])) if found else (text, 0)


def _score(r: Referee, fighter: Fighter, text: str, about: str) -> Score:
    name, change = split(text)
    if name.isdecimal():
        return Score("a check", int(name), (CHECK(change, "as called"),))
    if added := _added(r.state, fighter).get(name):
        return added.plus([CHECK(change, "as called")])
    name = name if name in fighter.skills else name.removesuffix("-skill")
    levels = {**fighter.skills, **levels_of(r.state, fighter)}
    label = name if name in ATTRIBUTES else name.replace("-", " ").title()
    level = strength(r.state, fighter, r.waived) if name == "ST" else levels[name]
    score = Score(label, level, (CHECK(change, "as called"),))
    if name == "IQ" and r.state.turn == fighter.name:
        score = score.plus([shock_on(fighter)])
    elif name == "DX" or name not in ATTRIBUTES:
        score = score.plus(hindrances(r.state, fighter, acting=False))
    studied = fighter.turn.evaluation
    if studied and studied.target == about and slug(name) in _READING_A_FOE and _STUDYING.on(r.state):
        score = score.plus([EVALUATE(studied.bonus, "Evaluate")])
    return score


@handles(Check)
def check(r: Referee, command: Check) -> None:
    who = command.who
    foe = max((name for name in r.state.fighters if command.vs.startswith(f"{name}.")), key=len, default="")
    mine = _score(r, r[who], command.against, command.about or foe)
    if not foe:
        r.roll(who, "check", mine, CHECK)
        return
    theirs = _score(r, r[foe], command.vs[len(foe) + 1 :], who)
    margin = r.roll(who, "check", mine, CHECK).margin - r.roll(foe, "check", theirs, CHECK).margin
    r.emit(ContestDecided(who, foe, margin, rule=CHECK.id))
