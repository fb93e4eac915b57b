"""Explosions, cones and areas, from a weapon's damage or the modifiers of the trait that gives it."""

import re

from fightlog.engine.commands.areas import MAX_SPREAD, read_fragments
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.events.areas import Spread

EXPLOSIVE = re.compile(r"\b(?:ex|exp|explosive)\b\.?", re.IGNORECASE)


def read_spread(weapon: Node, owner: Node) -> tuple[Spread | None, list[str]]:
    """Also what of it is not played."""
    fields, lost = weapon["damage"], []
    modifiers = owner.enabled("modifiers")

    def named(pattern: str) -> Node | None:
        return next((each for each in modifiers if re.match(pattern, each.text("name"), re.IGNORECASE)), None)

    if cone := named(r"cone\b"):
        width = _yards(cone) or cone.integer("levels")
        return Spread("cone", min(max(width, 0), MAX_SPREAD)), [] if width else [
            "a stated width for its cone"
        ]
    if area := named(r"area effect\b"):
        radius = _yards(area) or 2 ** min(max(area.integer("levels"), 1), 10)
        return Spread("area", min(radius, MAX_SPREAD)), []
    explosion, shards = named(r"explosi(on|ve)\b"), named(r"fragmentation\b")
    fragments = fields.text("fragmentation") or (f"{max(shards.integer('levels'), 1)}d" if shards else "")
    if not (explosion or fragments or EXPLOSIVE.search(fields.text("type"))):
        return None, ["its area, which has no size"] if weapon.text("usage").lower() == "area" else []
    if explosion and explosion.integer("levels") > 1:
        lost.append("the gentler falloff of its Explosion")
    if re.search(r"\bfuse\b", f"{owner.notes} {weapon.text('usage_notes')}", re.IGNORECASE):
        lost.append("its fuse: it goes off as it lands")
    if (
        fields.text("fragmentation_type") not in ("", "cut")
        or fields.integer("fragmentation_armor_divisor") > 1
    ):
        lost.append("its fragments' own type and divisor")
    try:
        return Spread(fragments=read_fragments(fragments) if fragments else ""), lost
    except ValueError:
        return Spread(), [*lost, "fragmentation"]


def _yards(modifier: Node) -> int:
    found = re.search(r"\b(\d{1,4})[ -]?(?:yards?|yds?)\b", f"{modifier.text('name')} {modifier.notes}", re.I)
    return int(found[1]) if found else 0
