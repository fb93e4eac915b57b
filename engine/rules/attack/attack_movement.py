"""The movement within an attacking maneuver: before the attack, after it, and what it costs."""

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.stack import runs
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.attack.attack_maneuvers import ALL_OUT, COMMITTED, LONG
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import fall_down, head_of, set_posture, take_posture
from fightlog.engine.rules.basics.fighters import dexterity, halved, move_of
from fightlog.engine.rules.injury import fatigue
from fightlog.engine.rules.movement import distance, postures, walking
from fightlog.engine.rules.movement.postures import DROP, Drop
from fightlog.engine.rules.movement.routes import POINTS
from fightlog.engine.rules.movement.walking import STEP, Allowance, in_hexes
from fightlog.events.copying import but
from fightlog.events.frames import Crouch, GoLow, Pace, Step, Walk
from fightlog.events.freezing import frozen
from fightlog.events.setup import Technique
from fightlog.projections.state import Fighter


@frozen
class Footwork:
    """`options` go on every strike of the maneuver."""

    before: tuple[Step, ...] = ()
    after: tuple[Step, ...] = ()
    options: tuple[str, ...] = ()


def plan(r: Referee, command: Attack, maneuver: str, form: Technique | None) -> Footwork:
    fighter, target = r[command.who], r[command.target]
    drop = postures.drop_in(r, command, maneuver)
    extras = command.after or command.posture or command.crouch or command.giant_step
    if not (walking.moves(command) or drop or form or extras):
        return Footwork()
    if command.giant_step and maneuver not in ("attack", "defensive"):
        r.refuse(fatigue.GIANT_STEP, "Giant Step goes with an Attack or Defensive Attack.")
    if command.posture:
        walking.check_kneel_or_rise(r, fighter, command.posture)
    steps_spent = bool(drop) + bool(command.posture) + walking.has_stepped(fighter)
    allowance = _allowance(r, command, maneuver, form, drop, steps_spent)
    at_the_foe = command.kind == "slam" or bool(form and (form.run_up or form.steps))
    if at_the_foe and command.yards and target.name in fighter.apart and not distance.is_headed(command):
        command = but(command, extras=command.extras.put("closer", target.name))
    walk = walking.plan(r, command, allowance, head_of(target))
    if walk and target.name in walk[0].away and (allowance.forward or at_the_foe):
        r.refuse(allowance.rule, f"{allowance.name} moves toward {target.name}, and never away.")
    length, end = (walk[0].length if walk else 0), _end_of(fighter, walk)
    if form and form.exclusive:
        _check_approach(r, command, form, length, end)

    before: list[Step] = [*walk]
    options = []
    if drop:
        before.append(postures.go_low(r, command, drop, end, target))
        options.append("going-low")
    elif command.posture:
        before.append(GoLow(command.posture))
    after: list[Step] = [_withdrawal(r, command, allowance, end, length)] if command.after else []
    if command.crouch:
        _check_crouch(r, fighter)
        after.append(Crouch())
    if maneuver == "committed" and not (form and form.steps):
        step = walking.step_length(r.state, fighter, r.waived)
        if length + len(command.after) + steps_spent * step > step:
            options.append("two-steps")
    return Footwork(tuple(before), tuple(after), tuple(options))


def _allowance(
    r: Referee, command: Attack, maneuver: str, form: Technique | None, drop: Drop | None, steps_spent: int
) -> Allowance:
    fighter = r[command.who]
    if drop and drop.takes_all:
        name = f"Going {drop.posture} from {fighter.posture}"
        if walking.has_stepped(fighter):
            r.refuse(DROP, f"{name} takes all the movement, and {fighter.name} has used a step.")
        return Allowance(name, DROP, 0)
    if form and form.steps is not None:
        name, rule, steps = form.name, techniques.MANEUVER, form.steps
    elif maneuver in ("all-out", "move-and-attack"):
        return _running(r, command, maneuver, form, drop)
    elif maneuver == "committed":
        name, rule, steps = "A Committed Attack", COMMITTED, 2
    else:
        name, rule, steps = "This attack", STEP, 1 + command.giant_step
    if drop:
        name, rule = "The rest of a diving attack", DROP
    if steps_spent > steps:
        r.refuse(rule, f"{fighter.name} has no step left.")
    return Allowance(
        name, rule, max(0, steps - steps_spent) * walking.step_length(r.state, fighter, r.waived)
    )


def _running(
    r: Referee, command: Attack, maneuver: str, form: Technique | None, drop: Drop | None
) -> Allowance:
    """The maneuvers that have movement points and no step."""
    move = move_of(r.state, r[command.who], r.waived)
    if command.posture:
        r.refuse(STEP, "Kneeling or rising takes the place of a step, and this maneuver has none.")
    if maneuver == "move-and-attack":
        allowance = Allowance("Move and Attack", POINTS, points=move)
    elif form and form.run_up:
        allowance = Allowance(form.name, ALL_OUT, points=max(2, move), forward=True)
    else:
        allowance = Allowance("All-Out Attack", ALL_OUT, points=halved(move), forward=True)
    if drop:
        return but(allowance, reserved=1, caveat=(DROP, f"Going {drop.posture} takes the last point."))
    return allowance


def _end_of(fighter: Fighter, walk: list[Walk]) -> Pace | None:
    """Where the fighter attacks from, on a map."""
    if fighter.at is None:
        return None
    end = Pace(fighter.at, fighter.facing or "n")
    if walk:
        end = walk[0].paces[-1] if walk[0].paces else end
        end = Pace(end.to, walk[0].facing or end.facing)
    return end


def _check_approach(r: Referee, command: Attack, form: Technique, length: int, end: Pace | None) -> None:
    """The movement that a technique brings with it is a way of closing in."""
    fighter, there = r[command.who], head_of(r[command.target])
    least = max(2, halved(move_of(r.state, fighter, r.waived)))
    if form.run_up and length < least and (fighter.at or length):
        r.refuse(techniques.MANEUVER, f"{form.name} needs a run of {least} yards forward, not {length}.")
    closes = True
    if length and fighter.at and end and there:
        closes = hexes.distance(end.to, there) < hexes.distance(fighter.at, there)
    if form.steps and (command.after or not closes):
        r.refuse(techniques.MANEUVER, f"The steps of {form.name} go toward the foe, before the attack.")


def _withdrawal(r: Referee, command: Attack, allowance: Allowance, end: Pace | None, gone: int) -> Walk:
    """The step, or what is left of it, taken after the attack."""
    if allowance.hexes is None or command.dive or command.fall:
        r.stop(allowance.rule, "Only a step can come after the attack.")
    fighter = r[command.who]
    there = but(fighter, at=end.to, facing=end.facing) if end else fighter
    route = walking.route_for(r, there, allowance, command.after)
    length = len(route.paces)
    walking.check_can_go(r, fighter, gone + length)
    if gone + length > allowance.hexes:
        allows = f"{allowance.name} allows {fighter.name} {allowance.hexes}"
        r.refuse(allowance.rule, f"That is {in_hexes(gone + length)}. {allows}.")
    if end:
        return Walk(route.paces, 0, route.facing, length)
    return Walk(
        yards=length, length=length, away=(command.target,) if command.target in fighter.apart else ()
    )


def _check_crouch(r: Referee, fighter: Fighter) -> None:
    if any(item.hands == "both" for item in r.state.held_by(fighter)) or fighter.posture != "standing":
        r.refuse(LONG, "The ending crouch is from standing, and needs a hand that is not on the weapon.")


@runs(Crouch)
def run_crouch(r: Referee, who: str, step: Crouch) -> None:
    if r[who].posture != "standing":
        return
    if not r.applies(LONG):
        take_posture(r, who, "crouching", LONG.id)
        return
    rolled = r.roll(who, "balance", dexterity(r.state, r[who], acting=True), LONG)
    if rolled.succeeded:
        set_posture(r, who, "crouching", LONG.id)
    elif rolled.critical:
        fall_down(r, who, LONG.id)
    else:
        set_posture(r, who, "kneeling", LONG.id)
