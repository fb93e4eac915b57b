"""Telling house rules."""

from fightlog.events import house as ev
from fightlog.projections.narration.scene import Scene, Told, tells


@tells(ev.HouseNumberSet)
def tell_house_number_set(scene: Scene, event: ev.HouseNumberSet) -> Told:
    usual = f", in place of {ev.figure(event.usual)}" if event.value != event.usual else ""
    return f"House rule: {event.of} has {event.name}={ev.figure(event.value)}{usual}."


@tells(ev.HouseNumberDropped)
def tell_house_number_dropped(scene: Scene, event: ev.HouseNumberDropped) -> Told:
    return f"The rule {event.of} has its default {event.name}."


@tells(ev.HouseRuleSwitched)
def tell_house_rule_switched(scene: Scene, event: ev.HouseRuleSwitched) -> Told:
    return (
        f"The rule {event.of} is on."
        if event.on
        else f"House rule: {event.of} is off, and so waived on every line."
    )
