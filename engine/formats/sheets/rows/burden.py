"""GCS saves Judo and Karate with encumbrance taken off. The rules take it off as the load changes."""

from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.rules.basics.armory import family, lift_at
from fightlog.engine.rules.basics.burden import NIMBLE
from fightlog.engine.rules.basics.fighters import level_of_load
from fightlog.events.sheet import Sheet
from fightlog.events.words import slug


def saved_burden(sheet: Sheet, weight: float) -> int:
    return level_of_load(weight, lift_at(sheet.st) if sheet.lift is None else sheet.lift)


def unburdened(document: Node, skills: dict[str, int], burden: int) -> dict[str, int]:
    """The levels with no load, for those skills and for the techniques that rest on them."""
    rows = [row for row in document.walk("skills") if row.name()] if burden else []
    laden = {
        slug(row.name())
        for row in rows
        if row.name().title() in NIMBLE and row.integer("encumbrance_penalty_multiplier")
    }
    bases: dict[str, str] = {}
    for row in rows:
        base = slug(row.fill(row["default"].text("name"))) or slug(row.name())
        # A technique that is learned for a second skill has that skill's name after its own.
        bases.setdefault(family(row.name()), base)
        bases[f"{slug(row.name())}-({base})"] = base
    return {
        name: whole(level + burden) if bases.get(slug(name), bases.get(family(name))) in laden else level
        for name, level in skills.items()
    }
