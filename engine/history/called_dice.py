"""Table dice that several people roll. The declaration waits in the log, and each total joins it there."""

from fightlog.engine.commands.base import Called, Declaration
from fightlog.engine.commands.history import Call, GiveTotal, Resume, Withdraw
from fightlog.engine.errors import DiceNeeded, Refused
from fightlog.engine.history.drafter import Draft, Drafter, acts
from fightlog.engine.history.stops import stop_of
from fightlog.engine.history.while_waiting import CALLED, NO_DIE, decided, withdrawal
from fightlog.engine.kernel.rulebook import refuse
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.notation.permissions import BY_GM, SEAT
from fightlog.events.copying import but
from fightlog.events.history import BareRoll, DieCalled, TotalGiven
from fightlog.events.rolls import Roll


def awaited_die(drafter: Drafter) -> DieCalled | None:
    """That of a called declaration, or else of a stopped replay."""
    if drafter.timeline.called:
        return drafter.timeline.called[1]
    stop = stop_of(drafter)
    return _called_for(stop.die, Resume(), "resume", "") if stop and stop.die else None


def rolls_so_far(drafter: Drafter) -> list[Roll]:
    """Those of the declaration that waits. The log has only their bare dice, so it is decided again."""
    if drafter.timeline.called:
        declaration = drafter.timeline.called[1].declaration
        assert isinstance(declaration, Declaration)
        try:
            decided(drafter, declaration)
        except DiceNeeded as needed:
            return [event for event in needed.so_far if isinstance(event, Roll)]
    return []


def needed_by(die: DieCalled) -> DiceNeeded:
    return DiceNeeded(die.who, die.purpose, die.dice, die.label, die.target)


def may_withdraw(die: DieCalled, player: str) -> bool:
    """Once a die has fallen, withdrawing would be a second try at it."""
    return not player or (player == die.by and not die.thrown)


@acts(Call)
def call(drafter: Drafter, command: Call) -> list[Draft]:
    assert isinstance(command.declaration, Declaration)
    if isinstance(command.declaration, Call | GiveTotal | Withdraw):
        refuse(CALLED, "That line rolls nothing of its own, so it cannot be called.")
    found = _attempt(drafter, command.declaration, command.line, command.by)
    return [Draft(command, (found,))] if isinstance(found, DieCalled) else found


@acts(GiveTotal)
def give_total(drafter: Drafter, command: GiveTotal) -> list[Draft]:
    die = awaited_die(drafter)
    if die is None:
        raise Refused([NO_DIE])
    if command.by not in ("", die.who):
        refuse(SEAT, "That roll is someone else's.")
    assert isinstance(die.declaration, Declaration)
    totals = (*die.declaration.called, Called(die.purpose, command.total, die.who))
    line = f"{without_comment(die.line)} {needed_by(die).answer(command.total)}"
    found = _attempt(drafter, but(die.declaration, called=totals), line, die.by)
    given = TotalGiven(die.who, die.purpose, command.total)
    return (
        [Draft(command, (given, found))]
        if isinstance(found, DieCalled)
        else [Draft(command, (given,)), *found]
    )


@acts(Withdraw)
def withdraw(drafter: Drafter, command: Withdraw) -> list[Draft]:
    if drafter.timeline.called is None:
        refuse(CALLED, "No declaration waits for a table die, so there is nothing to withdraw.")
    number, die = drafter.timeline.called
    if not may_withdraw(die, command.by):
        why = "A die has fallen" if command.by == die.by else "That declaration is someone else's"
        refuse(SEAT, f"{why}, so only the GM can withdraw it.")
    return [Draft(command, (withdrawal(number, die),))]


def _attempt(drafter: Drafter, declaration: Declaration, line: str, by: str) -> list[Draft] | DieCalled:
    try:
        first, *rest = decided(drafter, declaration)
    except DiceNeeded as needed:
        return _called_for(needed, declaration, line, by)
    return [but(draft, author=by or BY_GM) for draft in (but(first, line=line), *rest)]


def _called_for(needed: DiceNeeded, declaration: Declaration, line: str, by: str) -> DieCalled:
    thrown = tuple(BareRoll.of(event) for event in needed.so_far if isinstance(event, Roll))
    die = needed.who, needed.purpose, needed.dice, needed.label, needed.target
    return DieCalled(declaration, line, *die, by, thrown)
