"""A weapon's damage. Readers raise ValueError with the reason it cannot be used."""

import re
from typing import get_args

from fightlog.engine.commands.figures import MAX_DICE, read_damage
from fightlog.engine.formats.sheets.rows.attacks.effects import KNOCKBACK
from fightlog.engine.formats.sheets.rows.node import Node, rounded, whole
from fightlog.engine.formats.sheets.text import shorten
from fightlog.events.copying import but
from fightlog.events.gear import Damage, DamageType

TYPES: dict[str, DamageType] = {name: name for name in get_args(DamageType)}


def read_type(weapon: Node) -> tuple[DamageType, str]:
    """The type, and any words after it, as in `cr ex`. Remarks in parentheses are dropped."""
    text = weapon["damage"].text("type")
    word, _, rest = text.partition("(")[0].strip().lower().partition(" ")
    if word not in TYPES:
        raise ValueError(f"its damage type, {shorten(text)}, is unknown" if text else "it has no damage type")
    return TYPES[word], shorten(" ".join(each for each in rest.split() if each not in KNOCKBACK))


def plain_dice(text: str, type: DamageType = "cr") -> Damage | None:
    """The dice at the start of a total such as `2d+3(2) cut`."""
    try:
        damage = read_damage(text.partition(" ")[0], type)
    except ValueError:
        return None
    return damage if damage.dice and not damage.base else None


def own_damage(fields: Node, type: DamageType, levels: int) -> Damage:
    """Before any wielder's ST and bonuses. `levels` is of the trait that gives the attack."""
    by_st = fields.text("st")
    swung, thrust = re.search(r"(^|_)sw", by_st), re.search(r"(^|_)thr", by_st)
    flat, each = _dice(fields.text("base")), _dice(fields.text("base_leveled"))
    if fields.flag("leveled") and not (swung or thrust):
        flat, each = Damage(), flat
    divisor = fields.number("armor_divisor") or 1
    damage = but(
        flat,
        base="sw" if swung else "thr" if thrust else "",
        dice=flat.dice + each.dice * levels,
        adds=whole(flat.adds + each.adds * levels),
        times=max(flat.times, each.times),
        divisor=rounded(divisor if divisor > 0 else 1),
        type=type,
    )
    if not damage.base and not damage.dice:
        raise ValueError("its damage has no dice")
    if damage.dice > MAX_DICE:
        raise ValueError(f"its damage has more than {MAX_DICE} dice")
    return damage


def _dice(text: str) -> Damage:
    try:
        return read_damage(text) if text else Damage()
    except ValueError:
        raise ValueError(f"its damage, {shorten(text)}, cannot be read") from None
