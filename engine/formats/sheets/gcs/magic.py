"""Spells, and what they are cast with, as rows for the pack."""

import re
from collections.abc import Iterator

from fightlog.engine.formats.sheets.gcs.attributes import lost, stated
from fightlog.engine.formats.sheets.magic import power_row, power_rows, spell_row
from fightlog.engine.formats.sheets.rows.attacks.ranged import figure
from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.formats.sheets.rows.skills import Training
from fightlog.events.sheet import Row


def read_magic(document: Node, traits: list[Node], training: Training) -> Iterator[Row]:
    powers = power_rows((row.name(), row.integer("levels")) for row in traits)
    if reserve := stated(document, "er"):
        powers["Energy Reserve"] = power_row("Energy Reserve", whole(reserve), lost(document, "er"))
    yield from powers.values()
    for row in document.walk("spells"):
        if row.name() and not row.is_container:
            yield spell_row(
                row.name(),
                row["calc"].integer("level"),
                kind=row.text("spell_class"),
                cost=row.text("casting_cost"),
                maintain=row.text("maintenance_cost"),
                time=row.text("casting_time"),
                duration=row.text("duration"),
                resisted_by=row.text("resist"),
                **next((_attack(each, row, training) for each in row.rows("weapons")), {}),
            )


def _attack(weapon: Node, spell: Node, training: Training) -> dict[str, str]:
    damage = weapon["damage"]
    # On top of a blow, the base belongs to the blow, and the spell's own dice are in the type.
    base = "" if damage.text("st") else damage.text("base")
    if (divisor := damage.number("armor_divisor")) and divisor != 1 and re.search(r"\dd", base):
        base += f"({divisor:g})"
    skill, _ = training.skill_for(weapon, spell, natural=False, two_handed=False)
    level = weapon["calc"].integer("level")
    return {
        "damage": f"{base} {damage.text('type')}".strip(),
        "acc": figure(weapon, "accuracy"),
        "range": figure(weapon, "range"),
        "reach": figure(weapon, "reach"),
        "skill": skill,
        "to_hit": str(level) if level > 0 else "",
    }
