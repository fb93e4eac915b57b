"""Telling attacks, defenses and holds. The roll that follows each one supplies the outcome."""

from fightlog.events import combat as ev
from fightlog.events.rolls import DiceRolled, SuccessRolled
from fightlog.events.turns import FreeActionTaken
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import Passage, spaced
from fightlog.projections.visibility.veil import hidden

_ATTACKS = {
    "throw": "throws the {weapon} at {target}",
    "shoot": "shoots the {weapon} at {target}",
    "feint": "feints at {target}{using}",
    "grapple": "tries to grapple {target}{using}",
    "grab": "grabs at {target}",
    "slam": "tries to slam {target}{using}",
    "shove": "tries to shove {target}{using}",
    "disarm": "tries to disarm {foe}{using}",
    "takedown": "tries to take {foe} down",
    "kiai": "shouts a kiai at {foe}",
    "pin": "tries to pin {foe}",
    "wrest": "tries to wrest a weapon from {foe}",
    "hold": "goes for {target}{using}",
    "hold-contest": "uses the hold on {foe}",
}
_BLOWS = {
    "swing": "swings the {weapon} at {target}",
    "swung": "swings the {weapon} at {target}",
    "thrust": "thrusts the {weapon} at {target}",
    "tip-slash": "slashes at {target} with the tip of the {weapon}",
    "punch": "throws a punch at {target}",
    "kick": "kicks at {target}",
}
_EFFORTS = {"mighty": "Mighty Blows", "flurry": "Flurry of Blows", "feverish": "Feverish Defense"}


def _part(who: str, location: str) -> str:
    return who if location in ("torso", "random", "") else f"{who}'s {spaced(location)}"


@tells(ev.Aimed)
def tell_aimed(scene: Scene, event: ev.Aimed) -> Told:
    seconds = f" ({event.seconds} seconds now)" if event.seconds > 1 else ""
    return does(event, f"aims the {scene.title(event.item)} at {event.target}{seconds}")


@tells(ev.AimLost)
def tell_aim_lost(scene: Scene, event: ev.AimLost) -> Told:
    return f"{event.who}'s aim is spoiled."


@tells(ev.Evaluated)
def tell_evaluated(scene: Scene, event: ev.Evaluated) -> Told:
    return does(event, f"evaluates {event.target}{'' if hidden(event.bonus) else f' (+{event.bonus})'}")


@tells(ev.Feinted)
def tell_feinted(scene: Scene, event: ev.Feinted) -> Told:
    if event.beaten:
        by = "" if hidden(event.penalty) else f" (-{event.penalty})"
        beaten = f"{event.who} beats down {event.target}'s {event.beaten}{by}."
        return beaten if event.penalty else f"{event.target} holds firm."
    if not event.penalty:
        return f"{event.target} is not fooled."
    if event.defensive:
        return f"{event.target} is fooled, and next attacks {event.who} at -{event.penalty}."
    if not hidden(event.penalty):
        return f"{event.target} is fooled, and defends against {event.who}'s next attack at -{event.penalty}."
    return f"{event.target} is fooled."


@tells(ev.GuardSpoiled)
def tell_guard_spoiled(scene: Scene, event: ev.GuardSpoiled) -> Told:
    if event.what == "retreat":
        return f"{event.who} stumbles, and cannot retreat until next turn."
    later = "later parries" if event.what == "parries" else event.what
    return f"{event.who}'s {later} are at {event.modifier:+} until next turn."


silent(ev.FeintSpent)


@tells(ev.Riposted)
def tell_riposted(scene: Scene, event: ev.Riposted) -> Told:
    by = "" if hidden(event.penalty) else f" (-{event.penalty})"
    return f"{event.who} draws {event.target} out of line for a riposte{by}."


@tells(ev.AttackMade)
def tell_attack_made(scene: Scene, event: ev.AttackMade) -> Told:
    item, weapon = scene.after.items.get(event.item), scene.title(event.item)
    natural = item is None or item.gear.natural
    blow = _BLOWS.get((weapon if natural else event.mode).lower(), "attacks {target} with the {weapon}")
    if natural and event.technique and not event.technique.endswith(("kick", "punch", "attack")):
        blow = "strikes at {target}"  # It may be no hand or foot that does it.
    text = _ATTACKS.get(event.kind, blow).format(
        weapon=weapon,
        foe=event.target,
        target=_part(event.target, event.location),
        using="" if natural else f" with the {weapon}",
    )
    return does(event, f"{text} ({spaced(event.technique).title()})" if event.technique else text)


@tells(ev.DefenseMade)
def tell_defense_made(scene: Scene, event: ev.DefenseMade) -> Told:
    tool = f" with the {scene.title(event.item)}" if event.item in scene.after.items else " bare-handed"
    return does(event, f"tries to {event.defense}{tool if event.item else ''}")


@tells(ev.HitAvoided)
def tell_hit_avoided(scene: Scene, event: ev.HitAvoided) -> Told:
    """A core defense's roll has said so, but a pack's may be secret."""
    return does(event, f"escapes {event.attacker}'s attack") if "/" in event.rule else None


@tells(ev.HitLanded)
def tell_hit_landed(scene: Scene, event: ev.HitLanded) -> Told:
    moments = ev.AttackMade | ev.DefenseMade | ev.HitLanded
    last = next((other for other in scene.earlier if isinstance(other, moments)), None)
    by_a_pack = any(isinstance(e, SuccessRolled) and "/" in e.rule for e in scene.earlier)
    if last is None and scene.entry.said("who") == event.who and not by_a_pack:
        return Passage("does not defend", event.who, alone=True, rule="")
    rolled = scene.last(SuccessRolled)
    critical = rolled is not None and rolled.outcome == "critical success"
    if isinstance(last, ev.AttackMade) and not critical:
        return Passage("has no defense", event.who, alone=True, rule="")
    return None


@tells(ev.LimbExposed)
def tell_limb_exposed(scene: Scene, event: ev.LimbExposed) -> Told:
    meets = f"meets the {scene.title(event.weapon)}" if event.weapon else "strikes something hard"
    return f"{event.who}'s {spaced(event.part)} {meets}."


@tells(ev.CriticalResult)
def tell_critical_result(scene: Scene, event: ev.CriticalResult) -> Told:
    rolled = scene.last(DiceRolled)
    table = rolled.label.partition(",")[0] if rolled else "a critical table"
    return Passage(f"rolls on {table}", event.who, event.result)


@tells(ev.EffortSpent)
def tell_effort_spent(scene: Scene, event: ev.EffortSpent) -> Told:
    return does(event, f"uses {_EFFORTS.get(event.effort, spaced(event.effort).title())}")


@tells(ev.HoldTaken)
def tell_hold_taken(scene: Scene, event: ev.HoldTaken) -> Told:
    hold = event.hold
    if hold.pinned:
        return does(event, f"pins {hold.victim}")
    how = f" ({spaced(hold.technique).title()})" if hold.technique else ""
    if hold.item:
        return does(event, f"has hold of {hold.victim}'s {scene.title(hold.item)}{how}")
    return does(event, f"has {hold.victim} by the {spaced(hold.location)}{how}")


@tells(ev.HoldTightened)
def tell_hold_tightened(scene: Scene, event: ev.HoldTightened) -> Told:
    hold = event.hold
    return (
        f"{hold.victim} cannot breathe." if hold.choking else f"{event.who}'s hold on {hold.victim} tightens."
    )


@tells(ev.HoldWorked)
def tell_hold_worked(scene: Scene, event: ev.HoldWorked) -> Told:
    if not event.technique:
        return None
    return does(event, f"presses the {spaced(event.technique).title()} on {event.victim}")


@tells(ev.HoldEnded)
def tell_hold_ended(scene: Scene, event: ev.HoldEnded) -> Told:
    following = scene.later[0] if scene.later else None
    if isinstance(following, ev.HoldTaken) and following.who == event.who:
        return None
    willing = event.rule.startswith("retreat.") or isinstance(
        next(iter(scene.earlier), None), FreeActionTaken
    )
    return does(event, f"{'lets go of' if willing else 'loses the hold on'} {event.victim}")
