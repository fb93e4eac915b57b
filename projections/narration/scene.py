"""The table of tellers, one small function for each kind of event, and the scene that they look at."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, TypeVar

from fightlog.events.copying import but
from fightlog.events.registry import Registry
from fightlog.events.shapes import Command, Event, FighterEvent, pack_of
from fightlog.events.store.entry import Entry
from fightlog.events.words import slug
from fightlog.projections.folds import evolve
from fightlog.projections.narration.sentences import Passage, spaced
from fightlog.projections.narration.wording import title_of
from fightlog.projections.state import State
from fightlog.projections.visibility.view import View

E = TypeVar("E", bound=Event)

# A string is a whole sentence.
Told = str | Passage | Iterable[str | Passage] | None

TELLERS: Registry[type[Event], Callable[["Scene", Any], Told]] = Registry("teller of")

# The rule on whatever the GM sets by hand.
GM_EDIT = "gm.set"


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
    """One entry, told an event at a time. A teller may look back and ahead, and claim a run of events."""

    def __init__(self, entry: Entry, before: State, view: View) -> None:
        self.entry = entry
        self.view = view
        self._events = entry.events
        if entry.parent is None:
            self._states = [before] * (len(entry.events) + 1)
        else:
            self._states = list(accumulate(entry.events, evolve, initial=before))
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
                    passage = but(passage, rule=self.rule_of(event))
                yield self._at, passage

    @cached_property
    def command(self) -> Command:
        return self.entry.command

    @property
    def before(self) -> State:
        """The state just before the event being told."""
        return self._states[self._at]

    @property
    def after(self) -> State:
        return self._states[self._at + 1]

    @property
    def earlier(self) -> tuple[Event, ...]:
        """Nearest first."""
        return self._events[: self._at][::-1]

    @property
    def later(self) -> tuple[Event, ...]:
        return self._events[self._at + 1 :]

    def last(self, kind: type[E]) -> E | None:
        return next((event for event in self.earlier if isinstance(event, kind)), None)

    def knows(self, who: str) -> bool:
        """With no name, whether the reader is the GM."""
        return self.view.knows(self._states[-1], who)

    def rule_of(self, event: Event) -> str:
        """A rule's id can give away a trait, so it is kept back like a number."""
        return "" if isinstance(event, FighterEvent) and not self.knows(event.who) else event.rule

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
        found = self.after.items.get(item)
        return title_of(found.name, found.gear) if found else item

    def title_named(self, name: str) -> str:
        """What to call an item that a command names."""
        titles = (self.title(item.id) for item in self.after.items.values() if item.name == slug(name))
        return next(titles, spaced(name))

    def gear_in(self, command: Command) -> Iterator[str]:
        """`the axe`, `with a kick`: what a command that is held for later names."""
        if item := getattr(command, "item", ""):
            yield f"the {self.title_named(item)}"
        if weapon := getattr(command, "with_", ""):
            yield f"with {'a' if weapon in ('punch', 'kick') else 'the'} {self.title_named(weapon)}"
