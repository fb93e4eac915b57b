"""A sheet's table of hit locations, and its count of legs."""

from fightlog.engine.commands.body_plans import MAX_LEGS, PAIRED, PLANS, ROLLS, SINGLE, part_of, read_plan
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import clean, shorten
from fightlog.engine.rules.basics.anatomy import legs_in
from fightlog.engine.rules.injury.locations import APPENDAGE, LOCATION
from fightlog.events.words import slug

MAX_ROWS = 40
SPELLINGS = {"brain": "skull", "chest": "torso", "feet": "foot"} | {f"{part}s": part for part in PAIRED}

_PENALTIES = {"torso": 0} | {
    part: -number.default for part, number in (*LOCATION.numbers.items(), *APPENDAGE.numbers.items())
}


def read_body(document: Node, left_out: list[str]) -> str:
    """As `body=` spells it. Empty for a humanoid."""
    table = document["settings"]["body_type"] or document["settings"]["hit_locations"]
    rows, name = table.rows("locations"), slug(table.name())
    if not any(row.integer("slots") > 0 for row in rows):
        if len(rows) == 1 and not _part(rows[0]):
            return "torso:3-18"
        if name and name not in PLANS:
            left_out.append(f"The body plan ({table.name()}) is left out: its table has no rolls.")
        return name if name in PLANS and name != "humanoid" else ""
    on_3d = table.text("roll") in ("", "3d", "3d6")
    if not on_3d or len(rows) > MAX_ROWS:
        left_out.append(
            f"The body plan ({table.name() or 'unnamed'}) is left out, and a humanoid's is used: "
            f"a table is rolled on 3d, and has at most {MAX_ROWS} rows."
        )
        return ""
    spelled, roll = [], ROLLS.start
    for row in rows:
        slots = max(0, min(row.integer("slots"), ROLLS.stop - roll))
        spelled.append(_row(row, f"{roll}-{roll + slots - 1}" if slots else "", left_out))
        roll += slots
    if roll < ROLLS.stop:
        # The library's tables for serpents stop short, as do some that are made by hand.
        left_out.append(f"The body's table has nothing for rolls of {roll} and up, so they hit the torso.")
        spelled.append(f"torso:{roll}-18")
    body = " ".join(spelled)
    body = next((known for known in PLANS if read_plan(known) == read_plan(body)), body)
    return "" if body == "humanoid" else body


def _part(row: Node) -> str:
    word = SPELLINGS.get(row.text("id").lower(), row.text("id").lower())
    return word if word in (*SINGLE, *PAIRED) else ""


def _row(row: Node, rolls: str, left_out: list[str]) -> str:
    part, title = _part(row), shorten(clean(row.text("table_name") or row.text("id")))
    if row["sub_table"].rows("locations"):
        left_out.append(f"The table within the hit location {title} is left out.")
    if not part:
        left_out.append(f"The hit location {title} is left out: a blow there hits the torso.")
        return f"torso:{rolls}"
    words = title.lower()
    rank = next((rank for rank in ("fore", "hind") if rank in words and part in ("leg", "foot")), "")
    side = next((f"{side}-" for side in ("right", "left") if side in words and part in PAIRED), "")
    own = max(-99, min(99, row.integer("hit_penalty")))
    differs = "hit_penalty" in row and own != _PENALTIES[part_of(part)]
    return f"{side}{rank}{part}:{rolls}:{own if differs else ''}".rstrip(":")


def read_legs(traits: list[Node], left_out: list[str]) -> int:
    """Extra Legs has its count in the name, a modifier or the notes. 0 leaves it to the body."""
    rows = [row for row in traits if slug(row.name()).startswith("extra-legs")]
    texts = [
        text
        for row in rows
        for text in (
            row.name(),
            row.notes,
            *(row.fill(each.text("name")) for each in row.enabled("modifiers")),
        )
    ]
    legs = next((count for text in texts if (count := legs_in(text)) > 2), 0)
    if legs > MAX_LEGS:
        left_out.append(f"Only {MAX_LEGS} of its {legs} legs count.")
    return min(legs, MAX_LEGS)
