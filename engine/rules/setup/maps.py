"""Laying a battle map, and scaling and shifting it. Its walls and doors go with it."""

from collections.abc import Iterable

from fightlog.engine.commands.maps import MAX_YARDS, LayMap
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics.battlefield import check_nobody_in, hexes_of
from fightlog.engine.rules.setup.beginning import MAX_TERRAIN
from fightlog.engine.rules.setup.fitting import Line, fit
from fightlog.events.maps import Drawing, MapLaid, MapPlaced
from fightlog.events.words import DOORS, Hex
from fightlog.projections.state import State

PICTURE = rule(
    "map.picture",
    "A map's walls and doors take the hexes nearest to its lines, and move with its picture.",
    standing="house",
    fixed=BOOKKEEPING,
)
USUAL_FEET = 5
MAX_WALL_YARDS = 20_000


@handles(LayMap)
def lay_map(r: Referee, command: LayMap) -> None:
    state = r.state
    drawing = command.drawing or state.drawing
    if drawing is None:
        r.stop(PICTURE, "There is no map yet. Lay one with `map FILE`.")
    if command.removes:
        r.emit(MapLaid())
        r.emit(MapPlaced(cleared=_still_as_fitted(state)))
        return
    old = MapPlaced() if command.drawing or not state.placed else state.placed
    yards = _width(r, command, drawing) or old.yards
    if not yards:
        r.stop(PICTURE, "Say how wide the picture is, as in yards=30.")
    x, y = (old.x if command.x is None else command.x), (old.y if command.y is None else command.y)
    if not command.drawing and (yards, x, y) == (old.yards, old.x, old.y):
        r.stop(PICTURE, f"The map already has yards={yards:g} x={x:g} y={y:g}. Give a file, or change one.")

    def lines(drawn: Iterable[tuple[float, ...]]) -> list[Line]:
        corner, square = complex(x, y), yards / (drawing.squares or 1)
        return [(corner + complex(a, b) * square, corner + complex(c, d) * square) for a, b, c, d in drawn]

    walls, doors = lines(drawing.walls), lines(drawing.doors)
    if sum(abs(end - start) for start, end in (*walls, *doors)) > MAX_WALL_YARDS:
        r.stop(
            PICTURE, f"At that scale the walls are over {MAX_WALL_YARDS:,} yards long, which is the limit."
        )
    present = [fighter for fighter in state.fighters.values() if fighter.status != "fled"]
    found = fit(walls, doors, (at for fighter in present for at in hexes_of(fighter)))
    check_nobody_in(r, PICTURE, "wall", {*found.walls, *(at for door in found.doors for at in door)})
    # A door that is moved with the map stays as it was left.
    left_open = (
        number for number, door in enumerate(old.doors) if "open-door" in map(state.terrain.get, door)
    )
    ajar = drawing.ajar if command.drawing else tuple(left_open)
    if command.drawing:
        r.emit(MapLaid(drawing))
    cleared = _still_as_fitted(state)
    r.emit(MapPlaced(yards, x, y, cleared, found.walls, found.doors, ajar, found.pinched, rule=PICTURE.id))
    if len(r.state.terrain) > MAX_TERRAIN:
        r.stop(PICTURE, f"A map holds at most {MAX_TERRAIN} hexes of terrain.")


def _width(r: Referee, command: LayMap, drawing: Drawing) -> float:
    """In yards, or 0 if the line leaves it as it is."""
    if command.feet and (command.yards or not drawing.squares):
        why = "Give feet= or yards=, not both" if drawing.squares else "A plain picture has no squares"
        r.stop(PICTURE, f"{why}: feet= is the side of a square, and yards= the whole width.")
    feet = command.feet or (USUAL_FEET if command.drawing else 0)
    yards = command.yards or drawing.squares * feet / 3
    if yards > MAX_YARDS:
        r.stop(PICTURE, f"That makes the map {yards:,.0f} yards wide, and the limit is {MAX_YARDS:,}.")
    return float(yards)


def _still_as_fitted(state: State) -> tuple[Hex, ...]:
    """What the GM has painted since is theirs, and stays."""
    old, terrain = state.placed or MapPlaced(), state.terrain
    walls = [at for at in old.walls if terrain.get(at) == "wall"]
    return (*walls, *(at for door in old.doors for at in door if terrain.get(at) in DOORS))
