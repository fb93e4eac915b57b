"""Folding conditions, and the course that each runs on its bearer."""

from typing import Any

from fightlog.events import conditions as ev
from fightlog.events.copying import but
from fightlog.events.words import slug
from fightlog.projections.folds.registry import on_fighter, on_state, story_only
from fightlog.projections.state import Fighter, State

story_only(ev.AttackNoted)


def _changed(fighter: Fighter, name: str, **changes: Any) -> Fighter:
    afflictions = (but(each, **changes) if each.name == name else each for each in fighter.afflictions)
    return but(fighter, afflictions=tuple(afflictions))


def _without(fighter: Fighter, name: str) -> tuple[ev.Affliction, ...]:
    return tuple(each for each in fighter.afflictions if each.name != name)


@on_state(ev.ConditionDefined)
def fold_condition_defined(state: State, event: ev.ConditionDefined) -> State:
    return but(state, conditions=state.conditions.put(slug(event.condition.name), event.condition))


@on_fighter(ev.Afflicted)
def fold_afflicted(fighter: Fighter, event: ev.Afflicted) -> Fighter:
    return but(fighter, afflictions=(*_without(fighter, event.affliction.name), event.affliction))


@on_fighter(ev.AfflictionRecurred)
def fold_affliction_recurred(fighter: Fighter, event: ev.AfflictionRecurred) -> Fighter:
    so_far = sum(each.cycles for each in fighter.afflictions if each.name == event.name)
    return _changed(fighter, event.name, due=event.next_due, cycles=so_far + 1)


@on_fighter(ev.AfflictionResisted)
def fold_affliction_resisted(fighter: Fighter, event: ev.AfflictionResisted) -> Fighter:
    return _changed(fighter, event.name, successes=event.successes)


@on_fighter(ev.AfflictionShortened)
def fold_affliction_shortened(fighter: Fighter, event: ev.AfflictionShortened) -> Fighter:
    return _changed(fighter, event.name, until_round=event.until_round, until_turn=event.who)


@on_fighter(ev.AfflictionAged)
def fold_affliction_aged(fighter: Fighter, event: ev.AfflictionAged) -> Fighter:
    return _changed(fighter, event.name, due=event.due, until_round=event.until_round)


@on_fighter(ev.Doused)
def fold_doused(fighter: Fighter, event: ev.Doused) -> Fighter:
    return _changed(fighter, event.name, readies=event.readies)


@on_fighter(ev.AfflictionEnded)
def fold_affliction_ended(fighter: Fighter, event: ev.AfflictionEnded) -> Fighter:
    return but(fighter, afflictions=_without(fighter, event.name))
