"""The order of a phase, and paying for an extra action."""

import sys

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.packs.stances.layer import STANCES, has_trait, reading, stamina
from fightlog.events.stances import ExtraActionTaken, SecondPlaceTaken
from fightlog.events.turns import ManeuverTaken, TurnOrderSet, TurnStarted
from fightlog.projections.state import State

PHASE = STANCES.rule(
    "stance.phase",
    "A round goes by Initiative as it stood when the round began, then REF. "
    "An extra action costs the next turn's maneuver.",
    standing="house",
)
SPLIT = STANCES.rule(
    "stance.split-initiative",
    "Split Initiative gives a second turn in each phase, at half the fighter's Initiative. "
    "Rest and changes of stance still count by the phase.",
    standing="reading",
    fixed="`set split-initiative off` sets it aside, and `turns=` gives one round's order.",
)

_SECOND_PLACE = reading(
    "split-initiative", "where Split Initiative's second turn comes.", SPLIT, ("half", "last", "off")
)


@STANCES.at(hooks.TURN_ORDER)
def order_by_initiative(state: State) -> tuple[str, ...]:
    def rank(name: str) -> tuple[int, int]:
        figures = stamina(state.fighters[name])
        return -(figures.initiative or 0), -figures.sheet.ref

    if state.turn is None:
        places = [(rank(name), name) for name in state.fighters] + _second_places(state)
        return tuple(name for _, name in sorted(places, key=lambda place: place[0]))
    # The round is under way, so only a newcomer is placed.
    order = list(state.order)
    for name in state.fighters:
        if name not in state.order:
            place = next((at for at, other in enumerate(order) if rank(name) < rank(other)), len(order))
            order.insert(place, name)
    return tuple(order)


def _second_places(state: State) -> list[tuple[tuple[int, int], str]]:
    split = [f for f in state.fighters.values() if has_trait(state, f, "split-initiative")]
    if not _SECOND_PLACE.on(state):
        return []
    halved = _SECOND_PLACE.of(state) == "half"
    return [
        ((-((stamina(f).initiative or 0) // 2) if halved else sys.maxsize, -stamina(f).sheet.ref), f.name)
        for f in split
    ]


@STANCES.after(TurnOrderSet)
def note_second_places(r: Referee, event: TurnOrderSet) -> None:
    """So that the order is seen to rest on a reading."""
    for who in r.state.fighters:
        if event.order.count(who) > 1:
            r.emit(SecondPlaceTaken(who, rule=SPLIT.id))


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
