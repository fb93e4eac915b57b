"""The game's small vocabulary: places, postures, hands and names."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

Direction = Literal["n", "ne", "se", "s", "sw", "nw"]
Arc = Literal["front", "side", "left", "right", "back"]
Posture = Literal["standing", "crouching", "kneeling", "sitting", "crawling", "prone", "face-up"]
Status = Literal["fighting", "unconscious", "dead", "fled"]
Hands = Literal["main", "off", "both"]
Grip = Literal["regular", "defensive", "reversed"]
ItemState = Literal["stowed", "ready", "unready", "stuck", "dropped", "broken"]
Defense = Literal["dodge", "parry", "block"]
Spot = Literal["ground", "table", "rack", "planted"]
Terrain = Literal["clear", "wall", "bad-footing", "door", "open-door"]
DOORS = ("door", "open-door")
SOLID = ("wall", "door")
Stride = Literal["n", "ne", "se", "s", "sw", "nw", "left", "right"]


class Hex(NamedTuple):
    """A flat-topped hex, in axial coordinates."""

    q: int
    r: int

    def __str__(self) -> str:
        return f"{self.q},{self.r}"


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The form in which names are compared: case, and space, `-` and `_`, make no difference."""
    folded = unicodedata.normalize("NFC", name.casefold()).replace("’", "'")
    return re.sub(r"[\s_‐‑–−-]+", "-", folded).strip("-")
