"""The figures of a thrown or shot mode."""

import re

from fightlog.engine.commands.figures import read_range
from fightlog.engine.formats.sheets.rows.node import Node, rounded
from fightlog.engine.formats.sheets.text import shorten
from fightlog.events.gear import Ranged

# `100/500 (min 10)`, or `10-500`.
_MINIMUM = re.compile(r" ?\(?min\w*\.?:? ?(\d{1,5})\)?|^(\d{1,5}) ?[-–] ?(?=\d)", re.IGNORECASE)


def is_ranged(weapon: Node) -> bool:
    if kind := weapon.text("type"):
        return kind != "melee_weapon"
    letter = weapon.text("id")[:1]
    return letter == "W" or (letter != "w" and "range" in weapon)


def figure(weapon: Node, key: str) -> str:
    """`calc` repeats a figure only where a bonus has changed it. A dash stands for none."""
    text = weapon["calc"].text(key) or weapon.text(key)
    return "" if text in ("-", "–", "—") else text


def read_ranged(weapon: Node, owner: Node, skill: str) -> Ranged:
    """Raises ValueError if there is no range to go by."""
    reach = weapon.text("range")
    # Multiples of ST stay so, except on a bow built for one ST, whoever draws it.
    if "x" not in reach.lower() or owner.number("rated_strength"):
        reach = figure(weapon, "range")
    least = _MINIMUM.search(reach.replace(",", ""))
    if least:
        reach = _MINIMUM.sub("", reach.replace(",", ""))
    try:
        half, far, by_st = read_range(reach)
    except ValueError:
        reason = f"its range, {shorten(reach)}, cannot be read" if reach else "it has no range"
        raise ValueError(reason) from None
    shots = figure(weapon, "shots")
    held = re.match(r"(\d{1,4})(?:\+(\d{1,2}))?", shots.replace(",", ""))
    reload = re.search(r"\((\d{1,4})(i?)\)", shots)
    pellets = re.match(r"\d{1,4} ?[x×] ?(\d{1,3})", figure(weapon, "rate_of_fire"))
    by_muscle = by_st or weapon["damage"].text("st")
    return Ranged(
        thrown=shots.upper().startswith("T")
        or skill.startswith("Throw")
        or weapon.text("usage").lower().startswith("throw"),
        acc=_first(figure(weapon, "accuracy")),
        half=rounded(half),
        far=rounded(far),
        by_st=by_st,
        rof=max(_first(figure(weapon, "rate_of_fire")), 1),
        rcl=max(_first(figure(weapon, "recoil")), 1),
        shots=max(int(held[1]) + int(held[2] or 0), 1) if held else 1,
        reload=int(reload[1]) if reload else 1,
        one_by_one=bool(reload and reload[2]),
        bulk=_first(figure(weapon, "bulk")),
        pellets=max(int(pellets[1]), 1) if pellets else 1,
        rated_st=max(owner.integer("rated_strength"), 0) if by_muscle else 0,
        min_range=int(least[1] or least[2]) if least else 0,
    )


def _first(text: str) -> int:
    """The 5 of Acc `5+1`, whose scope counts only after long aiming, or the 3 of RoF `3x9`."""
    found = re.match(r"[+-]?\d{1,4}", text)
    return int(found[0]) if found else 0
