"""Telling where fighters go, and how they stand."""

from collections.abc import Sequence

from fightlog.events import turns as ev
from fightlog.events.combat import KnockedBack, Retreated
from fightlog.events.shapes import GM_EDIT
from fightlog.events.words import Posture
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.narration.sentences import counted, spaced
from fightlog.projections.narration.wording import COMPASS, at_hex

_POSTURES: dict[Posture, str] = {
    "standing": "stands up",
    "crouching": "crouches",
    "kneeling": "kneels",
    "sitting": "sits",
    "crawling": "gets on all fours",
    "prone": "falls prone",
    "face-up": "falls face up",
}


def _destination(run: Sequence[ev.Moved]) -> str:
    facing = next((step.facing for step in reversed(run) if step.facing), None)
    to = f" to {run[-1].to}" if run[-1].to else ""
    return to + (f" facing {COMPASS[facing]}" if facing else "") + _gaps(run[-1])


def _gap(yards: int, names: Sequence[str]) -> str:
    gap = f"{counted(yards, 'yard')} from" if yards else "in close combat with"
    return f"{gap} {', '.join(names)}"


def _gaps(event: ev.Moved) -> str:
    """Where a move without a map ends, as far as any distance is known."""
    known = [
        _gap(yards, [name for name in event.apart if event.apart[name] == yards])
        for yards in sorted(set(event.apart.values()))
    ]
    on_trust = [
        f" {way} {', '.join(unknown)} (no distance given)"
        for way, names in (("toward", event.closer), ("away from", event.away))
        if (unknown := [name for name in names if name not in event.apart])
    ]
    return " and".join(on_trust) + (f" (now {' and '.join(known)})" if known else "")


@tells(ev.DistanceSet)
def tell_distance_set(scene: Scene, event: ev.DistanceSet) -> Told:
    if event.yards is None:
        return f"The distance from {event.who} to {', '.join(event.others)} is taken on trust."
    return f"{event.who} is {_gap(event.yards, event.others)}."


def _ending_up(scene: Scene, event: KnockedBack | Retreated) -> str:
    following = scene.later[0] if scene.later else None
    return _destination([following]) if isinstance(following, ev.Moved) and following.who == event.who else ""


@tells(ev.Moved)
def tell_moved(scene: Scene, event: ev.Moved) -> Told:
    cause = scene.earlier[0] if scene.earlier else None
    if isinstance(cause, KnockedBack | Retreated) and cause.who == event.who:
        return None
    run = scene.run(event)
    yards, where = sum(step.yards for step in run), _destination(run)
    if event.rule == GM_EDIT:
        return does(event, f"is now{at_hex(event.to) or ' off the map'}")
    if not where and scene.after.fighters[event.who].apart:
        where = " (no closer to anyone, and no farther)"
    if yards == 1 and event.to:
        return does(event, f"steps{where}")
    verb = "sprints" if scene.after.fighters[event.who].turn.option == "sprint" else "moves"
    return does(event, f"{verb} {counted(yards, 'yard')}{where}" if yards else f"{verb}{where}")


@tells(ev.Turned)
def tell_turned(scene: Scene, event: ev.Turned) -> Told:
    last = scene.run(event)[-1]
    return does(event, f"{'turns to face' if scene.before.begun else 'faces'} {COMPASS[last.facing]}")


@tells(Retreated)
def tell_retreated(scene: Scene, event: Retreated) -> Told:
    return does(event, f"{event.how}s{_ending_up(scene, event)}")


@tells(KnockedBack)
def tell_knocked_back(scene: Scene, event: KnockedBack) -> Told:
    return does(event, f"is knocked back {counted(event.yards, 'yard')}{_ending_up(scene, event)}")


@tells(ev.Jumped)
def tell_jumped(scene: Scene, event: ev.Jumped) -> Told:
    feet, inches = divmod(event.inches, 12)
    parts = [f"{amount} {unit}" for amount, unit in ((feet, "ft"), (inches, "in")) if amount]
    return does(event, " ".join(["jumps", *parts, *(["high"] if event.high else [])]))


@tells(ev.PostureChanged)
def tell_posture_changed(scene: Scene, event: ev.PostureChanged) -> Told:
    fighter = scene.before.fighters[event.who]
    if event.rule == GM_EDIT:
        return does(event, f"is now {spaced(event.posture)}")
    if event.posture in ("prone", "face-up") and event.rule.startswith(("posture.", "retreat.")):
        verb = "rolls" if fighter.posture in ("prone", "face-up") else "drops"
        return does(event, f"{verb} {spaced(event.posture)}")
    if event.posture == "kneeling" and fighter.posture not in ("standing", "crouching"):
        return does(event, "rises to a kneel")
    return does(event, _POSTURES[event.posture])
