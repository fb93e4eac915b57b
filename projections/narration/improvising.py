"""Telling improvised actions, notes, effects and the end of the fight."""

from fightlog.events import improvising as ev
from fightlog.events.turns import ManeuverTaken
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.narration.sentences import listed
from fightlog.projections.narration.wording import AFFECTED


@tells(ev.Improvised)
def tell_improvised(scene: Scene, event: ev.Improvised) -> Told:
    taken = scene.last(ManeuverTaken)
    if taken and taken.maneuver == "concentrate":
        # Others see someone concentrate, but not on what.
        return does(
            event, "concentrates" + (f" on {event.what}" if event.what and scene.knows(event.who) else "")
        )
    return does(event, event.what.rstrip(".") or "does something else", alone=True)


@tells(ev.Noted)
def tell_noted(scene: Scene, event: ev.Noted) -> Told:
    return f"{event.by or 'Note'}: {event.text}"


@tells(ev.ContestDecided)
def tell_contest_decided(scene: Scene, event: ev.ContestDecided) -> Told:
    if not event.margin:
        return "The contest is a tie."
    by = f" by {abs(event.margin)}" if scene.knows(event.who) and scene.knows(event.against) else ""
    return f"{event.who if event.margin > 0 else event.against} wins the contest{by}."


def _is_seen(scene: Scene, effect: ev.Effect) -> bool:
    return not effect.fighters or any(map(scene.knows, effect.fighters))


@tells(ev.EffectStarted)
def tell_effect_started(scene: Scene, event: ev.EffectStarted) -> Told:
    effect = event.effect
    if not _is_seen(scene, effect):
        return None
    who = listed([name for name in effect.fighters if scene.knows(name)]) if effect.fighters else "everyone"
    when = f"{effect.until_turn}'s turn in " if effect.until_turn else ""
    until = f", until {when}round {effect.until_round}" if effect.until_round else ""
    return f'"{effect.name}" gives {who} {effect.modifier:+} on {AFFECTED[effect.on]}{until}.'


@tells(ev.EffectEnded)
def tell_effect_ended(scene: Scene, event: ev.EffectEnded) -> Told:
    renewed = any(isinstance(later, ev.EffectStarted) for later in scene.later)
    return f'"{event.effect.name}" ends.' if _is_seen(scene, event.effect) and not renewed else None


@tells(ev.StandingDefenseSet)
def tell_standing_defense_set(scene: Scene, event: ev.StandingDefenseSet) -> Told:
    if not scene.knows(event.who):
        return None
    return does(event, f"will defend with: {', '.join(event.answers)}" if event.answers else "will be asked")


@tells(ev.FightFinished)
def tell_fight_finished(scene: Scene, event: ev.FightFinished) -> Told:
    return "The fight is over."
