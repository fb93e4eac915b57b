"""Traits, under the names that the rules look for."""

import re
from collections.abc import Iterable

from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.formats.sheets.rows.particulars import limits_on, with_particulars
from fightlog.engine.formats.sheets.text import shorten
from fightlog.events.words import slug

_TOLERANCES = {
    slug(kind): kind
    for kind in (
        *("Unliving", "Homogenous", "Diffuse", "No Brain", "No Vitals", "No Neck"),
        *("No Blood", "No Eyes", "No Head", "Unbreakable Bones", "Damage Reduction"),
    )
} | {"homogeneous": "Homogenous"}

# The sheet's figures hold all that these do.
_FIGURES = re.compile(
    r"(damage-resistance|(striking|lifting)-st|(enhanced|reduced)-(dodge|parry|block)"
    r"|(extra|fewer)-(hit|fatigue)-points"
    r"|(increased|decreased)-(strength|dexterity|intelligence|health|will|perception|basic-\w+|size))\b"
)


def read_traits(rows: Iterable[Node]) -> dict[str, int]:
    traits: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        is_attack = row.rows("weapons") and slug(row.name()) != "constriction-attack"
        if not row.name() or is_attack or _FIGURES.match(slug(row.name())):
            continue
        levels = max(row.integer("levels"), 0)
        for name in _tolerances(row) or with_particulars(row) or [row.name()]:
            name = spellings.setdefault(slug(name), name)
            # Levels bought in two rows add up; a trait without levels is no better for being listed twice.
            traits[name] = max(whole(traits.get(name, 0) + levels), 1)
        traits |= dict.fromkeys(limits_on(row), 1)
    return traits


def read_tags(rows: Iterable[Node]) -> dict[str, tuple[str, ...]]:
    """Most quirks are typed in with no tag, and are known by their cost."""
    return {
        row.name(): (
            *row.texts("tags"),
            *row.texts("categories"),
            *["quirk"] * (row["calc"].integer("points") == -1),
        )
        for row in rows
    }


def is_combat_reflexes(row: Node) -> bool:
    return slug(row.name()) in ("combat-reflexes", "enhanced-time-sense") and not row.rows("weapons")


def _tolerances(row: Node) -> list[str]:
    """Injury Tolerance has its kinds in the name, in modifiers, in the notes, or as traits of their own."""
    if slug(row.name()) in _TOLERANCES:
        kinds = [row.name()]
    elif found := re.match(r"injury[ _-]tolerance\b(.*)", row.name(), re.IGNORECASE):
        modifiers = [row.fill(modifier.text("name")) for modifier in row.enabled("modifiers")]
        known = [kind for text in modifiers for kind in _split(text) if slug(kind) in _TOLERANCES]
        noted = [kind for kind in _split(row.notes) if slug(kind) in _TOLERANCES]
        kinds = _split(found[1]) + known or noted or [kind for kind in modifiers if slug(kind)]
    else:
        return []
    names = (f"Injury Tolerance ({shorten(_TOLERANCES.get(slug(kind), kind), 60)})" for kind in kinds)
    return list(dict.fromkeys(names))


def _split(text: str) -> list[str]:
    return [part.strip(" -") for part in re.split(r"[(),;:&./]| and ", text) if slug(part)]
