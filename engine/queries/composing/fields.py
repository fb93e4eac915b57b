"""How one of a verb's words or options is asked for, with the values that the fight has for it."""

from typing import Literal

from attrs import fields_dict

from fightlog.engine.commands import figures
from fightlog.engine.commands.base import Bare, Figure, Maneuver, Span
from fightlog.engine.commands.combat import Attack, Move
from fightlog.engine.notation.forms import COMMON, Form, Slot
from fightlog.engine.notation.readers import Scope
from fightlog.engine.queries.shortcuts import vocabulary
from fightlog.engine.rules.basics import groups
from fightlog.engine.rules.setup.equipment import catalog
from fightlog.events.freezing import frozen
from fightlog.events.words import Hex, slug

Kind = Literal["flag", "choice", "text", "number", "hex", "pair", "verb"]
Tier = Literal["main", "more", "gm"]

# The value that stands for an option given as a bare flag.
FLAG = "yes"
# A verb with more options of its own than this shows only the usual ones at first.
_FEW = 8
_USUAL: tuple[str, ...] = ("with", "mode", "location", "technique", "side", "at", "hold", "skill")
_USUAL += ("damage", "reach", "st", "dx", "iq", "ht", "retreat", "sideslip", "slip", "grip", "hands")
_LABELS = {"for": "Waits for", "do": "Then does", "if": "Only if", "to": "To", "roll": "Dice, in order"}
_LABELS |= {"as": "Called", "vs": "Against another's", "then": "Next attack", "one": "Between"}
_LABELS |= {"who": "Watching"}
_EXAMPLES: dict[object, str] = {
    figures.read_plain_damage: "4 or 2d+1",
    figures.read_damage: "sw+1 cut",
    figures.read_reach: "C,1",
    figures.read_range: "100/500",
}


@frozen
class Field:
    """A `text` takes its `choices` as suggestions. A `pair` is one of them, with a figure if it ends in `=`.

    A `verb` is a declaration within this one, and each of its values has its own fields in `inner`.
    """

    key: str
    label: str
    kind: Kind
    choices: tuple[str, ...] = ()
    many: bool = False
    required: bool = False
    tier: Tier = "main"
    example: str = ""
    span: tuple[float, float] | None = None
    values: tuple[str, ...] = ()
    inner: tuple[tuple["Field", ...], ...] = ()


def field_for(form: Form, slot: Slot, scope: Scope) -> Field:
    choices = _choices(form, slot, scope)
    figure, span = slot.mark(Figure), slot.mark(Span)
    usual = slot.default if isinstance(slot.default, str | int | float) and slot.default else ""
    own_label = slot.key == "for" and "trigger" not in slot.marks
    return Field(
        slot.key,
        (not own_label and _LABELS.get(slot.key)) or label_of(slot.key),
        _kind(slot, choices),
        choices,
        slot.many or "caught" in slot.marks,
        slot in form.required,
        _tier(form, slot),
        str(usual) or _EXAMPLES.get(figure and figure.read, ""),
        (span.low, span.high) if span else None,
    )


def label_of(key: str) -> str:
    is_score = key in ("st", "dx", "iq", "ht", "hp", "fp", "dr", "sm", "sc", "db", "tl", "rof")
    return key.upper() if is_score else key.replace("-", " ").capitalize()


def _kind(slot: Slot, choices: tuple[str, ...]) -> Kind:
    if slot.kind is bool:
        return "flag"
    if slot.kind is Hex or {"hex", "hex or caught", "door"} & set(slot.marks):
        return "hex"
    if slot.takes_any_key:
        return "pair"
    if "reach" in slot.marks:
        return "text"
    if slot.kind in (int, float):
        return "text" if slot.is_flag else "number"
    # These take more than can be listed, such as a modifier or a distance after the name.
    is_open = vocabulary.is_open(slot) or bool({"check", "another's check", "caught"} & set(slot.marks))
    is_listed = choices not in ((), (FLAG,)) or {"item", "loose item", "target's item"} & set(slot.marks)
    return "choice" if is_listed and not is_open else "text"


def _choices(form: Form, slot: Slot, scope: Scope) -> tuple[str, ...]:
    bare = slot.mark(Bare)
    words = slot.choices or vocabulary.words_for(form, slot, scope) or _suggested(form, slot, scope)
    words = [word for word in words if not (bare and word == bare.value)]
    if slot.name == "target" and form.subject:
        fighters = scope.state.fighters
        side = fighters[scope.who].side if scope.who in fighters else ""
        words = sorted(set(words) - {scope.who}, key=lambda name: (fighters[name].side == side, name))
    return tuple(dict.fromkeys([*([FLAG] if bare else []), *words]))


def _suggested(form: Form, slot: Slot, scope: Scope) -> list[str]:
    state = scope.state
    if "reach" in slot.marks:
        return ["C", "1", "2", "3"]
    if {"caught", "hex or caught", "another's check"} & set(slot.marks):
        return [*state.fighters, *([] if "another's check" in slot.marks else groups.words(state))]
    if slot.key == "hold":
        return sorted(catalog(state))
    if slot.key in ("skill", "skills") or (form.verb, slot.key) == ("skill", "name"):
        used = {mode.skill for gear in catalog(state).values() for mode in gear.modes if mode.skill}
        known = {label_of(skill) for fighter in state.fighters.values() for skill in fighter.skills}
        skills = {slug(skill): skill for skill in (*sorted(known), *sorted(used))}
        return [skill + "=" * ("any skill" in slot.marks) for skill in sorted(skills.values())]
    return []


def _tier(form: Form, slot: Slot) -> Tier:
    if slot in form.words or slot in form.required:
        return "main"
    if slot.name in COMMON or "gm" in slot.marks:
        return "gm"
    is_attack = issubclass(form.command, Attack)
    shared = () if issubclass(form.command, Move) else fields_dict(Attack if is_attack else Maneuver)
    own = [each for each in form.options.values() if each.name not in (*COMMON, *shared) and not each.added]
    is_usual = slot.key in _USUAL and not (is_attack and slot.kind is Hex)
    return "main" if is_usual or (slot in own and len(own) <= _FEW + len(form.words)) else "more"
