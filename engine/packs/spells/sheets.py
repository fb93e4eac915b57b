"""A sheet's rows, as the lines that they stand for."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from attrs import NOTHING, asdict

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK
from fightlog.engine.packs.spells.commands import MAX_LEVEL, LearnSpell
from fightlog.engine.packs.spells.energy import full_reserve
from fightlog.engine.packs.spells.spell import Spell

_AS_WRITTEN = ("cost", "time", "duration", "maintain", "class", "resisted-by")
_DAMAGE = re.compile(
    r"(?:[a-z]+ )?\+?(?P<dice>\d{1,2}d(?:[+-]\d{1,2})?(?:\([\d.]{1,5}\))?) ?(?P<type>[a-z]+[+-]{0,2})?"
    r"(?P<ex> exp?)? ?(?:(?:/|per) ?(?P<per>[1-9]\d?)? ?(?:points?|pts?|energy))?"
)


@PACK.at(api.FROM_SHEET)
def read_row(who: str, row: api.Row) -> Iterator[api.Declaration | str]:
    if row.pack != PACK.name:
        return
    if row.kind == "power":
        yield api.commands.Trait(who, row.name, row.level)
        if (spent := row.fields.get("spent", "")).isdecimal() and row.name == "Energy Reserve":
            yield api.commands.GmSet(f"{who}.energy-reserve", str(max(0, row.level - int(spent))))
    elif row.kind == "known":
        yield LearnSpell(who, row.name, row.level, **_as_known(row))
    elif not 0 < row.level <= MAX_LEVEL:
        yield f"The spell {row.name} has no level from 1 to {MAX_LEVEL} on the sheet."
    else:
        given: dict[str, Any] = {
            key.replace("-", "_").replace("class", "class_"): row.fields[key]
            for key in _AS_WRITTEN
            if key in row.fields
        }
        given = {"cost": "Varies", **given, **_attack(row)}
        yield LearnSpell(who, row.name, row.level, **given)


@PACK.at(api.TO_SHEET)
def carry_over(state: api.State, fighter: api.Fighter) -> Iterator[api.Row]:
    """Into a later fight: the spells as they are known, and what is gone from the reserve."""
    caster = PACK[state][fighter.name]
    for spell in caster.spells.values():
        terms = asdict(spell, filter=lambda field, value: field.default not in (NOTHING, value))
        fields = api.FrozenMap({name: str(value) for name, value in terms.items()})
        yield api.Row(PACK.name, "known", spell.name, spell.level, fields)
    if caster.drained:
        spent = api.FrozenMap({"spent": str(caster.drained)})
        yield api.Row(PACK.name, "power", "Energy Reserve", full_reserve(state, fighter), spent)


def _as_known(row: api.Row) -> dict[str, Any]:
    usual = asdict(Spell(row.name, row.level))
    return {name: type(usual[name])(text) for name, text in row.fields.items()}


def _attack(row: api.Row) -> dict[str, Any]:
    """A jet or a cloud does not simply hurt its subject, so its damage is a note for the GM."""
    fields, text = row.fields, row.fields.get("damage", "").lower()
    kind = fields.get("class", "").lower()
    found, terms = _DAMAGE.fullmatch(text), _flight(row) if "missile" in kind else {}
    type = found and (found["type"] or text.partition(" ")[0])
    if found and type in get_args(api.DamageType) and re.search("missile|melee", kind):
        try:
            api.read_damage(found["dice"])
        except ValueError:
            return terms | {"note": fields["damage"]}
        terms |= {"damage": found["dice"], "type": type, "per": int(found["per"] or 0) or None}
        return terms | {"explosive": bool(found["ex"]) and "missile" in kind}
    aim = f", at {fields['to-hit']} to hit" if "to-hit" in fields and not terms else ""
    return terms | {"note": fields["damage"] + aim} if text else terms


def _flight(row: api.Row) -> dict[str, Any]:
    numbers = {key: row.fields.get(key, "") for key in ("acc", "to-hit")}
    terms: dict[str, Any] = {
        key.replace("-", "_"): int(text) for key, text in numbers.items() if re.fullmatch(r"\d\d?", text)
    }
    if re.fullmatch(r"(\d{1,5}/)?\d{1,5}", yards := row.fields.get("range", "")):
        terms["range"] = yards
    return terms | {"skill": row.fields.get("skill", "")}
