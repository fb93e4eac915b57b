"""The bases of everything that is stored under a name: events, commands, frames and steps."""

import sys
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar

from attrs import field

from fightlog.events.freezing import frozen
from fightlog.events.registry import CORE, Registry

SHAPES: Registry[str, type["Shape"]] = Registry("tag")

# The rule on whatever the GM sets by hand.
GM_EDIT = "gm.set"


@cache
def _reader(kind: Any) -> Callable[[object], object]:
    return attrgetter("__class__.__name__", *(field.name for field in kind.__attrs_attrs__))


def _values(shape: Any) -> object:
    return _reader(shape.__class__)(shape)


class Shape:
    """A subclass with a `tag` of its own is stored under that tag, which is `name.version`."""

    __slots__ = ()
    tag: ClassVar[str]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and _values(self) == _values(other)

    def __hash__(self) -> int:
        return hash(_values(self))

    def __repr__(self) -> str:
        kind: Any = type(self)
        values = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in kind.__attrs_attrs__)
        return f"{type(self).__name__}({values})"

    def __init_subclass__(cls) -> None:
        # Otherwise attrs compiles these anew for each class, which slows starting up.
        for method in ("__eq__", "__hash__", "__repr__"):
            setattr(cls, method, vars(Shape)[method])
        if "tag" in vars(cls):
            SHAPES.add(cls.tag, cls, pack_of(cls))


def pack_of(kind: type[Shape]) -> str:
    """The tag names it, as in `spells/cast.1`. Tags that were released bare go by their file's `__pack__`."""
    named = getattr(kind, "tag", "").rpartition("/")[0]
    return named or getattr(sys.modules.get(kind.__module__), "__pack__", CORE)


@frozen
class Event(Shape):
    """A fact in the past tense. `rule` is the id of the rule that made it so, if one did.

    It is known in full to the GM, and to a side that has all the fighters in the fields `parties`. Others
    learn of it only if its own class has `public`. They get those fields, and of `signs` only the sign.
    """

    public: ClassVar[tuple[str, ...]]
    signs: ClassVar[tuple[str, ...]] = ()
    parties: ClassVar[tuple[str, ...]] = ("who",)
    rule: str = field(default="", kw_only=True)

    def is_noticed(self) -> bool:
        """False where this one is hidden altogether, although its class has `public`."""
        return True


@frozen
class FighterEvent(Event):
    who: str


@frozen
class ItemEvent(FighterEvent):
    """`item` is the item's id, which is unique within the fight."""

    item: str


class Command(Shape):
    """What someone declared, with every name resolved. The engine defines the verbs."""

    __slots__ = ()
