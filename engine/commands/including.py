"""The command that brings in what a table keeps from week to week."""

from typing import Annotated

from fightlog.engine.commands.base import NewName, OnTheRecord
from fightlog.events.freezing import frozen
from fightlog.events.words import Hex


@frozen
class Include(OnTheRecord):
    """Declare a script's lines, all or none. From an earlier log, bring `side=` with weapons in hand."""

    tag = "include.1"
    syntax = "include FILE"
    release = 2
    file: Annotated[str, "file"]
    side: NewName = ""
    at: Hex | None = None
    # An upload comes with its lines, so no path is read.
    lines: Annotated[tuple[str, ...], "imported"] = ()
