"""How two states differ, and how a declaration's rolls did when it was decided again."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import asdict

from fightlog.engine.rules.gm import value_paths
from fightlog.events.copying import but
from fightlog.events.frozenmap import EMPTY
from fightlog.events.history import BareRoll, Difference, RollChange
from fightlog.events.rolls import DiceRolled, Roll, SuccessRolled
from fightlog.events.shapes import Event
from fightlog.projections.reports.house_rules import house_rules
from fightlog.projections.state import Fighter, State, in_play

# These follow from the rest, so they would only repeat it.
_DERIVED = ("move", "dodge", "parry", "block", "distance")


def _sheet(fighter: Fighter) -> dict[str, str]:
    scores = asdict(fighter.sheet, recurse=False)
    return {
        "side": fighter.side,
        **{f"sheet {name.replace('_', '-')}": value_paths.spelled(value) for name, value in scores.items()},
        **{f"skill {name}": str(level) for name, level in fighter.skills.items()},
        **{f"trait {name}": str(level) for name, level in fighter.traits.items()},
    }


def _readings(state: State) -> dict[tuple[str, str], str]:
    addresses = [value_paths.Address(field) for field in value_paths.FIGHT]
    found: dict[tuple[str, str], str] = {}
    for who, fighter in state.fighters.items():
        addresses += [value_paths.Address(field, who) for field in in_play(value_paths.FIGHTER, state)]
        for name in dict.fromkeys(item.name for item in state.owned_by(fighter)):
            addresses += [value_paths.Address(field, who, name) for field in value_paths.ITEM]
        found[who, "maneuver"] = f"{fighter.turn.maneuver} {fighter.turn.option}".strip() or "none"
        found |= {(who, name): value for name, value in _sheet(fighter).items()}
        for other in [name for name in state.fighters if name > who and fighter.at is None]:
            found[who, f"{other}.distance"] = value_paths.spelled(fighter.apart.get(other))
    found |= {("", f"setting {name}"): value for name, value in state.settings.items()}
    found |= {("", f"house rule {id}"): changes for id, changes in house_rules(state).items()}
    for address in addresses:
        if address.field not in _DERIVED:
            path = f"{address.item}.{address.field}" if address.item else address.field
            found[address.who, path] = value_paths.spelled(address.read(state))
    return found


def differences(before: State, after: State, names: Mapping[str, str] = EMPTY) -> Iterator[Difference]:
    """`names` are those that fighters have come to have."""
    yield from (Difference(now, "name", was, now) for was, now in names.items() if now in after.fighters)
    old = {(names.get(who, who), path): names.get(was, was) for (who, path), was in _readings(before).items()}
    new, were = _readings(after), [names.get(who, who) for who in before.fighters]
    for who, path in {**old, **new}:
        was, now = old.get((who, path)), new.get((who, path))
        # Someone or something that is there on one side only is named once.
        in_both = who in were and who in after.fighters
        stands_alone = (
            path == "status"
            or path.startswith("house rule ")
            or (in_both and ("." not in path or path.endswith(".state")))
        )
        # How a weapon is held goes without saying once it is dropped, and so does a maneuver on another turn.
        cause = (who, f"{path.rpartition('.')[0]}.state") if "." in path else ("", "turn")
        follows = (
            (path == "maneuver" or "." in path) and cause != (who, path) and old.get(cause) != new.get(cause)
        )
        # So does a value that a pack brings, while it is nothing.
        is_blank = in_both and not (was and now) and (was or now) in ("none", "0")
        if was != now and ((was and now) or stands_alone) and not (follows or is_blank):
            yield Difference(who, path, was or "absent", now or "absent")


def _result(roll: Roll) -> str:
    if isinstance(roll, SuccessRolled):
        return f"{roll.outcome} ({roll.total} against {roll.target})"
    return str(roll.result) if isinstance(roll, DiceRolled) else ""


def _verdict(roll: Roll) -> object:
    return roll.outcome if isinstance(roll, SuccessRolled) else _result(roll)


def _rolls(entries: Mapping[int, Sequence[Event]]) -> list[tuple[int, Roll]]:
    return [(number, e) for number, events in entries.items() for e in events if isinstance(e, Roll)]


def roll_changes(
    before: Mapping[int, Sequence[Event]],
    after: Mapping[int, Sequence[Event]],
    queued: Sequence[int],
    spare: Sequence[BareRoll],
    names: Mapping[str, str],
) -> Iterator[RollChange]:
    """The rolls of one action whose outcome changed, with those that are no longer made or are new.

    Events are by entry. A roll that only moved to another entry of the action has not changed.
    """
    old = [(number, but(roll, who=names.get(roll.who, roll.who))) for number, roll in _rolls(before)]
    new, spare = _rolls(after), [but(throw, serial=None) for throw in spare]
    pairs: dict[int, Roll] = {}
    for same_dice in (True, False):
        for place, (_, was) in enumerate(old):
            alike = (each for each in new if _is_again(was, each[1], same_dice=same_dice))
            if place not in pairs and (found := next(alike, None)):
                new.remove(found)
                pairs[place] = found[1]
    for place, (number, was) in enumerate(old):
        now = pairs.get(place)
        may_yet_be_made = number in queued or but(BareRoll.of(was), serial=None) in spare
        if _verdict(now) != _verdict(was) if now else not may_yet_be_made:
            yield RollChange(number, was.who, was.label, _result(was), _result(now) if now else "")
    yield from (RollChange(number, roll.who, roll.label, "", _result(roll)) for number, roll in new)


def _is_again(old: Roll, new: Roll, *, same_dice: bool) -> bool:
    return (old.who, old.purpose) == (new.who, new.purpose) and (old.total == new.total or not same_dice)
