"""Getting down and getting up: by maneuver, for free, acrobatically, or within an attack."""

from attrs import frozen

from fightlog.engine.commands.combat import Attack, ChangePosture
from fightlog.engine.rules import hexes, movement
from fightlog.engine.rules.actions import handles, runs
from fightlog.engine.rules.battlefield import fall_down, head_of, is_wall, set_posture
from fightlog.engine.rules.book import option, rule
from fightlog.engine.rules.fighters import DOWN, LYING, encumbrance, hindrances, is_grappled
from fightlog.engine.rules.referee import Referee, Score
from fightlog.engine.rules.traits import check_option
from fightlog.engine.rules.turns import take_free_action, take_maneuver
from fightlog.events.frames import GoLow, Pace
from fightlog.events.turns import FreeActionTaken, PostureChanged, TurnCutShort
from fightlog.events.words import Posture
from fightlog.projections.state import Fighter

CHANGE = rule("posture.change", "A new posture is a maneuver. From lying to standing takes two.", "B364")
CROUCH = rule(
    "posture.crouch", "Crouching is free unless one has moved more than a step. Rising always is.", "B368"
)
PENALTY = rule(
    "posture.penalty", "A low posture is -2 or -4 to strike, up to -3 to defend, and -2 to be shot.", "B551"
)
ACROBATIC = rule(
    "posture.acrobatic-stand", "Acrobatic Stand: Acrobatics-6, less encumbrance, to rise faster.", "MA98"
)
DROP = rule("posture.attack-drop", "An attack at reach C can dive or fall as its movement.", "MA98")

_ACROBATICS = option("acrobatic-stand", ACROBATIC, "Acrobatic Stand")
_DROPS = option("attack-drop", DROP, "Diving or falling within an attack")

TO_STRIKE = {"crouching": -2, "kneeling": -2, "sitting": -2, "crawling": -4, "prone": -4, "face-up": -4}
TO_DEFEND = {"kneeling": -2, "sitting": -2, "crawling": -3, "prone": -3, "face-up": -3}
UPRIGHT = ("standing", "crouching")
_WITH_A_STEP = (
    "attack",
    "feint",
    "defensive",
    "committed",
    "ready",
    "aim",
    "evaluate",
    "concentrate",
    "all-out-defense",
)


@handles(ChangePosture)
def change_posture(r: Referee, command: ChangePosture) -> None:
    who, fighter, posture = command.who, r[command.who], command.posture
    turn, pair = fighter.turn, {fighter.posture, posture}
    if posture == fighter.posture:
        r.stop(CHANGE, f"{who} is already {posture}.")
    movement.check_can_stand(r, fighter, posture)
    if command.acrobatic or command.all_out:
        _acrobatic_stand(r, fighter, command)
        return
    why = CHANGE
    if pair == set(UPRIGHT):
        if posture == "crouching" and turn.moved > movement.step_length(r.state, fighter):
            r.refuse(CROUCH, f"{who} has moved more than a step, and cannot crouch until next turn.")
        take_free_action(r, who, "crouch")
        why = CROUCH
    elif pair <= {*UPRIGHT, "kneeling"} and turn.maneuver in _WITH_A_STEP and not turn.moved:
        movement.check_kneel_or_rise(r, fighter, posture)
        take_free_action(r, who, "step")
        why = movement.STEP
    else:
        if fighter.posture in LYING and posture in UPRIGHT:
            r.refuse(CHANGE, f"{who} must first get to crawling, kneeling or sitting, or add `acrobatic`.")
        take_maneuver(r, who, "change-posture")
    set_posture(r, who, posture, why.id, command.toward)


def _acrobatic_stand(r: Referee, fighter: Fighter, command: ChangePosture) -> None:
    who, lying = fighter.name, fighter.posture in LYING
    check_option(r, _ACROBATICS, fighter)
    if (
        command.posture not in UPRIGHT
        or fighter.posture not in (*DOWN, "sitting")
        or is_grappled(r.state, fighter)
    ):
        r.refuse(
            ACROBATIC, "An Acrobatic Stand takes someone free from lying, crawling or sitting to their feet."
        )
    if not r.allows(lambda scratch: take_maneuver(scratch, who, "change-posture")) or movement.has_stepped(
        fighter
    ):
        r.refuse(ACROBATIC, f"{who} has no maneuver left this turn.")
    if "acrobatic-stand" in fighter.skills:
        score = Score("Acrobatic Stand", fighter.skills["acrobatic-stand"])
    else:
        trained = "acrobatics" in fighter.skills
        score = Score(
            "Acrobatics" if trained else "Acrobatics (DX-6)",
            fighter.skills.get("acrobatics", fighter.sheet.dx - 6),
        )
        score = score.plus([ACROBATIC(-6, "Acrobatic Stand")])
    load, all_out = (
        ACROBATIC(-encumbrance(r.state, fighter), "encumbrance"),
        ACROBATIC(4 * command.all_out, "all-out"),
    )
    rolled = r.roll(
        who, "balance", score.plus([load, all_out, *hindrances(r.state, fighter)]), ACROBATIC, optional=True
    )
    if command.all_out:
        r.emit(FreeActionTaken(who, "all-out-stand", rule=ACROBATIC.id))
    as_a_step = rolled.succeeded and (not lying or (rolled.critical and not command.all_out))
    if as_a_step:
        take_free_action(r, who, "step")
    else:
        take_maneuver(r, who, "change-posture")
    if rolled.succeeded or not (lying or rolled.critical):
        set_posture(r, who, command.posture, ACROBATIC.id)
    elif rolled.critical:
        fall_down(r, who, ACROBATIC.id)
    else:
        set_posture(r, who, "sitting", ACROBATIC.id)
    if not rolled.succeeded:
        r.emit(TurnCutShort(who, rule=ACROBATIC.id))


@frozen
class Drop:
    """A dive or fall: what it costs of the maneuver's movement."""

    posture: Posture
    takes_all: bool


def drop_in(r: Referee, command: Attack, maneuver: str) -> Drop | None:
    posture, fighter = command.dive or command.fall, r[command.who]
    if posture is None:
        return None
    check_option(r, _DROPS, fighter)
    upright = fighter.posture in UPRIGHT
    if maneuver not in ("attack", "committed", "all-out", "move-and-attack") or (
        command.dive and command.fall
    ):
        r.refuse(
            DROP, "One dive or fall goes with an Attack, Committed Attack, All-Out Attack or Move and Attack."
        )
    lower = {"kneeling": ("crawling", "prone", "face-up"), "sitting": ("face-up",)}.get(fighter.posture, ())
    if not upright and posture not in lower:
        r.refuse(DROP, f"{command.who} cannot drop from {fighter.posture} to {posture} within an attack.")
    return Drop(posture, not upright or (bool(command.fall) and maneuver != "move-and-attack"))


def go_low(r: Referee, command: Attack, drop: Drop, end: Pace | None, target: Fighter) -> GoLow:
    """Where the second hex goes: the target's if that will do, or else straight on."""
    fighter = r[command.who]
    if end is None or drop.posture not in DOWN:
        return GoLow(drop.posture)
    backward = bool(command.fall) and fighter.posture not in UPRIGHT
    fitting = [
        way for way in hexes.nearest_first(end.facing) if (hexes.hexsides(end.facing, way) > 1) == backward
    ]
    at_target = [way for way in fitting if hexes.neighbor(end.to, way) == head_of(target)]
    way = command.toward or (at_target or fitting[-1:] if backward else at_target or fitting)[0]
    if way not in fitting or is_wall(r.state, hexes.neighbor(end.to, way)):
        r.refuse(DROP, f"{command.who} can go down toward {', '.join(fitting)}, where there is no wall.")
    return GoLow(drop.posture, hexes.neighbor(end.to, way), head_out=bool(command.dive) or backward)


@runs(GoLow)
def _(r: Referee, who: str, step: GoLow) -> None:
    at = r[who].at
    if at and step.sprawl and hexes.distance(at, step.sprawl) != 1:
        r.stop(DROP, f"{who} is no longer in place to go down.")
    why = movement.STEP if step.posture == "standing" else DROP
    movement.check_can_stand(r, r[who], step.posture)
    r.emit(PostureChanged(who, step.posture, step.sprawl, step.head_out, rule=why.id))
