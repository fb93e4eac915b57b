"""Stated attacks as weapon lines, and the gear that has them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from fightlog.engine.formats.sheets.rows.attacks.damage import plain_dice
from fightlog.engine.formats.sheets.rows.attacks.modes import ModeReader, Wielder
from fightlog.engine.formats.sheets.rows.kit import at_hand, names_ammunition, quality_of
from fightlog.engine.formats.sheets.rows.node import Node, whole
from fightlog.engine.formats.sheets.totals.stated import Attack, Entry, Stated, row_of
from fightlog.engine.formats.sheets.totals.training import defaults, likely_skill
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage, Gear, Mode
from fightlog.events.sheet import Kit
from fightlog.events.words import slug

_LIMBS = ("punch", "kick", "bite")
_CARRIED = re.compile(r"linked|follow[- ]?up", re.IGNORECASE)
_DAMAGE = re.compile(
    r"(?P<base>sw(?:ing)?|thr(?:ust)?)? ?(?P<dice>[+-]? ?\d+d6?)? ?(?P<adds>[+-] ?\d+)?"
    r" ?(?P<times>[x×*] ?\d+)? ?(?:\((?P<divisor>\d*\.?\d+|∞)\))? ?(?P<type>.*)",
    re.IGNORECASE,
)
_FRAGMENTS = re.compile(r" ?\[(\d+d[^\] ]*)[^\]]*\]")


@frozen
class Armorer:
    """`muscle` has the wielder's thrust and swing, as `thr` and `sw`."""

    wielder: Wielder
    skills: Mapping[str, int]
    muscle: Mapping[str, Damage]
    left_out: list[str]

    def kit(self, stated: Stated) -> tuple[Kit, ...]:
        rows, packed, idle = [], [], []
        for item in stated.items:
            name = row_of(item).name() or "Unnamed item"
            ammunition = not item.attacks and names_ammunition(name)
            if not (item.attacks or item.db or ammunition):
                idle += [name] * (item.equipped and "armor" not in item.tags)
            elif not item.equipped or item.count <= 0:
                packed.append(name)
            elif (modes := self._modes(name, item, natural=False)) or item.db or ammunition:
                quality = quality_of(row_of(item))
                gear = Gear(name, item.weight, modes, item.db, "Arrow" * ammunition, quality=quality)
                rows.append(Kit(gear, whole(math.ceil(item.count))))
        for entry in _natural((*stated.limbs, *stated.traits)):
            name = row_of(entry).name() or "Unnamed attack"
            if modes := self._modes(name, entry, natural=True):
                rows.append(Kit(Gear(name, modes=modes, natural=True)))
        return at_hand(rows, packed, idle, self.left_out)

    def _modes(self, name: str, entry: Entry, natural: bool) -> tuple[Mode, ...]:
        lines = [self._line(name, attack, natural) for attack in _distinct(_with_carried(entry.attacks))]
        return ModeReader(name, row_of(entry), self.wielder, self.left_out, natural).read(lines)

    def _line(self, name: str, attack: Attack, natural: bool) -> Node:
        damage, total = self._damage(attack, natural)
        letters = "".join(re.findall(r"(?<=\d)[UF]+", attack.parry.upper())[:1])
        parry = attack.parry_modifier or (f"0{letters}" if attack.parry[:1].isdigit() else "no")
        figures = {
            "strength": attack.st,
            "reach": attack.reach,
            "accuracy": attack.acc,
            "range": attack.range,
            "rate_of_fire": attack.rof,
            "shots": attack.shots,
            "recoil": attack.rcl,
            "bulk": attack.bulk,
        }
        saved = {"parry": attack.parry, "block": attack.block} if not attack.ranged else {}
        return Node(
            {
                "type": "ranged_weapon" if attack.ranged else "melee_weapon",
                "usage": attack.mode,
                "usage_notes": attack.notes,
                "parry": parry,
                "damage": damage,
                "defaults": defaults(attack.skills or likely_skill(name, attack, natural, self.skills)),
                "calc": {"level": float(attack.level or 0), "damage": total, **saved},
                **{key: text for key, text in figures.items() if text.lower() != "n/a"},
            }
        )

    def _damage(self, attack: Attack, natural: bool) -> tuple[dict[str, str], str]:
        """The weapon's own damage, for any wielder, and this wielder's total if the file has it."""
        fragments = _FRAGMENTS.search(attack.damage)
        found = _DAMAGE.match(_FRAGMENTS.sub("", attack.damage))
        assert found  # Every part is optional.
        type = re.sub(r"(?<=\bex)/\d|,", "", found["type"])
        dice = "".join(found[part] or "" for part in ("dice", "adds", "times")).replace(" ", "")
        dice = re.sub("[×*]", "x", dice.lower().replace("d6", "d")).lstrip("+")
        own = {
            "type": type,
            "armor_divisor": "100000" if found["divisor"] == "∞" else f"0{found['divisor'] or 1}",
            "fragmentation": fragments[1] if fragments else "",
        }
        if found["base"]:
            return own | {"st": found["base"].lower(), "base": f"+{dice}" if dice.isdigit() else dice}, ""
        text = dice + f"({found['divisor']})" * bool(found["divisor"])
        total = plain_dice(text)
        if total and total.times == 1 and (base := self._base(attack, total, type, natural)):
            more = Damage("", total.dice - self.muscle[base].dice, total.adds - self.muscle[base].adds)
            if more.dice >= 0:
                return own | {"st": base, "base": more.roll if more.dice else f"{more.adds:+}"}, text
        return own | {"base": dice}, text

    def _base(self, attack: Attack, total: Damage, type: str, natural: bool) -> str:
        """Whether a total comes from thrust or swing, which some rules ask."""
        if attack.formula:
            return next((base for base in self.muscle if attack.formula.lower().startswith(base)), "")
        thrown = attack.shots.upper().startswith("T")
        if (attack.ranged and not thrown) or type not in ("cr", "cut", "imp"):
            return ""
        if re.search(r"sw[iu]ng", attack.mode.lower()):
            return "sw"
        if natural or type == "imp" or re.search(r"thrust|bash|punch", attack.mode.lower()):
            return "thr"
        return "sw" if _mean(total) >= _mean(self.muscle["sw"]) - (type == "cut") * 3 else "thr"


def _mean(damage: Damage) -> float:
    return damage.dice * 3.5 + damage.adds


def _natural(entries: tuple[Entry, ...]) -> Iterator[Entry]:
    """Punches, kicks and bites go by those names, under whichever trait or skill the file has them."""
    limbs: dict[str, dict[str, Attack]] = {}
    for entry in entries:
        others = []
        for attack in entry.attacks:
            names = [slug(each) for each in (attack.mode or entry.name).split(",")]
            if slug(entry.name) in _LIMBS and not _CARRIED.match(attack.mode):
                names = [slug(entry.name)]
            if all(name in _LIMBS for name in names):
                for name in names:
                    alike = limbs.setdefault(name, {})
                    best = alike.get(attack.damage)
                    if not best or (attack.level or 0) > (best.level or 0):
                        own = attack if name == names[0] else but(attack, parry="", parry_modifier="")
                        alike[attack.damage] = but(own, mode=name)
            elif slug(entry.name) in ("natural-attacks", "unarmed") and attack.mode:
                yield but(entry, name=attack.mode, attacks=(attack,))
            elif _CARRIED.match(attack.mode) and slug(entry.name) in limbs:
                limbs[slug(entry.name)][attack.damage] = attack
            else:
                others.append(attack)
        if others:
            yield but(entry, attacks=tuple(others))
    for name, alike in limbs.items():
        yield Entry(name.title(), tuple(sorted(alike.values(), key=lambda each: -(each.level or 0))))


def _with_carried(attacks: tuple[Attack, ...]) -> list[Attack]:
    """A linked or follow-up line is no attack of its own, but a note on the others."""
    plain = [attack for attack in attacks if not _CARRIED.match(attack.mode)]
    notes = " ".join(f"{found[0]} {each.damage}." for each in attacks if (found := _CARRIED.match(each.mode)))
    return [but(each, notes=f"{notes[:500]} {each.notes}".strip()) for each in plain] or list(attacks)


def _distinct(attacks: list[Attack]) -> Iterator[Attack]:
    """Lines that neither grip nor skill tells apart are numbered, so that each can be chosen."""
    seen: Counter[object] = Counter()
    for attack in dict.fromkeys(attacks):
        key = slug(attack.mode), attack.st, attack.skills, attack.ranged
        seen[key] += 1
        yield but(attack, mode=f"{attack.mode} {seen[key]}") if attack.mode and seen[key] > 1 else attack
