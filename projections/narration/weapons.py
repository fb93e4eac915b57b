"""Telling what happens to the things in a fighter's hands."""

from collections.abc import Iterator

from fightlog.events import weapons as ev
from fightlog.events.rolls import SuccessRolled
from fightlog.events.shapes import GM_EDIT, ItemEvent
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import Passage, counted, the
from fightlog.projections.narration.wording import HANDS, at_hex, in_hands
from fightlog.projections.visibility.veil import hidden

silent(ev.DrawAttempted, ev.WeaponGiven)

_LOSSES: dict[ev.LossCause, str] = {
    "fumbled": "fumbles {}",
    "disarmed": "is disarmed of {}",
    "wrested": "loses hold of {}",
    "knocked-aside": "has {} knocked away",
    "torn-away": "has {} torn away",
}


def _its(scene: Scene, event: ItemEvent) -> str:
    return f"{event.who}'s {scene.title(event.item)}"


def _reach(reach: int) -> str:
    return f"reach {reach or 'C'}"


@tells(ev.WeaponReadied)
def tell_weapon_readied(scene: Scene, event: ev.WeaponReadied) -> Told:
    run = scene.run(event, lambda other: other.hands == event.hands, through=(ev.GripChanged,))
    things = the(scene.title(each.item) for each in run)
    how = in_hands(event.hands) + ("" if event.reach is None else f" at {_reach(event.reach)}")
    roll = scene.last(SuccessRolled) if scene.last(ev.DrawAttempted) else None
    if roll and not roll.succeeded:
        return does(event, f"draws {things} the slow way")
    if roll or event.rule == GM_EDIT or not scene.before.begun:
        return does(event, f"has {things} ready{how}")
    return does(event, f"readies {things}{how}")


@tells(ev.WeaponUnreadied)
def tell_weapon_unreadied(scene: Scene, event: ev.WeaponUnreadied) -> Told:
    was, title = scene.before.items[event.item], scene.title(event.item)
    if was.state == "stuck":
        return does(event, f"has the {title} free but unready")
    if was.state == "unready" and event.readies < was.readies:
        return does(event, f"starts to recover the {title} ({event.readies} more to go)")
    readies = f", and takes {event.readies} Ready maneuvers to recover" if event.readies > 1 else ""
    return f"{_its(scene, event)} is unready{readies}."


@tells(ev.WeaponTaken)
def tell_weapon_taken(scene: Scene, event: ev.WeaponTaken) -> Iterator[str | Passage]:
    was, title = scene.before.items.get(event.item), scene.title(event.item)
    readied = any(isinstance(other, ev.WeaponReadied) and other.item == event.item for other in scene.later)
    given = scene.last(ev.WeaponGiven)
    lost = scene.last(ev.WeaponLost)
    if given and given.item == event.item:
        yield Passage(f"hands the {title} to {event.who}", given.who)
    elif lost and (lost.item, lost.cause) == (event.item, "wrested"):
        yield does(event, f"wrests the {title} away")
    elif not readied:
        yield does(event, f"takes hold of the {title}")
    if readied:
        return
    kneels = was and was.on == "ground" and scene.after.fighters[event.who].posture == "kneeling"
    advice = f": `ready {event.name} posture=standing` readies it and stands up"
    text = f"It is not ready yet{advice if kneels and event.name else ''}."
    yield Passage(text, routine=True, rule="")


@tells(ev.WeaponLost)
def tell_weapon_lost(scene: Scene, event: ev.WeaponLost) -> Told:
    run = scene.run(event, lambda other: (other.cause, other.at) == (event.cause, event.at))
    if event.cause in ("thrown", "shot"):
        return None
    things = the(scene.title(each.item) for each in run)
    fighter = scene.before.fighters[event.who]
    lands = "" if event.at in (None, fighter.at, fighter.sprawl) else f" (now{at_hex(event.at)})"
    return does(event, _LOSSES.get(event.cause, "drops {}").format(things) + lands)


@tells(ev.WeaponDamaged)
def tell_weapon_damaged(scene: Scene, event: ev.WeaponDamaged) -> Told:
    if not event.hp:
        return f"{_its(scene, event)} is unharmed."
    harm = "is damaged" if hidden(event.hp) else f"takes {event.hp} HP of damage"
    return f"{_its(scene, event)} {harm}."


@tells(ev.WeaponBroken)
def tell_weapon_broken(scene: Scene, event: ev.WeaponBroken) -> Told:
    return f"{_its(scene, event)} breaks."


@tells(ev.ItemsLeftBehind)
def tell_items_left_behind(scene: Scene, event: ev.ItemsLeftBehind) -> Told:
    return f"What {event.who} stuck in the ground stays {f'at {event.at}' if event.at else 'behind'}."


@tells(ev.TipBroken)
def tell_tip_broken(scene: Scene, event: ev.TipBroken) -> Told:
    return f"The tip of the {scene.title(event.item)} breaks off."


@tells(ev.WeaponStuck)
def tell_weapon_stuck(scene: Scene, event: ev.WeaponStuck) -> Told:
    return f"{_its(scene, event)} is stuck in {event.victim}{' for good' if event.for_good else ''}."


@tells(ev.SheathingBegun)
def tell_sheathing_begun(scene: Scene, event: ev.SheathingBegun) -> Told:
    return does(event, f"starts to sheathe the {scene.title(event.item)}")


@tells(ev.WeaponSheathed)
def tell_weapon_sheathed(scene: Scene, event: ev.WeaponSheathed) -> Told:
    return does(event, f"sheathes the {scene.title(event.item)}")


def _it(scene: Scene, event: ItemEvent) -> str:
    """`it`, where the sentence has just named the item."""
    last = scene.earlier[0] if scene.earlier else None
    handled = isinstance(last, ev.WeaponReadied | ev.HandsChanged | ev.ReachChanged | ev.GripChanged)
    named = handled and isinstance(last, ItemEvent) and (last.who, last.item) == (event.who, event.item)
    return "it" if named else f"the {scene.title(event.item)}"


@tells(ev.GripChanged)
def tell_grip_changed(scene: Scene, event: ev.GripChanged) -> Told:
    run = scene.run(event, lambda other: other.grip == event.grip, through=(ev.WeaponReadied,))
    grip = "a regular grip" if event.grip == "regular" else f"a {event.grip.title()} Grip"
    thing = "them" if len(run) > 1 else _it(scene, event)
    change = f"holds {thing} in" if thing in ("it", "them") else f"shifts {thing} to"
    return does(event, f"{change} {grip}{' (half-swording)' if event.half_sword else ''}")


@tells(ev.ReachChanged)
def tell_reach_changed(scene: Scene, event: ev.ReachChanged) -> Told:
    if event.reach in (None, scene.before.items[event.item].reach):
        return None
    return does(event, f"shifts {_it(scene, event)} to {_reach(event.reach)}")


@tells(ev.HandsChanged)
def tell_hands_changed(scene: Scene, event: ev.HandsChanged) -> Told:
    if event.hands == scene.before.items[event.item].hands:
        return None
    return does(event, f"takes {_it(scene, event)} in {HANDS[event.hands]}")


@tells(ev.SkillSwitched)
def tell_skill_switched(scene: Scene, event: ev.SkillSwitched) -> Told:
    return does(event, f"switches to {event.skill} skill")


@tells(ev.WeaponLoaded)
def tell_weapon_loaded(scene: Scene, event: ev.WeaponLoaded) -> Told:
    title = scene.title(event.item)
    if not event.shots and not event.readies:
        return f"{_its(scene, event)} is no longer loaded."
    if event.rule in ("", GM_EDIT) and not hidden(event.rule):
        return f"{_its(scene, event)} holds {counted(event.shots, 'shot')}."
    if event.readies:
        return does(event, f"spends {'another' if event.readies > 1 else 'a'} Ready on loading the {title}")
    shots = f" ({event.shots} shots)" if event.shots > 1 else ""
    return does(event, f"loads {_it(scene, event)}{shots}")


@tells(ev.ShotsFired)
def tell_shots_fired(scene: Scene, event: ev.ShotsFired) -> Told:
    magazine = any(mode.ranged and mode.ranged.shots > 1 for mode in scene.after.items[event.item].gear.modes)
    if not magazine:
        return None
    return f"{_its(scene, event)} has {counted(event.left, 'shot') if event.left else 'no shots'} left."
