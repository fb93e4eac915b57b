"""Folding flight."""

from fightlog.events.copying import but
from fightlog.events.flight import HeightChanged
from fightlog.projections.folds.registry import on_fighter
from fightlog.projections.state import Fighter


@on_fighter(HeightChanged)
def fold_height_changed(fighter: Fighter, event: HeightChanged) -> Fighter:
    turn = but(fighter.turn, climbed=fighter.turn.climbed + event.flown)
    return but(fighter, height=event.height, turn=turn)
