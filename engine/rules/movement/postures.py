"""Getting down and getting up: by maneuver, for free, acrobatically, or within an attack."""

from fightlog.engine.commands.combat import Attack, ChangePosture
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.kernel.stack import action_of, handles, runs
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import fall_down, hexes_of, is_wall, set_posture, take_posture
from fightlog.engine.rules.basics.fighters import DOWN, LYING, encumbrance, hindrances, is_grappled
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.turns.taking_turns import WITH_A_STEP, take_free_action, take_maneuver
from fightlog.events.frames import GoLow, Pace, Strike
from fightlog.events.freezing import frozen
from fightlog.events.rolls import Modifier
from fightlog.events.turns import FreeActionTaken, PostureChanged, TurnCutShort
from fightlog.events.words import Posture
from fightlog.projections.state import Fighter, State

CHANGE = rule("posture.change", "A new posture is a maneuver. From lying to standing takes two.", "B364")
CROUCH = rule(
    "posture.crouch", "Crouching is free unless one has moved more than a step. Rising always is.", "B368"
)
PENALTY = rule(
    "posture.penalty",
    "Kneeling or sitting is -{low_attack} to strike and -{low_defense} to defend; crouching, only the first. "
    "Crawling or lying is -{down_attack} and -{down_defense}. A shot at any of them is -{shot}.",
    "B551",
    low_attack=Number(2),
    low_defense=Number(2),
    down_attack=Number(4),
    down_defense=Number(3),
    shot=Number(2),
)
ACROBATIC = rule(
    "posture.acrobatic-stand",
    "Acrobatic Stand: Acrobatics-{penalty}, less encumbrance, to rise faster; +{all_out} if all-out. "
    "Without the skill, Acrobatics is DX-{unskilled_penalty}.",
    "MA98",
    penalty=Number(6),
    all_out=Number(4),
    unskilled_penalty=Number(6),
)
DROP = rule("posture.attack-drop", "An attack at reach C can dive or fall as its movement.", "MA98")
STEP_AND_DIVE = rule(
    "posture.step-and-dive",
    "A dive takes only one of a Committed Attack's two steps, so the other can come first.",
    "MA98",
    "reading",
    fixed="It only applies when asked for.",
)

_ACROBATICS = option("acrobatic-stand", ACROBATIC, "Acrobatic Stand")
_DROPS = option("attack-drop", DROP, "Diving or falling within an attack")

UPRIGHT = ("standing", "crouching")


def to_strike(state: State, posture: Posture) -> Modifier:
    penalty = PENALTY[state].down_attack if posture in DOWN else PENALTY[state].low_attack
    return PENALTY(0 if posture == "standing" else -penalty, posture)


def to_defend(state: State, posture: Posture) -> Modifier:
    penalty = PENALTY[state].down_defense if posture in DOWN else PENALTY[state].low_defense
    return PENALTY(0 if posture in UPRIGHT else -penalty, posture)


def to_be_shot(state: State, posture: Posture) -> Modifier:
    return PENALTY(0 if posture == "standing" else -PENALTY[state].shot, f"target {posture}")


@handles(ChangePosture)
def change_posture(r: Referee, command: ChangePosture) -> None:
    who, fighter, posture = command.who, r[command.who], command.posture
    turn, pair = fighter.turn, {fighter.posture, posture}
    if posture == fighter.posture:
        r.stop(CHANGE, f"{who} is already {posture}.")
    walking.check_can_stand(r, fighter, posture)
    if command.acrobatic or command.all_out:
        _acrobatic_stand(r, fighter, command)
        return
    why = CHANGE
    if pair == set(UPRIGHT):
        if posture == "crouching" and turn.moved > walking.step_length(r.state, fighter, r.waived):
            r.refuse(CROUCH, f"{who} has moved more than a step, and cannot crouch until next turn.")
        take_free_action(r, who, "crouch")
        why = CROUCH
    elif pair <= {*UPRIGHT, "kneeling"} and turn.maneuver in WITH_A_STEP and not turn.moved:
        walking.check_kneel_or_rise(r, fighter, posture)
        take_free_action(r, who, "step")
        why = walking.STEP
    else:
        if fighter.posture in LYING and posture in UPRIGHT:
            r.refuse(CHANGE, f"{who} must first get to crawling, kneeling or sitting, or add `acrobatic`.")
        as_a_step = pair <= {*UPRIGHT, "kneeling"} and not walking.has_stepped(fighter)
        take_maneuver(r, who, "change-posture", "step" if as_a_step else "")
        if as_a_step:
            take_free_action(r, who, "step")
    take_posture(r, who, posture, why.id, command.toward)


def _acrobatic_stand(r: Referee, fighter: Fighter, command: ChangePosture) -> None:
    who, lying = fighter.name, fighter.posture in LYING
    check_option(r, _ACROBATICS, fighter)
    is_down = fighter.posture in (*DOWN, "sitting")
    if command.posture not in UPRIGHT or not is_down or is_grappled(r.state, fighter):
        r.refuse(
            ACROBATIC, "An Acrobatic Stand takes someone free from lying, crawling or sitting to their feet."
        )
    has_time = r.allows(lambda scratch: take_maneuver(scratch, who, "change-posture"))
    if not has_time or walking.has_stepped(fighter):
        r.refuse(ACROBATIC, f"{who} has no maneuver left this turn.")
    score = _acrobatics(r, fighter).plus([ACROBATIC(ACROBATIC[r.state].all_out * command.all_out, "all-out")])
    rolled = r.roll(who, "balance", score, ACROBATIC, optional=True)
    if command.all_out:
        r.emit(FreeActionTaken(who, "all-out-stand", rule=ACROBATIC.id))
    quick_from_lying = rolled.critical and not command.all_out
    if rolled.succeeded and (quick_from_lying or not lying):
        take_free_action(r, who, "step")
    else:
        take_maneuver(r, who, "change-posture")
    if rolled.succeeded:
        take_posture(r, who, command.posture, ACROBATIC.id)
        return
    if rolled.critical:
        fall_down(r, who, ACROBATIC.id)
    else:
        set_posture(r, who, "sitting" if lying else command.posture, ACROBATIC.id)
    r.impose(TurnCutShort(who, rule=ACROBATIC.id))


learnable("Acrobatic Stand", ACROBATIC, "Acrobatics")


def _acrobatics(r: Referee, fighter: Fighter) -> Score:
    """The technique's default, or its level as it was learned, which cannot pass the skill."""
    default, unskilled = -ACROBATIC[r.state].penalty, ACROBATIC[r.state].unskilled_penalty
    skill, learned = fighter.skills.get("acrobatics"), fighter.skills.get("acrobatic-stand")
    if skill is not None:
        penalty = default if learned is None else max(default, min(0, learned - skill))
        score = Score("Acrobatics", skill, (ACROBATIC(penalty, "Acrobatic Stand"),))
    elif learned is not None:
        score = Score("Acrobatic Stand", learned)
    else:
        score = Score(
            f"Acrobatics (DX-{unskilled})",
            fighter.sheet.dx - unskilled,
            (ACROBATIC(default, "Acrobatic Stand"),),
        )
    load = ACROBATIC(-encumbrance(r.state, fighter, r.waived), "encumbrance")
    return score.plus([load, *hindrances(r.state, fighter)])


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
    if maneuver not in ("attack", "committed", "all-out", "move-and-attack"):
        r.refuse(
            DROP, "A dive or fall goes with an Attack, Committed Attack, All-Out Attack or Move and Attack."
        )
    if sum(map(bool, (command.dive, command.fall, command.posture))) > 1:
        r.refuse(DROP, "Give one of dive=, fall= and posture=.")
    if command.kind in ("throw", "shoot"):
        r.refuse(DROP, "A dive or fall needs a melee attack at reach C.")
    lower = {"kneeling": ("crawling", "prone", "face-up"), "sitting": ("face-up",)}.get(fighter.posture, ())
    if not upright and posture not in lower:
        r.refuse(DROP, f"{command.who} cannot drop from {fighter.posture} to {posture} within an attack.")
    slow_fall = bool(command.fall) and maneuver != "move-and-attack"
    return Drop(posture, takes_all=slow_fall or not upright)


def go_low(r: Referee, command: Attack, drop: Drop, end: Pace | None, target: Fighter) -> GoLow:
    """Where the second hex goes: the target's if that will do, or else straight on."""
    fighter = r[command.who]
    if end is None or drop.posture not in DOWN:
        return GoLow(drop.posture)
    backward = bool(command.fall) and fighter.posture not in UPRIGHT
    straight = hexes.turned(end.facing, 3) if backward else end.facing
    fitting = hexes.nearest_first(straight)[:3]
    at_target = [way for way in fitting if hexes.neighbor(end.to, way) in hexes_of(target)]
    if command.dive and end.to in hexes_of(target) and not (at_target or command.toward):
        # The target's hex is the fighter's own, so the upper body stays in it and the legs go behind.
        around = (hexes.neighbor(end.to, way) for way in hexes.nearest_first(hexes.turned(end.facing, 3)))
        return GoLow(drop.posture, next((at for at in around if not is_wall(r.state, at)), None))
    way = command.toward or (at_target or fitting)[0]
    if way not in fitting or is_wall(r.state, hexes.neighbor(end.to, way)):
        r.refuse(DROP, f"{command.who} can go down toward {', '.join(fitting)}, where there is no wall.")
    return GoLow(drop.posture, hexes.neighbor(end.to, way), head_out=bool(command.dive) or backward)


@runs(GoLow)
def run_go_low(r: Referee, who: str, step: GoLow) -> None:
    fighter = r[who]
    moved_off = fighter.at and step.sprawl and hexes.distance(fighter.at, step.sprawl) != 1
    if moved_off or fighter.posture in DOWN:
        r.stop(DROP, f"{who} is no longer in place to go {step.posture}.")
    walking.check_can_stand(r, fighter, step.posture)
    why = walking.STEP if step.posture in ("standing", "kneeling") and walking.has_stepped(fighter) else DROP
    dives = step.posture != "face-up" and any(
        isinstance(later, Strike) and "going-low" in later.options for later in action_of(r, who).steps
    )
    if dives and fighter.turn.maneuver == "committed" and fighter.turn.moved:
        why = STEP_AND_DIVE
    r.emit(PostureChanged(who, step.posture, step.sprawl, step.head_out, rule=why.id))
