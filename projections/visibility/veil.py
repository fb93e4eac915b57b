"""A copy of an event or a part of the state, blank in each field that its class has not made public."""

from functools import cache
from typing import Any, TypeVar

from attrs import NOTHING, fields, has

T = TypeVar("T")


class HiddenNumber(int):
    """It stands in for a number, and says nothing of it but perhaps its sign."""


class HiddenText(str):
    __slots__ = ()


def hidden(value: object) -> bool:
    """Whether it only stands in for a number, or for the id of a rule."""
    return isinstance(value, HiddenNumber | HiddenText)


def is_declared(part: object) -> bool:
    """A subclass inherits nothing here, since what it means may be a secret of its own."""
    return "public" in vars(type(part))


def veiled(part: T, **given: object) -> T:
    """A public field that has declarations of its own is veiled in turn. `given` fields are set as given."""
    kind: Any = type(part)
    shown = {name: getattr(part, name) for name in vars(kind).get("public", ())}
    kept = {name: veiled(value) if is_declared(value) else value for name, value in shown.items()}
    for name in vars(kind).get("signs", ()):
        kept[name] = HiddenNumber((getattr(part, name) > 0) - (getattr(part, name) < 0))
    copy: T = kind(**(_blanks(kind) | kept | given))
    return copy


@cache
def _blanks(kind: Any) -> dict[str, object]:
    return {field.name: _blank(field.type, field.default) for field in fields(kind)}


def _blank(kind: Any, default: Any) -> object:
    if kind is int:
        return HiddenNumber(0 if default is NOTHING else default)
    if default is not NOTHING:
        return default
    return kind(**_blanks(kind)) if has(kind) else ""
