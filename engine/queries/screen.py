"""The GM's screen: questions and errors as a side may hear them, on top of `projections.visibility`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fightlog.engine.commands.base import Declaration, OnTheRecord
from fightlog.engine.commands.history import Call, Dispute, GiveTotal
from fightlog.engine.errors import Ambiguous, Breach, DiceNeeded, Invalid, Refused
from fightlog.engine.history.called_dice import awaited_die, may_withdraw, needed_by, rolls_so_far
from fightlog.engine.history.packs import check_packs_are_here
from fightlog.engine.history.stops import advice, stop_of
from fightlog.engine.history.while_waiting import NO_DIE, check_play_is_open
from fightlog.engine.kernel.decide import check
from fightlog.engine.kernel.referee import roller
from fightlog.engine.kernel.rulebook import refuse
from fightlog.engine.notation.admitting import admit
from fightlog.engine.notation.permissions import SEAT
from fightlog.engine.queries import reference
from fightlog.engine.queries.readable import Checkable, Readable, drafter_of
from fightlog.engine.rules.turns.taking_turns import PENDING
from fightlog.events.copying import but
from fightlog.events.history import DieCalled
from fightlog.events.rolls import DiceRolled, Roll, SuccessRolled
from fightlog.projections.state import State
from fightlog.projections.visibility.hiding import unseen
from fightlog.projections.visibility.states import in_sight, seen_state
from fightlog.projections.visibility.view import GM, View

_REPLAYING = "The GM is deciding play again after a ruling."
_PAUSED = "The other side has a decision to make."
# Anyone at the table would know that these are rolled. That the rest are can say how hurt someone is.
_OPEN_ROLLS = ("hit", "defense", "damage", "knockdown", "contest", "check", "critical", "hit-location")


def view_of(state: State, player: str | None) -> View:
    return GM if player is None else View(state.fighters[player].side)


class Veiled:
    """A fight to read, expand and complete a player's words against. Nothing is declared to it."""

    def __init__(self, fight: Readable, view: View) -> None:
        self.timeline, self.ledger = fight.timeline, fight.ledger
        self.state = _unpaused(seen_state(fight.state, view))


def _unpaused(seen: State) -> State:
    """The rules cannot go on from a pause that asks nobody."""
    return seen if seen.pending else but(seen, stack=())


def decision_for(state: State, view: View) -> str:
    """What another side could answer would tell of their gear."""
    if not state.pending or view.owns(state, state.pending):
        return reference.question(in_sight(state, view))
    return f"{state.pending} must answer." if seen_state(state, view).pending else _PAUSED


def question_for(fight: Readable, view: View) -> str:
    """A die comes first, then whatever holds up a replay, then a decision. Empty if nothing is awaited."""
    stop, die = stop_of(drafter_of(fight)), _die_for(fight, view)
    if die and (fight.timeline.called or view != GM):
        vague = "A die is being rolled at the table." if die.who else _PAUSED
        return f"{needed_by(die)} Give it as `roll TOTAL`." if die.dice else vague
    decision = decision_for(fight.state, view)
    if stop is None or stop.needs == "answer":
        return decision
    if view != GM:
        return _REPLAYING if stop.holds_play or not decision else decision
    return f"The replay has stopped: {stop.why} {advice(stop)} {'' if stop.holds_play else decision}".strip()


def stop_json(fight: Readable, view: View) -> dict[str, Any] | None:
    """Why a replay has stopped is the GM's business, unless it waits for the reader's die or an answer."""
    stop = stop_of(drafter_of(fight))
    if stop is None:
        return None
    if view != GM:
        needs = stop.needs if stop.needs == "answer" or (stop.die and _die_for(fight, view)) else "ruling"
        stop = but(stop, needs=needs, why=_REPLAYING, reordered=False)
    return {name: getattr(stop, name) for name in ("entry", "needs", "holds_play", "why", "reordered")}


def die_json(fight: Readable, player: str | None) -> dict[str, Any]:
    """The table die that is waited for, and what that player, or else the GM, can do about it."""
    timeline, die = fight.timeline, _die_for(fight, view_of(fight.state, player))
    if die is None:
        return {}
    vague = f"{die.who} has a roll to make at the table." if die.who else _PAUSED
    return {
        "who": die.who or None,
        "question": str(needed_by(die)) if die.dice else vague,
        "answer": player in (None, die.who),
        "withdraw": timeline.called is not None and may_withdraw(die, player or ""),
        "since": timeline.called[0] if timeline.called else timeline.branch.step,
    }


def results_so_far(fight: Readable, view: View) -> list[str]:
    """How each roll went, in a declaration that waits for another."""
    hidden = unseen(fight.state, view)
    rolls = (roll for roll in rolls_so_far(drafter_of(fight)) if roll.who not in hidden)
    told = (_result(roll, view.owns(fight.state, roll.who)) for roll in rolls)
    return [each for each in told if each]


def _result(roll: Roll, own: bool) -> str:
    """Of a foe's, only whether it worked, and only if the table would know of it."""
    purpose = roll.purpose.replace("-", " ")
    if not isinstance(roll, SuccessRolled):
        result = roll.result if isinstance(roll, DiceRolled) else roll.total
        added = f", which makes {result}" if result != roll.total else ""
        return f"{roll.who} rolled {roll.total} for {purpose}{added}." if own else ""
    outcome = roll.outcome.replace("-", " ")
    if own:
        return f"{roll.who} rolled {roll.total} for {roll.label}, against {roll.target}: {outcome}."
    return f"{roll.who}'s {purpose} roll: {outcome}." if roll.purpose in _OPEN_ROLLS else ""


def _die_for(fight: Readable, view: View) -> DieCalled | None:
    """Of a foe's die, at most who rolls it. In a stopped replay not even that there is one."""
    die = awaited_die(drafter_of(fight))
    if die is None or view.owns(fight.state, die.who):
        return die
    who = die.who if _is_open(die.who, die.purpose, fight.state, view) else ""
    return but(die, who=who, purpose="", dice="", label="", target=None) if fight.timeline.called else None


def _is_open(who: str, purpose: str, state: State, view: View) -> bool:
    return purpose in _OPEN_ROLLS and who not in unseen(state, view)


class FoesRoll(DiceNeeded):
    """Another side must roll. Unless the table would know of that roll, it names neither it nor who rolls."""

    def __init__(self, needed: DiceNeeded, state: State, view: View) -> None:
        known = _is_open(needed.who, needed.purpose, state, view)
        who, purpose = (needed.who, needed.purpose) if known else ("", "")
        super().__init__(who, purpose, "", purpose, None)
        self.args = (f"{who} rolls for {purpose.replace('-', ' ')}." if who else "Ask the GM to declare it.",)

    def answer(self, total: int | str) -> str:
        return super().answer(total) if self.purpose else ""


@contextmanager
def screened(fight: Readable, declaration: str | Declaration, player: str | None) -> Iterator[None]:
    """Around anything that tries a player's declaration, so that no error tells them a secret."""
    check_packs_are_here(fight.timeline)
    if player is None:
        yield
        return
    state, view = fight.state, view_of(fight.state, player)
    # Spelling hints list what a fighter has, so the line is first read with the secrets taken out.
    command, _ = admit(declaration, seen_state(state, view), player, None)
    inner = command.declaration if isinstance(command, Call) else command
    assert isinstance(inner, Declaration)
    if isinstance(inner, Dispute) and not inner.entry.removeprefix("#").isdecimal():
        raise Invalid("A player names an entry by its number.")
    if isinstance(inner, GiveTotal) and not _die_for(fight, view):
        raise Refused([NO_DIE])
    check_play_is_open(drafter_of(fight), command)
    try:
        yield
    except DiceNeeded as needed:
        raise (needed if view.owns(state, needed.who) else FoesRoll(needed, state, view)) from None
    except Invalid as error:
        foes = (name for name in state.fighters if not view.owns(state, name))
        if any(error.reason.startswith(f"{name} cannot roll ") for name in foes):
            raise Invalid("The other side cannot roll that total.") from None
        raise
    except (Refused, Ambiguous) as error:
        raise (error if isinstance(inner, OnTheRecord) else _objection(error, inner, state, view)) from None


def checked(fight: Checkable, line: str | Declaration, player: str | None) -> tuple[Declaration, State]:
    """The command if it seems legal to its author, and the state that it was tried in. Use it `screened`."""
    state, view = fight.state, view_of(fight.state, player)
    hidden = unseen(state, view)
    if not hidden or state.pending in hidden:
        return fight.check(line, by=player), state
    state = in_sight(state, view)
    command, _ = admit(line, state, player, None)
    if not isinstance(command, OnTheRecord):
        check(state, command)
    return command, state


def _objection(error: Refused | Ambiguous, command: Declaration, state: State, view: View) -> Exception:
    """The rules are asked again with the secrets taken out. If they then allow it, the reason was one."""
    seen = seen_state(state, view)
    if seen.stack and not seen.pending and PENDING.id in getattr(error, "rules", ()):
        return Refused([Breach(PENDING.id, _PAUSED)])
    try:
        # A foe's Speed is hidden, so the order cannot be worked out afresh.
        check(_unpaused(seen), but(command, turns=seen.order))
    except (Refused, Ambiguous) as plain:
        return plain
    if isinstance(error, Refused) and all(rule.startswith("log.") for rule in error.rules):
        return error
    return Refused([Breach(SEAT.id, "That cannot be done just now. The GM can say why.")])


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
