"""What every command shares, and the marks by which the notation reads a command's fields.

A command's `syntax` is its verb, then in capitals the fields that are given as bare words. Every
other field is an option. Parsing, writing, help and completion all come from these definitions.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Annotated, Any, ClassVar, ForwardRef, Literal, NewType, TypeVar, cast, get_args, get_origin

from attrs import field, fields

from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.registry import Registry
from fightlog.events.shapes import Command, pack_of
from fightlog.events.words import Direction, Hex, Stride

T = TypeVar("T")


@frozen
class Bare:
    """The value of an option that is given as a bare flag."""

    value: object


@frozen
class Span:
    low: float
    high: float


@frozen
class Figure:
    """Text that this function must be able to read."""

    read: Callable[[str], object]


@frozen
class Among:
    """Completion offers these words, given the state and the name of whoever declares."""

    words: Callable[[Any, str], Iterable[str]]


@frozen
class Spelled:
    """The option's key, where that cannot be the field's name."""

    key: str


@frozen
class Original:
    """The choices that the field had when it was released. A short form means one of these if it can."""

    choices: tuple[str, ...]


@frozen
class OfPack:
    """The option stays out of help and completion unless this pack is on."""

    name: str


FighterName = Annotated[str, "fighter"]
ItemName = Annotated[str, "item"]
LooseItemName = Annotated[str, "loose item"]
TargetItemName = Annotated[str, "target's item"]
GearName = Annotated[str, "gear"]
NewName = Annotated[str, "name"]
Text = Annotated[str, "text"]
EntryName = Annotated[str, "entry"]
MAX_COUNT = 200
Count = Annotated[int, Span(1, MAX_COUNT)]
Level = Annotated[int, Span(0, 100_000)]
Yards = Annotated[int, Span(0, 100_000)]
# An option marked "gm" is never a player's. One marked "map" says what a map would, so with one it is the
# GM's too. One marked "consent" names a fighter who must agree, and a player cannot speak for a foe.
Distance = Annotated[Yards, "map"]

CorePurpose = Literal[
    "hit",
    "defense",
    "damage",
    "knockdown",
    "acrobatics",
    "arrow-type",
    "balance",
    "breakage",
    "check",
    "condition",
    "consciousness",
    "contest",
    "cover",
    "critical",
    "death",
    "direction",
    "distance",
    "distraction",
    "douse",
    "draw-bow",
    "fast-draw",
    "flip",
    "free-weapon",
    "hearing",
    "hit-location",
    "reach-weapon",
    "recovery",
    "resist",
    "snatch",
    "surprise",
    "willpower",
    "which-side",
]
PackPurpose = NewType("PackPurpose", str)
Purpose = CorePurpose | PackPurpose
# Each with whether it is upkeep: rolled as one turn ends and the next begins.
PURPOSES: Registry[str, bool] = Registry(
    "roll purpose",
    {
        name: name in ("recovery", "consciousness", "willpower", "condition", "resist")
        for name in get_args(CorePurpose)
    },
)
VERBS: Registry[str, type["Declaration"]] = Registry("verb")


@frozen
class Called:
    """A total called out by name, as in `hit=9` or `Aiko.hit=9`. Damage includes its adds."""

    purpose: str
    total: int
    who: str = ""


@frozen(kw_only=True)
class Declaration(Command):
    syntax: ClassVar[str]
    # Whether a player may declare it, for their own fighter.
    players: ClassVar[bool] = False
    # The group of the page's controls that it belongs in, where its fields would suggest another.
    listed_under: ClassVar[str] = ""
    # Whether `hooks.MEANING` can make an answer of it, though it belongs to a turn.
    may_answer: ClassVar[bool] = False
    # The release that brought the verb. A short form means the oldest verb that it can.
    release: ClassVar[int] = 1

    roll: tuple[int, ...] = ()
    called: Annotated[tuple[Called, ...], "called"] = ()
    modifier: Annotated[int, Span(-100, 100), "gm"] = 0
    waive: Annotated[tuple[Annotated[str, "rule"], ...], "gm"] = ()
    reason: Annotated[str, "text", "gm"] = ""
    # Any name will do here, since the declaration may be the one that brings the fighter in.
    turns: Annotated[tuple[NewName, ...], "gm"] = ()
    # The options that are no field, by key. See `VerbOption`.
    extras: FrozenMap[str, str] = EMPTY

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "syntax" in vars(cls):
            VERBS.add(verb_of(cls), cls, pack_of(cls))


def verb_of(command: type[Declaration]) -> str:
    return " ".join(word for word in command.syntax.split() if word.islower())


@cache
def _holders(kind: Any) -> list[str]:
    """The fields that can hold a command."""

    def holds(hint: Any) -> bool:
        if get_origin(hint) in (Annotated, Literal):
            return get_origin(hint) is Annotated and holds(get_args(hint)[0])
        is_command = isinstance(hint, type) and issubclass(hint, Command)
        return is_command or isinstance(hint, str | ForwardRef) or any(map(holds, get_args(hint)))

    return [each.name for each in fields(kind) if holds(each.type)]


def within(command: Declaration) -> Iterator[Declaration]:
    """The declaration, and every one that it holds."""
    yield command
    kind: type = type(command)
    for name in _holders(kind):
        value = getattr(command, name)
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Declaration):
                yield from within(inner)


@frozen
class Together(Declaration):
    """One declaration for several fighters, as in `Orc* pass`. It has no verb of its own."""

    tag = "together.1"
    members: tuple[Command, ...]


def first_of(command: T) -> T | Declaration:
    """All of a group declare the same, so the first stands for them. Any other command stands for itself."""
    if isinstance(command, Together) and command.members:
        return cast(Declaration, command.members[0])
    return command


def less_totals(command: Declaration) -> Declaration:
    """Without what the table rolled for it."""
    return but(command, roll=(), called=())


class OnTheRecord(Declaration):
    """Acts on the record itself, and so is not for the rules to decide."""

    __slots__ = ()
    # Whether it means something else once the log has moved, as a second `undo` does.
    needs_latest: ClassVar[bool] = True


@frozen
class ByFighter(Declaration):
    """Starts with a fighter's name, and can come at any time."""

    who: FighterName


class OnTurn(ByFighter):
    """Belongs to the fighter's own turn."""

    __slots__ = ()
    players = True


class Answer(ByFighter):
    """Settles a pending decision. `offered_by` is the id of the rule that puts the question."""

    __slots__ = ()
    offered_by: ClassVar[str] = ""
    # Whether it starts an action of its own. Otherwise it is part of the one that is paused.
    interrupts: ClassVar[bool] = False
    players = True


@frozen
class Maneuver(OnTurn):
    """Spends the turn's maneuver, with whatever movement that allows."""

    path: tuple[Stride, ...] = field(default=(), kw_only=True)
    to: Hex | None = field(default=None, kw_only=True)
    yards: Distance = field(default=0, kw_only=True)
    facing: Direction | None = field(default=None, kw_only=True)
