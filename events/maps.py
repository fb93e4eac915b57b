"""A battle map's picture and lines, where it lies, and doors."""

from fightlog.events.freezing import frozen
from fightlog.events.pictures import Picture
from fightlog.events.shapes import Event, FighterEvent
from fightlog.events.words import Hex


@frozen
class Drawing:
    """A line is `x, y, x, y`, in squares from the top left. A plain picture has no `squares` across.

    `ajar` are the doors that start open, by their place in `doors`.
    """

    picture: Picture
    squares: float = 0.0
    walls: tuple[tuple[float, ...], ...] = ()
    doors: tuple[tuple[float, ...], ...] = ()
    ajar: tuple[int, ...] = ()


@frozen
class MapLaid(Event):
    """With no drawing, the map is taken away."""

    tag = "map-laid.1"
    public = ("drawing",)
    drawing: Drawing | None = None


@frozen
class MapPlaced(Event):
    """It is `yards` wide, and its top left is `x` yards east and `y` south of hex 0,0.

    What is left of its last fit is `cleared`. `pinched` are the hexes that close a way in the drawing.
    """

    tag = "map-placed.1"
    public = ("yards", "x", "y", "cleared", "walls", "doors", "ajar", "pinched")
    yards: float = 0.0
    x: float = 0.0
    y: float = 0.0
    cleared: tuple[Hex, ...] = ()
    walls: tuple[Hex, ...] = ()
    doors: tuple[tuple[Hex, ...], ...] = ()
    ajar: tuple[int, ...] = ()
    pinched: tuple[Hex, ...] = ()


@frozen
class DoorSwung(Event):
    tag = "door-swung.1"
    public = ("hexes", "open")
    hexes: tuple[Hex, ...]
    open: bool


@frozen
class DoorHandled(FighterEvent):
    """The door swings in the next event, which a side can see without seeing the fighter."""

    tag = "door-handled.1"
    public = ("open",)
    open: bool
