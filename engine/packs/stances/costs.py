"""What the ordinary maneuvers cost in SC, and what a stance forbids among them."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Jump, Move
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.stack import next_up, perform
from fightlog.engine.packs.stances.layer import ACTIVE, STANCES, number, reading, stamina, stance_of
from fightlog.engine.packs.stances.ledger import COST, spend
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.movement import walking
from fightlog.events.frames import Step, Strike, Walk
from fightlog.projections.state import Fighter, State

FREE_MOVE = STANCES.rule(
    "mobility.active", "In Active, moving costs no SC, and there are no attacks.", "", "reading"
)
UPKEEP = STANCES.rule(
    "precaution.upkeep",
    "Each later phase, and each step, costs a third of what was paid, and each phase 2 Initiative. "
    "The fighter can only pass, take one step or change stance.",
    standing="reading",
)

MOVE_SC = number("move-sc", 1, "SC for a `move`, or any maneuver that moves more than a step.", COST)
_WEAPON_SC = number("weapon-sc", 2, "SC for an attack with a bare limb, or a weapon that has no `sc=`.", COST)
_FEINTS = reading("feint-is-attack", "a feint counts as an attack.", COST, ("off", "on"))
_ACTIVE_ATTACKS = reading("active-attacks", "Active allows attacks.", FREE_MOVE, ("off", "on"))
_CLOSE_ATTACKS = reading("close-attacks", "Close allows attacks.", FREE_MOVE)
_ROUNDING = reading("upkeep-rounding", "which way the third is rounded.", UPKEEP, ("up", "down"))
_ON_TOP = reading("upkeep-step", "a step's upkeep, beside the move's own cost.", UPKEEP, ("instead", "added"))


def is_attack(state: State, kind: str) -> bool:
    return kind != "feint" or _FEINTS.on(state)


def weapon_sc(state: State, strike: Strike) -> int:
    own = wielding.item_of(state, strike.item).sc
    return _WEAPON_SC.of(state) if own is None else own


def technique_sc(state: State, fighter: Fighter, name: str) -> int:
    form = techniques.technique_for(state, name, fighter.turn.maneuver)
    return form.sc if form else 0


def upkeep_sc(state: State, paid: int) -> int:
    return (paid + 2) // 3 if _ROUNDING.of(state) == "up" else paid // 3


def perform_paid(r: Referee, who: str, *steps: Step) -> None:
    """Start an action that has a price of its own, so that the usual costs see none of its steps."""
    perform(r, who)
    next_up(r, who, *steps)


@STANCES.at(hooks.PERFORMING)
def pay_for_action(r: Referee, who: str, steps: tuple[Step, ...]) -> None:
    if r[who].turn.stances.loosed and r.answering is not None:
        return  # a precautionary action was paid for in advance
    strikes = [step for step in steps if isinstance(step, Strike) and is_attack(r.state, step.kind)]
    if strikes:
        _check_may_attack(r, r[who])
    _pay_for_moving(r, r[who], sum(step.length for step in steps if isinstance(step, Walk)))
    for sc, cause in _attack_costs(r.state, r[who], strikes):
        spend(r, who, sc, cause)


def _check_may_attack(r: Referee, fighter: Fighter) -> None:
    stance = stance_of(fighter)
    allows = {"active": _ACTIVE_ATTACKS, "close": _CLOSE_ATTACKS}.get(stance)
    if allows and not allows.on(r.state):
        r.refuse(FREE_MOVE, f"{fighter.name} cannot attack from {stance.title()}. Change stance first.")


def _pay_for_moving(r: Referee, fighter: Fighter, hexes: int) -> None:
    who, step = fighter.name, walking.step_length(r.state, fighter, r.waived)
    precaution = stamina(fighter).precaution
    if precaution and hexes and r.applies(UPKEEP):
        if hexes > step:
            r.refuse(UPKEEP, f"That is {hexes} hexes. In Precautionary {who} moves one step a turn.")
        spend(r, who, upkeep_sc(r.state, precaution.paid), "a step in Precautionary", UPKEEP)
        if _ON_TOP.of(r.state) == "instead":
            return
    whole_move = isinstance(r.command, Move | Jump) and r.command.who == who and r.answering is None
    if (whole_move or hexes > step) and not (stance_of(fighter) in ACTIVE and r.applies(FREE_MOVE)):
        spend(r, who, MOVE_SC.of(r.state), "moving")


def _attack_costs(state: State, fighter: Fighter, strikes: list[Strike]) -> Iterator[tuple[int, str]]:
    """One line of the ledger for all of a maneuver's attacks, and one for each technique among them."""
    count = "an attack" if len(strikes) == 1 else f"{len(strikes)} attacks"
    yield sum(weapon_sc(state, strike) for strike in strikes), count
    for name in dict.fromkeys(strike.technique for strike in strikes if strike.technique):
        form = techniques.technique_for(state, name, fighter.turn.maneuver)
        uses = 1 if form and form.sweep else sum(strike.technique == name for strike in strikes)
        yield uses * technique_sc(state, fighter, name), name.replace("-", " ").title()
