"""A spell, and what can be read from its figures. Those are free text, as they are on sheets."""

import math
import re
from fractions import Fraction

from fightlog.engine import pack_api as api

MAX_ENERGY = 10_000
MAX_DICE = 200

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_TIME = re.compile(r"(\d{1,7}) ?(?:(s|m|h|d|w)(?:ec|econd|in|inute|r|our|ay|eek|k)?s?\.?)?")
_NONE = ("", "-", "–", "—", "none", "no")


@api.frozen
class Spell:
    """`damage` and `heal` are for each point of energy where the cost varies."""

    name: str
    level: int
    cost: str = "1"
    time: str = "1"
    duration: str = ""
    maintain: str = ""
    class_: str = "regular"
    resisted_by: str = ""
    concentration: bool = False
    damage: str = ""
    type: api.DamageType = "cr"
    ignore_dr: bool = False
    heal: str = ""
    condition: str = ""
    note: str = ""
    # The energy for each helping of damage, where the cost does not say.
    per: int = 1
    # A Missile spell's figures. `to_hit` is from a sheet, and stands in for the skill.
    explosive: bool = False
    acc: int = 0
    range: str = ""
    skill: str = ""
    to_hit: int = 0

    @property
    def key(self) -> str:
        return api.slug(self.name)

    @property
    def classes(self) -> list[str]:
        """`Info/Area` is both."""
        return re.findall("[a-z]+", self.class_.lower().replace("information", "info"))

    @property
    def is_area(self) -> bool:
        return "area" in self.classes

    @property
    def is_harmful(self) -> bool:
        return bool(self.damage or self.resisted_by)

    @property
    def is_instant(self) -> bool:
        return plain(self.duration) in (*_NONE, "0", "instant", "instantaneous")

    @property
    def stays_on(self) -> bool:
        return not self.is_instant and not plain(self.duration).startswith("perm")


@api.frozen
class Cost:
    """The energy that can go in, in multiples of `step`. With no `usual`, the caster has to say."""

    least: int
    most: int
    usual: Fraction | None
    step: int = 1
    # What an area costs at least, however small.
    floor: int = 0
    # Whether the effect grows with the energy.
    scales: bool = False


def plain(text: str) -> str:
    return " ".join(text.lower().replace("×", "x").split()).rstrip("#*").strip()


def cost_of(spell: Spell, magery: int) -> Cost:
    """A Missile spell's is for each second, and one that costs 1 takes up to Magery."""
    if spell.cost == "1" and "missile" in spell.classes:
        spell = api.but(spell, cost=f"{spell.per}-{spell.per}xMagery")
    cost = _as_written(spell, magery)
    if spell.per == 1 or not cost.scales:
        return cost
    least = max(cost.least, spell.per)
    return api.but(
        cost, least=least, most=max(least, cost.most), usual=cost.usual and Fraction(least), step=spell.per
    )


def _as_written(spell: Spell, magery: int) -> Cost:
    """`2`, `1/2`, `1-3`, `1 to 3`, `1-Magery`, `2-2xMagery#`, `2 per DB`, `1/area, min 2`; or anything."""
    text, floor = plain(spell.cost), 0
    if found := re.fullmatch(r"(.*?)[,; (]+min(?:imum|\.)? ?(?:of )?(\d{1,4})\)?", text):
        text, floor = found[1], int(found[2])
    text = "0" if text in _NONE else text.removesuffix("/area")
    if re.fullmatch(r"\d{1,4}(/[1-9]\d{0,2}|\.\d{1,2})?", text):
        cost = Fraction(text)
        # A footnote means that the figure is not the whole story.
        span = (0, MAX_ENERGY) if spell.cost.endswith(("#", "*")) else (math.ceil(cost), math.ceil(cost))
        return Cost(*span, cost, floor=floor)
    if found := re.fullmatch(r"(\d{1,4}) ?(?:-|–|to) ?(?:(\d{1,4})|(?:(\d{1,2}) ?x ?)?magery)", text):
        least = int(found[1])
        most = max(int(found[2]), magery) if found[2] else int(found[3] or 1) * max(1, magery)
        return Cost(least, max(least, most), Fraction(least), int(found[3] or 1) or 1, floor, True)
    if found := re.fullmatch(r"([1-9]\d{0,3}) ?(?:/|per ) ?[a-z].*", text):
        return Cost(max(floor, int(found[1])), MAX_ENERGY, None, int(found[1]), floor, True)
    return Cost(floor, MAX_ENERGY, None, floor=floor, scales=True)


def seconds_in(text: str) -> int | None:
    """`2`, `5 secs`, `1 Hour`. None for any other words, such as `2d days`."""
    found = _TIME.fullmatch(plain(text))
    return int(found[1]) * _UNITS[found[2] or "s"] if found else None


def time_of(spell: Spell, energy: int) -> int | None:
    """`1-3 sec` and `sec=cost` go by the energy."""
    text = plain(spell.time)
    if found := re.fullmatch(r"(\d{1,3}) ?(?:-|–|to) ?(\d{1,3}) ?(?:s|secs?|seconds?)?\.?", text):
        return max(int(found[1]), min(energy, int(found[2])))
    if re.fullmatch(r"secs? ?= ?cost|1 ?sec ?(/|per) ?(energy|pt|point)", text):
        return energy
    return 1 if text in (*_NONE, "instant") else seconds_in(text)


def can_be_maintained(spell: Spell) -> bool:
    return not spell.maintain or plain(spell.maintain) not in _NONE


def upkeep_of(spell: Spell, cost: int, radius: int, size: int) -> int | None:
    """Before any discount for skill, given that `cost` of the casting. None if it cannot be read."""
    text = plain(spell.maintain)
    if found := re.fullmatch(r"(\d{1,4}(?:/[1-9]\d{0,2})?)(?: ?(?:/|per) ?(?:min|hr|hour|sec)[a-z]*)?", text):
        return math.ceil(Fraction(found[1]) * max(1, radius) * size)
    return {"same": cost, "half": math.ceil(cost / 2)}.get(text)


def scaled(dice: api.Damage, points: int) -> api.Damage:
    """Two points of 1d-1 are 2d-2."""
    return api.but(dice, dice=dice.dice * points, adds=dice.adds * points)
