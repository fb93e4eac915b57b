"""Telling a forged log from a bug of our own.

Anyone can seal a chain, so a log can be well formed and still tell of what cannot be: a turn for nobody, a
sword that nobody has. Ruling that out on opening would mean deciding every entry again. So it is done only
when something has tripped, and if every entry proves honest, the fault is ours and is not hidden.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

from fightlog.engine.commands.base import Declaration, Together
from fightlog.engine.commands.history import Seed
from fightlog.engine.commands.setup import sheet_in
from fightlog.engine.history import packs
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.history.drift import drift_of, outcome
from fightlog.engine.history.while_waiting import act_on_the_record
from fightlog.engine.notation.admitting import Found, read
from fightlog.events.errors import FightlogError, LogDamaged, PackError
from fightlog.events.history import SeedSet
from fightlog.events.store.entry import Entry
from fightlog.projections.timeline import Timeline

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def suspecting(timeline: Timeline) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        blame_log(timeline, error)
        raise


def suspects_the_log(method: Callable[P, T]) -> Callable[P, T]:
    """For a method of whatever has a `timeline`."""

    @wraps(method)
    def guarded(*args: P.args, **options: P.kwargs) -> T:
        try:
            return method(*args, **options)
        except Exception as error:
            blame_log(vars(args[0])["timeline"], error)
            raise

    return guarded


def blame_log(timeline: Timeline, error: Exception) -> None:
    """Raises, if the error was not raised on purpose and an entry or a missing pack could be its cause."""
    if isinstance(error, FightlogError | OSError):
        return
    if number := first_forged(timeline):
        problem = "it holds what these rules would never record, and the fight cannot be followed"
        advice = "It was edited by hand, or written by another release."
        raise LogDamaged(f"The log is damaged at entry #{number}: {problem}. {advice}", number) from error
    for why in packs.missing(timeline).values():
        raise PackError(f"{why} Without it, this fight can be neither followed nor checked.") from error


def first_forged(timeline: Timeline) -> int | None:
    again, lacks_a_pack, undecidable = Timeline(), packs.missing(timeline), packs.undecidable(timeline)
    for entry in timeline.entries:
        # Where a missing pack may have a say, an honest entry cannot be told from a forged one.
        is_unsure = lacks_a_pack if entry.parent is None else entry.number in undecidable
        following = timeline.entries[entry.number : entry.number + 1]
        try:
            if not (is_unsure or _is_honest(again, entry, following)):
                return entry.number
        except Exception:  # the engine decided this entry once without tripping, if it ever did at all
            return entry.number
        again.add(entry)
    return None


def _is_honest(before: Timeline, entry: Entry, following: list[Entry]) -> bool:
    def file(name: str, who: str) -> Found:
        """What a ruling read from a file is kept in the entry after it."""
        found = sheet_in(following[0].command)
        assert found is not None
        return found

    drafter = Drafter(before, files=file)
    drafter.new_seed = next((event for event in entry.events if isinstance(event, SeedSet)), None)
    command = entry.command
    assert isinstance(command, Declaration)
    if not isinstance(command, Together):
        read(command, before.state, None)
    if entry.parent is None:
        decided = act_on_the_record(drafter, command)[0].events
        is_seeded = drafter.new_seed is not None or not isinstance(command, Seed)
        return is_seeded and outcome(decided) == outcome(entry.events)
    return not drift_of(drafter, entry)
