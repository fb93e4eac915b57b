"""Telling stunts, evasions and crossed weapons."""

from fightlog.events import stunts as ev
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.narration.sentences import spaced, the


@tells(ev.StuntTried)
def tell_stunt_tried(scene: Scene, event: ev.StuntTried) -> Told:
    if event.stunt == "acrobatic-dodge":
        return does(event, f"makes the attempt {'with a flourish' if event.worked else 'off balance'}")
    return does(event, f"{'pulls off' if event.worked else 'botches'} the {spaced(event.stunt)}")


@tells(ev.EvasionTried)
def tell_evasion_tried(scene: Scene, event: ev.EvasionTried) -> Told:
    return does(event, f"{'slips past' if event.passed else 'is stopped by'} {event.foe}")


@tells(ev.WeaponsCrossed)
def tell_weapons_crossed(scene: Scene, event: ev.WeaponsCrossed) -> Told:
    return does(event, f"crosses {the(map(scene.title, event.items))}")


@tells(ev.ParryPressed)
def tell_parry_pressed(scene: Scene, event: ev.ParryPressed) -> Told:
    return does(event, f"strikes at {event.foe}'s {spaced(event.location)}")
