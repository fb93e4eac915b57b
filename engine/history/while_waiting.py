"""What may be declared while a die is awaited or a replay has stopped, and the way to the other acts."""

from fightlog.engine.commands.base import Answer, Declaration, OnTurn, first_of
from fightlog.engine.commands.history import (
    Branch,
    Call,
    Dispute,
    Fix,
    GiveTotal,
    Insert,
    Mark,
    Omit,
    Overrule,
    Redo,
    Resume,
    Switch,
    Undo,
    Uphold,
    Withdraw,
)
from fightlog.engine.commands.improvising import Finish, Leave, Note
from fightlog.engine.errors import Breach, Invalid, Refused
from fightlog.engine.history.drafter import ACTS, Draft, Drafter, play
from fightlog.engine.history.played_order import less_the_order
from fightlog.engine.history.stops import RESUME, stop_of
from fightlog.engine.kernel.rulebook import refuse, rule
from fightlog.events.copying import but
from fightlog.events.history import DeclarationWithdrawn, DieCalled

CALLED = rule(
    "log.called",
    "A declaration that has called for a table die is finished or withdrawn before play goes on.",
    standing="house",
)
NO_DIE = Breach(CALLED.id, "Nothing waits for a table die.")

# These leave the fight as it is, so the die is still wanted after them.
_ASIDES = (Note, Dispute, Uphold, Mark, GiveTotal, Withdraw)
# The GM's, and after them the declaration would be made in another fight, so they withdraw it.
_MOVES_THE_GROUND = (Undo, Redo, Branch, Switch, Overrule, Fix, Insert, Omit)


class Waiting(Refused):
    """Another declaration got there first, and has not all its dice."""


def act_on_the_record(drafter: Drafter, command: Declaration) -> list[Draft]:
    """An undo, a ruling or the like. It may withdraw a declaration that waits for a die."""
    called = drafter.timeline.called
    if called and command == Undo(reason=command.reason):
        command = Withdraw(reason=command.reason)
    first, *rest = decided(drafter, command)
    if called and isinstance(command, _MOVES_THE_GROUND) and not getattr(command, "preview", False):
        first = but(first, events=(withdrawal(*called), *first.events))
    return [first, *rest]


def withdrawal(number: int, die: DieCalled) -> DeclarationWithdrawn:
    return DeclarationWithdrawn(number, die.line, die.thrown)


def decided(drafter: Drafter, command: Declaration) -> list[Draft]:
    if act := ACTS.get(type(command)):
        _check_options_are_used(command)
        return act(drafter, command)
    draft = play(drafter.timeline.state, command, drafter.dice_for(command))
    check_decision_stands(drafter, draft)
    return [draft]


def check_decision_stands(drafter: Drafter, draft: Draft) -> None:
    """A standing defense or a GM's edit can settle a decision, too."""
    if drafter.timeline.queue and draft.state and draft.state.stack != drafter.timeline.state.stack:
        _check_replay(drafter)


def _check_options_are_used(command: Declaration) -> None:
    """Every line can carry a waiver or dice, but an act on the record may have nothing to put them on."""
    if isinstance(command, Overrule | Fix | Insert | Resume):
        return
    rest = less_the_order(command) if isinstance(command, Omit) else command
    given: dict[str, object] = {"waive=": rest.waive, "turns=": rest.turns}
    if command.release > 1:
        given |= {"modifier=": rest.modifier, "dice": rest.roll or rest.called}
    for option in (option for option, value in given.items() if value):
        raise Invalid(f"`{command.syntax.split()[0]}` has no use for {option}.")


def check_play_is_open(drafter: Drafter, command: Declaration) -> None:
    """Nothing may take the place of a declaration that waits for a die, or of a decision that is queued."""
    if drafter.timeline.called and not isinstance(command, _ASIDES + _MOVES_THE_GROUND):
        ways = "`roll TOTAL` gives it, and `withdraw` gives the declaration up."
        raise Waiting([Breach(CALLED.id, f"Another declaration waits for a table die. {ways}")])
    inner = first_of(command.declaration if isinstance(command, Call) else command)
    if drafter.timeline.queue and isinstance(inner, OnTurn | Answer | Leave | Finish):
        _check_replay(drafter)


def play_is_held(drafter: Drafter) -> bool:
    stop = stop_of(drafter)
    return bool(drafter.timeline.called or (stop and stop.holds_play))


def _check_replay(drafter: Drafter) -> None:
    stop = stop_of(drafter)
    if stop and stop.holds_play:
        refuse(RESUME, f"That was decided in #{stop.entry}, which a ruling has queued. The GM must `resume`.")
