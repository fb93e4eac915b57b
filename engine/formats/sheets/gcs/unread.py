"""What else in a GCS file could change a roll and is not used."""

import re
from collections.abc import Iterator

from fightlog.engine.formats.sheets.gcs.attributes import stated
from fightlog.engine.formats.sheets.gcs.belongings import carried
from fightlog.engine.formats.sheets.gcs.equipment import defense_bonus, item_name
from fightlog.engine.formats.sheets.rows.attacks.effects import idle_modifiers, remark_on
from fightlog.engine.formats.sheets.rows.attacks.ranged import figure
from fightlog.engine.formats.sheets.rows.features import features, is_off
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import excerpt, listing, shorten

_LISTS = ("attributes", "traits", "advantages", "skills", "spells", "equipment")


def read_cautions(document: Node, traits: list[Node], equipped: list[Node], speed: float) -> Iterator[str]:
    if not any(row.text("attr_id").lower() == "basic_speed" for row in document.rows("attributes")):
        yield f"The sheet has no Basic Speed, so {speed:g} is assumed, from DX and HT."
    rows = [*traits, *equipped]
    weapons = [(_title(row), weapon) for row in rows for weapon in row.rows("weapons")]
    pools = [row.text("attr_id") for row in document.rows("attributes") if "current" in row["calc"]]
    lists = {
        "Entries that cannot be read": [f"{n} in {key}" for key in _LISTS if (n := _odd(document, key))],
        "Parts that cannot be read": list(_odd_parts(document, rows)),
        "Modifiers of an attack that no rule reads": [
            f"{_title(row)} ({', '.join(names)})"
            for row in traits
            if row.rows("weapons") and (names := idle_modifiers(row))
        ],
        "Remarks on an attack that no rule reads": [
            f"{_title(row)} ({excerpt(remark)})"
            for row in rows
            for weapon in row.rows("weapons")
            if (remark := remark_on(weapon))
        ],
        "Bonuses that are switched off on the sheet": [_title(row) for row in rows if _has_off(row)],
        "Bonuses for a situation, to give with modifier=": [
            f"{_title(row)} {amount:+} {shorten(feature.text('situation'))}"
            for row in equipped
            if not defense_bonus(row)
            for feature, amount in features([row], "conditional_modifier")
        ],
        "Only the first Parry is used": [name for name, each in weapons if "/" in each.text("parry")],
        "A scope's Acc is not counted": [
            name for name, each in weapons if re.match(r"\d+ ?\+ ?[1-9]", figure(each, "accuracy"))
        ],
        "A bipod or mount is not counted": [
            name for name, each in weapons if re.search(r"\d.?[BMR]", figure(each, "strength"))
        ],
        "Modes that the sheet hides": [
            f"{name} ({each.name('usage') or 'unnamed'})" for name, each in weapons if each.flag("hide")
        ],
        "Armor that is not equipped": [
            item_name(row) for row, count in carried(document) if not count and _is_armor(row)
        ],
        "Weapons and armor that are not carried": [
            item_name(row)
            for row in document.walk("other_equipment")
            if row.rows("weapons") or defense_bonus(row) or _is_armor(row)
        ],
        "Pools that are not tracked": [
            shorten(pool) for pool in pools if pool.lower() not in ("hp", "fp") and stated(document, pool)
        ],
    }
    yield from (f"{title}: {listing(names)}." for title, names in lists.items() if names)


def _title(row: Node) -> str:
    return row.name() or item_name(row)


def _is_armor(row: Node) -> bool:
    return any(features([row], "dr_bonus"))


def _has_off(row: Node) -> bool:
    """A shield's DB is not lost to its switch."""
    sources = (row, *row.enabled("modifiers"))
    off = any(is_off(feature, row) for source in sources for feature in source.rows("features"))
    return off and not ("description" in row and defense_bonus(row))


def _odd_parts(document: Node, rows: list[Node]) -> Iterator[str]:
    """Fields that are there, and of a shape that reads as nothing."""
    settings = document["settings"]
    for key in ("body_type", "hit_locations"):
        if settings.text(key) or settings.rows(key) or settings[key].strays("locations"):
            yield "some or all of the body's table"
    if document["profile"].text("SM") and document["profile"].number("SM") is None:
        yield "the Size Modifier"
    for row in rows:
        odd = [key for key in ("weapons", "modifiers", "features") if row.strays(key)]
        odd += ["levels"] * bool(row.text("levels") and row.number("levels") is None)
        yield from (f"the {key} of {_title(row)}" for key in odd)


def _odd(document: Node, key: str) -> int:
    """Entries that are not rows at all, and rows that have no name to go by."""
    rows = list(document.walk(key, lambda row: not row.flag("disabled")))
    nameless = [
        row
        for row in rows
        if key != "equipment"
        and not (row.is_container or row.name() or row.text("attr_id") or row.rows("weapons"))
    ]
    return len(nameless) + document.strays(key) + sum(row.strays("children") for row in rows)
