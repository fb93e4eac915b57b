"""The stance verbs that are worth trying now."""

from collections.abc import Iterator
from typing import get_args

from fightlog.engine.commands import stances
from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import Attack
from fightlog.engine.packs.stances import mobility
from fightlog.engine.packs.stances.layer import PASSIVE, STANCES, stance_of
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.readiness.choosing import modes_in_hand
from fightlog.events.frames import Reacting
from fightlog.events.stances import Stance
from fightlog.projections.state import Fighter, State


def _changes(fighter: Fighter) -> Iterator[Declaration]:
    for stance in get_args(Stance):
        if stance not in (stance_of(fighter), "precautionary"):
            yield stances.EnterStance(fighter.name, stance)


@STANCES.at(offers.ON_TURN)
def offer_on_turn(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who, stance = fighter.name, stance_of(fighter)
    yield from _changes(fighter)
    for other in state.fighters.values():
        if other.name != who and other.stamina and other.stamina.attacked:
            yield from _changes(other)
    blows = [(item.name, mode) for item in state.held_by(fighter) for mode in modes_in_hand(item)]
    for weapon, mode in blows or [("", "")]:
        yield stances.EnterStance(who, "precautionary", do=Attack(who, with_=weapon, mode=mode))
        if fighter.turn.stances.follow_up:
            yield stances.FollowUp(who, with_=weapon, mode=mode)
    if mobility.is_mobile(fighter):
        yield from (stances.Leap(who, path=(way, way)) for way in hexes.CLOCKWISE)
    for foe in offers.near_foes(state, fighter):
        if stance in PASSIVE:
            yield from (
                stances.Rush(who, foe, with_=weapon, mode=mode) for weapon, mode in blows or [("", "")]
            )
        if stance == "medium":
            yield stances.Ram(who, foe)
        if stance == "ranged":
            yield stances.RunningShot(who, foe, path=(fighter.facing or "n",) * 2)


@STANCES.at(offers.ANSWERS)
def offer_answers(state: State, fighter: Fighter) -> Iterator[Declaration]:
    frame = state.stack[-1]
    kind = frame.queue[0].kind if isinstance(frame, Reacting) else ""
    if kind == "retreat":
        yield stances.Retreat(fighter.name)
    elif kind == "extra-step" and fighter.at is None:
        yield stances.ExtraStep(fighter.name)
    elif kind == "extra-step":
        yield from (stances.ExtraStep(fighter.name, direction) for direction in hexes.CLOCKWISE)
