"""The table of folds: one small function for each kind of event. None holds a rule or rolls a die."""

from collections.abc import Callable
from typing import Any, TypeVar

from fightlog.events.copying import but
from fightlog.events.registry import Registry
from fightlog.events.shapes import Event, FighterEvent, ItemEvent, pack_of
from fightlog.projections.state import Fighter, Item, State, Turn

E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=FighterEvent)
I = TypeVar("I", bound=ItemEvent)  # noqa: E741

FOLDS: Registry[type[Event], Callable[[State, Any], State]] = Registry("fold of")


def with_fighter(state: State, fighter: Fighter) -> State:
    return but(state, fighters=state.fighters.put(fighter.name, fighter))


def with_item(state: State, item: Item) -> State:
    return but(state, items=state.items.put(item.id, item))


def on_state(kind: type[E]) -> Callable[[Callable[[State, E], State]], None]:
    def register(fold: Callable[[State, E], State]) -> None:
        FOLDS.add(kind, fold, pack_of(kind))

    return register


def on_fighter(kind: type[F]) -> Callable[[Callable[[Fighter, F], Fighter]], None]:
    def register(fold: Callable[[Fighter, F], Fighter]) -> None:
        on_state(kind)(lambda state, event: with_fighter(state, fold(state.fighters[event.who], event)))

    return register


def on_turn(kind: type[F]) -> Callable[[Callable[[Turn, F], Turn]], None]:
    return lambda fold: on_fighter(kind)(lambda fighter, event: but(fighter, turn=fold(fighter.turn, event)))


def on_item(kind: type[I]) -> Callable[[Callable[[Item, I], Item]], None]:
    def register(fold: Callable[[Item, I], Item]) -> None:
        on_state(kind)(lambda state, event: with_item(state, fold(state.items[event.item], event)))

    return register


def story_only(*kinds: type[Event]) -> None:
    """These events are told and audited, but leave the combat state as it is."""
    for kind in kinds:
        on_state(kind)(lambda state, event: state)
