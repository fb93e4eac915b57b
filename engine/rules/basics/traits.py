"""Advantages and perks, and the campaign's switches."""

import re
from collections.abc import Container
from functools import lru_cache

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Setting, rule, setting
from fightlog.engine.rules.basics.armory import specialties
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, Item, State

CINEMATIC = rule(
    "campaign.cinematic", "Cinematic traits and techniques work only with `set cinematic on`.", "MA"
)
OPTIONS = rule("campaign.options", "The GM switches each combat option on or off for the fight.", "MA")
CINEMATIC_ON = setting("cinematic", "on", "Whether cinematic traits and techniques work.", of=CINEMATIC)

# Whether a rule reads the whole of a trait, particulars and all.
READING: Hook[[str], bool] = Hook()

_CINEMATIC = frozenset({"weapon-master", "trained-by-a-master", "heroic-archer", "enhanced-time-sense"})
_KNOWN = _CINEMATIC | {
    "ambidexterity",
    "combat-reflexes",
    "dual-ready",
    "extra-attack",
    "grip-mastery",
    "ham-fisted",
    "high-pain-threshold",
    "low-pain-threshold",
    "quick-sheathe",
    "quick-swap",
}
_TOLERANCES = frozenset(
    {"unliving", "homogenous", "diffuse", "no-brain", "no-vitals", "no-neck", "no-head", "no-eyes"}
)
_SPELLINGS = {"homogeneous": "homogenous", "knives": "knife", "arrow": "bow", "staves": "staff"}


def _split(key: str) -> tuple[str, list[str]]:
    """`weapon-master-(axe-&-spear)` is the trait and its specialties."""
    name, _, inner = key.partition("(")
    parts = [part.strip("-") for part in re.split(r"[,&;]|-and-", inner.rstrip(")"))]
    return name.strip("-"), [_SPELLINGS.get(part, part) for part in parts if part]


def condition_of(state: State, trait: str) -> str:
    """The slug of the table's own condition that the trait brings, if any."""
    names = (slug(trait), _split(slug(trait))[0]) if state.conditions else ()
    return next((name for name in names if name in state.conditions), "")


def is_inert(state: State, trait: str) -> bool:
    """Whether the trait has no effect in this fight."""
    name, parts = _split(slug(trait))
    if condition_of(state, trait) or any(reads(trait) for reads in READING.each(state)):
        return False
    if name == "injury-tolerance":
        return _TOLERANCES.isdisjoint(parts)
    if any(name in read() for read in hooks.TRAITS.each(state)):
        return False
    if name in _CINEMATIC:
        return not CINEMATIC_ON.on(state)
    return name not in _KNOWN and name not in _TOLERANCES


def level_of(state: State, fighter: Fighter, trait: str) -> int:
    if not fighter.traits or (trait in _CINEMATIC and not CINEMATIC_ON.on(state)):
        return 0
    if trait == "combat-reflexes" and level_of(state, fighter, "enhanced-time-sense"):
        return 1
    return levels_in(fighter.traits).get(trait, 0)


# Rules ask after traits many times in a declaration, and a fighter's seldom change.
per_sheet = lru_cache(maxsize=1024)


@per_sheet
def levels_in(traits: FrozenMap[str, int]) -> FrozenMap[str, int]:
    """Each trait's highest level, under its whole name and under that without its specialties."""
    levels: dict[str, int] = {}
    for key, level in traits.items():
        for name in (key, *(key[: found.start()] for found in re.finditer(r"-\(", key))):
            levels[name] = max(level, levels.get(name, 0))
    return FrozenMap(levels)


def sees_widely(state: State, fighter: Fighter, waived: Container[str] = ()) -> bool:
    rules = (sight(state, fighter) for sight in hooks.WIDE_SIGHT.each(state))
    return any(rule and rule.id not in waived for rule in rules)


def covers(state: State, fighter: Fighter, trait: str, item: Item) -> bool:
    """Whether the fighter has the trait for this weapon: with no specialty, or one that names it."""
    if not level_of(state, fighter, trait):
        return False
    names = {slug(item.gear.name), item.name, *slug(item.gear.name).split("-"), "all", "all-weapons"}
    names |= {slug(mode.skill) for mode in item.gear.modes}
    names |= {_SPELLINGS.get(slug(name), slug(name)) for name in specialties(item.gear)}
    for name, parts in map(_split, fighter.traits):
        if name == trait and (
            not parts or any(part in names or part.removesuffix("s") in names for part in parts)
        ):
            return True
    return False


def tolerances(fighter: Fighter) -> frozenset[str]:
    return tolerances_in(fighter.traits)


@per_sheet
def tolerances_in(traits: FrozenMap[str, int]) -> frozenset[str]:
    found: frozenset[str] = frozenset()
    for name, parts in map(_split, traits):
        found |= _TOLERANCES.intersection(parts if name == "injury-tolerance" else [name])
    return found | ({"no-brain", "no-vitals"} if found & {"homogenous", "diffuse"} else set())


def check_option(r: Referee, option: Setting, fighter: Fighter, item: Item | None = None) -> None:
    name, value = option.name.removeprefix("option."), option.of(r.state)
    if value == "off":
        r.refuse(OPTIONS, f"The option {name} is off in this fight. The GM can `set option {name} on`.")
    elif value == "masters" and not (item and covers(r.state, fighter, "weapon-master", item)):
        r.refuse(OPTIONS, f"The option {name} is kept for Weapon Masters in this fight.")


def is_cinematic(trait: str) -> bool:
    return _split(slug(trait))[0] in _CINEMATIC
