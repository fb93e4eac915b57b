"""A table's own rules. They have tags of their own, so that a release without them refuses the log."""

from fightlog.events.freezing import frozen
from fightlog.events.shapes import Event


@frozen
class HouseNumberSet(Event):
    """`of` is a rule's id, and `name` one of its numbers, as it is typed. `usual` is its default."""

    tag = "house-number-set.1"
    public = ("of", "name", "value", "usual")
    of: str
    name: str
    value: float
    usual: float


@frozen
class HouseNumberDropped(Event):
    tag = "house-number-dropped.1"
    public = ("of", "name")
    of: str
    name: str


@frozen
class HouseRuleSwitched(Event):
    """A rule that is off is waived on every line."""

    tag = "house-rule-switched.1"
    public = ("of", "on")
    of: str
    on: bool


HOUSE_EVENTS = (HouseNumberSet, HouseNumberDropped, HouseRuleSwitched)


def figure(value: float) -> str:
    """A number as it is typed: 2, or 1.5."""
    return str(value).removesuffix(".0")
