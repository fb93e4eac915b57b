"""Folding terrain, doors and the battle map."""

from collections.abc import Iterable, Iterator

from fightlog.events import maps as ev
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.setup import TerrainLaid
from fightlog.events.words import DOORS, Hex, Terrain
from fightlog.projections.folds.registry import on_state, story_only
from fightlog.projections.state import State

story_only(ev.DoorHandled)

Stroke = tuple[Terrain, tuple[Hex, ...]]


def strokes_of(placed: ev.MapPlaced) -> Iterator[Stroke]:
    yield "clear", placed.cleared
    yield "wall", placed.walls
    for number, hexes in enumerate(placed.doors):
        yield "open-door" if number in placed.ajar else "door", hexes


def _painted(state: State, strokes: Iterable[Stroke]) -> State:
    """The hexes of one stroke make one door."""
    terrain, doors = dict(state.terrain), dict(state.doors)
    for kind, hexes in strokes:
        terrain |= dict.fromkeys(hexes, kind)
        doors |= dict.fromkeys(hexes if kind in DOORS else (), hexes)
    return but(
        state,
        terrain=FrozenMap({at: kind for at, kind in terrain.items() if kind != "clear"}),
        doors=FrozenMap({at: door for at, door in doors.items() if terrain[at] in DOORS}),
    )


@on_state(TerrainLaid)
def fold_terrain_laid(state: State, event: TerrainLaid) -> State:
    return _painted(state, [(event.terrain, event.hexes)])


@on_state(ev.DoorSwung)
def fold_door_swung(state: State, event: ev.DoorSwung) -> State:
    return _painted(state, [("open-door" if event.open else "door", event.hexes)])


@on_state(ev.MapLaid)
def fold_map_laid(state: State, event: ev.MapLaid) -> State:
    return but(state, drawing=event.drawing)


@on_state(ev.MapPlaced)
def fold_map_placed(state: State, event: ev.MapPlaced) -> State:
    return but(_painted(state, strokes_of(event)), placed=event if state.drawing else None)
