"""Rows of equipment as gear: weapons, shields and ammunition."""

import re

from fightlog.engine.formats.sheets.rows.attacks.modes import ModeReader, Wielder
from fightlog.engine.formats.sheets.rows.features import attribute_bonus, features
from fightlog.engine.formats.sheets.rows.kit import SHIELD, gather, names_ammunition, quality_of
from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.formats.sheets.rows.weights import own_weight
from fightlog.engine.notation.sheet_limits import abridged
from fightlog.events.gear import Gear
from fightlog.events.sheet import Kit, Library


def item_name(row: Node) -> str:
    return row.name("description") or "Unnamed item"


def defense_bonus(row: Node) -> int:
    """A shield's DB. An amulet that helps every defense is no shield, and stays in the sheet's bonuses."""
    blocks = any(weapon.text("block").lower() not in ("", "no", "-") for weapon in row.rows("weapons"))
    if not blocks and not SHIELD.search(item_name(row)):
        return 0
    # Older shields add to each defense outright; newer ones only state the bonus.
    # A switch on either stands for having the shield ready, which the rules keep track of.
    outright = sum(
        amount
        for feature, amount in features([row], "attribute_bonus", even_off=True)
        if feature.text("attribute") == "block"
    )
    stated = sum(
        amount
        for feature, amount in features([row], "conditional_modifier", even_off=True)
        if re.search(r"dodge\W+parry\W+(and )?block", feature.text("situation").lower())
    )
    return max(whole(outright + stated), 0)


def shields_in(defense: str, equipped: list[Node]) -> int:
    """How much of the sheet's total for that defense comes from shields."""
    return attribute_bonus(filter(defense_bonus, equipped), defense)


def is_ammunition(row: Node) -> bool:
    return names_ammunition(item_name(row)) and not row.is_container


def read_gear(row: Node, wielder: Wielder | None, left_out: list[str]) -> Gear | None:
    """None for a row that is of no use in a fight."""
    name = item_name(row)
    modes = ModeReader(name, row, wielder, left_out).read(row.rows("weapons"))
    db = defense_bonus(row)
    ammunition = not modes and is_ammunition(row)
    if not (modes or db or ammunition):
        return None
    weight = own_weight(row)
    if weight is None:
        left_out.append(f"{name} has a weight that cannot be read.")
    return Gear(name, weight or 0.0, modes, db, "Arrow" if ammunition else "", quality=quality_of(row))


def read_library(document: Node) -> Library:
    left_out: list[str] = []
    found = (read_gear(row, None, left_out) for row in document.walk("rows"))
    kit = gather(Kit(gear) for gear in found if gear)
    return Library(tuple(each.gear for each in kit), abridged(left_out))
