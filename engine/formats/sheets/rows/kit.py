"""Gear as it is known by name, with one name for each kind so that the notation can tell them apart."""

import re
from collections import Counter
from collections.abc import Iterable

from fightlog.engine.commands.base import MAX_COUNT
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import MAX_NAME, listing, shorten
from fightlog.events.copying import but
from fightlog.events.gear import Gear, Quality
from fightlog.events.sheet import Kit
from fightlog.events.words import slug

SHIELD = re.compile(r"\b(shield|buckler|cloak)\b", re.IGNORECASE)

_AMMUNITION = re.compile(r"\b(arrow|bolt|quarrel)s?( ?[,(].*)?$", re.IGNORECASE)
_QUALITIES: tuple[tuple[str, Quality], ...] = (
    (r"very[ -]fine\b", "very-fine"),
    (r"fine\b", "fine"),
    (r"cheap\b", "cheap"),
)


def names_ammunition(name: str) -> bool:
    return bool(_AMMUNITION.search(name)) and "quiver" not in name.lower()


def quality_of(row: Node) -> Quality:
    names = [modifier.text("name").lower() for modifier in row.enabled("modifiers")]
    # "Fine (Balance)" and the like say nothing about breakage.
    names = [name for name in names if not re.search(r"balance|accura|reliab", name)]
    for pattern, quality in _QUALITIES:
        if any(re.search(rf"\b{pattern}", name) for name in names):
            return quality
    return "good"


def at_hand(rows: list[Kit], packed: list[str], idle: list[str], left_out: list[str]) -> tuple[Kit, ...]:
    """`packed` names the weapons that are not equipped, and `idle` what is of no use in a fight."""
    kit = gather(rows)
    for each in kit:
        if each.count > MAX_COUNT:
            left_out.append(f"Only {MAX_COUNT} of {each.gear.name} are at hand; the rest count as load.")
    if packed:
        left_out.append(f"Not equipped on the sheet, so not at hand: {listing(packed)}.")
    if idle:
        left_out.append(f"Equipment that counts only as weight: {listing(idle)}.")
    return tuple(but(each, count=min(each.count, MAX_COUNT)) for each in kit)


def gather(rows: Iterable[Kit]) -> list[Kit]:
    """Rows that are alike are merged. Others that share a name are numbered: Knife, Knife 2."""
    counts: Counter[Gear] = Counter()
    for row in rows:
        counts[row.gear] += row.count
    taken = {slug(gear.name) for gear in counts}
    numbers: Counter[str] = Counter()
    kit = []
    for gear, count in counts.items():
        name, key = gear.name, slug(gear.name)
        numbers[key] += 1
        if numbers[key] > 1:
            stem = shorten(name, MAX_NAME - 8)
            while slug(name := f"{stem} {numbers[key]}") in taken:
                numbers[key] += 1
            taken.add(slug(name))
        kit.append(Kit(but(gear, name=name), 1 if gear.natural else count))
    return kit
