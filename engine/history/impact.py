"""What other rules would have made of recorded play. Each entry starts from its own state and dice."""

from collections.abc import Iterator, Sequence

from fightlog.engine.commands.base import Declaration
from fightlog.engine.dice import DiceSource, Pool
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused
from fightlog.engine.history.drafter import play
from fightlog.engine.history.drift import contrast, declared, outcome
from fightlog.engine.kernel.pack import PACKS
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY
from fightlog.events.house import HOUSE_EVENTS
from fightlog.events.progress import tracked
from fightlog.events.setup import FightBegan, SettingChanged
from fightlog.events.shapes import Event
from fightlog.events.store.entry import Entry
from fightlog.projections.folds import evolve_all
from fightlog.projections.narration import tell
from fightlog.projections.reports.house_rules import house_rules
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline, throws_in
from fightlog.projections.visibility.view import GM


@frozen
class Change:
    """A ruling that would differ: the sentences that told it, and those that would take their place."""

    entry: int
    line: str
    was: tuple[str, ...]
    would_be: tuple[str, ...]


@frozen
class _Decided:
    """`stop` says why it got no further than these events."""

    events: tuple[Event, ...]
    stop: str = ""


def can_be_tried(event: Event) -> bool:
    """A house rule or a setting, but not a pack, which cannot join a fight that is under way."""
    return isinstance(event, HOUSE_EVENTS) or (isinstance(event, SettingChanged) and event.name not in PACKS)


def impact_on(timeline: Timeline, rules: Sequence[Event]) -> Iterator[Change]:
    """Over the live path. The `rules` are events, and win over any that the fight has of its own."""
    state = State()
    for number in tracked(timeline.live[1:], len(timeline.live) - 1, "Deciding each entry again"):
        entry = timeline.entry(number)
        tried = evolve_all(state, rules)
        again = _decide(tried, entry)
        # What today's rules alone would decide otherwise is drift, and no doing of these.
        if again != _Decided(_ruled(entry.events)) and again != (plain := _decide(state, entry)):
            yield _change(entry, _story(entry, state, plain), _story(entry, tried, again), plain, again)
        state = evolve_all(state, entry.events)


def house_rules_behind(entry: Entry, before: State) -> list[str]:
    """The ids of the house rules without which the entry would have gone otherwise."""
    house = house_rules(before)
    if entry.parent is None or not house or not isinstance(entry.command, Declaration):
        return []
    as_it_was = _decide(before, entry)
    return [id for id in house if _decide(_without(before, id), entry) != as_it_was]


def _without(state: State, id: str) -> State:
    still_off = tuple(each for each in state.rules_off if each != id)
    return but(state, house=state.house.without(id), rules_off=still_off)


def _decide(state: State, entry: Entry) -> _Decided:
    command = declared(entry)
    try:
        events = play(state, command, DiceSource(command, None, Pool(throws_in(entry)))).events
    except DiceNeeded as needed:
        return _Decided(_ruled(needed.so_far), f"It would need another roll: {needed}")
    except (Refused, Ambiguous, Invalid) as refusal:
        return _Decided((), f"It would be refused: {refusal}")
    return _Decided(_ruled(events))


def _ruled(events: Sequence[Event]) -> tuple[Event, ...]:
    """That `begin` records other settings is no ruling."""
    return tuple(
        [but(each, settings=EMPTY) if isinstance(each, FightBegan) else each for each in outcome(events)]
    )


def _story(entry: Entry, before: State, decided: _Decided) -> list[str]:
    told = tell(Entry(entry.record, decided.events), before, GM) if decided.events else []
    return [*told, decided.stop] if decided.stop else told


def _change(entry: Entry, was: list[str], now: list[str], plain: _Decided, again: _Decided) -> Change:
    lost, gained = [each for each in was if each not in now], [each for each in now if each not in was]
    if not lost and not gained:
        pairs = zip([*plain.events, None], [*again.events, None], strict=False)
        gained = [f"It reads the same, but {next(contrast(old, new) for old, new in pairs if old != new)}."]
    return Change(entry.number, entry.line, tuple(lost), tuple(gained))
