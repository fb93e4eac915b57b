"""The bases of everything that is stored under a name: events, commands, frames and steps."""

from typing import ClassVar

from attrs import field, frozen

SHAPES: dict[str, type["Shape"]] = {}


class Shape:
    """A subclass with a `tag` of its own is stored under that tag, which is `name.version`."""

    __slots__ = ()
    tag: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "tag" in vars(cls):
            # attrs makes a class twice to give it slots, and the second takes the first one's place.
            if SHAPES.get(cls.tag, cls).__name__ != cls.__name__:
                raise TypeError(f"two classes are stored as {cls.tag}")
            SHAPES[cls.tag] = cls


@frozen
class Event(Shape):
    """A fact in the past tense. `rule` is the id of the rule that made it so, if one did."""

    rule: str = field(default="", kw_only=True)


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
