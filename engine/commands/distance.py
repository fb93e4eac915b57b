"""The command for how far apart fighters are, in a fight without a map."""

from typing import Annotated

from fightlog.engine.commands.base import Declaration
from fightlog.events.freezing import frozen

FighterOrSide = Annotated[str, "fighter or side", "fighter"]


@frozen
class SetDistance(Declaration):
    """With no map, give the yards between two fighters or sides. 0 is close combat; `none` forgets."""

    tag = "distance.1"
    syntax = "distance ONE OTHER YARDS"
    release = 2
    one: FighterOrSide
    other: FighterOrSide
    yards: Annotated[str, "yards or none"]
