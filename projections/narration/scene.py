"""The table of tellers, one small function for each kind of event, and the scene that they look at."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

from fightlog.events.copying import but
from fightlog.events.registry import Registry
from fightlog.events.shapes import Command, Event, FighterEvent, pack_of
from fightlog.events.words import slug
from fightlog.projections.narration.left_out import on_joining
from fightlog.projections.narration.sentences import Passage, spaced
from fightlog.projections.narration.wording import title_of
from fightlog.projections.state import State
from fightlog.projections.visibility.entries import SeenEntry
from fightlog.projections.visibility.veil import hidden

E = TypeVar("E", bound=Event)

# A string is a whole sentence.
Told = str | Passage | Iterable[str | Passage] | None

TELLERS: Registry[type[Event], Callable[["Scene", Any], Told]] = Registry("teller of")


def tells(kind: type[E]) -> Callable[[Callable[["Scene", E], Told]], None]:
    def register(teller: Callable[["Scene", E], Told]) -> None:
        TELLERS.add(kind, teller, pack_of(kind))

    return register


def silent(*kinds: type[Event]) -> None:
    """These events are bookkeeping, or are told as part of another."""
    for kind in kinds:
        tells(kind)(lambda scene, event: None)


def does(event: FighterEvent, text: str, *, alone: bool = False, routine: bool = False) -> Passage:
    return Passage(text, event.who, alone=alone, routine=routine)


class Scene:
    """One entry, told an event at a time. A teller may look back and ahead, and claim a run of events.

    It holds only what the reader may know, so a teller tells whatever it finds.
    """

    def __init__(self, entry: SeenEntry) -> None:
        self.entry = entry
        self._events = entry.events
        self._at = 0
        self._claimed: set[int] = set()

    def passages(self) -> Iterator[tuple[int, Passage]]:
        """What there is to tell, each with its event's place in the entry and the rule behind it."""
        for place, event in enumerate(self._events):
            self._at = place
            teller = TELLERS.get(type(event))
            told = teller(self, event) if teller and place not in self._claimed else None
            for part in [told] if isinstance(told, str | Passage) else told or ():
                passage = Passage(part) if isinstance(part, str) else part
                if passage.rule is None:
                    passage = but(passage, rule="" if hidden(event.rule) else event.rule)
                yield self._at, passage
        yield from ((self._at, Passage(text, rule="")) for text in on_joining(self.entry))

    @property
    def before(self) -> State:
        """The state just before the event being told."""
        return self.entry.state_before(self._at)

    @property
    def after(self) -> State:
        return self.entry.state_after(self._at)

    @property
    def earlier(self) -> tuple[Event, ...]:
        """Nearest first."""
        return self._events[: self._at][::-1]

    @property
    def later(self) -> tuple[Event, ...]:
        return self._events[self._at + 1 :]

    def last(self, kind: type[E]) -> E | None:
        return next((event for event in self.earlier if isinstance(event, kind)), None)

    def run(
        self, event: E, alike: Callable[[E], bool] = lambda _: True, through: tuple[type[Event], ...] = ()
    ) -> list[E]:
        """Claim the event and those like it, by the same fighter, with only `through` events between."""
        run = [event]
        for place, other in enumerate(self.later, self._at + 1):
            if isinstance(other, through):
                continue
            same_fighter = getattr(other, "who", "") == getattr(event, "who", "")
            if not (isinstance(other, type(event)) and same_fighter and alike(other)):
                break
            self._claimed.add(place)
            run.append(other)
        return run

    def title(self, item: str) -> str:
        """What to call the item with this id. A bare limb has no entry in the state."""
        # A foe's item is in sight only until it is stowed, or once it is drawn.
        places = (self._at, *range(len(self._events)))
        states = chain(map(self.entry.state_after, places), map(self.entry.state_before, places))
        found = next((state.items[item] for state in states if item in state.items), None)
        return title_of(found.name, found.gear) if found else item

    def title_named(self, name: str) -> str:
        """What to call an item that a command names."""
        items = (*self.after.items.values(), *self.before.items.values())
        titles = (self.title(item.id) for item in items if item.name == slug(name))
        return next(titles, spaced(name))

    def gear_in(self, command: Command) -> Iterator[str]:
        """`the axe`, `with a kick`: what a command that is held for later names."""
        if item := getattr(command, "item", ""):
            yield f"the {self.title_named(item)}"
        if weapon := getattr(command, "with_", ""):
            yield f"with {'a' if weapon in ('punch', 'kick') else 'the'} {self.title_named(weapon)}"
