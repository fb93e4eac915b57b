"""Folding cover, surprise, Luck and extra maneuvers."""

from fightlog.events import sight as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import on_fighter, on_state, story_only, with_fighter
from fightlog.projections.state import Fighter, State, Turn

story_only(ev.CoverStruck, ev.ShotStrayed, ev.FoeNotFound, ev.NobodySurprised)


@on_fighter(ev.CoverTaken)
def fold_cover_taken(fighter: Fighter, event: ev.CoverTaken) -> Fighter:
    return but(fighter, cover=event)


@on_fighter(ev.CoverLeft)
def fold_cover_left(fighter: Fighter, event: ev.CoverLeft) -> Fighter:
    return but(fighter, cover=None)


@on_fighter(ev.Surprised)
def fold_surprised(fighter: Fighter, event: ev.Surprised) -> Fighter:
    return but(fighter, surprise=event, turns_surprised=0)


@on_fighter(ev.SurpriseEndured)
def fold_surprise_endured(fighter: Fighter, event: ev.SurpriseEndured) -> Fighter:
    return but(fighter, turns_surprised=fighter.turns_surprised + 1)


@on_fighter(ev.SurpriseEnded)
def fold_surprise_ended(fighter: Fighter, event: ev.SurpriseEnded) -> Fighter:
    return but(fighter, surprise=None, turns_surprised=0)


@on_fighter(ev.ManeuverGained)
def fold_maneuver_gained(fighter: Fighter, event: ev.ManeuverGained) -> Fighter:
    old = fighter.turn
    turn = Turn(shock=old.shock, again=old.again, stances=old.stances, gained=old.gained + 1)
    return but(fighter, last=old, turn=turn)


@on_fighter(ev.LuckInvoked)
def fold_luck_invoked(fighter: Fighter, event: ev.LuckInvoked) -> Fighter:
    return but(fighter, luck=event)


@on_fighter(ev.LuckUsed)
def fold_luck_used(fighter: Fighter, event: ev.LuckUsed) -> Fighter:
    return but(fighter, luck=None, luck_in=event.minutes)


@on_state(ev.PlayTimePassed)
def fold_play_time_passed(state: State, event: ev.PlayTimePassed) -> State:
    for fighter in state.fighters.values():
        if fighter.luck_in:
            state = with_fighter(state, but(fighter, luck_in=max(0, fighter.luck_in - event.minutes)))
    return state


@on_fighter(ev.HidingChanged)
def fold_hiding_changed(fighter: Fighter, event: ev.HidingChanged) -> Fighter:
    return but(fighter, hidden=event.hidden)
