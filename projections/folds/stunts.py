"""Folding stunts and crossed weapons."""

from fightlog.events import stunts as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import on_turn, story_only
from fightlog.projections.state import Turn

story_only(ev.EvasionTried, ev.ParryPressed)


@on_turn(ev.StuntTried)
def fold_stunt_tried(turn: Turn, event: ev.StuntTried) -> Turn:
    return but(turn, stunts=(*turn.stunts, event))


@on_turn(ev.WeaponsCrossed)
def fold_weapons_crossed(turn: Turn, event: ev.WeaponsCrossed) -> Turn:
    return but(turn, crossed=(*turn.crossed, *event.items))
