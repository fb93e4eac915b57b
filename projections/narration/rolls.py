"""Telling rolls. Only a fighter's own side hears the numbers, or the name of the skill."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from fightlog.events import rolls as ev
from fightlog.events.combat import AttackMade, DefenseMade, HitLanded
from fightlog.events.frames import Defending
from fightlog.events.shapes import FighterEvent
from fightlog.events.sight import ShotStrayed
from fightlog.events.turns import ActionPaused, ManeuverTaken
from fightlog.events.weapons import DrawAttempted
from fightlog.events.wounds import Injured
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.narration.sentences import Passage, listed, the
from fightlog.projections.narration.wording import in_hands
from fightlog.projections.visibility.veil import hidden


class _Wording(NamedTuple):
    attempt: str
    success: str = "a success"
    failure: str = "a failure"


_PURPOSES = {
    "balance": _Wording("rolls for balance"),
    "consciousness": _Wording("rolls to stay conscious"),
    "death": _Wording("rolls to stay alive"),
    "draw-bow": _Wording("tries to draw the bow in haste"),
    "free-weapon": _Wording("tries to pull the weapon free"),
    "knockdown": _Wording("rolls against knockdown"),
    "reach-weapon": _Wording("tries to reach a weapon"),
    "recovery": _Wording("rolls to recover"),
    "distraction": _Wording("rolls to keep concentrating"),
    "willpower": _Wording("rolls to find the will to go on"),
    "hit": _Wording("", "a hit", "a miss"),
    "defense": _Wording(""),
}
_HANDLING = {"flip": "flip", "snatch": "snatch up", "fast-draw": "fast-sheathe"}
# These come with the passing of turns, whatever is declared.
ROUTINE = ("consciousness", "recovery", "willpower")
# The event that follows says what these came to.
_ON_A_TABLE = ("arrow-type", "critical", "direction", "distance", "hit-location", "which-side")


def _attempt(scene: Scene, event: ev.SuccessRolled) -> str:
    draw = scene.last(DrawAttempted)
    if event.purpose == "fast-draw" and draw:
        things = the(map(scene.title, draw.items)) or "a weapon"
        return f"tries to Fast-Draw {things}{in_hands(draw.hands, 'with')}"
    if event.purpose in _HANDLING:
        title = scene.title_named(scene.entry.said("item") or "weapon")
        return f"tries to {_HANDLING[event.purpose]} the {title}"
    latest = next((each for each in scene.earlier if isinstance(each, AttackMade | ShotStrayed)), None)
    if event.purpose == "hit" and isinstance(latest, ShotStrayed):
        return "rolls for the stray shot"
    if event.purpose in _PURPOSES:
        return _PURPOSES[event.purpose].attempt
    return f"rolls {event.label}" if event.label else "makes a roll"


def _strays(scene: Scene, event: ev.SuccessRolled) -> bool:
    """Whether a miss landed all the same, on the torso."""
    for other in takewhile(lambda e: not (isinstance(e, AttackMade) and e.who == event.who), scene.later):
        if isinstance(other, ShotStrayed):
            return False
        if isinstance(other, HitLanded | DefenseMade) and other.attacker == event.who:
            return True
        top = other.frames[-1] if isinstance(other, ActionPaused) else None
        if isinstance(top, Defending) and top.hit.attacker == event.who:
            return "near-miss" in top.hit.nature
    return False


def _verdict(scene: Scene, event: ev.SuccessRolled) -> str:
    wording = _PURPOSES.get(event.purpose, _Wording(""))
    if event.purpose == "hit" and not event.succeeded and _strays(scene, event):
        return "a near miss that strikes the torso"
    verdict = wording.success if event.succeeded else wording.failure
    return verdict.replace("a ", "a critical ", 1) if event.critical else verdict


def _contest(scene: Scene, event: ev.SuccessRolled) -> Iterator[str | Passage]:
    last = scene.earlier[0] if scene.earlier else None
    resists = isinstance(last, ev.SuccessRolled) and last.purpose == "contest"
    announced = isinstance(last, AttackMade) or (
        isinstance(last, ManeuverTaken) and last.option == "break-free"
    )
    if not hidden(event.total):
        margin = f"{'made' if event.margin > 0 else 'missed'} by {abs(event.margin)}"
        margin = margin if event.margin else "made exactly"
        attempt = "" if announced else f"{'opposes with' if resists else 'rolls'} {event.label}"
        yield Passage(attempt, event.who, f"{event.total} against {event.target}, {margin}")
    elif resists:
        yield does(event, "opposes", alone=True)
    if resists and not any(isinstance(other, FighterEvent) for other in scene.later[:1]):
        yield Passage("Nothing comes of it.", rule="")


@tells(ev.SuccessRolled)
def tell_success_rolled(scene: Scene, event: ev.SuccessRolled) -> Told:
    if event.purpose == "contest":
        return _contest(scene, event)
    result = _verdict(scene, event)
    if not hidden(event.total):
        result = f"{event.total} against {event.target}, {result}"
    return Passage(_attempt(scene, event), event.who, result, routine=event.purpose in ROUTINE)


@tells(ev.DiceRolled)
def tell_dice_rolled(scene: Scene, event: ev.DiceRolled) -> Told:
    # Luck tells its own throws, together.
    if event.purpose in _ON_A_TABLE or event.rule == "trait.luck":
        return None
    if event.purpose != "damage":
        return Passage(f"rolls for {event.label}", event.who, str(event.result))
    wound = next((other for other in scene.later if isinstance(other, Injured | AttackMade)), None)
    if isinstance(wound, Injured) and not hidden(wound.hp):
        return None
    return Passage(
        f"rolls {event.label}", event.who, str(event.result) if event.result > 0 else "the minimum"
    )


@tells(ev.DiceLeftOver)
def tell_dice_left_over(scene: Scene, event: ev.DiceLeftOver) -> Told:
    return f"Dice given and not used: {listed(event.totals)}."
