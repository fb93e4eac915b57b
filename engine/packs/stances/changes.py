"""Changing stance: who may enter which, and how often."""

from fightlog.engine.commands.base import Answer, Declaration, OnTurn
from fightlog.engine.commands.stances import EnterStance
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.packs.stances import costs, mobility, precaution, rest
from fightlog.engine.packs.stances.layer import (
    RESTS,
    STANCES,
    end_stance,
    number,
    reading,
    stamina,
    stance_of,
)
from fightlog.engine.rules.basics.fighters import hindrance
from fightlog.engine.rules.turns import taking_turns
from fightlog.events.combat import AttackMade
from fightlog.events.stances import StanceChangeLapsed, StanceChangeOffered, StanceEntered
from fightlog.events.wounds import StatusChanged
from fightlog.projections.state import Fighter, State

CHANGE = STANCES.rule(
    "stance.change",
    "Stance changes once a turn, or thrice for a Fast Striker, and once a phase just after being attacked.",
    standing="reading",
)

_ON_TURN = number("stance-changes", 1, "changes of stance in a turn.", CHANGE)
_FAST = number("fast-striker-changes", 3, "changes of stance in a Fast Striker's turn.", CHANGE)
_ATTACKED = number("attacked-changes", 1, "changes in a phase that being attacked can add.", CHANGE)
_TAKES = reading("stance-change", "what a change on one's own turn takes.", CHANGE, ("nothing", "maneuver"))

# The options of `stance`, and the stances that each belongs to.
_OPTIONS = {
    "target": ("close",),
    **dict.fromkeys(("do", "bonus", "restraint", "restraint_by", "ignore"), ("precautionary",)),
    "phases": ("medium-rest",),
    "pay": ("medium-rest", "heavy-rest"),
}


def _takes_the_action(fighter: Fighter, command: EnterStance) -> bool:
    gets_going = stance_of(fighter) == "heavy-rest" or (stamina(fighter).roused and command.stance == "none")
    return command.stance in ("precautionary", *RESTS) or gets_going


def _answers_attack(state: State, command: Declaration) -> bool:
    """Whether it is the change that being attacked allows."""
    if not isinstance(command, EnterStance):
        return False
    fighter = state.fighters[command.who]
    free = not _takes_the_action(fighter, command) and not rest.is_bound(state, fighter)
    return stamina(fighter).attacked and free


@STANCES.at(hooks.OUT_OF_TURN)
def may_change_out_of_turn(state: State, command: Declaration) -> bool:
    if not isinstance(command, EnterStance) or command.who == state.turn:
        return False
    # One that is simply out of turn is let through too, to be refused under this file's rule.
    return _answers_attack(state, command) or command.who not in taking_turns.may_declare(state)


@STANCES.handles(EnterStance)
def declare_enter_stance(r: Referee, command: EnterStance) -> None:
    who, stance = command.who, command.stance
    for option, stances in _OPTIONS.items():
        if getattr(command, option) and stance not in stances:
            r.stop(CHANGE, f"{option.replace('_', '-')}= goes with {' or '.join(stances)}, not {stance}.")
    attacked = _answers_attack(r.state, command)
    if not attacked:
        _check_own_turn(r, r[who])
    elif hindrance(r[who], r.waived):
        r.refuse(taking_turns.UNABLE, f"{who} {hindrance(r[who])}.")
    mobility.check_may_enter(r, r[who], stance)
    rest.leave(r, r[who], stance, attacked=attacked)
    entered = StanceEntered(
        who,
        stance,
        "attacked" if attacked else "on-turn",
        mobility.quarry(r, command),
        precaution.prepare(r, command) if stance == "precautionary" else None,
        rest.settle_down(r, command) if stance in RESTS else None,
        rule=CHANGE.id,
    )
    if _TAKES.of(r.state) == "maneuver" and not (attacked or _changes_for_free(r[who], command)):
        taking_turns.take_maneuver(r, who, "change-stance", rule=CHANGE)
    r.emit(entered)
    precaution.pay(r, entered)


def _changes_for_free(fighter: Fighter, command: EnterStance) -> bool:
    return _takes_the_action(fighter, command) or fighter.turn.maneuver == "change-stance"


def _check_own_turn(r: Referee, fighter: Fighter) -> None:
    who = fighter.name
    if r.state.turn != who:
        r.refuse(CHANGE, f"Out of turn, {who} can change to a free stance only just after being attacked.")
        if r.applies(CHANGE):
            r.refuse(taking_turns.ORDER, f"It is {r.state.turn}'s turn, not {who}'s.")
        return
    most = (_FAST if stamina(fighter).sheet.striker == "fast" else _ON_TURN).of(r.state)
    if fighter.turn.stances.changes >= most:
        r.refuse(
            CHANGE, f"{who} has used {'the one change' if most == 1 else f'all {most} changes'} this turn."
        )


@STANCES.after(AttackMade)
def offer_change_when_attacked(r: Referee, event: AttackMade) -> None:
    target = r[event.target]
    used = stamina(target).changed_in.count(r.state.round)
    is_due = costs.is_attack(r.state, event.kind) and used < _ATTACKED.of(r.state)
    if is_due and target.status == "fighting" and not stamina(target).attacked:
        r.impose(StanceChangeOffered(target.name, rule=CHANGE.id))


@STANCES.at(hooks.DECLARING)
def let_changes_lapse(r: Referee, command: Declaration) -> None:
    """Nothing waits for the change: it lapses as play goes on. Others who were struck may take theirs."""
    if (
        isinstance(command, OnTurn)
        and not isinstance(command, Answer)
        and not _answers_attack(r.state, command)
    ):
        for fighter in r.state.fighters.values():
            if stamina(fighter).attacked:
                r.emit(StanceChangeLapsed(fighter.name, rule=CHANGE.id))


@STANCES.after(StatusChanged)
def end_stance_when_out(r: Referee, event: StatusChanged) -> None:
    if event.status != "fighting":
        end_stance(r, event.who, "out of the fight", CHANGE)
