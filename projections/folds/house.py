"""Folding house rules."""

from fightlog.events import house as ev
from fightlog.events.copying import but
from fightlog.events.frozenmap import EMPTY
from fightlog.projections.folds.registry import on_state
from fightlog.projections.state import State


@on_state(ev.HouseNumberSet)
def fold_house_number_set(state: State, event: ev.HouseNumberSet) -> State:
    numbers = state.house.get(event.of, EMPTY).put(event.name, event.value)
    return but(state, house=state.house.put(event.of, numbers))


@on_state(ev.HouseNumberDropped)
def fold_house_number_dropped(state: State, event: ev.HouseNumberDropped) -> State:
    left = state.house.get(event.of, EMPTY).without(event.name)
    return but(state, house=state.house.put(event.of, left) if left else state.house.without(event.of))


@on_state(ev.HouseRuleSwitched)
def fold_house_rule_switched(state: State, event: ev.HouseRuleSwitched) -> State:
    others = tuple(id for id in state.rules_off if id != event.of)
    return but(state, rules_off=others if event.on else (*others, event.of))
