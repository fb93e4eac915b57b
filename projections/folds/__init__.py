"""The one fold from events to combat state."""

from collections.abc import Iterable

from fightlog.events.shapes import Event
from fightlog.projections.folds import (  # noqa: F401  (they fill the table)
    areas,
    cinematic,
    combat,
    conditions,
    flight,
    house,
    improvising,
    maps,
    recovery,
    setup,
    sight,
    stances,
    stunts,
    turns,
    weapons,
)
from fightlog.projections.folds.registry import FOLDS
from fightlog.projections.state import State


def evolve(state: State, event: Event) -> State:
    return FOLDS[type(event)](state, event)


def evolve_all(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = FOLDS[type(event)](state, event)
    return state
