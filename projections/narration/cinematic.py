"""Telling cinematic skills."""

from fightlog.events import cinematic as ev
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import spaced

silent(ev.PowerSpent)


@tells(ev.FocusGathered)
def tell_focus_gathered(scene: Scene, event: ev.FocusGathered) -> Told:
    if not event.turns:
        return does(event, "loses concentration")
    return f"That is {event.turns} turn{'s' * (event.turns != 1)} of concentration."


@tells(ev.CinematicSkillUsed)
def tell_cinematic_skill_used(scene: Scene, event: ev.CinematicSkillUsed) -> Told:
    return f"The effect of {spaced(event.skill).title()} is the GM's to apply." if event.left_to_gm else None


@tells(ev.PowerGathered)
def tell_power_gathered(scene: Scene, event: ev.PowerGathered) -> Told:
    return does(event, f"has {event.times} times the ST for the next attack")


@tells(ev.StoodFirm)
def tell_stood_firm(scene: Scene, event: ev.StoodFirm) -> Told:
    return does(event, "stands firm")
