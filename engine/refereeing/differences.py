"""How two states differ, and how a declaration's rolls did when it was decided again."""

from collections.abc import Iterator, Sequence

from fightlog.engine.notation.forms import is_on
from fightlog.engine.rules import values
from fightlog.events.refereeing import Difference, RollChange
from fightlog.events.rolls import DiceRolled, Roll, SuccessRolled
from fightlog.events.shapes import Event
from fightlog.projections.state import State

# These follow from the rest, so they would only repeat it.
_DERIVED = ("move", "dodge", "parry", "block")


def _readings(state: State) -> dict[tuple[str, str], str]:
    addresses = [values.Address(field) for field in values.FIGHT]
    found: dict[tuple[str, str], str] = {}
    for who, fighter in state.fighters.items():
        addresses += [values.Address(field, who) for field in values.FIGHTER]
        for name in dict.fromkeys(item.name for item in state.owned_by(fighter)):
            addresses += [values.Address(field, who, name) for field in values.ITEM]
        found[who, "crippled"] = ", ".join(fighter.crippled) or "none"
        found[who, "maneuver"] = f"{fighter.turn.maneuver} {fighter.turn.option}".strip() or "none"
    for address in addresses:
        if address.field not in _DERIVED and is_on(state, address.path.layer):
            path = f"{address.item}.{address.field}" if address.item else address.field
            found[address.who, path] = values.spelled(address.read(state))
    return found


def differences(before: State, after: State) -> Iterator[Difference]:
    old, new = _readings(before), _readings(after)
    for who, path in {**old, **new}:
        was, now = old.get((who, path)), new.get((who, path))
        # Someone or something that is there on one side only is named once.
        if was != now and ((was and now) or path.endswith(("status", ".state"))):
            yield Difference(who, path, was or "absent", now or "absent")


def _result(roll: Roll) -> str:
    if isinstance(roll, SuccessRolled):
        return f"{roll.outcome} ({roll.total} against {roll.target})"
    return str(roll.result) if isinstance(roll, DiceRolled) else ""


def _verdict(roll: Roll) -> object:
    return roll.outcome if isinstance(roll, SuccessRolled) else _result(roll)


def roll_changes(entry: int, before: Sequence[Event], after: Sequence[Event]) -> Iterator[RollChange]:
    """The rolls whose outcome changed, with those that are no longer made and those that are new."""
    new = [event for event in after if isinstance(event, Roll)]
    for old in (event for event in before if isinstance(event, Roll)):
        same = next((roll for roll in new if (roll.who, roll.purpose) == (old.who, old.purpose)), None)
        if same:
            new.remove(same)
        if same is None or _verdict(same) != _verdict(old):
            yield RollChange(entry, old.who, old.label, _result(old), _result(same) if same else "")
    yield from (RollChange(entry, roll.who, roll.label, "", _result(roll)) for roll in new)
