"""From a command to its events. Pure: the same state, command and dice give the same events."""

from contextlib import suppress

from fightlog.engine.commands.base import Answer, Declaration, OnTurn
from fightlog.engine.errors import Ambiguous
from fightlog.engine.rules import turns
from fightlog.engine.rules.actions import HANDLERS, attempt, carry_on
from fightlog.engine.rules.referee import Dice, Referee, WouldRoll
from fightlog.events.shapes import Event
from fightlog.events.turns import ActionPaused, ActionResumed
from fightlog.projections.state import State


def decide(state: State, command: Declaration, dice: Dice) -> tuple[list[Event], State]:
    """The events that the command leads to, and the state after them. Raises Refused or Ambiguous."""
    r = Referee(state, command, dice, lambda: check(state, command))
    _run(r, command)
    return r.events, r.state


def check(state: State, command: Declaration) -> None:
    """Raises what `decide` would, and never rolls."""
    with suppress(WouldRoll):
        _run(Referee(state, command), command)


def _run(r: Referee, command: Declaration) -> None:
    paused = r.state.stack
    if isinstance(command, Answer):
        turns.check_asked(r, command.who)
    elif isinstance(command, OnTurn):
        turns.take_the_floor(r, command)
    if paused:
        r.emit(ActionResumed())
        r.stack = list(paused)
    attempt(r, getattr(command, "who", ""), lambda: _handle(r, command), strictly=True)
    carry_on(r)
    if paused and r.events[-1] == ActionPaused(paused):
        # An aside, such as a GM's edit, left the question standing.
        r.events = r.events[1:-1]
    turns.move_on(r)


def _handle(r: Referee, command: Declaration) -> None:
    try:
        HANDLERS[type(command)](r, command)
    except turns.TurnLost:
        return
    except Ambiguous:
        r.settle()
        raise
