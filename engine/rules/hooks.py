"""The named points at which a layer of rules attaches. The rules beneath never ask which layers are on."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from fightlog.engine.commands.base import Declaration
from fightlog.events.frames import Defending, Hit, Step
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.setup import Technique
from fightlog.events.shapes import Event
from fightlog.projections.state import Fighter, State

if TYPE_CHECKING:
    from fightlog.engine.rules.book import Rule, Setting
    from fightlog.engine.rules.lining_up import Attempt
    from fightlog.engine.rules.referee import Referee, Score

P = ParamSpec("P")
T = TypeVar("T")
E = TypeVar("E", bound=Event)


class Point(Generic[P, T]):
    """Functions that are called in the order attached, each only while its layer is on."""

    def __init__(self) -> None:
        self._attached: list[tuple[Setting | None, Callable[P, T]]] = []

    def attach(self, layer: "Setting | None" = None) -> Callable[[Callable[P, T]], None]:
        return lambda function: self._attached.append((layer, function))

    def each(self, state: State) -> list[Callable[P, T]]:
        return [function for layer, function in self._attached if layer is None or layer.on(state)]


# A round's order of turns, in place of the usual one.
TURN_ORDER: "Point[[State], tuple[str, ...]]" = Point()
# Whether something that belongs to a turn may, this once, be declared without having the turn.
OUT_OF_TURN: "Point[[State, Declaration], bool]" = Point()
# A declaration is about to go to its handler, and may be refused; and that handler has returned.
DECLARING: "Point[[Referee, Declaration], None]" = Point()
DECLARED: "Point[[Referee, Declaration], None]" = Point()
# Techniques that a layer builds in.
TECHNIQUES: "Point[[], dict[str, tuple[Technique, ...]]]" = Point()
# An action is about to start, and all its steps are known.
PERFORMING: "Point[[Referee, str, tuple[Step, ...]], None]" = Point()
# A move of that many hexes is over.
WALKED: "Point[[Referee, str, int], None]" = Point()
# Modifiers on an attack or feint, on a defense, and on a success roll for any other purpose.
TO_HIT: "Point[[State, Attempt], Iterable[Modifier]]" = Point()
TO_DEFEND: "Point[[State, Fighter], Iterable[Modifier]]" = Point()
TO_OTHER_ROLLS: "Point[[State, Fighter, str], Iterable[Modifier]]" = Point()
# Any success roll, by who and for what: the score to roll against, or a result in place of 3d.
ROLLING: "Point[[Referee, str, str, Score, Rule], Score | SuccessRolled]" = Point()
# Whether the attack hits with no roll.
SURE_HIT: "Point[[Referee, Attempt], bool]" = Point()
# A defense is being sized up, and may be refused.
DEFENDING: "Point[[Referee, Fighter, Hit | None], None]" = Point()
# A hit is about to be put to its target. True if it has been answered for them.
ASKING: "Point[[Referee, Defending], bool]" = Point()

WATCHERS: "dict[type[Event], Point[[Referee, Any], None]]" = {}


def after(kind: type[E], layer: "Setting | None" = None) -> "Callable[[Callable[[Referee, E], None]], None]":
    """Attach to an event: the function runs as soon as a rule has recorded one."""
    return WATCHERS.setdefault(kind, Point()).attach(layer)
