"""DR by hit location."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from fightlog.engine.formats.sheets.rows.attacks.damage import TYPES
from fightlog.engine.formats.sheets.rows.features import features
from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.formats.sheets.rows.traits import read_traits
from fightlog.engine.formats.sheets.text import clean, shorten
from fightlog.events.copying import but
from fightlog.events.gear import DamageType
from fightlog.events.sheet import Armor
from fightlog.events.words import slug

SKULL_DR = 2

_SINGLE = ("skull", "eye", "face", "neck", "torso", "vitals", "groin")
_PAIRED = ("arm", "leg", "hand", "foot")
_BESTIAL = ("wing", "tail", "fin")
_SPELLINGS = {"eyes": "eye", "brain": "skull", "chest": "torso", "feet": "foot"} | {
    f"{limb}s": limb for limb in (*_PAIRED, *_BESTIAL)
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

# The rules give these no skull, and so none of its DR.
_BRAINLESS = {f"Injury Tolerance ({kind})" for kind in ("No Brain", "Homogenous", "Diffuse")}
_RIGID = Armor("", 0)
_NATURAL = Armor("", 0, natural=True)
_FLEXIBLE = re.compile(r"(?<!not )(?<!non-)\bflexible\b")
# Modifiers that change when DR counts, and that the rules do not follow.
_UNREAD = re.compile(r"directional|force-field|absorption|reflection|laminate|(front|back)-only")

# DR against "all", and what is added to it against each named kind of damage.
Layers = dict[str, int]


def read_armor(document: Node, sources: list[Node], left_out: list[str]) -> tuple[Armor, ...]:
    """`sources` are the traits and equipment in force."""
    settings = document["settings"]
    body = settings["body_type"] or settings["hit_locations"]
    granted = _granted(sources)
    kinds = _by_kind(sources, left_out)
    bone = 0 if _BRAINLESS.intersection(read_traits(sources)) else SKULL_DR
    found: dict[str, dict[str, Layers]] = defaultdict(dict)
    for location in _locations(body):
        place = _place(location.text("id"))
        title = location.text("table_name").lower()
        side = next((side for side in ("right", "left") if side in title), "")
        sides = found[place]
        if side not in sides and place in (*_SINGLE, *_PAIRED, *_BESTIAL):
            sides[side] = _layers(location, place, granted, bone)
    armor: list[Armor] = []
    for place in (*_SINGLE, *_PAIRED, *(place for place in _BESTIAL if found.get(place))):
        sides = found.get(place) or {"": granted[place]}
        if place in _PAIRED and {"right", "left"} <= sides.keys() and sides["right"] != sides["left"]:
            for side in ("right", "left"):
                armor += _layered(f"{side}-{place}", sides[side], kinds[place], left_out)
        else:
            armor += _layered(place, next(iter(sides.values())), kinds[place], left_out)
    return tuple(armor)


def saved_dr(document: Node) -> dict[str, int]:
    """The total against every kind of damage, for each location that the file gives one."""
    settings = document["settings"]
    totals: dict[str, int] = {}
    for location in _locations(settings["body_type"] or settings["hit_locations"]):
        place, calc, title = (
            _place(location.text("id")),
            location["calc"],
            location.text("table_name").lower(),
        )
        side = next((f"{side}-" for side in ("right", "left") if side in title and place in _PAIRED), "")
        if "dr" in calc and place in (*_SINGLE, *_PAIRED, *_BESTIAL):
            totals.setdefault(side + place, calc["dr"].integer("all") or calc.integer("dr"))
    return totals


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
        places = {*_SINGLE, *_PAIRED, *_BESTIAL} if "all" in named else named - {"brain"}
        for place in {_place(name) for name in places}:
            granted[place][feature.text("specialization").lower() or "all"] += amount
    return granted


def _layers(location: Node, place: str, granted: dict[str, Counter[str]], bone: int) -> Layers:
    calc = location["calc"]
    own = bone if place == "skull" else 0
    if totals := calc["dr"]:
        layers = {kind.lower(): totals.integer(kind) for kind in totals}
    else:
        # Early format 2 saves one number, which can lack the DR of traits and armor.
        layers = dict(granted[place])
        layers["all"] = max(calc.integer("dr"), layers.get("all", 0) + location.integer("dr_bonus"))
    # Below 0 for a skull that is softer than the rules take one to be. A file may not say at all.
    said = "dr" in calc or "dr_bonus" in location
    layers["all"] = max(layers.get("all", 0) - own, -own if said else 0)
    return layers


def _by_kind(sources: list[Node], left_out: list[str]) -> dict[str, dict[Armor, Layers]]:
    """For each place, how much of its DR is of each kind."""
    rows: dict[Armor, list[Node]] = defaultdict(list)
    for row in sources:
        if any(features([row], "dr_bonus")):
            rows[_kind(row, left_out)].append(row)
    kinds: dict[str, dict[Armor, Layers]] = defaultdict(dict)
    for kind in rows:
        for place, layers in _granted(rows[kind]).items():
            kinds[place][kind] = layers
    return kinds


def _kind(row: Node, left_out: list[str]) -> Armor:
    """GCS has no field for any of this. It is in names, notes and modifiers."""
    modifiers = row.enabled("modifiers")
    names = [slug(modifier.name()) for modifier in modifiers]
    text = " ".join((row.name(), row.notes, *(each.name() for each in modifiers))).lower()
    title = row.name() or row.name("description")
    left_out += [
        f"{title}: {modifier.name()} is left out, so it counts as plain DR."
        for modifier, name in zip(modifiers, names, strict=True)
        if _UNREAD.match(name)
    ]
    levels = [each.integer("levels") for each in modifiers if slug(each.name()).startswith("hardened")]
    noted = re.search(r"\bhardened\b(?! (?:leather|steel))[ ,(]*(\d?)", text)
    semi = bool(re.search(r"semi[- ]?ablative", text))
    return Armor(
        "",
        0,
        flexible=bool(_FLEXIBLE.search(text)) or "tough skin" in text,
        natural="description" not in row,
        hardened=max([*levels, int(noted[1] or 1)]) if noted else 0,
        ablative="ablative" in text and not semi,
        semi_ablative=semi,
    )


def _layered(place: str, saved: Layers, kinds: dict[Armor, Layers], left_out: list[str]) -> list[Armor]:
    """The saved DR, split by kind. What no row accounts for is rigid, so that the total is the sheet's."""
    rest = dict(saved)
    pieces: list[Armor] = []
    for kind, layers in kinds.items() if kinds.keys() - {_RIGID, _NATURAL} else ():
        if kind == _RIGID:
            continue
        share = {against: dr for against, dr in layers.items() if against in rest}
        share["all"] = max(0, min(share.get("all", 0), rest.get("all", 0)))
        rest = {against: dr - share.get(against, 0) for against, dr in rest.items()}
        pieces += [
            but(kind, location=place, dr=each.dr, against=each.against, layer=True)
            for each in _pieces(place, share, left_out)
        ]
    plain = _pieces(place, rest, left_out)
    return [but(each, natural=each.dr < 0 and not each.against) for each in plain] + pieces


def _pieces(place: str, layers: Layers, left_out: list[str]) -> list[Armor]:
    pieces = [Armor(place, whole(layers["all"]))] if layers.get("all") else []
    for kind, dr in layers.items():
        if kind == "all" or not dr:
            continue
        if kind not in _AGAINST:
            left_out.append(f"DR against {shorten(clean(kind))} is left out: it is not a damage type.")
        pieces += [Armor(place, whole(dr), type) for type in _AGAINST.get(kind, ())]
    return pieces
