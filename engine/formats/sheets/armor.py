"""DR by hit location."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from fightlog.engine.formats.sheets.damage import TYPES
from fightlog.engine.formats.sheets.features import features
from fightlog.engine.formats.sheets.node import Node, whole
from fightlog.engine.formats.sheets.text import clean, shorten
from fightlog.events.gear import DamageType
from fightlog.events.sheet import Armor

SKULL_DR = 2

_SINGLE = ("skull", "eye", "face", "neck", "torso", "vitals", "groin")
_PAIRED = ("arm", "leg", "hand", "foot")
_SPELLINGS = {"eyes": "eye", "brain": "skull", "chest": "torso", "feet": "foot"} | {
    f"{limb}s": limb for limb in _PAIRED
}
_AGAINST: dict[str, tuple[DamageType, ...]] = {name: (type,) for name, type in TYPES.items()} | {
    "crushing": ("cr",),
    "cutting": ("cut",),
    "impaling": ("imp",),
    "piercing": ("pi-", "pi", "pi+", "pi++"),
    "burning": ("burn",),
    "corrosion": ("cor",),
    "toxic": ("tox",),
    "fatigue": ("fat",),
}

# DR against "all", and what is added to it against each named kind of damage.
Layers = dict[str, int]


def read_armor(document: Node, sources: list[Node], left_out: list[str]) -> tuple[Armor, ...]:
    """`sources` are the traits and equipment in force."""
    settings = document["settings"]
    body = settings["body_type"] or settings["hit_locations"]
    granted = _granted(sources)
    found: dict[str, dict[str, Layers]] = defaultdict(dict)
    for location in _locations(body):
        place = _place(location.text("id"))
        title = location.text("table_name").lower()
        side = next((side for side in ("right", "left") if side in title), "")
        sides = found[place]
        if side not in sides and place in (*_SINGLE, *_PAIRED):
            sides[side] = _layers(location, place, granted)
    if found and (found.keys() != {*_SINGLE, *_PAIRED}):
        plan = body.name() or "unnamed"
        left_out.append(f"The body plan ({plan}) is left out: hit locations are a humanoid's.")
    armor: list[Armor] = []
    for place in (*_SINGLE, *_PAIRED):
        sides = found.get(place) or {"": granted[place]}
        if place in _PAIRED and {"right", "left"} <= sides.keys() and sides["right"] != sides["left"]:
            for side in ("right", "left"):
                armor += _pieces(f"{side}-{place}", sides[side], left_out)
        else:
            armor += _pieces(place, next(iter(sides.values())), left_out)
    return tuple(armor)


def _place(name: str) -> str:
    return _SPELLINGS.get(name.lower(), name.lower())


def _locations(table: Node) -> Iterator[Node]:
    yield from table.rows("locations")
    for location in table.rows("locations"):
        yield from _locations(location["sub_table"])


def _granted(sources: list[Node]) -> dict[str, Counter[str]]:
    granted: dict[str, Counter[str]] = defaultdict(Counter)
    for feature, amount in features(sources, "dr_bonus"):
        named = {name.lower() for name in feature.texts("locations") or [feature.text("location")]}
        # Natural DR names both the skull and, for other bodies, the brain.
        places = {*_SINGLE, *_PAIRED} if "all" in named else named - {"brain"}
        for place in {_place(name) for name in places}:
            granted[place][feature.text("specialization").lower() or "all"] += amount
    return granted


def _layers(location: Node, place: str, granted: dict[str, Counter[str]]) -> Layers:
    calc = location["calc"]
    own = SKULL_DR if place == "skull" else 0
    if totals := calc["dr"]:
        layers = {kind.lower(): totals.integer(kind) for kind in totals}
    else:
        # Early format 2 saves one number, which can lack the DR of traits and armor.
        layers = dict(granted[place])
        layers["all"] = max(calc.integer("dr"), layers.get("all", 0) + location.integer("dr_bonus"))
    layers["all"] = max(layers.get("all", 0) - own, 0)
    return layers


def _pieces(place: str, layers: Layers, left_out: list[str]) -> list[Armor]:
    pieces = [Armor(place, whole(layers["all"]))] if layers.get("all", 0) > 0 else []
    for kind, dr in layers.items():
        if kind == "all" or not dr:
            continue
        if kind not in _AGAINST:
            left_out.append(f"DR against {shorten(clean(kind))} is left out: it is not a damage type.")
        pieces += [Armor(place, whole(dr), type) for type in _AGAINST.get(kind, ())]
    return pieces
