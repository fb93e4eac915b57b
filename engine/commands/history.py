"""Commands that act on the fight's record: undo, branches, rulings and called dice."""

from typing import Annotated, Literal

from fightlog.engine.commands.base import (
    EntryName,
    FighterName,
    NewName,
    OnTheRecord,
    Span,
    Spelled,
)
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Command

# A whole declaration, which is read against the fight as it stood at the time.
Line = Annotated[str, "line", "text"]


@frozen
class Seed(OnTheRecord):
    """Seed the engine's dice afresh. With no word, the seed is random."""

    tag = "seed.1"
    syntax = "seed [SEED]"
    seed: NewName = ""


@frozen
class Mark(OnTheRecord):
    """Name the live head, for use wherever an entry number goes."""

    tag = "mark.1"
    syntax = "mark NAME"
    needs_latest = False
    name: Annotated[str, "name", "not a number"]


@frozen
class Undo(OnTheRecord):
    """Take back declarations. `to=` keeps that entry and takes back all after it."""

    tag = "undo.1"
    syntax = "undo [COUNT]"
    count: Annotated[int, Span(1, 1_000_000)] = 1
    to: EntryName = ""


@frozen
class Redo(OnTheRecord):
    """Bring back what was undone, a declaration at a time."""

    tag = "redo.1"
    syntax = "redo [COUNT]"
    count: Annotated[int, Span(1, 1_000_000)] = 1


@frozen
class Branch(OnTheRecord):
    """Start a what-if, here or from an earlier entry, and switch to it."""

    tag = "branch.1"
    syntax = "branch NAME"
    name: Annotated[str, "name", "not a number"]
    from_: EntryName = ""


@frozen
class Switch(OnTheRecord):
    """Go over to another line of play. The first is `main`."""

    tag = "switch.1"
    syntax = "switch NAME"
    name: NewName


@frozen
class Dispute(OnTheRecord):
    """Question a ruling. Play goes on."""

    tag = "dispute.1"
    syntax = "dispute ENTRY"
    needs_latest = False
    players = True
    entry: EntryName
    by: FighterName = ""
    grounds: Annotated[str, "text", Spelled("reason")] = ""


@frozen
class Uphold(OnTheRecord):
    """Let a ruling stand, which settles any dispute of it."""

    tag = "uphold.1"
    syntax = "uphold ENTRY"
    entry: EntryName


@frozen
class Overrule(OnTheRecord):
    """Decide an entry afresh, and all after it with the dice that they had. `preview` only reports."""

    tag = "overrule.1"
    syntax = "overrule ENTRY"
    entry: EntryName
    # It takes the place of the entry's own, so 0 has a meaning.
    new_modifier: Annotated[int | None, Span(-100, 100), Spelled("modifier")] = None
    instead: Line = ""
    preview: bool = False


@frozen
class Fix(OnTheRecord):
    """Mend a typo in an earlier entry, and decide all after it again."""

    tag = "fix.1"
    syntax = "fix ENTRY INSTEAD"
    entry: EntryName
    instead: Line
    preview: bool = False


@frozen
class Insert(OnTheRecord):
    """Put a forgotten line in before an entry, and decide all after it again."""

    tag = "insert.1"
    syntax = "insert ENTRY LINE"
    release = 2
    entry: EntryName
    line: Line
    preview: bool = False


@frozen
class Omit(OnTheRecord):
    """Leave an entry out, with its answers, and decide all after it again."""

    tag = "omit.1"
    syntax = "omit ENTRY"
    release = 2
    entry: EntryName
    preview: bool = False


@frozen
class Resume(OnTheRecord):
    """Go on with a replay that stopped. `skip` leaves one declaration out, and `drop` forgets them all."""

    tag = "resume.1"
    syntax = "resume [HOW]"
    how: Literal["skip", "drop"] | None = None


@frozen
class Call(OnTheRecord):
    """Declare a line, and if it needs a table die, keep it waiting in the log for `roll`."""

    tag = "call.1"
    syntax = "call LINE"
    release = 2
    players = True
    line: Line
    by: FighterName = ""
    declaration: Annotated[Command | None, "imported"] = None


@frozen
class GiveTotal(OnTheRecord):
    """Give the table die that a called line or a stopped replay waits for."""

    tag = "roll.1"
    syntax = "roll TOTAL"
    release = 2
    players = True
    total: int
    by: FighterName = ""


@frozen
class Withdraw(OnTheRecord):
    """Give up a called line. After its first die, only the GM can."""

    tag = "withdraw.1"
    syntax = "withdraw"
    release = 2
    players = True
    by: FighterName = ""
