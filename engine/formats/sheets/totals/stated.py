"""A character as such a file states it. Text is the file's own, and a figure that it lacks is None."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from attrs import Factory

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.sheets.rows.node import Node, rounded
from fightlog.events.freezing import frozen

MAX_ROWS = 1_000


@frozen
class Attack:
    """`parry` is the score and `parry_modifier` the weapon's own, either with its U or F.

    `skills` are written like `Guns (Pistol)-2` or `DX-4`. `formula` is the damage before ST is put in.
    """

    mode: str
    level: int | None
    damage: str
    formula: str = ""
    skills: tuple[str, ...] = ()
    st: str = ""
    notes: str = ""
    reach: str = ""
    parry: str = ""
    parry_modifier: str = ""
    block: str = ""
    ranged: bool = False
    acc: str = ""
    range: str = ""
    rof: str = ""
    shots: str = ""
    rcl: str = ""
    bulk: str = ""


@frozen
class Modifier:
    name: str
    levels: int = 0
    notes: str = ""


@frozen
class Entry:
    """A trait or an item. `weight` is of one, without its contents, and `control` a self-control number."""

    name: str
    attacks: tuple[Attack, ...] = ()
    levels: int = 0
    notes: str = ""
    modifiers: tuple[Modifier, ...] = ()
    tags: tuple[str, ...] = ()
    control: int = 0
    count: float = 1.0
    weight: float = 0.0
    equipped: bool = True
    db: int = 0


@frozen
class Skill:
    """`base` is the skill that a technique was learned for, where its name does not say."""

    name: str
    level: int
    technique: bool = False
    base: str = ""


@frozen
class Spell:
    name: str
    level: int
    kind: str = ""
    cost: str = ""
    maintain: str = ""
    time: str = ""
    duration: str = ""
    resisted_by: str = ""
    attack: Attack | None = None


@frozen
class Location:
    """`dr` is text such as `4/2*`, and `notes` say what its two figures are for.

    `by_type` has the totals against those types of damage that differ.
    """

    name: str
    dr: str = ""
    by_type: Mapping[str, int] = Factory(dict)
    notes: str = ""
    roll: str = ""
    penalty: int | None = None


@frozen
class Stated:
    """`figures` are named as in `Sheet`, with `dodge` before any load and `parry_bonus` as the file sums it.

    `limbs` have attacks and are not traits. `db_in_all` is whether Dodge and Parry may hold a shield's DB.
    """

    name: str
    figures: Mapping[str, float | None]
    traits: tuple[Entry, ...]
    limbs: tuple[Entry, ...]
    items: tuple[Entry, ...]
    skills: tuple[Skill, ...]
    spells: tuple[Spell, ...]
    protection: tuple[Location, ...]
    body: str
    table: tuple[Location, ...]
    thrust: str = ""
    swing: str = ""
    striking_st: int | None = None
    hand: str = ""
    gender: str = ""
    hp_left: int | None = None
    fp_left: int | None = None
    laden_dodge: int | None = None
    laden_move: int | None = None
    # The weights, above the first and up to the second, of the encumbrance that the file is set to.
    load_between: tuple[float, float] | None = None
    # Whether Judo and Karate were saved with the load taken off.
    laden_skills: bool = False
    db_in_all: bool = False
    cautions: tuple[str, ...] = ()
    # In base64.
    portrait: str = ""


def check_count(rows: Iterable[object], what: str, file: str) -> None:
    """Comes before the rows are matched with each other, which takes far longer than counting them."""
    if len(list(islice(rows, MAX_ROWS + 1))) > MAX_ROWS:
        raise Unreadable(f"{file} holds too much: the limit is {MAX_ROWS:,} {what}.")


def number(text: str) -> float | None:
    """The number that starts a text such as `11U`, `1,450 lb` or `5,25`."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text).replace(",", ".")
    found = re.match(r"[+-]?(\d{1,9}(\.\d{1,9})?|\.\d{1,9})", text)
    return rounded(float(found[0])) if found else None


def integer(text: str) -> int | None:
    found = number(text)
    return None if found is None else int(found)


def row_of(entry: Entry, **more: object) -> Node:
    modifiers = [{"name": m.name, "levels": float(m.levels), "notes": m.notes} for m in entry.modifiers]
    fields = {"name": entry.name, "notes": entry.notes, "modifiers": modifiers, "tags": [*entry.tags]}
    return Node(fields | {"levels": float(entry.levels), "cr": float(entry.control)} | more)
