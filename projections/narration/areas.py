"""Telling explosions, cones and areas."""

from fightlog.events import areas as ev
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.visibility.veil import hidden

_FILLED = {"explosion": "It explodes{}.", "cone": "The cone spreads out{}.", "area": "It fills the area{}."}


def _yards(count: int) -> str:
    return f"{count} yard{'s' * (count != 1)}"


@tells(ev.Scattered)
def tell_scattered(scene: Scene, event: ev.Scattered) -> Told:
    way = f"to the {event.direction.upper()}" if event.direction else "wide"
    return f"It goes {_yards(event.yards)} {way}."


@tells(ev.AreaFilled)
def tell_area_filled(scene: Scene, event: ev.AreaFilled) -> Told:
    where = f" {'toward' if event.kind == 'cone' else 'at'} {event.at}" if event.at else ""
    unplaced = not hidden(event.unplaced) and event.unplaced
    return (
        _FILLED[event.kind].format(where) + " (Anyone not named or placed is taken to be clear.)" * unplaced
    )


@tells(ev.CaughtInBlast)
def tell_caught_in_blast(scene: Scene, event: ev.CaughtInBlast) -> Told:
    if event.share == 1:
        return does(event, "takes the full blast")
    where = f"{_yards(event.yards)} from" if event.yards else "beside"
    return does(event, f"is {where} the blast, for 1/{event.share} of its damage")


@tells(ev.FragmentsStruck)
def tell_fragments_struck(scene: Scene, event: ev.FragmentsStruck) -> Told:
    return does(event, f"is struck by {'a fragment' if event.count == 1 else f'{event.count} fragments'}")
