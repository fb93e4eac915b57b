"""The GM's commands: edits to the fight, and acts on its record."""

from typing import Annotated

from attrs import frozen

from fightlog.engine.commands.base import Declaration, EntryName, FighterName, NewName, Refereeing, Span


@frozen
class GmSet(Declaration):
    """Set a value by hand: `gm set Aiko.posture kneeling`, `gm set Aiko.fp -=2`."""

    tag = "gm-set.1"
    syntax = "gm set SUBJECT VALUE"
    subject: Annotated[str, "path"]
    value: Annotated[str, "path's value"]


@frozen
class GmTrigger(Declaration):
    """Set off a fighter's Wait or stance, or confirm a trigger that only the GM can judge."""

    tag = "gm-trigger.1"
    syntax = "gm trigger TARGET"
    target: FighterName
    by: FighterName = ""


@frozen
class Seed(Refereeing):
    """Seed the engine's dice afresh. With no word, the seed is random."""

    tag = "seed.1"
    syntax = "seed [SEED]"
    seed: NewName = ""


@frozen
class Mark(Refereeing):
    """Name the live head, for use wherever an entry number goes."""

    tag = "mark.1"
    syntax = "mark NAME"
    name: Annotated[str, "name", "not a number"]


@frozen
class Undo(Refereeing):
    """Take back declarations. `to=` keeps that entry and takes back all after it."""

    tag = "undo.1"
    syntax = "undo [COUNT]"
    count: Annotated[int, Span(1, 1_000_000)] = 1
    to: EntryName = ""


@frozen
class Redo(Refereeing):
    """Bring back what was undone, a declaration at a time."""

    tag = "redo.1"
    syntax = "redo [COUNT]"
    count: Annotated[int, Span(1, 1_000_000)] = 1


@frozen
class Branch(Refereeing):
    """Start a what-if, here or from an earlier entry, and switch to it."""

    tag = "branch.1"
    syntax = "branch NAME"
    name: Annotated[str, "name", "not a number"]
    from_: EntryName = ""


@frozen
class Switch(Refereeing):
    """Go over to another line of play. The first is `main`."""

    tag = "switch.1"
    syntax = "switch NAME"
    name: NewName
