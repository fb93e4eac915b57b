"""The attacks that are worth trying now."""

from collections.abc import Iterator
from typing import Literal

from fightlog.engine.commands import combat
from fightlog.engine.commands.base import Declaration
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.readiness import loading
from fightlog.engine.rules.readiness.choosing import modes_in_hand
from fightlog.events.setup import Technique
from fightlog.projections.state import Fighter, State


@offers.ON_TURN.attach(place=1)
def offer_attacks(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who, holds = fighter.name, {hold.victim for hold in state.holds if hold.holder == fighter.name}
    natural = [item for item in state.owned_by(fighter) if item.gear.natural]
    weapons = {item.name: item for item in (*state.held_by(fighter), *wielding.LIMB_ITEMS.values(), *natural)}
    studied = [form for form in techniques.studied(state, fighter) if not form.hold]
    for foe in offers.near_foes(state, fighter):
        for item in weapons.values():
            modes = modes_in_hand(item)
            for mode in modes:
                yield combat.Attack(who, foe, with_=item.name, mode=mode if modes[1:] else "")
            if any(mode.ranged and mode.ranged.thrown for mode in item.gear.modes):
                yield combat.Throw(who, foe, with_=item.name)
            if loading.magazine(item.gear):
                yield combat.Shoot(who, foe, with_=item.name)
            if (item.hands or item.gear.conjured) and any(mode.ranged for mode in item.gear.modes):
                yield combat.Aim(who, foe, item.name)
        armed = (combat.Disarm, combat.Grab) if state.fighters[foe].held else ()
        held = (combat.Takedown, combat.Pin, combat.Wrest) if foe in holds else ()
        for verb in (combat.Feint, combat.Grapple, combat.Shove, combat.Slam, *armed, *held):
            yield verb(who, foe)
        for form in studied:
            yield _with_technique(who, foe, form)
        yield combat.Evaluate(who, foe)
    if holds:
        yield combat.Release(who)
    if "grappled" in fighter.conditions or any(hold.victim == who for hold in state.holds):
        yield combat.BreakFree(who)


def _with_technique(who: str, foe: str, form: Technique) -> combat.Attack:
    """In the first maneuver that this form lists, or the plain one if that will do."""
    maneuver = "attack" if "attack" in form.maneuvers else next(iter(form.maneuvers), "attack")
    option: Literal["yes", "determined"] = "yes" if form.exclusive else "determined"
    return combat.Attack(
        who,
        foe,
        technique=form.name,
        all_out=option if maneuver == "all-out" else None,
        committed=option if maneuver == "committed" else None,
        defensive="yes" if maneuver == "defensive" else None,
        move_and_attack=maneuver == "move-and-attack",
    )
