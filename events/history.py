"""What the table does to the record itself. These sit outside the tree of play."""

from fightlog.events.freezing import frozen
from fightlog.events.rolls import Roll, Source
from fightlog.events.shapes import Command, Event


@frozen
class SeedSet(Event):
    tag = "seed-set.1"
    public = ()
    seed: str
    generator: str


@frozen
class Marked(Event):
    tag = "marked.1"
    name: str
    entry: int


@frozen
class Undone(Event):
    """`steps` were taken back, newest first, and the branch now stands at the step `to`.

    Where that is within a ruling's replay, `entries` are those that left the live path. `named` is the
    entry that was asked for, if `to` has replaced it.
    """

    tag = "undone.1"
    public = ("steps", "to", "entries", "named")
    steps: tuple[int, ...]
    to: int
    entries: tuple[int, ...] = ()
    named: int = 0


@frozen
class Redone(Event):
    """`entries` came back, where the undo had gone into a ruling's replay."""

    tag = "redone.1"
    public = ("steps", "entries")
    steps: tuple[int, ...]
    entries: tuple[int, ...] = ()


@frozen
class Branched(Event):
    """A new line of play stands at the step `start`, and is now the live one. `named` is as on `Undone`."""

    tag = "branched.1"
    public = ("start", "named")
    name: str
    start: int
    named: int = 0


@frozen
class Switched(Event):
    tag = "switched.1"
    public = ()
    name: str


@frozen
class Disputed(Event):
    tag = "disputed.1"
    public = ("entry", "by", "reason")
    entry: int
    by: str
    reason: str


@frozen
class Upheld(Event):
    tag = "upheld.1"
    public = ("entry", "reason")
    entry: int
    reason: str


@frozen
class Overruled(Event):
    """`line` is the declaration as it now stands. A `correction` mends a typo and judges nothing."""

    tag = "overruled.1"
    public = ("entry", "reason", "correction")
    entry: int
    line: str
    reason: str = ""
    correction: bool = False


@frozen
class Inserted(Event):
    """`line` went in before `entry`, and is the entry that follows this one."""

    tag = "inserted.1"
    public = ("entry", "reason")
    entry: int
    line: str
    reason: str = ""


@frozen
class Omitted(Event):
    """`entry`, which read `line`, was left out with its `answers`."""

    tag = "omitted.1"
    public = ("entry", "reason", "answers")
    entry: int
    line: str
    reason: str = ""
    answers: tuple[int, ...] = ()


# The rulings that change the past. Each is followed by its `Replayed`.
Mending = Overruled | Inserted | Omitted


@frozen
class RollChange:
    """A roll of `entry` that came out otherwise. An empty side means that the roll is not made."""

    entry: int
    who: str
    label: str
    before: str
    after: str


@frozen
class Difference:
    """One value of a fighter, or with no `who` of the fight, such as `hp` or `glaive.state`."""

    who: str
    path: str
    before: str
    after: str


@frozen
class Quoted:
    """An earlier declaration, as it was typed."""

    entry: int
    line: str


@frozen
class BareRoll:
    """The bare dice of a roll, apart from what they were held against. `serial` is as on `Roll`."""

    who: str
    purpose: str
    total: int
    dice: int = 3
    sides: int = 6
    source: Source = "engine"
    serial: int | None = None

    @classmethod
    def of(cls, roll: Roll) -> "BareRoll":
        return cls(roll.who, roll.purpose, roll.total, roll.dice, roll.sides, roll.source, roll.serial)

    @property
    def key(self) -> tuple[str, str, int, int]:
        """Dice are reused only for a roll with the same key."""
        return self.who, self.purpose, self.dice, self.sides


@frozen
class Replayed(Event):
    """Play went back to the entry `base`, and the entries that follow this one decide it again.

    `decided`, `skipped` and `queued` name the earlier declarations, and `stopped` says why some still
    wait. `drift` is what today's rules alone change in the entries `drifted`, apart from the ruling.
    All dice were reused but those `thrown`. `spare` ones are left for an action that awaits an answer.
    If the overruled entry is itself still queued, for want of a die, `amended` is what it has become.
    """

    tag = "replayed.1"
    public = ("base", "decided", "drifted")
    base: int
    decided: tuple[int, ...] = ()
    skipped: tuple[Quoted, ...] = ()
    queued: tuple[Quoted, ...] = ()
    stopped: str = ""
    rolls: tuple[RollChange, ...] = ()
    differences: tuple[Difference, ...] = ()
    drifted: tuple[int, ...] = ()
    drift: tuple[Difference, ...] = ()
    thrown: tuple[BareRoll, ...] = ()
    spare: tuple[BareRoll, ...] = ()
    amended: Command | None = None


@frozen
class DieCalled(Event):
    """`declaration`, by the player `by` or else the GM, waits for `who` to roll at the table.

    It holds the totals given so far. `thrown` are all its dice so far, the engine's too.
    """

    tag = "die-called.1"
    public = ()
    declaration: Command
    line: str
    who: str
    purpose: str
    dice: str
    label: str
    target: int | None = None
    by: str = ""
    thrown: tuple[BareRoll, ...] = ()


@frozen
class TotalGiven(Event):
    tag = "total-given.1"
    public = ()
    who: str
    purpose: str
    total: int


@frozen
class DeclarationWithdrawn(Event):
    """The declaration that waited since `entry` is given up, and with it the dice `thrown`."""

    tag = "declaration-withdrawn.1"
    public = ("entry",)
    entry: int
    line: str
    thrown: tuple[BareRoll, ...] = ()
