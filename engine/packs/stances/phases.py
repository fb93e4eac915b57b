"""The order of a phase, and paying for an extra action."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.packs.stances.layer import STANCES, stamina
from fightlog.events.stances import ExtraActionTaken
from fightlog.events.turns import ManeuverTaken, TurnStarted
from fightlog.projections.state import State

PHASE = STANCES.rule(
    "stance.phase",
    "A round goes by Initiative as it stood when the round began, then REF. "
    "An extra action costs the next turn's maneuver.",
    standing="house",
)


@STANCES.at(hooks.TURN_ORDER)
def order_by_initiative(state: State) -> tuple[str, ...]:
    def rank(name: str) -> tuple[int, int]:
        figures = stamina(state.fighters[name])
        return -(figures.initiative or 0), -figures.sheet.ref

    if state.turn is None:
        return tuple(sorted(state.fighters, key=rank))
    # The round is under way, so only a newcomer is placed.
    order = list(state.order)
    for name in state.fighters:
        if name not in state.order:
            place = next((at for at, other in enumerate(order) if rank(name) < rank(other)), len(order))
            order.insert(place, name)
    return tuple(order)


def take_extra_action(r: Referee, who: str) -> None:
    r.impose(ExtraActionTaken(who, rule=PHASE.id))


@STANCES.after(TurnStarted)
def pay_for_extra_action(r: Referee, event: TurnStarted) -> None:
    if r[event.who].last.stances.extra_action:
        r.impose(ManeuverTaken(event.who, "do-nothing", "extra-action", rule=PHASE.id))


@STANCES.after(ManeuverTaken)
def refuse_maneuver_in_debt(r: Referee, event: ManeuverTaken) -> None:
    in_debt = r[event.who].last.stances.extra_action
    if in_debt and event.maneuver != "do-nothing" and r.answering is None:
        r.refuse(PHASE, f"This turn's maneuver pays for the extra action that {event.who} took.")
