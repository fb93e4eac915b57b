"""A blast that no weapon makes, and how a line says where one is and whom it catches."""

import re
from typing import Annotated

from fightlog.engine.commands import figures
from fightlog.engine.commands.base import PURPOSES, Declaration, Figure, PackPurpose, Span
from fightlog.events.freezing import frozen
from fightlog.events.gear import DamageType
from fightlog.events.words import Hex

MAX_SPREAD = 1_000
MAX_FRAGMENT_DICE = 20

FRAGMENTS = PackPurpose("fragment")
PURPOSES.add_all({FRAGMENTS: False})


def read_fragments(text: str) -> str:
    damage = figures.read_plain_damage(text)
    if not 0 < damage.dice * damage.times <= MAX_FRAGMENT_DICE:
        raise ValueError(f"Fragments are 1 to {MAX_FRAGMENT_DICE} dice. Write them like 2d.")
    return damage.roll


def read_spot(text: str) -> Hex | None:
    found = re.fullmatch(r"([+-]?[0-9]{1,5}), ?([+-]?[0-9]{1,5})", text)
    return Hex(int(found[1]), int(found[2])) if found else None


def read_caught(text: str) -> dict[str, int | None]:
    """`Aiko,Bram:3`: each name, with the yards from the middle where they are given."""
    parts = [re.fullmatch(r"(.*?)(?::([0-9]{1,6}))?", part.strip()) for part in text.split(",") if part]
    return {part[1]: int(part[2]) if part[2] else None for part in parts if part}


Fragments = Annotated[str, Figure(read_fragments)]
Radius = Annotated[int, Span(1, MAX_SPREAD)]


@frozen
class GmBlast(Declaration):
    """Set off an explosion in a hex, on a fighter, or yards from each: `gm blast Aiko,Bram:2 6d cr`."""

    tag = "gm-blast.1"
    syntax = "gm blast WHERE AMOUNT [TYPE]"
    release = 2
    where: Annotated[str, "hex or caught"]
    amount: Annotated[str, Figure(figures.read_plain_damage)]
    type: DamageType = "cr"
    fragments: Fragments = ""
    area: Radius | None = None
    dodge: bool = False
