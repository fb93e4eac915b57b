"""The game's vocabulary as it is said aloud, where more than one subject needs it."""

from fightlog.events.gear import Gear
from fightlog.events.words import Direction, Hands, Hex, Spot, slug

COMPASS: dict[Direction, str] = {
    "n": "north",
    "ne": "northeast",
    "se": "southeast",
    "s": "south",
    "sw": "southwest",
    "nw": "northwest",
}
AFFECTED = {"attack": "attacks", "defense": "defenses", "all": "all rolls"}
HANDS: dict[Hands, str] = {"main": "the main hand", "off": "the off hand", "both": "both hands"}
SPOTS: dict[Spot, str] = {
    "ground": "on the ground",
    "table": "on a table",
    "rack": "in a rack",
    "planted": "planted in the ground",
}


def title_of(name: str, gear: Gear) -> str:
    """What to call an item. A nickname goes beside its kind: `dagger (left)`."""
    if name == slug(gear.name):
        return gear.name
    return name if slug(gear.name) in name else f"{gear.name} ({name})"


def at_hex(at: Hex | None) -> str:
    return f" at {at}" if at else ""


def in_hands(hands: Hands, word: str = "in") -> str:
    """The main hand goes without saying."""
    return "" if hands == "main" else f" {word} {HANDS[hands]}"


def moment(entry: int) -> str:
    return f"#{entry}" if entry else "the very start"
