"""What play is waiting for, and from whom. Every front end asks just this."""

from typing import Any

from fightlog.engine.history.called_dice import awaited_die, needed_by
from fightlog.engine.history.stops import advice, stop_of
from fightlog.engine.queries import reference
from fightlog.engine.queries.readable import Readable, drafter_of
from fightlog.projections.visibility.view import GM, View

_WAIT = "The GM is deciding play again after a ruling."


def question_for(fight: Readable, view: View = GM) -> str:
    """A die comes first, then whatever holds up a replay, then a decision. Empty if nothing is awaited."""
    state, drafter = fight.state, drafter_of(fight)
    stop, die = stop_of(drafter), awaited_die(drafter)
    if die and (fight.timeline.called or view != GM):
        if not view.knows(state, die.who):
            return "A die is being rolled at the table."
        return f"{needed_by(die)} Give it as `roll TOTAL`."
    decision = reference.question(state)
    if state.pending and not view.knows(state, state.pending):
        decision = f"{state.pending} must answer."
    if stop is None or stop.needs == "answer":
        return decision
    if view != GM:
        return _WAIT if stop.holds_play or not decision else decision
    return f"The replay has stopped: {stop.why} {advice(stop)} {'' if stop.holds_play else decision}".strip()


def stop_json(fight: Readable, view: View = GM) -> dict[str, Any] | None:
    """Why a replay has stopped can quote any side's line, so a player is told only that it has."""
    stop = stop_of(drafter_of(fight))
    if stop is None:
        return None
    told = {"entry": stop.entry, "needs": stop.needs, "holds_play": stop.holds_play}
    return told | {"why": stop.why if view == GM else _WAIT, "reordered": stop.reordered}
