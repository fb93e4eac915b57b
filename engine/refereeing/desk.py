"""Where entries are drafted, before any of them is stored."""

import secrets
from collections.abc import Callable, Set
from typing import Any, NoReturn, TypeVar

from attrs import frozen

from fightlog.engine.commands.base import Declaration, Refereeing
from fightlog.engine.dice import GENERATOR, Cup, Pool
from fightlog.engine.errors import Breach, Invalid, Refused
from fightlog.engine.rules.book import Rule, rule
from fightlog.engine.rules.decide import decide
from fightlog.events.errors import LogTooNew
from fightlog.events.refereeing import SeedSet
from fightlog.events.rolls import DiceLeftOver
from fightlog.events.shapes import Event
from fightlog.events.words import slug
from fightlog.projections.dice_ledger import DiceLedger, Serial
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline

R = TypeVar("R", bound=Refereeing)

LIVE = rule("log.live", "A ruling, undo or branch names an entry that is on the live path.", standing="house")


@frozen
class Draft:
    """An entry to be. One with a `state` is an entry of play, and follows the one before it.

    With no `line` or `author`, it has those of whatever was declared.
    """

    command: Declaration
    events: tuple[Event, ...]
    state: State | None = None
    replaces: int | None = None
    line: str = ""
    author: str = ""


def refuse(rule: Rule, reason: str) -> NoReturn:
    raise Refused([Breach(rule.id, reason)])


def fresh_seed() -> SeedSet:
    return SeedSet(secrets.token_hex(16), GENERATOR)


def number_of(timeline: Timeline, name: int | str) -> int:
    """An entry as it was recorded. A mark follows its entry to the live version."""
    word, last = str(name).removeprefix("#"), len(timeline.entries)
    if word.isascii() and word.isdecimal():
        if len(word) > 12 or int(word) > last:
            raise Invalid(f"There is no entry #{word[:12]}. The last is #{last}.")
        return int(word)
    if slug(word) not in timeline.marks:
        raise Invalid.unknown("entry or mark", word, timeline.marks)
    number = timeline.marks[slug(word)]
    return timeline.live_version(number) or number


class Desk:
    """What one declaration is drafted against. `read` parses a line that is given within it."""

    def __init__(
        self,
        timeline: Timeline,
        read: Callable[[str | Declaration, State], Declaration],
        ledger: DiceLedger | None = None,
    ) -> None:
        self.timeline = timeline
        self.ledger = ledger or DiceLedger(timeline)
        self.read = read
        self.new_seed: SeedSet | None = None

    def seed(self) -> str:
        """A fight that was never seeded gets its seed with the engine's first roll."""
        seed = self.timeline.seed or self.new_seed
        if seed is None:
            seed = self.new_seed = fresh_seed()
        if seed.generator != GENERATOR:
            raise LogTooNew(f"This log's dice are {seed.generator!r}, from a later release. Upgrade to roll.")
        return seed.seed

    def play(
        self,
        state: State,
        command: Declaration,
        kept: Pool | None = None,
        *,
        rolls: bool = True,
        more: tuple[int, ...] = (),
        taken: Set[Serial] | None = None,
    ) -> Draft:
        """With no dice `kept`, it is new play, which still uses any that a ruling left for it."""
        step = self.timeline.branch.step
        cup = Cup(
            command,
            self.seed if rolls else None,
            kept or Pool(self.ledger.spare(step)),
            more,
            lambda: self.ledger.taken(step) if taken is None else taken,
        )
        events, after = decide(state, command, cup)
        if left := cup.left_over():
            events.append(DiceLeftOver(left))
        return Draft(command, tuple(events), after)

    def live_entry(self, name: str) -> int:
        """The live version of an entry. An entry outside play stands for the head that it left."""
        try:
            number = number_of(self.timeline, name)
        except Invalid as error:
            refuse(LIVE, str(error))
        played = self.timeline.head_after(number)
        live = self.timeline.live_version(played)
        if live is None:
            fate = self.timeline.fate(played)
            hint = " `resume` decides it, and `resume skip` leaves it out." if fate == "queued" else ""
            refuse(LIVE, f"#{played} is not on the live path: it is {fate}.{hint}")
        return live

    def ruled_on(self, name: str) -> int:
        """The live version of an entry of play."""
        live, named = self.live_entry(name), number_of(self.timeline, name)
        if not named or self.timeline.entry(named).parent is None:
            events = self.timeline.entry(named).events if named else ()
            about = next((event.entry for event in events if hasattr(event, "entry")), 0)
            hint = f" It is about #{about}." if about else ""
            refuse(LIVE, f"#{named} is not an entry of play, so it holds no ruling.{hint}")
        return live


ACTS: dict[type[Declaration], Callable[[Desk, Any], list[Draft]]] = {}


def acts(kind: type[R]) -> Callable[[Callable[[Desk, R], list[Draft]]], None]:
    return lambda act: ACTS.__setitem__(kind, act)
