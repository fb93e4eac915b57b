"""Folding rest and the tending of wounds."""

from fightlog.events import recovery as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import on_fighter, on_state, with_fighter
from fightlog.projections.state import Fighter, State, Turn


@on_fighter(ev.Rested)
def fold_rested(fighter: Fighter, event: ev.Rested) -> Fighter:
    rested, in_all = fighter.rested + event.minutes, fighter.rested_in_all + event.minutes
    return but(fighter, rested=rested, rested_in_all=in_all, shock=0, turn=Turn(), last=Turn())


@on_fighter(ev.RestBroken)
def fold_rest_broken(fighter: Fighter, event: ev.RestBroken) -> Fighter:
    return but(fighter, rested=0)


@on_fighter(ev.CripplingJudged)
def fold_crippling_judged(fighter: Fighter, event: ev.CripplingJudged) -> Fighter:
    return but(fighter, mending=fighter.mending.put(event.part, event))


@on_state(ev.Tended)
def fold_tended(state: State, event: ev.Tended) -> State:
    return with_fighter(state, but(state.fighters[event.patient], tended=event.care))


@on_fighter(ev.WoundsReopened)
def fold_wounds_reopened(fighter: Fighter, event: ev.WoundsReopened) -> Fighter:
    return but(fighter, tended="")
