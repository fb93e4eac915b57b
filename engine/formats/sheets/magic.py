"""The rows in which the reader of any format hands over magic. Costs and times stay the sheet's own text."""

import re
from collections.abc import Iterable

from fightlog.engine.formats.sheets.text import listing, shorten
from fightlog.engine.notation.sheet_limits import MAX_TEXT
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.sheet import Row

PACK = "spells"

_POWERS = {
    "Magery": r"(ritual )?magery|magical aptitude",
    "Magic Resistance": r"(improved )?magic resistance",
    "Energy Reserve": r"energy reserve",
}


def spell_row(
    name: str,
    level: int,
    *,
    kind: str = "",
    cost: str = "",
    maintain: str = "",
    time: str = "",
    duration: str = "",
    resisted_by: str = "",
    damage: str = "",
    acc: str = "",
    range: str = "",
    reach: str = "",
    skill: str = "",
    to_hit: str = "",
) -> Row:
    """`kind` is its class. `damage` has its scaling, as in `1d burn ex/2 points`; `skill` is what aims it."""
    fields = {
        **{"class": kind, "cost": cost, "maintain": maintain, "time": time, "duration": duration},
        **{"resisted-by": resisted_by, "damage": damage, "acc": acc, "range": range, "reach": reach},
        **{"skill": skill, "to-hit": to_hit},
    }
    return Row(PACK, "spell", name, level, FrozenMap({k: shorten(v) for k, v in fields.items() if v}))


def power_row(name: str, level: int, spent: int = 0) -> Row:
    return Row(PACK, "power", name, level, FrozenMap({"spent": str(spent)} if spent else {}))


def power_rows(traits: Iterable[tuple[str, int]]) -> dict[str, Row]:
    """Each under its plain name, and with its true level: among a character's traits, Magery 0 is 1."""
    levels: dict[str, int] = {}
    for trait, level in traits:
        for name, pattern in _POWERS.items():
            if found := re.match(rf"(?:{pattern})\b ?(?P<level>\d{{1,3}})?", trait, re.IGNORECASE):
                levels[name] = levels.get(name, 0) + (max(level, 0) or int(found["level"] or 0))
    return {name: power_row(name, level) for name, level in levels.items()}


def without_magic(rows: Iterable[Row]) -> FrozenMap[str, str]:
    """For a character's `without`, and so for its `left_out` too."""
    spells = [row.name for row in rows if row.kind == "spell"]
    return FrozenMap({PACK: f"Spells are left out: {listing(spells)}."[:MAX_TEXT]} if spells else {})
