"""Opening and closing doors."""

from collections.abc import Iterator

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.maps import CloseDoor, OpenDoor, SwingDoor
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import check_nobody_in, head_of, knows_of, standing_in
from fightlog.engine.rules.basics.hiding import reveal
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.maps import DoorHandled, DoorSwung
from fightlog.events.words import Hex
from fightlog.projections.state import Fighter, State

DOOR = rule(
    "map.door",
    "A closed door is a wall. It cannot close on anyone.",
    standing="house",
    fixed=BOOKKEEPING,
)
HANDLING = rule("map.door-ready", "Opening or closing a door takes a Ready, from the next hex.", "B382")


def _door_at(state: State, at: Hex) -> tuple[Hex, ...]:
    """Less any of its hexes that the GM has painted over."""
    return tuple(each for each in state.doors[at] if state.doors.get(each) == state.doors[at])


def _within_reach(state: State, fighter: Fighter) -> list[Hex]:
    """A hex of each door, those in front first."""
    if not state.doors or (here := head_of(fighter)) is None:
        return []
    around = [here, *(hexes.neighbor(here, way) for way in hexes.nearest_first(fighter.facing or "n"))]
    return list(dict.fromkeys(_door_at(state, at)[0] for at in around if at in state.doors))


def _is_open(state: State, at: Hex) -> bool:
    return state.terrain[at] == "open-door"


def _swing(r: Referee, at: Hex, opens: bool) -> DoorSwung:
    if at not in r.state.doors:
        r.stop(DOOR, f"There is no door at {at}. The GM makes one with `terrain door {at}`.")
    if _is_open(r.state, at) == opens:
        r.stop(DOOR, f"The door at {at} is already {'open' if opens else 'closed'}.")
    return DoorSwung(_door_at(r.state, at), opens, rule=DOOR.id)


@handles(SwingDoor)
def swing_door(r: Referee, command: SwingDoor) -> None:
    swung = _swing(r, command.at, command.way == "open")
    if not swung.open:
        check_nobody_in(r, DOOR, "door", set(swung.hexes))
    r.emit(swung)


@handles(OpenDoor)
def open_door(r: Referee, command: OpenDoor) -> None:
    _handle(r, command, opens=True)


@handles(CloseDoor)
def close_door(r: Referee, command: CloseDoor) -> None:
    _handle(r, command, opens=False)


def _handle(r: Referee, command: OpenDoor, *, opens: bool) -> None:
    who, near = command.who, _within_reach(r.state, r[command.who])
    named = [Hex(*map(int, command.door.split(",")))] if command.door else []
    if not (meant := named or [at for at in near if _is_open(r.state, at) != opens]):
        r.stop(DOOR, f"There is no {'closed' if opens else 'open'} door next to {who}.")
    swung = _swing(r, meant[0], opens)
    if swung.hexes[0] not in near:
        r.refuse(HANDLING, f"{who} is not next to the door at {meant[0]}.")
    in_the_way = [] if opens else standing_in(r.state, set(swung.hexes))
    for other in in_the_way:
        if knows_of(r[who], other):
            r.stop(DOOR, f"{other.name} is in the way of that door, at {other.at}.")
    if r.applies(HANDLING):
        take_maneuver(r, who, "ready")
    if in_the_way:
        # Only trying it finds someone hidden in the doorway.
        reveal(r, *(other.name for other in in_the_way))
    else:
        r.emit(DoorHandled(who, opens, rule=HANDLING.id))
        r.emit(swung)
    perform(r, who, *walking.step_for(r, command))


@offers.ON_TURN.attach(place=2)
def offer_doors(state: State, fighter: Fighter) -> Iterator[Declaration]:
    for at in _within_reach(state, fighter):
        yield (CloseDoor if _is_open(state, at) else OpenDoor)(fighter.name, str(at))
