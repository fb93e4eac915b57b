"""Playing lines from a fight out of their place, to see whether the last still gives the same ruling."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import define, field

from fightlog.engine.commands.quoting import quote
from fightlog.engine.dice import DiceSource, Pool
from fightlog.engine.errors import Refused
from fightlog.engine.formats.scripts.fixtures import SEED
from fightlog.engine.kernel.decide import decide
from fightlog.engine.notation.admitting import admit
from fightlog.events import turns
from fightlog.events.copying import but
from fightlog.events.errors import FightlogError
from fightlog.events.history import BareRoll, SeedSet
from fightlog.events.rolls import DiceLeftOver, Roll
from fightlog.events.shapes import Event
from fightlog.events.store.codec import to_data
from fightlog.projections.state import State

# These say whose moment it is, which depends on who else is in the fight.
_BOOKKEEPING = (
    *(turns.TurnOrderSet, turns.RoundStarted, turns.TurnStarted, turns.TurnEnded),
    *(turns.ActionPaused, turns.ActionResumed, DiceLeftOver, SeedSet),
)
# The round in which something wears off, and the free hex into which a body falls.
_CIRCUMSTANCES = ("until", "sprawl")


class Line(NamedTuple):
    """Its text has no dice. They are `throws`, which go to the rolls by key."""

    text: str
    throws: tuple[BareRoll, ...] = ()


@define
class Take:
    """A line as it played after those before it. What was tried next is kept, and not decided twice."""

    line: Line
    state: State
    events: Sequence[Event] = ()
    tried: dict[Line, list["Take"]] = field(factory=dict)

    @property
    def written(self) -> str:
        totals = ",".join(str(event.total) for event in self.events if isinstance(event, Roll))
        return f"{self.line.text} roll={totals}" if totals else self.line.text


def ruling_in(events: Sequence[Event], actors: set[str]) -> Iterator[Event]:
    """The events, less those that only come of where in the fight they fell."""
    told = [event for event in events if not isinstance(event, _BOOKKEEPING)]
    parties = actors | {event.who for event in told if isinstance(event, Roll)}
    for event in told:
        # An effect or a bystander's condition may run out as the turn passes.
        if not actors or not type(event).__name__.endswith("Ended") or getattr(event, "who", "") in parties:
            yield but(event, source="table", serial=None) if isinstance(event, Roll) else event


class Rehearsal:
    """Of the ruling that `last` gave, as `events` that left `state`. `work` counts what has been played."""

    def __init__(self, last: Line, events: Sequence[Event], state: State, actors: set[str]) -> None:
        self.last, self.actors = last, actors
        self.start = Take(Line(""), State())
        self.work = 0
        self._ruling = self._essence(events, state)

    def play(self, lines: Iterable[Line]) -> list[Take]:
        """A line that is turned down is left out, so that what depends on a fighter goes with them."""
        takes = [self.start]
        for line in lines:
            takes += self._after(takes[-1], line)
        return takes[1:]

    def same(self, lines: Iterable[Line]) -> list[Take] | None:
        """The lines as they played, and then the last, if it gave the ruling."""
        takes = self.play(lines)
        end = self._after(takes[-1] if takes else self.start, self.last)
        return takes + end if end and self._essence(end[-1].events, end[-1].state) == self._ruling else None

    def _essence(self, events: Sequence[Event], state: State) -> object:
        """Items are numbered as they come into the fight, so they are compared by name."""

        def by_name(data: Any) -> Any:
            if isinstance(data, dict):
                return {key: by_name(value) for key, value in data.items() if key not in _CIRCUMSTANCES}
            if isinstance(data, list | tuple):
                return list(map(by_name, data))
            return state.items[data].name if isinstance(data, str) and data in state.items else data

        return state.pending, [by_name(to_data(event)) for event in ruling_in(events, self.actors)]

    def _after(self, take: Take, line: Line) -> list[Take]:
        self.work += 1
        if line not in take.tried:
            take.tried[line] = self._decided(take.state, line, in_turn=False)
        return take.tried[line]

    def _decided(self, state: State, line: Line, *, in_turn: bool) -> list[Take]:
        # Deciding costs far more than looking up, and more again in a crowd.
        self.work += 50 + len(state.fighters)
        try:
            command, _ = admit(line.text, state, None, None)
        except FightlogError:
            return []
        try:
            events, after = decide(state, command, DiceSource(command, lambda: SEED, Pool(line.throws)))
        except Refused as refusal:
            who = getattr(command, "who", "")
            if in_turn or not who or not any(rule.startswith("turn.") for rule in refusal.rules):
                return []
            # The turns between have been left out.
            handed = self._decided(state, Line(f"gm set turn {quote(who)}"), in_turn=True)
            played = handed and self._decided(handed[0].state, line, in_turn=True)
            return played and handed + played
        except FightlogError:
            return []
        return [Take(line, after, events)]
