"""Flying, and falling out of the air."""

from fightlog.events.freezing import frozen
from fightlog.events.shapes import FighterEvent


@frozen
class HeightChanged(FighterEvent):
    """`height` is the yards above the ground now. `flown` is how many of this turn's Move that took."""

    tag = "height-changed.1"
    public = ("height", "flown", "fell")
    height: int
    flown: int = 0
    fell: bool = False
