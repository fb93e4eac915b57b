"""Folding rounds, turns, maneuvers and movement."""

from fightlog.events import turns as ev
from fightlog.events.copying import but
from fightlog.events.wounds import ConsciousnessRollOwed
from fightlog.projections.folds.registry import on_fighter, on_state, on_turn, story_only, with_fighter
from fightlog.projections.state import Fighter, State, Turn

_FRESH = Turn()

story_only(ev.ActionAbandoned, ev.Jumped, ev.ReactionDeclined)


@on_state(ev.TurnOrderSet)
def fold_turn_order_set(state: State, event: ev.TurnOrderSet) -> State:
    return but(state, order=event.order)


@on_state(ev.RoundStarted)
def fold_round_started(state: State, event: ev.RoundStarted) -> State:
    return but(state, round=event.round)


@on_state(ev.TurnStarted)
def fold_turn_started(state: State, event: ev.TurnStarted) -> State:
    fighter = state.fighters[event.who]
    turn = but(_FRESH, shock=event.shock) if event.shock else _FRESH
    if event.again:
        turn = but(turn, again=True, stances=fighter.turn.stances.of_the_phase)
    fighter = but(fighter, shock=0, last=fighter.turn, turn=turn)
    return but(state, turn=event.who, fighters=state.fighters.put(event.who, fighter))


@on_turn(ConsciousnessRollOwed)
def fold_consciousness_roll_owed(turn: Turn, event: ConsciousnessRollOwed) -> Turn:
    return but(turn, owes_consciousness=event.owed)


@on_turn(ev.TurnCutShort)
def fold_turn_cut_short(turn: Turn, event: ev.TurnCutShort) -> Turn:
    return but(turn, over=True)


@on_state(ev.TurnEnded)
def fold_turn_ended(state: State, event: ev.TurnEnded) -> State:
    return but(state, turn=None)


@on_turn(ev.ManeuverTaken)
def fold_maneuver_taken(turn: Turn, event: ev.ManeuverTaken) -> Turn:
    return but(turn, maneuver=event.maneuver, option=event.option)


@on_turn(ev.FreeActionTaken)
def fold_free_action_taken(turn: Turn, event: ev.FreeActionTaken) -> Turn:
    return but(turn, free=(*turn.free, (event.action, event.item)))


@on_state(ev.ActionPaused)
def fold_action_paused(state: State, event: ev.ActionPaused) -> State:
    return but(state, stack=event.frames)


@on_state(ev.ActionResumed)
def fold_action_resumed(state: State, event: ev.ActionResumed) -> State:
    return but(state, stack=())


def _set_apart(state: State, who: str, other: str, yards: int | None) -> State:
    for name, to in ((who, other), (other, who)):
        fighter = state.fighters[name]
        apart = fighter.apart.without(to) if yards is None else fighter.apart.put(to, yards)
        state = with_fighter(state, but(fighter, apart=apart))
    return state


@on_state(ev.DistanceSet)
def fold_distance_set(state: State, event: ev.DistanceSet) -> State:
    for other in event.others:
        state = _set_apart(state, event.who, other, event.yards)
    return state


@on_state(ev.Moved)
def fold_moved(state: State, event: ev.Moved) -> State:
    for other, yards in event.apart.items():
        state = _set_apart(state, event.who, other, yards)
    return with_fighter(state, _moved(state.fighters[event.who], event))


def _moved(fighter: Fighter, event: ev.Moved) -> Fighter:
    turn = fighter.turn
    if event.yards:
        turn = but(turn, moved=turn.moved + event.yards, came_from=fighter.at)
    return but(fighter, at=event.to, facing=event.facing or fighter.facing, sprawl=event.sprawl, turn=turn)


@on_fighter(ev.Turned)
def fold_turned(fighter: Fighter, event: ev.Turned) -> Fighter:
    return but(fighter, facing=event.facing)


@on_fighter(ev.PostureChanged)
def fold_posture_changed(fighter: Fighter, event: ev.PostureChanged) -> Fighter:
    return but(fighter, posture=event.posture, sprawl=event.sprawl, head_out=event.head_out)


@on_turn(ev.WaitDeclared)
def fold_wait_declared(turn: Turn, event: ev.WaitDeclared) -> Turn:
    return but(turn, wait=event.wait)


@on_turn(ev.WaitEnded)
def fold_wait_ended(turn: Turn, event: ev.WaitEnded) -> Turn:
    return but(turn, wait=None)
