"""Telling flight."""

from fightlog.events.flight import HeightChanged
from fightlog.projections.narration.scene import Scene, Told, does, tells


@tells(HeightChanged)
def tell_height_changed(scene: Scene, event: HeightChanged) -> Told:
    if event.height:
        return does(event, f"flies at a height of {event.height} yard{'s' * (event.height != 1)}")
    return does(event, "falls out of the air" if event.fell else "lands")
