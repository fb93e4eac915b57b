"""Folding rounds, turns, maneuvers and movement."""

from fightlog.events import turns as ev
from fightlog.projections.folds.table import on_fighter, on_state, on_turn, story_only
from fightlog.projections.state import Fighter, State, Turn, but

_FRESH = Turn()

story_only(ev.ActionAbandoned, ev.Jumped, ev.ReactionDeclined)


@on_state(ev.TurnOrderSet)
def _(state: State, event: ev.TurnOrderSet) -> State:
    return but(state, order=event.order)


@on_state(ev.RoundStarted)
def _(state: State, event: ev.RoundStarted) -> State:
    return but(state, round=event.round)


@on_state(ev.TurnStarted)
def _(state: State, event: ev.TurnStarted) -> State:
    fighter = state.fighters[event.who]
    turn = but(_FRESH, shock=event.shock) if event.shock else _FRESH
    fighter = but(fighter, shock=0, last=fighter.turn, turn=turn)
    return but(state, turn=event.who, fighters=state.fighters.put(event.who, fighter))


@on_turn(ev.TurnCutShort)
def _(turn: Turn, event: ev.TurnCutShort) -> Turn:
    return but(turn, over=True)


@on_state(ev.TurnEnded)
def _(state: State, event: ev.TurnEnded) -> State:
    return but(state, turn=None)


@on_turn(ev.ManeuverTaken)
def _(turn: Turn, event: ev.ManeuverTaken) -> Turn:
    return but(turn, maneuver=event.maneuver, option=event.option)


@on_turn(ev.FreeActionTaken)
def _(turn: Turn, event: ev.FreeActionTaken) -> Turn:
    return but(turn, free=(*turn.free, (event.action, event.item)))


@on_state(ev.ActionPaused)
def _(state: State, event: ev.ActionPaused) -> State:
    return but(state, stack=event.frames)


@on_state(ev.ActionResumed)
def _(state: State, event: ev.ActionResumed) -> State:
    return but(state, stack=())


@on_fighter(ev.Moved)
def _(fighter: Fighter, event: ev.Moved) -> Fighter:
    turn = fighter.turn
    if event.yards:
        turn = but(turn, moved=turn.moved + event.yards, came_from=fighter.at)
    return but(fighter, at=event.to, facing=event.facing or fighter.facing, sprawl=event.sprawl, turn=turn)


@on_fighter(ev.Turned)
def _(fighter: Fighter, event: ev.Turned) -> Fighter:
    return but(fighter, facing=event.facing)


@on_fighter(ev.PostureChanged)
def _(fighter: Fighter, event: ev.PostureChanged) -> Fighter:
    return but(fighter, posture=event.posture, sprawl=event.sprawl, head_out=event.head_out)


@on_turn(ev.WaitDeclared)
def _(turn: Turn, event: ev.WaitDeclared) -> Turn:
    return but(turn, wait=event.wait)


@on_turn(ev.WaitEnded)
def _(turn: Turn, event: ev.WaitEnded) -> Turn:
    return but(turn, wait=None)
