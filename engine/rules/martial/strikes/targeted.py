"""Targeted Attack: one attack at one location, practiced. It needs no option."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import attack_scores
from fightlog.engine.rules.attack.options.chinks import CHINKS
from fightlog.engine.rules.basics.armory import family
from fightlog.engine.rules.basics.technique_levels import relative
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.events.freezing import frozen
from fightlog.events.rolls import Modifier
from fightlog.events.words import slug

TARGETED = rule(
    "technique.targeted-attack",
    "A skill such as `Targeted Attack (Broadsword Swing/Neck)` or `TA (Karate Kick/Leg)` buys that attack's "
    "location penalty down to 1/{share}, rounded down.",
    "MA68",
    share=Number(2, 1),
)

SPELLINGS["targeted-attack"] = Spelling(
    TARGETED,
    objection=lambda fighter: "A Targeted Attack needs no technique=. Make that attack with its location=.",
)

TITLES = ("targeted-attack", "ta")
_NAME = re.compile(r"(?:targeted-attack|ta)-?\((.+)/([^/]+)\)")
_FOR_AIMING = (locations.LOCATION.id, attack_scores.GRAPPLE.id, attack_scores.AT_WEAPON.id, CHINKS.id)
_PLURALS = {"feet": "foot", **{f"{part}s": part for part in (*locations.PARTS, "weapon")}}
_BY_BASE = {"sw": "swing", "thr": "thrust"}


@frozen
class Target:
    """`attack` is the skill and then the kind of blow, as one slug."""

    attack: str
    part: str
    chinks: bool


@lru_cache(maxsize=256)
def read(skill: str) -> Target | None:
    """What a Targeted Attack's name says, if it can be made out."""
    if not (match := _NAME.fullmatch(skill)):
        return None
    words = match[2].strip("-").split("-")
    place = "-".join(word for word in words if word != "chinks") or "torso"
    part = _PLURALS.get(place, place)
    if part not in (*locations.PARTS, "weapon"):
        return None
    return Target(match[1].strip("-"), part, "chinks" in words)


def is_garbled(name: str) -> bool:
    return family(name) in TITLES and read(slug(name)) is None


def _names_of(attempt: Attempt, skill: str) -> set[str]:
    """Each way to write this attack. With no kind of blow, a name covers any that is plain."""
    strike, mode = attempt.strike, attempt.mode
    if strike.technique not in ("", "kicking"):
        blows = [strike.technique]
    elif strike.kind != "melee":
        blows = [strike.kind, *([""] if mode.ranged else [])]
    elif attempt.item.gear.natural:
        blows = [attempt.item.name, *(["kicking"] if attempt.item.name == "kick" else []), ""]
    else:
        blows = ["swing" if attempt.swung else _BY_BASE.get(mode.damage.base, ""), slug(mode.name), ""]
    return {f"{name}-{blow}".rstrip("-") for name in (slug(skill), family(skill)) for blow in blows}


@hooks.CAPPING.attach(place=-100)
def practiced_aim(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    penalty = -sum([each.value for each in r.counted(score.modifiers) if each.rule in _FOR_AIMING])
    if penalty <= 0 or attempt.strike.location == "random":
        return
    part = "weapon" if attempt.at_item else locations.part_of(attempt.strike.location)
    aim = part, "chinks" in attempt.strike.options
    levels = [
        level
        for name, level in attempt.attacker.skills.items()
        if name.startswith(TITLES)
        and (target := read(name))
        and (target.part, target.chinks) == aim
        and target.attack in _names_of(attempt, score.label)
    ]
    if levels:
        # The written level has a kick's or a technique's own penalty in it.
        blow = [each.value for each in score.modifiers if each.rule.startswith("technique.")]
        kick = [each.value for each in score.modifiers if each.rule == attack_scores.UNARMED.id]
        best = -(penalty // TARGETED[r.state].share)
        left = relative(max(levels), score.base + sum(blow) + sum(kick), -penalty, best)
        yield TARGETED(penalty + left, "Targeted Attack")
