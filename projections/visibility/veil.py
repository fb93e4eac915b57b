"""A copy of an event or a part of the state, blank in each field that its class has not made public."""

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
    public, signs = vars(kind).get("public", ()), vars(kind).get("signs", ())
    for field in fields(kind):
        if field.name in given:
            continue
        value = getattr(part, field.name)
        if field.name in public:
            given[field.name] = veiled(value) if is_declared(value) else value
        elif field.name in signs:
            given[field.name] = HiddenNumber((value > 0) - (value < 0))
        else:
            given[field.name] = _blank(field.type, field.default)
    copy: T = kind(**given)
    return copy


def _blank(kind: Any, default: Any) -> object:
    if kind is int:
        return HiddenNumber(0 if default is NOTHING else default)
    if default is not NOTHING:
        return default
    if has(kind):
        return kind(**{field.name: _blank(field.type, field.default) for field in fields(kind)})
    return ""
