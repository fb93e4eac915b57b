"""Reads an actor. Its `img` and other addresses are never followed."""

import re
from collections import defaultdict

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.foundry.attacks import level_in, read_attack
from fightlog.engine.formats.sheets.foundry.lists import attack_rows, children, listed, nested, system_of
from fightlog.engine.formats.sheets.foundry.traits import read_traits
from fightlog.engine.formats.sheets.rows.kit import SHIELD
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.rows.weights import pounds
from fightlog.engine.formats.sheets.text import excerpt, listing
from fightlog.engine.formats.sheets.totals.stated import (
    Attack,
    Entry,
    Location,
    Skill,
    Spell,
    Stated,
    check_count,
    integer,
    number,
)
from fightlog.events.copying import but

_NATURAL = re.compile(
    r"(natural attacks?|unarmed|punch|kick|bite|fists?|slam|brawling|karate|boxing)$"
    r"|(\w+ )?(claws?|talons?|teeth|fangs?|horns?|tail|breath|sting(er)?|hoo(f|ves)|beak|tentacles?|touch)\b",
    re.IGNORECASE,
)
_ATTRIBUTES = ("ST", "DX", "IQ", "HT", "WILL", "PER")
_DB = re.compile(r"\+?(\d) ?DB\b|\bDB:? ?\+?(\d)")
_SIZES = {"large": 3, "medium": 2, "heavy cloak": 2}


def is_foundry(document: Node) -> bool:
    return "name" in document and bool(system_of(document)) and "version" not in document


def read_actor(actor: Node, file: str) -> Stated:
    system = system_of(actor)
    if not system["attributes"]["ST"]:
        raise Unreadable(f"{file} is from Foundry, but is not an actor of the GURPS Game Aid.")
    check_count(attack_rows(actor), "attacks", file)
    for key in ("ads", "skills", "spells", "carried"):
        check_count(nested(listed(actor, key)), "rows in a list", file)
    check_count(nested(system["equipment"].entries("other")), "rows in a list", file)
    attacks: dict[str, list[Attack]] = defaultdict(list)
    owners: dict[str, str] = {}
    for name, row, ranged in attack_rows(actor):
        attacks[name].append(read_attack(row, ranged))
        if row.text("itemid"):
            owners[row.text("itemid")] = name
    off: list[str] = []
    assumed: list[str] = []
    spells = tuple(_spell(row, attacks) for row in nested(listed(actor, "spells")) if not children(row))
    items = _items(actor, attacks, owners)
    check_count((attack for item in items for attack in item.attacks), "attacks", file)
    traits = [
        but(trait, attacks=(*attacks.pop(trait.name, ()), *attacks.pop(f"{trait.name} {trait.levels}", ())))
        for trait in read_traits(listed(actor, "ads"), off)
    ]
    skills = tuple(_skill(row) for row in nested(listed(actor, "skills")) if not children(row))
    learned = {skill.name for skill in skills}
    limbs = [
        Entry(name, tuple(rows)) for name, rows in attacks.items() if name in learned or _NATURAL.match(name)
    ]
    natural = {limb.name for limb in limbs}
    items += [Entry(name, tuple(rows)) for name, rows in attacks.items() if name not in natural]
    items = [_with_db(item, assumed) for item in items]
    loads = system.entries("encumbrance")
    laden = next((row for row in loads if row.flag("current")), Node())
    origin = system["additionalresources"]
    from_gca = origin.text("importversion").startswith("GCA") or ".gca" in origin.text("importname").lower()
    locations = tuple(map(_location, system.entries("hitlocationsV2") or system.entries("hitlocations")))
    lists = {
        "Bonuses that Foundry adds from items are not in play, so give them by hand": _item_bonuses(actor),
        "Traits that are switched off on the sheet": off,
        "A shield's DB is not on the sheet, so it is assumed": assumed,
        "Attributes with no imported score, whose last value is used": [
            name for name in _ATTRIBUTES if number(system["attributes"][name].text("import")) is None
        ],
        "Pools that are not tracked": [row.name() for row in origin.entries("tracker") if row.name()],
    }
    return Stated(
        actor.text("name"),
        _figures(system, loads[0] if loads else Node()),
        tuple(traits),
        tuple(limbs),
        tuple(items),
        skills,
        spells,
        locations,
        origin.text("bodyplan"),
        locations,
        thrust=system.text("thrust"),
        swing=system.text("swing"),
        hand=system["traits"].text("hand"),
        gender=system["traits"].text("gender"),
        hp_left=integer(system["HP"].text("value")),
        fp_left=integer(system["FP"].text("value")),
        laden_dodge=integer(laden.text("dodge")) or None,
        laden_move=integer(laden.text("move")) or None,
        load_between=_load_between(loads),
        laden_skills=not from_gca,
        db_in_all=not from_gca,
        cautions=tuple(f"{title}: {listing(names)}." for title, names in lists.items() if names),
    )


def _figures(system: Node, unladen: Node) -> dict[str, float | None]:
    def attribute(row: Node) -> float | None:
        """`value` is often a stale 10, but the oldest actors have nothing else."""
        imported = number(row.text("import"))
        return number(row.text("value")) if imported is None else imported

    return {name.lower(): attribute(system["attributes"][name]) for name in _ATTRIBUTES} | {
        "hp": number(system["HP"].text("max")) or None,
        "fp": number(system["FP"].text("max")),
        "speed": number(system["basicspeed"].text("value")),
        "move": number(system["basicmove"].text("value")),
        "sm": number(system["traits"].text("sizemod")),
        "lift": pounds(system["liftingmoving"].text("basiclift") or unladen.text("weight")),
        "dodge": number(unladen.text("dodge")) or number(system["dodge"].text("value")),
    }


def _load_between(loads: list[Node]) -> tuple[float, float] | None:
    limits = [-1, *(pounds(row.text("weight")) or 0 for row in loads)]
    level = next((level for level, row in enumerate(loads) if row.flag("current")), None)
    return None if level is None or not all(limits) else (limits[level], limits[level + 1])


def _skill(row: Node) -> Skill:
    """A technique's type has no attribute in it."""
    technique = re.fullmatch(r"[AH]|Tech.*", row.text("type"), re.IGNORECASE)
    return Skill(row.text("name"), level_in(row) or 0, bool(technique))


def _spell(row: Node, attacks: dict[str, list[Attack]]) -> Spell:
    return Spell(
        row.text("name"),
        level_in(row) or 0,
        kind=row.text("class"),
        cost=row.text("cost"),
        maintain=row.text("maintain"),
        time=row.text("casttime"),
        duration=row.text("duration"),
        resisted_by=row.text("resist"),
        attack=next(iter(attacks.pop(row.text("name"), ())), None),
    )


def _items(actor: Node, attacks: dict[str, list[Attack]], owners: dict[str, str]) -> list[Entry]:
    """Takes from `attacks` those that belong to equipment. An item may have been renamed since."""
    items: list[Entry] = []
    taken = set()
    carried = [row for row in nested(listed(actor, "carried")) if not row.denies("carried")]
    for row in (*carried, *nested(system_of(actor)["equipment"].entries("other"))):
        name = owners.get(row.text("itemid"), row.text("name"))
        count = number(row.text("count"))
        item = Entry(
            name,
            tuple(attacks.get(name, ())),
            notes=row.text("notes"),
            count=1 if count is None else max(count, 0),
            weight=max(pounds(row.text("weight")) or 0.0, 0.0),
            equipped=not row.denies("equipped"),
        )
        if len(items) >= len(carried):
            item = but(item, count=0, equipped=False, attacks=() if name in taken else item.attacks)
        items.append(item)
        taken.add(name)
    for name in taken:
        attacks.pop(name, None)
    return items


def _with_db(item: Entry, assumed: list[str]) -> Entry:
    notes = _DB.search(" ".join((item.notes, *(attack.notes for attack in item.attacks))))
    blocks = any(attack.block for attack in item.attacks)
    if not (blocks or (SHIELD.search(item.name) and (notes or item.attacks))):
        return item
    if notes:
        return but(item, db=int(notes[1] or notes[2]))
    words = item.name.lower().replace(",", "").split()
    db = next((db for size, db in _SIZES.items() if set(size.split()) <= set(words)), 1)
    assumed += [f"{item.name} {db}"] * item.equipped
    return but(item, db=db)


def _location(row: Node) -> Location:
    """`dr` is a cache. `drMod` and `drCap` are changes made at the table."""
    dr = row.text("import") or row.text("dr")
    more, cap = integer(row.text("drMod")) or 0, integer(row.text("drCap"))

    def changed(total: int) -> int:
        return max(min(total + more, cap) if cap else total + more, 0)

    split = {kind.lower(): integer(row["split"].text(kind)) for kind in row["split"]}
    return Location(
        row.text("where"),
        re.sub(r"(?:^|(?<=/))\d{1,5}", lambda found: str(changed(int(found[0]))), dr or "0" * bool(more)),
        {kind: changed(total) for kind, total in split.items() if total is not None and kind != "all"},
        roll=row.text("roll") or row.text("rollText"),
        penalty=integer(row.text("penalty")),
    )


def _item_bonuses(actor: Node) -> list[str]:
    return [
        f"{item.name()} ({excerpt(bonuses)})"
        for item in actor.rows("items")
        if (bonuses := system_of(item).text("bonuses"))
        and not (system_of(item).denies("equipped") or system_of(item).denies("carried"))
    ]
