"""Reads the first character in a file, with the loadout that is in use."""

import re
from collections import Counter
from collections.abc import Iterator

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.gca.traits import full_name, modes_of, read_entry, read_skill, read_spell
from fightlog.engine.formats.sheets.rows.kit import SHIELD
from fightlog.engine.formats.sheets.rows.node import Node, rounded
from fightlog.engine.formats.sheets.text import listing
from fightlog.engine.formats.sheets.totals.stated import Entry, Location, Stated, check_count, integer, number
from fightlog.events.copying import but

LISTS = frozenset(
    (
        "character",
        "trait",
        "attackmode",
        "modifier",
        "loadout",
        "item",
        "bodyitem",
        "hitlocationline",
        "basicdamage",
    )
)

_FIGURES = {
    **{name.lower(): name for name in ("ST", "DX", "IQ", "HT", "Will", "Dodge")},
    **{"per": "Perception", "hp": "Hit Points", "fp": "Fatigue Points", "sm": "Size Modifier"},
    **{"speed": "Basic Speed", "move": "Basic Move", "lift": "Basic Lift", "parry_bonus": "Parry"},
}
# The lists of traits, each with the tag that its traits get.
_TRAITS = {
    **dict.fromkeys(("advantages", "perks", "disadvantages", "features"), ""),
    **{"quirks": "quirk", "languages": "language", "cultures": "social"},
}
_DEEPEST = 100


def read_gca(root: Node, file: str) -> Stated:
    if not root.rows("character"):
        raise Unreadable(f"{file} is a GCA 5 file with no character in it.")
    character, *others = root.rows("character")

    def traits(kind: str) -> list[Node]:
        return character["traits"][kind].rows("trait")

    kinds = ("attributes", "skills", "spells", "equipment", *_TRAITS)
    for kind in kinds:
        check_count(traits(kind), "rows in a list", file)
    check_count(
        (mode for kind in kinds for trait in traits(kind) for mode in modes_of(trait)), "attacks", file
    )
    cautions = [f"Only the file's first character is read, and not: {listing([c.name() for c in others])}."]
    cautions *= bool(others)
    attributes = {trait.text("name"): trait for trait in traits("attributes")}
    scores = {name: number(trait.text("score")) for name, trait in attributes.items()}
    loadouts = character["loadouts"].rows("loadout")
    current = character.text("currentloadout")
    loadout = next((each for each in loadouts if current and each.text("name") == current), Node())
    striking = scores.get("Striking ST") or scores.get("ST")
    rows = character["basicdamages"].rows("basicdamage")
    damage = next((row for row in rows if number(row.text("st")) == striking), Node())
    table = loadout["hitlocationtable"] or character["hitlocationtable"]
    return Stated(
        character.text("name"),
        {key: scores.get(name) for key, name in _FIGURES.items()},
        tuple(
            read_entry(trait, tag)
            for kind, tag in _TRAITS.items()
            for trait in traits(kind)
            if trait.text("cat") != "Attributes"
        ),
        tuple(
            entry for trait in traits("attributes") + traits("skills") if (entry := read_entry(trait)).attacks
        ),
        tuple(_items(traits("equipment"), loadout)),
        tuple(map(read_skill, traits("skills"))),
        tuple(map(read_spell, traits("spells"))),
        _protection(character, loadout, traits("equipment"), cautions),
        character.text("bodytype"),
        tuple(
            Location(line.text("location"), roll=line.text("roll"), penalty=integer(line.text("penalty")))
            for line in table.rows("hitlocationline")
        ),
        thrust=_dice(damage, "th"),
        swing=_dice(damage, "sw"),
        striking_st=None if striking is None else int(striking),
        db_in_all=bool(re.search(r"shield|\bDB\b", attributes.get("Dodge", Node()).text("bonuslist"), re.I)),
        cautions=tuple(cautions),
        portrait=character["vitals"].uncut("portraitimage"),
    )


def _dice(row: Node, base: str) -> str:
    return f"{row.text(base + 'base')}d{integer(row.text(base + 'add')) or 0:+}" if row else ""


def _items(equipment: list[Node], loadout: Node) -> Iterator[Entry]:
    """A weight is of the whole stack with its contents. What is in a chosen container is chosen too."""
    chosen = {f"k{item.text('@idkey')}" for item in loadout["items"].rows("item")}
    parents = {f"k{trait.text('@idkey')}": trait.text("parentkey") for trait in equipment}
    contents: Counter[str] = Counter()
    for trait in equipment:
        contents[trait.text("parentkey")] += round((number(trait.text("weight")) or 0) * 1000)
    for trait in equipment:
        holder = key = f"k{trait.text('@idkey')}"
        for _ in range(_DEEPEST):
            if holder in chosen or holder not in parents:
                break
            holder = parents[holder]
        carried = holder in chosen or not loadout
        count = number(trait.text("count"))
        count = 1 if count is None else max(count, 0)
        weight = max((number(trait.text("weight")) or 0) - contents[key] / 1000, 0)
        entry = read_entry(trait, *["armor"] * bool(trait["armordata"].text("chardr")), natural=False)
        shield = any(integer(attack.block) for attack in entry.attacks) or SHIELD.search(full_name(trait))
        yield but(
            entry,
            count=count * carried,
            weight=rounded(weight / (count or 1)),
            equipped=carried,
            db=max(integer(trait["armordata"].text("chardb")) or 0, 0) if shield else 0,
        )


def _protection(
    character: Node, loadout: Node, equipment: list[Node], cautions: list[str]
) -> tuple[Location, ...]:
    own, worn = character["body"].rows("bodyitem"), loadout["body"].rows("bodyitem")
    if _total(own) > _total(worn) and loadout:
        cautions.append(f"The loadout {loadout.name()} has less DR than the body, so the body's is used.")
    # A split DR is traced to its armor by the gap between its figures, which other layers leave alone.
    notes = {_gap(each["armordata"].text("chardr")): _armor_notes(each) for each in equipment}
    return tuple(
        Location(part.text("name"), part.text("dr"), notes=notes.get(_gap(part.text("dr")), ""))
        for part in max(worn, own, key=lambda parts: (_total(parts), bool(parts)))
    )


def _armor_notes(trait: Node) -> str:
    return f"{trait['armordata'].text('drnotes')} {trait['ref'].text('itemnotes')}"


def _total(parts: list[Node]) -> int:
    return sum(integer(part.text("dr")) or 0 for part in parts)


def _gap(dr: str) -> int:
    high, _, low = dr.partition("/")
    return (integer(high) or 0) - (integer(low) or 0) if low else 0
