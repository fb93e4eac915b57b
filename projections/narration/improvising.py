"""Telling improvised actions, notes, effects and the end of the fight."""

from fightlog.events import improvising as ev
from fightlog.events.turns import ManeuverTaken
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.narration.sentences import listed
from fightlog.projections.narration.wording import AFFECTED
from fightlog.projections.visibility.veil import hidden


@tells(ev.Improvised)
def tell_improvised(scene: Scene, event: ev.Improvised) -> Told:
    taken = scene.last(ManeuverTaken)
    if taken and taken.maneuver == "concentrate":
        return does(event, f"concentrates on {event.what}" if event.what else "concentrates")
    return does(event, event.what.rstrip(".") or "does something else", alone=True)


@tells(ev.Noted)
def tell_noted(scene: Scene, event: ev.Noted) -> Told:
    return f"{event.by or 'Note'}: {event.text}"


@tells(ev.ContestDecided)
def tell_contest_decided(scene: Scene, event: ev.ContestDecided) -> Told:
    if not event.margin:
        return "The contest is a tie."
    by = "" if hidden(event.margin) else f" by {abs(event.margin)}"
    return f"{event.who if event.margin > 0 else event.against} wins the contest{by}."


@tells(ev.EffectStarted)
def tell_effect_started(scene: Scene, event: ev.EffectStarted) -> Told:
    effect = event.effect
    who = listed(effect.fighters) or "everyone"
    when = f"{effect.until_turn}'s turn in " if effect.until_turn else ""
    until = f", until {when}round {effect.until_round}" if effect.until_round else ""
    return f'"{effect.name}" gives {who} {effect.modifier:+} on {AFFECTED[effect.on]}{until}.'


@tells(ev.EffectEnded)
def tell_effect_ended(scene: Scene, event: ev.EffectEnded) -> Told:
    renewed = any(isinstance(later, ev.EffectStarted) for later in scene.later)
    return None if renewed else f'"{event.effect.name}" ends.'


@tells(ev.StandingDefenseSet)
def tell_standing_defense_set(scene: Scene, event: ev.StandingDefenseSet) -> Told:
    return does(event, f"will defend with: {', '.join(event.answers)}" if event.answers else "will be asked")


@tells(ev.FightFinished)
def tell_fight_finished(scene: Scene, event: ev.FightFinished) -> Told:
    return "The fight is over."
