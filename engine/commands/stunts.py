"""A foe's answers to a takedown, and to an attempt to get past them."""

from fightlog.engine.commands.base import Answer
from fightlog.engine.commands.combat import WeaponName
from fightlog.events.freezing import frozen


class Sprawl(Answer):
    """Fall by choice against a takedown, to bring the foe down too."""

    __slots__ = ()
    tag = "sprawl.1"
    syntax = "sprawl"
    release = 2
    offered_by = "grapple.sprawling"


@frozen(kw_only=True)
class Obstruct(Answer):
    """Put a weapon in the way of a foe who tries to evade. It counts as a parry."""

    tag = "obstruct.1"
    syntax = "obstruct"
    release = 2
    offered_by = "charge.obstruct"
    with_: WeaponName = ""
