"""The GM's screen: what keeps a player who is not at the same keyboard from seeing or rolling too much."""

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.history import Call
from fightlog.engine.kernel.referee import roller
from fightlog.engine.kernel.rulebook import refuse
from fightlog.engine.notation.seats import SEAT
from fightlog.engine.queries.readable import Readable
from fightlog.events.copying import but
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.projections.state import Fighter, State, Turn
from fightlog.projections.visibility.view import View


def veiled(state: State, view: View) -> State:
    """The state to read a player's words against, so that no error can list a foe's skills or stowed gear."""
    fighters = {
        name: fighter if view.knows(state, name) else _as_seen(fighter)
        for name, fighter in state.fighters.items()
    }
    items = {
        id: item
        for id, item in state.items.items()
        if item.state != "stowed" or view.knows(state, item.owner or "")
    }
    seen = {
        name: but(fighter, items=tuple(id for id in fighter.items if id in items))
        for name, fighter in fighters.items()
    }
    # A question about a Wait makes no sense once the Wait is gone.
    stack = state.stack if view.knows(state, state.pending or "") else ()
    return but(state, fighters=FrozenMap(seen), items=FrozenMap(items), stack=stack)


class Veiled:
    """A fight to expand and complete a player's words against. Nothing is declared to it."""

    def __init__(self, fight: Readable, view: View) -> None:
        self.timeline, self.ledger = fight.timeline, fight.ledger
        self._seen = veiled(fight.state, view)

    @property
    def state(self) -> State:
        return self._seen


def _as_seen(fighter: Fighter) -> Fighter:
    turn = but(fighter.turn, wait=None)
    return but(fighter, skills=EMPTY, traits=EMPTY, armor=(), standing_defense=(), turn=turn, last=Turn())


def with_own_dice(state: State, command: Declaration, player: str) -> Declaration:
    """Each total is tied to the player's own fighter, who must be one that the table rolls for."""
    if isinstance(command, Call) and isinstance(command.declaration, Declaration):
        command = command.declaration  # the page calls whatever needs it
    if not command.roll and not command.called:
        return command
    if roller(state, state.fighters[player].side) != "table":
        refuse(SEAT, f"The engine rolls for {player}. Only the GM can give a total instead.")
    if command.roll:
        refuse(SEAT, "A player names each total, as in hit=9, or gives it when asked.")
    if any(call.who not in ("", player) for call in command.called):
        refuse(SEAT, f"{player}'s player can roll only for {player}.")
    return but(command, called=tuple(but(call, who=player) for call in command.called))
