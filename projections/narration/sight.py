"""Telling cover, surprise, Luck and extra maneuvers."""

from fightlog.events import sight as ev
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import spaced
from fightlog.projections.narration.wording import at_hex
from fightlog.projections.visibility.veil import HiddenNumber

silent(ev.SurpriseEndured, ev.SurpriseEnded)


@tells(ev.CoverTaken)
def tell_cover_taken(scene: Scene, event: ev.CoverTaken) -> Told:
    groups = (("showing", event.shows), ("half hidden", event.half), ("hidden", event.hides))
    told = "; ".join(f"{', '.join(map(spaced, parts))} {how}" for how, parts in groups if parts)
    return f"{event.who} has cover: {told}."


@tells(ev.CoverLeft)
def tell_cover_left(scene: Scene, event: ev.CoverLeft) -> Told:
    return does(event, "is out of cover")


@tells(ev.CoverStruck)
def tell_cover_struck(scene: Scene, event: ev.CoverStruck) -> Told:
    if isinstance(event.stopped, HiddenNumber):
        return f"It strikes {event.who}'s cover."
    return f"{event.who}'s cover stops {event.stopped} of {event.stopped + event.through} damage."


@tells(ev.ShotStrayed)
def tell_shot_strayed(scene: Scene, event: ev.ShotStrayed) -> Told:
    return f"{event.toward} is in the line of {event.who}'s fire."


@tells(ev.FoeNotFound)
def tell_foe_not_found(scene: Scene, event: ev.FoeNotFound) -> Told:
    return f"{event.who} has not found {event.foe}, and can only attack thin air."


@tells(ev.Surprised)
def tell_surprised(scene: Scene, event: ev.Surprised) -> Told:
    return does(event, f"freezes for {event.seconds} s") if event.seconds else None


@tells(ev.NobodySurprised)
def tell_nobody_surprised(scene: Scene, event: ev.NobodySurprised) -> Told:
    return "Nobody is surprised."


@tells(ev.ManeuverGained)
def tell_maneuver_gained(scene: Scene, event: ev.ManeuverGained) -> Told:
    return f"{event.who} has another maneuver."


@tells(ev.LuckInvoked)
def tell_luck_invoked(scene: Scene, event: ev.LuckInvoked) -> Told:
    whose = f"{event.foe}'s" if event.foe else "the"
    return does(event, f"calls on Luck for {whose} next {event.purpose or 'success'} roll")


@tells(ev.LuckUsed)
def tell_luck_used(scene: Scene, event: ev.LuckUsed) -> Told:
    if isinstance(event.kept, HiddenNumber):
        return f"{event.who} uses Luck."
    return luck_sentence(event)


def luck_sentence(event: ev.LuckUsed) -> str:
    totals = ", ".join(map(str, event.totals))
    return f"{event.who}'s Luck keeps {event.kept} of {totals} on the dice for {event.label}."


@tells(ev.PlayTimePassed)
def tell_play_time_passed(scene: Scene, event: ev.PlayTimePassed) -> Told:
    return f"The table has played for {event.minutes} min more."


@tells(ev.HidingChanged)
def tell_hiding_changed(scene: Scene, event: ev.HidingChanged) -> Told:
    where = at_hex(scene.after.fighters[event.who].at)
    return does(event, "is now hidden" if event.hidden else f"is revealed{where}", alone=True)
