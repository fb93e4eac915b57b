"""Telling injury, fatigue and what comes of them. Another side sees a wound, but not its size."""

from fightlog.events import wounds as ev
from fightlog.events.setup import FighterJoined
from fightlog.events.shapes import GM_EDIT, FighterEvent
from fightlog.events.words import Status
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.narration.sentences import spaced
from fightlog.projections.visibility.veil import hidden

_STATUSES: dict[Status, str] = {
    "fighting": "is back in the fight",
    "unconscious": "passes out",
    "dead": "dies",
    "fled": "leaves the fight",
}
_CONDITIONS = {
    "mental-stun": ("will need an IQ roll to recover", "can think again"),
    "close": ("is in close combat", "is out of close combat"),
    "guard-down": ("is off guard", "is on guard again"),
    "off-balance": ("is off balance", "is steady again"),
    "torn-muscle": ("tears a muscle", "is over the torn muscle"),
}


def _hp(scene: Scene, who: str) -> str:
    fighter = scene.after.fighters[who]
    return f"{fighter.hp} of {fighter.sheet.hp}"


def _fp(scene: Scene, who: str) -> str:
    fighter = scene.after.fighters[who]
    return f"{fighter.fp} of {fighter.sheet.fp}"


def _was_set(scene: Scene, event: FighterEvent) -> bool:
    """Nothing happened in the fight: the figure came from the GM or from a sheet."""
    return event.rule == GM_EDIT or scene.last(FighterJoined) is not None


@tells(ev.Injured)
def tell_injured(scene: Scene, event: ev.Injured) -> Told:
    part = spaced(event.location)
    if _was_set(scene, event):
        return does(event, f"is at {_hp(scene, event.who)} HP")
    if hidden(event.hp):
        text = f"is wounded in the {part}" if event.hp else f"is hit in the {part} but unhurt"
        return does(event, text, alone=True)
    working = f"{event.basic} {event.type}, DR {event.dr}"
    if not event.hp:
        return does(event, f"is hit in the {part} but unhurt ({working})", alone=True)
    where = f" to the {part}" if part else ""
    capped = ", capped" if event.hp + 1 <= (event.basic - event.dr) * event.multiplier else ""
    how = f" ({working}, x{event.multiplier:g}{capped})" if event.type else ""
    if event.type and event.basic <= event.dr:
        how = f" ({working}, blunt trauma)"
    return does(event, f"takes {event.hp} HP{where}{how}, and is at {_hp(scene, event.who)}", alone=True)


@tells(ev.ArmorDamaged)
def tell_armor_damaged(scene: Scene, event: ev.ArmorDamaged) -> Told:
    return does(event, f"loses {event.lost.dr} DR on the {spaced(event.lost.location)}")


@tells(ev.ConsciousnessRollOwed)
def tell_consciousness_roll_owed(scene: Scene, event: ev.ConsciousnessRollOwed) -> Told:
    return does(event, "must roll to stay conscious before acting or defending") if event.owed else ()


@tells(ev.Healed)
def tell_healed(scene: Scene, event: ev.Healed) -> Told:
    if _was_set(scene, event):
        return does(event, f"is at {_hp(scene, event.who)} HP")
    if hidden(event.hp):
        return does(event, "is healed")
    return does(event, f"regains {event.hp} HP, and is at {_hp(scene, event.who)}", alone=True)


def _fatigue(scene: Scene, event: ev.FatigueSpent | ev.FatigueRestored, verb: str) -> Told:
    if _was_set(scene, event):
        return does(event, f"is at {_fp(scene, event.who)} FP")
    return does(event, f"{verb} {event.fp} FP (now {_fp(scene, event.who)})")


@tells(ev.FatigueSpent)
def tell_fatigue_spent(scene: Scene, event: ev.FatigueSpent) -> Told:
    return _fatigue(scene, event, "spends")


@tells(ev.FatigueRestored)
def tell_fatigue_restored(scene: Scene, event: ev.FatigueRestored) -> Told:
    return _fatigue(scene, event, "regains")


@tells(ev.ShockSuffered)
def tell_shock_suffered(scene: Scene, event: ev.ShockSuffered) -> Told:
    if not event.shock:
        return does(event, "is free of shock")
    goes_out = any(isinstance(later, ev.StatusChanged) and later.who == event.who for later in scene.later)
    if goes_out or scene.before.fighters[event.who].status != "fighting":
        return None
    return f"Shock puts {event.who} at -{event.shock} {'this' if event.now else 'next'} turn."


@tells(ev.Crippled)
def tell_crippled(scene: Scene, event: ev.Crippled) -> Told:
    until = f" until round {event.until}" if event.until else ""
    return f"{event.who}'s {spaced(event.part)} is crippled{until}."


@tells(ev.LimbRecovered)
def tell_limb_recovered(scene: Scene, event: ev.LimbRecovered) -> Told:
    return does(event, f"can use the {spaced(event.part)} again", routine=True)


def _condition(name: str) -> tuple[str, str]:
    return _CONDITIONS.get(name, (f"is {spaced(name)}", f"is no longer {spaced(name)}"))


@tells(ev.ConditionGained)
def tell_condition_gained(scene: Scene, event: ev.ConditionGained) -> Told:
    return does(event, _condition(event.condition)[0])


@tells(ev.ConditionEnded)
def tell_condition_ended(scene: Scene, event: ev.ConditionEnded) -> Told:
    return does(event, _condition(event.condition)[1], routine=True)


@tells(ev.StatusChanged)
def tell_status_changed(scene: Scene, event: ev.StatusChanged) -> Told:
    return does(event, _STATUSES[event.status])
