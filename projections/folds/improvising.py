"""Folding effects, standing defenses and the end of the fight."""

from fightlog.events import improvising as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import on_fighter, on_state, story_only
from fightlog.projections.state import Fighter, State

story_only(ev.Improvised, ev.Noted, ev.ContestDecided)


@on_state(ev.EffectStarted)
def fold_effect_started(state: State, event: ev.EffectStarted) -> State:
    return but(state, effects=(*state.effects, event.effect))


@on_state(ev.EffectEnded)
def fold_effect_ended(state: State, event: ev.EffectEnded) -> State:
    return but(state, effects=tuple(effect for effect in state.effects if effect != event.effect))


@on_fighter(ev.StandingDefenseSet)
def fold_standing_defense_set(fighter: Fighter, event: ev.StandingDefenseSet) -> Fighter:
    return but(fighter, standing_defense=event.answers)


@on_state(ev.FightFinished)
def fold_fight_finished(state: State, event: ev.FightFinished) -> State:
    return but(state, finished=True, turn=None)
