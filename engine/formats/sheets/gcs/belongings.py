"""What a character brings to a fight: equipment, and the attacks that traits give."""

import math
from collections.abc import Iterator

from fightlog.engine.formats.sheets.gcs.equipment import defense_bonus, is_ammunition, item_name, read_gear
from fightlog.engine.formats.sheets.rows.attacks.modes import ModeReader, Wielder
from fightlog.engine.formats.sheets.rows.kit import at_hand
from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.formats.sheets.rows.weights import quantity
from fightlog.events.gear import Gear
from fightlog.events.sheet import Kit
from fightlog.events.words import slug

_EFFECTS = ("dr_bonus", "attribute_bonus", "skill_bonus", "weapon_bonus", "contained_weight_reduction")


def carried(parent: Node, key: str = "equipment", each: float = 1) -> Iterator[tuple[Node, int]]:
    """Each row, and how many are equipped: none, unless it and all that hold it are."""
    for row in parent.rows(key):
        count = whole(math.ceil(each * quantity(row))) if row.flag("equipped") else 0
        yield row, count
        yield from carried(row, "children", count)


def read_kit(document: Node, traits: list[Node], wielder: Wielder, left_out: list[str]) -> tuple[Kit, ...]:
    rows: list[Kit] = []
    idle, packed = [], []
    for row, count in carried(document):
        if not count:
            if row.rows("weapons") or defense_bonus(row) or is_ammunition(row):
                packed.append(item_name(row))
        elif gear := read_gear(row, wielder, left_out):
            rows.append(Kit(gear, count))
        elif not (row.rows("weapons") or row.rows("children") or _has_effect(row)):
            idle.append(item_name(row))
    for row in (*traits, *document.walk("skills")):
        rows += [Kit(gear) for gear in _natural(row, wielder, left_out)]
    return at_hand(rows, packed, idle, left_out)


def _has_effect(row: Node) -> bool:
    sources = (row, *row.enabled("modifiers"))
    return any(feature.text("type") in _EFFECTS for source in sources for feature in source.rows("features"))


def _natural(row: Node, wielder: Wielder, left_out: list[str]) -> Iterator[Gear]:
    title = row.name() or "Unnamed attack"
    attacks: dict[str, list[Node]] = {}
    for weapon in row.rows("weapons"):
        usage = weapon.name("usage") if slug(title) == "natural-attacks" else ""
        attacks.setdefault(usage or title, []).append(weapon)
    for name, weapons in attacks.items():
        if modes := ModeReader(name, row, wielder, left_out, natural=True).read(weapons):
            yield Gear(name, modes=modes, natural=True)
