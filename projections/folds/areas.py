"""Folding explosions, cones and areas."""

from fightlog.events import areas as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import on_state, story_only, with_item
from fightlog.projections.state import State

story_only(ev.Scattered, ev.CaughtInBlast, ev.FragmentsStruck)


@on_state(ev.AreaFilled)
def fold_area_filled(state: State, event: ev.AreaFilled) -> State:
    if not event.spent:
        return state
    return with_item(state, but(state.items[event.spent], state="broken", cause="broken", at=event.at))
