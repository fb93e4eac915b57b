"""Folding concentration and Power Blow."""

from fightlog.events import cinematic as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import on_fighter, on_turn, story_only
from fightlog.projections.state import Fighter, Turn

story_only(ev.StoodFirm)


@on_fighter(ev.FocusGathered)
def fold_focus_gathered(fighter: Fighter, event: ev.FocusGathered) -> Fighter:
    return but(fighter, turn=but(fighter.turn, focus=event.turns), last=but(fighter.last, focus=0))


@on_fighter(ev.CinematicSkillUsed)
def fold_cinematic_skill_used(fighter: Fighter, event: ev.CinematicSkillUsed) -> Fighter:
    turn = but(fighter.turn, focus=0, feats=(*fighter.turn.feats, event.skill))
    return but(fighter, turn=turn, last=but(fighter.last, focus=0))


@on_turn(ev.PowerGathered)
def fold_power_gathered(turn: Turn, event: ev.PowerGathered) -> Turn:
    return but(turn, power=event.times)


@on_fighter(ev.PowerSpent)
def fold_power_spent(fighter: Fighter, event: ev.PowerSpent) -> Fighter:
    return but(fighter, turn=but(fighter.turn, power=0), last=but(fighter.last, power=0))
