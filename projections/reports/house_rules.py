"""The house rules in force, as the log has them."""

from fightlog.events.house import figure
from fightlog.projections.state import State


def house_rules(state: State) -> dict[str, str]:
    """By rule id, each in the words that would follow the id on a `house` line."""
    found = {}
    for id in sorted({*state.house, *state.rules_off}):
        numbers = [f"{name}={figure(value)}" for name, value in state.house.get(id, {}).items()]
        found[id] = " ".join([*numbers, *(["off"] if id in state.rules_off else [])])
    return found


def in_a_line(house: dict[str, str]) -> str:
    return "; ".join(f"{id} {changes}" for id, changes in house.items())
