"""Stated DR and hit locations, as rows."""

import re

from fightlog.engine.commands.body_plans import ROLLS
from fightlog.engine.formats.sheets.rows.armor import SKULL_DR, read_armor, saved_dr
from fightlog.engine.formats.sheets.rows.body import SPELLINGS, read_body
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import listing, shorten
from fightlog.engine.formats.sheets.totals.stated import Location, Stated, row_of
from fightlog.events.copying import but
from fightlog.events.sheet import Armor

_PIERCING = ("pi-", "pi", "pi+", "pi++")
_DR = re.compile(r"(\d{1,5})(?:/(\d{1,5}))?")


def _part(name: str) -> str:
    word = re.sub(r"\b(right|left|fore|hind|mid)[ -]?|\*", "", name.lower()).strip()
    return "eye" if word == "eyes" else SPELLINGS.get(word, word)


def _table(rows: list[dict[str, object]], name: str = "") -> Node:
    return Node({"settings": {"body_type": {"name": name, "locations": rows}}})


def body_of(stated: Stated, left_out: list[str]) -> str:
    """A table that does not give each roll once leaves it to the plan's name."""
    rows: list[tuple[range, dict[str, object]]] = []
    for each in stated.table:
        found = re.fullmatch(r"(\d{1,2})(?: ?[-–] ?(\d{1,2}))?", each.roll)
        rolls = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        row: dict[str, object] = {"id": _part(each.name), "table_name": each.name, "slots": float(len(rolls))}
        rows.append((rolls, row | {"hit_penalty": None if each.penalty is None else float(each.penalty)}))
    rows.sort(key=lambda row: row[0].start)
    complete = [roll for rolls, _ in rows for roll in rolls] == list(ROLLS)
    return read_body(_table([row for _, row in rows] if complete else [], stated.body), left_out)


def armor_of(
    stated: Stated, left_out: list[str], cautions: list[str]
) -> tuple[tuple[Armor, ...], dict[str, int]]:
    """Also the total for each location, to be compared with play."""
    sided = {_part(each.name) for each in stated.protection if re.match("right|left", each.name.lower())}
    places = {
        re.sub(r"eyes$", "eye", each.name.lower()): each
        for each in stated.protection
        if re.match("right|left", each.name.lower()) or _part(each.name) not in sided
    }
    if "torso" in places and "vitals" not in places:
        places["vitals"] = but(places["torso"], name="Vitals")
    hides = [trait for trait in stated.traits if "damage resistance" in trait.name.lower()]
    sources = [row_of(trait, features=[_bonus("all", "all", trait.levels)]) for trait in hides]
    sources += [row_of(trait) for trait in stated.traits if "injury tolerance" in trait.name.lower()]
    natural = sum(trait.levels for trait in hides)
    rows: list[dict[str, object]] = []
    flexible: dict[tuple[str, str], int] = {}
    guesses: dict[str, list[str]] = {}
    for each in places.values():
        part, (layers, guess) = _part(each.name), _layers(each)
        if guess:
            guesses.setdefault(guess, []).append(each.name)
        totals = {kind: float(dr) for kind, dr in layers.items()}
        rows.append({"id": part, "table_name": each.name, "calc": {"dr": totals}})
        if "*" in each.dr:
            worn = layers | {"all": max(layers["all"] - natural - SKULL_DR * (part == "skull"), 0)}
            flexible |= {(part, kind): dr for kind, dr in worn.items() if dr}
    if flexible:
        features = [_bonus(part, kind, dr) for (part, kind), dr in flexible.items()]
        sources.append(Node({"description": "armor", "notes": "flexible", "features": features}))
    cautions += [f"{guess}: {listing(names)}." for guess, names in guesses.items()]
    return read_armor(_table(rows), sources, left_out), saved_dr(_table(rows))


def _bonus(part: str, kind: str, dr: int) -> dict[str, object]:
    return {"type": "dr_bonus", "location": part, "specialization": kind, "amount": float(dr)}


def _layers(location: Location) -> tuple[dict[str, int], str]:
    """DR against all, with what each type adds to it, and whatever had to be assumed. `0 + 8` is a sum."""
    pieces = [found for each in location.dr.split("+") if (found := _DR.match(each.strip()))]
    if not pieces:
        unread = location.dr not in ("", "-")
        own = SKULL_DR * (_part(location.name) == "skull")
        return {"all": own}, f"DR {shorten(location.dr)} cannot be read, and is left out" * unread
    high, low = sum(int(each[1]) for each in pieces), sum(int(each[2] or each[1]) for each in pieces)
    if location.by_type or high == low:
        return {"all": high} | {kind: dr - high for kind, dr in location.by_type.items()}, ""
    taken = f"DR {high}/{low} is taken as"
    if re.search(r"pierc|\bpi\b", location.notes.lower()):
        more = dict.fromkeys((*_PIERCING, "cut"), high - low)
        return {"all": low} | more, f"{taken} {high} against piercing and cutting, and otherwise {low}"
    return {"all": high, "cr": low - high}, f"{taken} {low} against crushing, and otherwise {high}"
