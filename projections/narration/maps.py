"""Telling of the battle map and its doors."""

from fightlog.events import maps as ev
from fightlog.projections.narration.scene import Scene, Told, tells
from fightlog.projections.narration.sentences import counted

_LISTED = 8


@tells(ev.MapLaid)
def tell_map_laid(scene: Scene, event: ev.MapLaid) -> Told:
    return "A map is laid." if event.drawing else "The map is taken away."


@tells(ev.MapPlaced)
def tell_map_placed(scene: Scene, event: ev.MapPlaced) -> Told:
    if not event.yards:
        return None
    told = f"The map is {round(event.yards, 2):g} yards wide"
    if event.x or event.y:
        told += f", from x={event.x:g} y={event.y:g}"
    if event.walls or event.doors:
        hung = sum(map(bool, event.doors))
        told += f", with {counted(hung, 'door')} and wall in {len(event.walls)} of its hexes"
        if lost := len(event.doors) - hung:
            told += f". There is no room for {counted(lost, 'other door')}"
    if event.pinched:
        more = " and elsewhere" * (len(event.pinched) > _LISTED)
        told += f". A narrow way is closed at {' '.join(map(str, event.pinched[:_LISTED]))}{more}"
    return f"{told}."


@tells(ev.DoorHandled)
def tell_door_handled(scene: Scene, event: ev.DoorHandled) -> Told:
    return f"{event.who} {'opens' if event.open else 'closes'} a door."


@tells(ev.DoorSwung)
def tell_door_swung(scene: Scene, event: ev.DoorSwung) -> Told:
    return f"The door at {event.hexes[0]} is now {'open' if event.open else 'closed'}."
