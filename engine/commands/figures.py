"""The figures of a weapon table, as both the notation and character sheets spell them.

Each reader raises ValueError, with a sentence that shows the expected form.
"""

import re
from typing import Literal

from fightlog.events.gear import IGNORES_DR, Damage, DamageType, Mode

MAX_DICE = 200
MAX_REACH = 30
ATTRIBUTES = {name.lower(): name for name in ("ST", "DX", "IQ", "HT", "Will", "Per")}

_DAMAGE = re.compile(
    r"(?P<base>thr|sw)?(?:\+?(?P<dice>\d{1,3})d6?)?(?P<adds>[+-]?\d{1,5})?"
    r"(?:[x×*](?P<times>\d{1,4}))?(?:\((?P<divisor>\d{0,3}\.?\d{1,3}|∞)\))?"
)
_NUMBER = r"\d{0,7}\.?\d{1,3}"


def read_damage(text: str, type: DamageType = "cr") -> Damage:
    found = _DAMAGE.fullmatch(text.lower().replace(" ", ""))
    if not found or not (found["base"] or found["dice"] or found["adds"]):
        raise ValueError(f'"{text}" is not damage. Write it like 2d+1, sw+2, thr-1 or 8d(5).')
    damage = Damage(
        base="thr" if found["base"] == "thr" else "sw" if found["base"] else "",
        dice=int(found["dice"] or 0),
        adds=int(found["adds"] or 0),
        times=int(found["times"] or 1),
        divisor=IGNORES_DR if found["divisor"] == "∞" else float(found["divisor"] or 1),
        type=type,
    )
    if damage.dice > MAX_DICE or not damage.times or not damage.divisor:
        raise ValueError(f"Damage has at most {MAX_DICE} dice, and no multiplier or divisor of 0.")
    return damage


def read_reach(text: str) -> tuple[tuple[int, ...], bool]:
    """`C,1`, `1-2*`: the reaches, and whether changing between them takes a Ready."""
    yards: set[int] = set()
    for part in text.lower().replace(" ", "").replace("*", "").replace("c", "0").split(","):
        found = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or span[-1] > MAX_REACH:
            raise ValueError(f'"{text}" is not a reach. Write it like C, 1, C,1 or 1-2*, up to {MAX_REACH}.')
        yards.update(span)
    return tuple(sorted(yards)), "*" in text


def write_reach(yards: tuple[int, ...]) -> str:
    if len(yards) > 1 and yards[0] > 0 and yards[-1] - yards[0] == len(yards) - 1:
        return f"{yards[0]}-{yards[-1]}"
    return ",".join(str(yard or "C") for yard in yards)


def read_parry(text: str) -> tuple[int | None, bool, bool]:
    """`0U`, `-1`, `0F`, `no`: the modifier, whether unbalanced, whether fencing."""
    if text.lower() == "no":
        return None, False, False
    found = re.fullmatch(r"([+-]?\d{1,2})([UF]{0,2})", text.upper())
    if not found:
        raise ValueError(f'"{text}" is not a Parry. Write it like 0, -1, 0U, 0F or no.')
    return int(found[1]), "U" in found[2], "F" in found[2]


def read_strength(text: str) -> tuple[int, Literal["", "†", "‡"]]:
    """`11‡`. For plain keyboards, `*` is † and `**` is ‡."""
    found = re.fullmatch(r"(\d{1,3})[BMR]?(†|‡|\*{0,2})[BMR]?", text.upper())
    if not found:
        raise ValueError(f'"{text}" is not a weapon\'s ST. Write it like 9, 9† or 11‡ (or 9* and 11**).')
    return int(found[1]), "‡" if found[2] in ("‡", "**") else "†" if found[2] else ""


def read_range(text: str) -> tuple[float, float, bool]:
    """`500/3200`, `x1/x1.5`: half-damage range (0 for none), maximum range, whether multiples of ST."""
    plain = text.lower().replace(",", "").replace("×", "x").replace(" ", "")
    found = re.fullmatch(rf"(?:x?({_NUMBER})/)?x?({_NUMBER})", plain)
    if not found:
        raise ValueError(f'"{text}" is not a range. Write it like 500/3200 or x15/x20.')
    return float(found[1] or 0), float(found[2]), "x" in plain


def read_plain_damage(text: str, type: DamageType = "cr") -> Damage:
    """Dice or a number, with nobody's thrust or swing in it."""
    damage = read_damage(text, type)
    if damage.base or (not damage.dice and damage.adds < 0):
        raise ValueError(f'"{text}" is neither dice nor a number. Write it like 3d, 2d+1 or 9.')
    return damage


def write_parry(mode: Mode) -> str:
    return "no" if mode.parry is None else f"{mode.parry}{'U' * mode.unbalanced}{'F' * mode.fencing}"


def read_resistance(text: str) -> tuple[str, int]:
    """`HT-2`: the attribute and its modifier."""
    found = re.fullmatch(r"([a-z]+)([+-][0-9]{1,2})?", text.lower().replace(" ", ""))
    if not found or found[1] not in ATTRIBUTES:
        raise ValueError(f'"{text}" is not a roll to resist. Write it like HT, HT-2 or Will+1.')
    return ATTRIBUTES[found[1]], int(found[2] or 0)
