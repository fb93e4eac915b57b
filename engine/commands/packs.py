"""Bringing a pack into a fight."""

from typing import Annotated

from fightlog.engine.commands.base import Declaration
from fightlog.events.freezing import frozen


@frozen
class UsePack(Declaration):
    """Bring an installed pack of rules into the fight, before `begin`."""

    tag = "use-pack.1"
    syntax = "pack NAME"
    release = 2
    name: Annotated[str, "pack"]
