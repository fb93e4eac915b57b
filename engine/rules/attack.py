"""Declaring an attack: its maneuver, its movement, and the strikes that it is made of."""

from attrs import asdict, evolve

from fightlog.engine.commands import combat
from fightlog.engine.commands.combat import Attack
from fightlog.engine.errors import Ambiguous
from fightlog.engine.rules import (
    attack_options,
    choosing,
    fatigue,
    hexes,
    movement,
    postures,
    ranged,
    techniques,
    wielding,
)
from fightlog.engine.rules.actions import action_of, handles, perform, replan, runs
from fightlog.engine.rules.attack_options import ALL_OUT, COMMITTED, LONG, RULE_OF
from fightlog.engine.rules.battlefield import distances, fall_down, foes_of, head_of, set_posture
from fightlog.engine.rules.book import rule
from fightlog.engine.rules.fighters import dexterity, halved, move_of
from fightlog.engine.rules.maneuvers import TARGET
from fightlog.engine.rules.movement import POINTS, STEP, Allowance
from fightlog.engine.rules.referee import Referee
from fightlog.engine.rules.traits import level_of
from fightlog.engine.rules.turns import take_free_action, take_maneuver
from fightlog.events.frames import Crouch, GoLow, Pace, Step, Strike, Walk
from fightlog.events.setup import Technique
from fightlog.events.shapes import Command
from fightlog.projections.state import Fighter

EXTRA = rule("attack.extra", "Each level of Extra Attack adds an attack to any attacking maneuver.", "B53")

VERBS = (
    *(Attack, combat.Throw, combat.Shoot, combat.Feint, combat.Grapple, combat.Grab),
    *(combat.Wrest, combat.Slam, combat.Shove, combat.Disarm, combat.Takedown, combat.Pin),
)


def declare_attack(r: Referee, command: Attack) -> None:
    who = command.who
    maneuver, option = attack_options.maneuver_of(r, command)
    form = techniques.choose(r, command.technique, maneuver, option)
    if maneuver in ("all-out", "committed") and not option and not (form and form.exclusive):
        if command.kind not in attack_options.RANGED:
            r.settle()
            more = ("double", "feint", "long") if maneuver == "all-out" else ()
            raise Ambiguous(
                f"Which kind of {maneuver} attack?",
                [f"{maneuver}={n}" for n in ("determined", "strong", *more)],
            )
        option = "determined"
    if not command.target:
        command = evolve(command, target=_only_foe(r, r[who], form))
    strikes = _strikes(r, command, option, form)
    before, after, two_steps = _movement(r, command, maneuver, form)
    if two_steps:
        strikes = [
            evolve(s, options=(*s.options, "two-steps")) if isinstance(s, Strike) else s for s in strikes
        ]
    if command.dive or command.fall:
        strikes = [
            evolve(s, options=(*s.options, "going-low")) if isinstance(s, Strike) else s for s in strikes
        ]
    if maneuver == "defensive":
        option = _defensive_benefit(r, strikes, option)
    if command.stop_hit and r.answering is None:
        r.refuse(attack_options.SCOPE, "A Stop Hit is declared in a Wait.")
    if command.crouch:
        _check_crouch(r, r[who])
    take_maneuver(r, who, maneuver, option, RULE_OF.get(maneuver))
    if command.posture:
        take_free_action(r, who, "step")
    if command.giant_step:
        fatigue.check_effort(r, who, "giant-step", attack_options.flags_of(command))
        fatigue.exert(r, who, "giant-step")
    perform(r, who, *before, *strikes, *after, *([Crouch()] if command.crouch else []))


handles(*VERBS)(declare_attack)


def _only_foe(r: Referee, fighter: Fighter, form: Technique | None) -> str:
    foes = [foe.name for foe in sorted(foes_of(r.state, fighter), key=lambda foe: distances(fighter, foe))]
    if not foes:
        r.stop(TARGET, f"{fighter.name} has no foe left. Name a target.")
    if len(foes) > 1 and not (form and form.sweep):
        raise Ambiguous(f"Whom does {fighter.name} attack?", foes)
    return foes[0]


def strike_from(r: Referee, command: Attack, form: Technique | None = None) -> Strike:
    item = choosing.weapon_for(r, command, form.weapon if form else "")
    sweeps = bool(form and form.sweep)
    return Strike(
        command.kind,
        command.target,
        item.id,
        choosing.mode_for(r, command, item, swings=sweeps),
        "random" if sweeps else "weapon" if command.item else command.location or "torso",
        command.item,
        command.technique,
        (*attack_options.flags_of(command), *([f"{command.hands}-hand"] if command.hands else [])),
        command.deceptive,
        shots=command.shots,
        range=command.range,
        speed=command.speed,
        arc=command.arc,
    )


def _strikes(r: Referee, command: Attack, option: str, form: Technique | None) -> list[Step]:
    first = strike_from(r, command, form)
    if form and form.sweep:
        return [evolve(first, target=name) for name in _circle(r, command)]
    count = 1 + level_of(r.state, r[command.who], "extra-attack") + (option == "double")
    if command.attacks and command.attacks > count:
        r.refuse(EXTRA, f"{command.who} has {count} in this maneuver, not {command.attacks}.")
    # Only plain blows repeat unasked: nobody means to grapple or throw twice without saying so.
    unasked = count if command.kind == "melee" or option == "double" else min(count, 1 + len(command.then))
    count = min(command.attacks or unasked, 20)
    rapid = command.rapid_strike
    if rapid and command.kind == "throw" and command.shots > 1:
        rapid, first = command.shots, evolve(first, shots=1)
    plain = (
        evolve(first, options=tuple(flag for flag in first.options if flag != "flurry")) if rapid else first
    )
    strikes = [evolve(first, rapid=rapid)] * rapid + [plain] * (count - bool(rapid))
    strikes = ranged.two_arrows(r, command, strikes)
    if len(command.then) >= len(strikes):
        r.refuse(
            EXTRA,
            f"This maneuver has {len(strikes)} attack{'s' * (len(strikes) > 1)}, none left for then=.",
        )
    for index, then in enumerate(command.then[: len(strikes) - 1], 1):
        strikes[index:] = [redirected(r, strike, then, strikes[index - 1]) for strike in strikes[index:]]
    if option == "feint":
        strikes.insert(0, evolve(first, kind="feint", location="torso", options=(), deceptive=0))
    return ranged.one_each(r, command.who, strikes) if command.kind == "throw" else list(strikes)


def redirected(r: Referee, strike: Strike, then: Command, before: Strike) -> Strike:
    """A later attack as `then=` has it. What it leaves unsaid is as in the attack before."""
    assert isinstance(then, Attack)
    item = wielding.item_of(r.state, before.item)
    if type(then) is Attack and before.kind in attack_options.RANGED:
        then = (combat.Throw if before.kind == "throw" else combat.Shoot)(**asdict(then, recurse=False))
    if not then.with_ and then.kind == before.kind:
        then = evolve(
            then, with_=item.name, mode=then.mode or choosing.label_of(wielding.modes_of(item)[before.mode])
        )
    fresh = strike_from(r, evolve(then, target=then.target or before.target))
    kept = [
        flag
        for flag in strike.options
        if flag in ("two-steps", "going-low", "flurry", "two-arrows", "both-hands")
    ]
    same_throw = fresh.kind == "throw" and r.item(fresh.item).name == item.name and strike.item != before.item
    fresh = evolve(fresh, item=strike.item) if same_throw else fresh
    return evolve(fresh, rapid=strike.rapid, options=tuple(dict.fromkeys((*fresh.options, *kept))))


def redirect_next(r: Referee, who: str, then: Command, before: Strike) -> None:
    steps = list(action_of(r, who).steps)
    index = next((index for index, step in enumerate(steps) if isinstance(step, Strike)), None)
    if index is None or not isinstance(then, Attack):
        r.stop(EXTRA, f"{who} has no attack left for then= to direct.")
    coming = steps[index]
    assert isinstance(coming, Strike)
    steps[index] = redirected(r, coming, evolve(then, who=who), before)
    replan(r, who, steps)


def _circle(r: Referee, command: Attack) -> list[str]:
    """The foes within a yard, going round from the one named."""
    fighter, first = r[command.who], r[command.target]
    if command.rapid_strike or command.then:
        r.refuse(techniques.SWEEP, "A Whirlwind Attack is one blow at each foe, and no more.")
    near = [
        foe for foe in foes_of(r.state, fighter) if foe is not first and distances(fighter, foe)[:1] <= [1]
    ]
    here, start = fighter.at, first.at
    if here and start:
        way = -1 if command.counter_clockwise else 1
        near.sort(
            key=lambda foe: way * (hexes.bearing(here, foe.at or here) - hexes.bearing(here, start)) % 360
        )
    return [first.name, *(foe.name for foe in near)]


def _defensive_benefit(r: Referee, strikes: list[Step], asked: str) -> str:
    """With an unbalanced weapon and nothing said, the benefit is to parry with it at all."""
    first = next(step for step in strikes if isinstance(step, Strike))
    item = wielding.item_of(r.state, first.item)
    if item.name == "kick":
        return "footing"
    return asked or ("same" if wielding.modes_of(item)[first.mode].unbalanced else "parry")


def _movement(
    r: Referee, command: Attack, maneuver: str, form: Technique | None
) -> tuple[list[Step], list[Step], bool]:
    """The steps before the attack, those after it, and whether a second step costs -2."""
    fighter, target = r[command.who], r[command.target]
    drop = postures.drop_in(r, command, maneuver)
    moves = command.path or command.to or command.yards or command.facing or command.after
    if not (moves or drop or command.posture or command.giant_step or form):
        return [], [], False
    step, move = movement.step_length(r.state, fighter), move_of(r.state, fighter)
    if command.giant_step and maneuver not in ("attack", "defensive"):
        r.refuse(fatigue.GIANT_STEP, "Giant Step goes with an Attack or Defensive Attack.")
    if command.posture:
        movement.check_kneel_or_rise(r, fighter, command.posture)
    spent = bool(drop) + bool(command.posture) + movement.has_stepped(fighter)
    steps = (2 if maneuver == "committed" else 1) + command.giant_step
    steps = form.steps if form and form.steps is not None else steps
    if drop and drop.takes_all:
        allowance = Allowance(f"Going {drop.posture} from {fighter.posture}", postures.DROP, 0)
    elif maneuver in ("all-out", "move-and-attack") and not (form and form.steps is not None):
        all_out = maneuver == "all-out"
        name, rule, points = (
            ("All-Out Attack", ALL_OUT, halved(move)) if all_out else ("Move and Attack", POINTS, move)
        )
        allowance = Allowance(name, rule, None, points, forward=all_out, reserved=spent)
    else:
        rule = postures.DROP if drop else COMMITTED if maneuver == "committed" else STEP
        allowance = Allowance("This attack", rule, max(0, steps - spent) * step)
        if spent > steps:
            r.refuse(rule, f"{command.who} has no step left.")
    walk = movement.plan(r, command, allowance, head_of(target))
    length = walk[0].length if walk else 0
    if form and form.run_up and length < max(2, halved(move)) and (fighter.at or length):
        r.refuse(
            techniques.MANEUVER,
            f"{form.name} needs a run of {max(2, halved(move))} yards forward, not {length}.",
        )
    end = walk[0].paces[-1] if walk and walk[0].paces else None
    end = end or (Pace(fighter.at, fighter.facing or "n") if fighter.at else None)
    end = evolve(end, facing=command.facing) if end and command.facing else end
    before: list[Step] = [*walk]
    if drop:
        before.append(postures.go_low(r, command, drop, end, target))
    elif command.posture:
        before.append(GoLow(command.posture))
    after = _withdrawal(r, command, allowance, end, length)
    used = -(-(length + len(command.after)) // step) + spent
    return before, after, maneuver == "committed" and used > 1 and not (form and form.steps)


def _withdrawal(r: Referee, command: Attack, allowance: Allowance, end: Pace | None, gone: int) -> list[Step]:
    """The step, or what is left of it, taken after the attack."""
    if not command.after:
        return []
    if allowance.hexes is None or command.dive or command.fall:
        r.stop(allowance.rule, "Only a step can come after the attack.")
    if gone + len(command.after) > allowance.hexes:
        r.refuse(
            allowance.rule,
            f"That is {gone + len(command.after)} hexes. This attack allows {allowance.hexes}.",
        )
    fighter = r[command.who]
    movement.check_free_to_move(r, fighter)
    there = evolve(fighter, at=end.to, facing=end.facing) if end else fighter
    paces = movement.route_for(r, there, allowance, command.after).paces
    return [Walk(paces, length=len(paces)) if end else Walk(yards=len(paces), length=len(paces))]


def _check_crouch(r: Referee, fighter: Fighter) -> None:
    if any(item.hands == "both" for item in r.state.held_by(fighter)) or fighter.posture != "standing":
        r.refuse(LONG, "The ending crouch is from standing, and needs a hand that is not on the weapon.")


@runs(Crouch)
def _(r: Referee, who: str, step: Crouch) -> None:
    if r[who].posture == "standing":
        rolled = r.roll(who, "balance", dexterity(r.state, r[who], acting=True), LONG)
        if rolled.succeeded or not rolled.critical:
            set_posture(r, who, "crouching" if rolled.succeeded else "kneeling", LONG.id)
        else:
            fall_down(r, who, LONG.id)
