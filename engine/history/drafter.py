"""Where entries are drafted, before any of them is stored."""

import secrets
import time
from collections.abc import Callable, Set
from typing import Any, TypeVar

from fightlog.engine.commands.base import Declaration, OnTheRecord
from fightlog.engine.dice import GENERATOR, DiceSource, Pool
from fightlog.engine.errors import Invalid
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.rulebook import RULES_VERSION, refuse, rule
from fightlog.engine.notation.admitting import Files, read
from fightlog.events.errors import LogTooNew
from fightlog.events.freezing import frozen
from fightlog.events.history import Replayed, SeedSet
from fightlog.events.rolls import DiceLeftOver
from fightlog.events.shapes import Event
from fightlog.events.store.codec import pack_command, pack_events
from fightlog.events.store.entry import Entry, Record
from fightlog.events.words import slug
from fightlog.projections.dice_ledger import DiceLedger, Serial
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline

R = TypeVar("R", bound=OnTheRecord)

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


def drafted(command: Declaration, dice: DiceSource, events: list[Event], state: State) -> Draft:
    """An entry of play, which also says what totals it had no use for."""
    left = dice.left_over()
    return Draft(command, (*events, DiceLeftOver(left)) if left else tuple(events), state)


def play(state: State, command: Declaration, dice: DiceSource) -> Draft:
    return drafted(command, dice, *decide(state, command, dice))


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


class Drafter:
    """What one declaration is drafted against: the log so far, its dice, and the `files` that it may name."""

    def __init__(self, timeline: Timeline, ledger: DiceLedger | None = None, files: Files = None) -> None:
        self.timeline = timeline
        self.ledger = ledger or DiceLedger(timeline)
        self.new_seed: SeedSet | None = None
        self._files = files

    def read(self, declaration: str | Declaration, state: State) -> Declaration:
        """One that is given within a ruling."""
        return read(declaration, state, self._files)

    def seed(self) -> str:
        """A fight that was never seeded gets its seed with the engine's first roll."""
        seed = self.timeline.seed or self.new_seed
        if seed is None:
            seed = self.new_seed = fresh_seed()
        if seed.generator != GENERATOR:
            raise LogTooNew(f"This log's dice are {seed.generator!r}, from a later release. Upgrade to roll.")
        return seed.seed

    def dice_for(
        self,
        command: Declaration,
        kept: Pool | None = None,
        *,
        rolls: bool = True,
        more: tuple[int, ...] = (),
        taken: Set[Serial] | None = None,
    ) -> DiceSource:
        """With no dice `kept`, it is new play, which still uses any that a ruling left for it."""
        step = self.timeline.branch.step
        return DiceSource(
            command,
            self.seed if rolls else None,
            kept or Pool(self.ledger.spare(step)),
            more,
            lambda: self.ledger.taken(step) if taken is None else taken,
        )

    def seal(self, drafts: list[Draft], line: str, author: str) -> list[Entry]:
        """As the next links of the chain. A seed that had to be made goes in the first."""
        timeline = self.timeline
        entries: list[Entry] = []
        now, previous, head = time.time_ns() // 1_000_000, timeline.last_hash, timeline.head
        for number, draft in enumerate(drafts, len(timeline.entries) + 1):
            events = (self.new_seed, *draft.events) if self.new_seed and not entries else draft.events
            record = Record(
                number=number,
                time=now,
                author=draft.author or author,
                parent=None if draft.state is None else head,
                replaces=draft.replaces,
                rules=RULES_VERSION,
                line=draft.line or line,
                command=pack_command(draft.command),
                events=pack_events(events),
            ).sealed(previous)
            entries.append(Entry(record, events))
            previous = record.hash
            if draft.state is not None:
                head = number
            elif isinstance(report := events[-1], Replayed):
                head = report.base
        return entries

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


ACTS: dict[type[Declaration], Callable[[Drafter, Any], list[Draft]]] = {}


def acts(kind: type[R]) -> Callable[[Callable[[Drafter, R], list[Draft]]], None]:
    return lambda act: ACTS.__setitem__(kind, act)
