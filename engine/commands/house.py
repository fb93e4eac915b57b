"""The command for a table's own rules."""

from typing import Annotated

from fightlog.engine.commands.base import Declaration
from fightlog.events.freezing import frozen


@frozen
class House(Declaration):
    """Make a house rule: `house retreat.bonus dodge=2`, `dodge=default`, or `house injury.shock off`."""

    tag = "house.1"
    syntax = "house RULE CHANGES..."
    release = 2
    rule: Annotated[str, "house rule"]
    changes: tuple[Annotated[str, "house change"], ...]
