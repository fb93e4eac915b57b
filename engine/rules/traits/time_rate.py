"""Altered Time Rate. Its maneuvers share one turn, so that whatever comes once a turn still does."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics.fighters import hindrance
from fightlog.engine.rules.basics.traits import level_of
from fightlog.events.sight import ManeuverGained
from fightlog.events.turns import ManeuverTaken

TIME_RATE = rule(
    "trait.altered-time-rate",
    "Altered Time Rate gives {maneuvers} more maneuver a turn per level, and the last sets the defenses. A "
    "Feint takes the whole turn, and a Wait or All-Out Defense the rest of it.",
    "B38",
    maneuvers=Number(1),
)
_FINAL = ("", "feint", "wait", "all-out-defense", "do-nothing")


@hooks.TRAITS.attach()
def time_rate() -> tuple[str, ...]:
    return ("altered-time-rate",)


@hooks.CLOSING.attach(place=-1)
def go_again(r: Referee) -> None:
    state = r.state
    if state.turn is None or state.stack or state.finished:
        return
    fighter = r[state.turn]
    turn, level = fighter.turn, level_of(state, fighter, "altered-time-rate")
    # Kneeling or rising may yet become the step of another maneuver.
    if not level or turn.maneuver in _FINAL or (turn.maneuver, turn.option) == ("change-posture", "step"):
        return
    if turn.gained < level * TIME_RATE[state].maneuvers and not hindrance(fighter):
        r.impose(ManeuverGained(fighter.name, rule=TIME_RATE.id))


@hooks.after(ManeuverTaken)
def check_feint_comes_first(r: Referee, event: ManeuverTaken) -> None:
    if event.maneuver == "feint" and r[event.who].turn.gained and r.answering is None:
        r.refuse(TIME_RATE, f"A Feint takes the whole turn, and {event.who} has used part of it.")
