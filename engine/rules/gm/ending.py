"""Leaving a fight, and finishing it."""

from collections.abc import Iterator

from fightlog.engine.commands.improvising import Finish, Leave
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import THE_VERB, Number, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics.fighters import encumbrance, hindrance
from fightlog.engine.rules.basics.wielding import WEAK
from fightlog.engine.rules.injury.wounds import put_out, tire
from fightlog.engine.rules.turns.taking_turns import BEGUN, FINISHED, PENDING
from fightlog.events.improvising import FightFinished
from fightlog.projections.state import State

LEAVE = rule(
    "turn.leave",
    "Whoever leaves has fled. Those out of the fight are skipped.",
    standing="house",
    fixed=THE_VERB,
)
TOLL = rule(
    "fatigue.fight",
    "A fight of over {seconds} seconds costs {fp} FP, plus encumbrance level.",
    "B426",
    seconds=Number(10, 0, 3600),
    fp=Number(1),
)


@handles(Leave)
def leave(r: Referee, command: Leave) -> None:
    who = command.who
    if r[who].status != "fighting":
        r.refuse(LEAVE, f"{who} {hindrance(r[who])}.")
    if r.state.pending == who:
        r.refuse(PENDING, f"{who} must answer first.")
    put_out(r, who, "fled", LEAVE)


@handles(Finish)
def finish(r: Referee, command: Finish) -> None:
    state = r.state
    if not state.begun:
        r.stop(BEGUN, "The fight has not begun.")
    if state.finished:
        r.stop(FINISHED, "The fight is already finished.")
    if r.stack:
        r.stop(PENDING, "A decision must be answered first.")
    r.emit(FightFinished(rule=FINISHED.id))
    toll = TOLL[state]
    for who, fighter in state.fighters.items():
        if fighter.status != "dead" and fighter.sheet.fp:
            fp = toll.fp + encumbrance(state, fighter, r.waived)
            tire(r, who, fp if state.round > toll.seconds else 0, TOLL)
            tire(r, who, int(fighter.strained), WEAK)


@offers.FOR_THE_GM.attach()
def offer_to_finish(state: State) -> Iterator[Finish]:
    sides = {fighter.side for fighter in state.fighters.values() if fighter.status == "fighting"}
    if state.begun and not state.finished and len(sides) < 2:
        yield Finish()
