"""The pictures that a viewer may be sent. Knowing a picture's hash gives no right to it."""

from fightlog.events.pictures import Picture
from fightlog.projections.state import State


def pictures_shown(seen: State) -> list[Picture]:
    """`seen` is the state as the viewer sees it."""
    portraits = [fighter.portrait for fighter in seen.fighters.values() if fighter.portrait]
    return [*portraits, seen.drawing.picture] if seen.drawing else portraits
