"""Declaring an attack: its maneuver, its movement, and the strikes that it is made of."""

from attrs import asdict

from fightlog.engine.commands import combat
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.errors import Ambiguous
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee, gm_modifier, lasting, repeats
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.kernel.stack import action_of, handles, perform, replan
from fightlog.engine.rules.attack import attack_maneuvers, attack_movement, attack_options, ranged, techniques
from fightlog.engine.rules.attack.attack_maneuvers import DEFENSIVE, KINDS, RULE_OF
from fightlog.engine.rules.attack.attack_options import RANGED, SCOPE, AttackOption, marked
from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import TARGET, distances, foes_of, nearest_foes
from fightlog.engine.rules.basics.fighters import side_of
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.injury import fatigue
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.readiness import choosing
from fightlog.engine.rules.turns.taking_turns import take_free_action, take_maneuver
from fightlog.events.copying import but
from fightlog.events.frames import Step, Strike
from fightlog.events.setup import Technique
from fightlog.events.shapes import Command
from fightlog.events.words import Arc
from fightlog.projections.state import Fighter

EXTRA = rule("attack.extra", "Each level of Extra Attack adds an attack to any attacking maneuver.", "B53")

VERBS = (
    *(Attack, combat.Throw, combat.Shoot, combat.Feint, combat.Grapple, combat.Grab),
    *(combat.Wrest, combat.Slam, combat.Shove, combat.Disarm, combat.Takedown, combat.Pin),
)

# The strike that a hold or throw makes; and whether it has been settled as a free action instead.
IN_A_HOLD: Hook[[Referee, Attack, Technique], Strike] = Hook()
FOR_FREE: Hook[[Referee, Attack, Technique], bool] = Hook()

MAX_ATTACKS = 20
# What the maneuver itself puts on its strikes outlasts a `then=`.
_LASTING = ("two-steps", "going-low", "two-arrows", "both-hands", "one-target", "two-targets")

VerbOption(Attack, "location", picker="Aim at", place=0)
VerbOption(Attack, "technique", picker="Technique", place=50)
AttackOption(Attack, "stop-hit", place=41)


def declare_attack(r: Referee, command: Attack) -> None:
    who, command = command.who, attack_options.reworded(r, command)
    maneuver, option = attack_maneuvers.maneuver_of(r, command)
    form = techniques.choose(r, command.technique, maneuver, option)
    if maneuver in ("all-out", "committed") and not option and not (form and form.exclusive):
        option = _only_option(r, command, maneuver)
    if not command.target:
        command = but(command, target=_only_foe(r, r[who], form))
    if form and form.hold and any(settles(r, command, form) for settles in FOR_FREE.each(r.state)):
        return
    strikes = _strikes(r, command, option, form)
    footwork = attack_movement.plan(r, command, maneuver, form)
    if footwork.options:
        strikes = [
            but(step, options=(*step.options, *footwork.options)) if isinstance(step, Strike) else step
            for step in strikes
        ]
    if maneuver == "defensive":
        option = _defensive_benefit(r, strikes, option)
    if command.stop_hit and r.answering is None:
        r.refuse(SCOPE, "A Stop Hit is declared in a Wait.")
    take_maneuver(r, who, maneuver, option, RULE_OF.get(maneuver))
    if command.posture:
        take_free_action(r, who, "step")
    if command.giant_step:
        fatigue.check_effort(r, who, "giant-step", attack_options.flags_of(command))
        fatigue.exert(r, who, "giant-step")
    perform(r, who, *footwork.before, *strikes, *footwork.after)


handles(*VERBS)(declare_attack)


def _only_option(r: Referee, command: Attack, maneuver: str) -> str:
    if command.kind in RANGED:
        return "determined"
    r.settle()
    raise Ambiguous(
        f"Which kind of {maneuver} attack?", [f"{maneuver}={choice}" for choice in KINDS[maneuver]]
    )


def _only_foe(r: Referee, fighter: Fighter, form: Technique | None) -> str:
    foes = nearest_foes(r.state, fighter)
    if not foes:
        r.stop(TARGET, f"{fighter.name} has no foe left. Name a target.")
    if len(foes) > 1 and not (form and form.sweep):
        raise Ambiguous(f"Whom does {fighter.name} attack?", foes)
    return foes[0]


def strike_from(r: Referee, command: Attack, form: Technique | None = None) -> Strike:
    if form and form.hold:
        return IN_A_HOLD.each(r.state)[0](r, command, form)
    item = choosing.weapon_for(r, command, form.weapon if form else "")
    sweeps = bool(form and form.sweep)
    location = "weapon" if command.item else command.location or "torso"
    return Strike(
        command.kind,
        command.target,
        item.id,
        choosing.mode_for(r, command, item, swings=sweeps),
        "random" if sweeps else location,
        command.item,
        command.technique,
        (*attack_options.flags_of(command), *([f"{command.hands}-hand"] if command.hands else [])),
        command.deceptive,
        shots=command.shots,
        range=command.range,
        speed=command.speed,
        arc=_arc(r, command),
    )


def _arc(r: Referee, command: Attack) -> Arc | None:
    """A side that is not named is the target's weapon side."""
    if command.arc != "side":
        return command.arc
    return "left" if side_of(r[command.target], "main") == "left" else "right"


def _strikes(r: Referee, command: Attack, option: str, form: Technique | None) -> list[Step]:
    if option == "feint" and command.kind == "feint" and not command.then:
        command = Attack(**asdict(command, recurse=False))
    first = strike_from(r, command, form)
    if form and form.sweep:
        return [but(first, target=name) for name in _circle(r, command)]
    count, rapid = _count(r, command, option, form), command.rapid_strike
    if rapid and command.kind == "throw" and command.shots > 1:
        rapid, first = command.shots, but(first, shots=1)
    if rapid:
        # A Rapid Strike takes the place of one attack, and the others are as usual.
        plain = but(first, options=tuple(flag for flag in first.options if not marked((flag,), "rapid")))
        strikes = [but(first, rapid=rapid)] * repeats(rapid) + [plain] * (count - 1)
    else:
        strikes = [first] * count
    strikes = ranged.two_arrows(r, command, strikes)
    for line_up in hooks.LINING_UP.each(r.state):
        strikes = line_up(r, command, strikes)
    # With a `then=` for every real attack, the line itself describes only the feint.
    start = 0 if option == "feint" and len(command.then) == len(strikes) else 1
    if start + len(command.then) > len(strikes):
        attacks = f"{len(strikes)} attack{'s' * (len(strikes) > 1)}"
        r.refuse(EXTRA, f"This maneuver has {attacks}, none left for then=.")
    for index, then in enumerate(command.then[: len(strikes) - start], start):
        before = strikes[index - 1] if index else first
        first_of_them, *rest = [redirected(r, strike, then, before) for strike in strikes[index:]]
        strikes[index:] = [first_of_them, *(but(strike, modifiers=()) for strike in rest)]
    for line_up in hooks.LINED_UP.each(r.state):
        strikes = line_up(r, command, strikes)
    if option == "feint":
        ways = tuple(marked(first.options, "feinting"))
        strikes.insert(0, but(first, kind="feint", location="torso", options=ways, deceptive=0))
    return ranged.one_each(r, command.who, strikes) if command.kind == "throw" else list(strikes)


def _count(r: Referee, command: Attack, option: str, form: Technique | None) -> int:
    """How many attacks are made, a Rapid Strike counting as one."""
    most = 1 + level_of(r.state, r[command.who], "extra-attack") + (option == "double")
    if command.attacks:
        if command.attacks > most:
            r.refuse(EXTRA, f"{command.who} has {most} in this maneuver, not {command.attacks}.")
        return min(command.attacks, MAX_ATTACKS)
    # Only plain blows repeat unasked: nobody means to grapple, throw or leap twice without saying so.
    unasked = option == "double" or (command.kind == "melee" and not (form and (form.exclusive or form.hold)))
    added = max(0, command.rapid_strike - 1) + len(marked(attack_options.flags_of(command), "paired"))
    asked = 1 + max(0, len(command.then) - added)
    if not r.applies(EXTRA):
        most = max(most, asked - (option == "feint"))
    return min(most if unasked else asked, most, MAX_ATTACKS)


def redirected(r: Referee, strike: Strike, then: Command, before: Strike) -> Strike:
    """A later attack as `then=` has it. Unless it says, the target, weapon and mode are as before."""
    assert isinstance(then, Attack)
    with r.under((*r.waivers, *then.waive)):
        fresh = _later_strike(r, strike, then, before)
    return but(fresh, waive=lasting(then.waive), modifiers=gm_modifier(then))


def _later_strike(r: Referee, strike: Strike, then: Attack, before: Strike) -> Strike:
    maneuvers = then.all_out or then.committed or then.defensive or then.move_and_attack or then.rapid_strike
    if maneuvers or walking.moves(then) or then.after or then.dive or then.fall:
        r.stop(EXTRA, "The maneuver and its movement go on the first attack, not in then=.")
    then, paired = attack_options.reworded(r, then), marked(strike.options, "paired")
    if not paired and (pairs := marked(attack_options.flags_of(then), "paired")):
        r.stop(EXTRA, f"{pairs[0]} goes on the first attack, not in then=.")
    if paired:
        before = but(before, item=strike.item, mode=strike.mode)
    item = wielding.item_of(r.state, before.item)
    if type(then) is Attack and before.kind in RANGED:
        then = (combat.Throw if before.kind == "throw" else combat.Shoot)(**asdict(then, recurse=False))
    form = _later_technique(r, then)
    changes_hand = (
        then.hands in ("main", "off") and item.hands in ("main", "off") and then.hands != item.hands
    )
    if changes_hand and not then.with_:
        twins = [each for each in r.state.held_by(r[then.who]) if each.hands == then.hands]
        changes_hand = all(each.name != item.name for each in twins)
    unsaid = not (then.with_ or changes_hand or (form and (form.weapon or form.hold)))
    if unsaid and then.kind == before.kind:
        if item.hands and not then.hands and f"{item.hands}-hand" in before.options:
            then = but(then, hands=item.hands)
        swings = marked(attack_options.flags_of(then), "swing")
        same_mode = "" if swings else choosing.label_of(wielding.modes_of(item)[before.mode])
        then = but(then, with_=item.name, mode=then.mode or same_mode)
    if then.target in ("", before.target):
        yards = before.range if then.range is None else then.range
        then = but(then, target=before.target, range=yards, arc=then.arc or before.arc)
    fresh = strike_from(r, then, form)
    if fresh.kind == "throw" and r.item(fresh.item).name == item.name and strike.item != before.item:
        fresh = but(fresh, item=strike.item)
    if paired and wielding.item_of(r.state, fresh.item).name == item.name:
        fresh = but(fresh, item=strike.item)
    kept = [flag for flag in strike.options if flag in _LASTING or marked((flag,), "lasting")]
    return but(fresh, rapid=strike.rapid, options=tuple(dict.fromkeys((*fresh.options, *kept))))


def _later_technique(r: Referee, then: Attack) -> Technique | None:
    """Whether it suits the maneuver is checked with the attack, once the maneuver is taken."""
    form = techniques.technique_for(r.state, then.technique, "")
    if form and form.exclusive:
        r.refuse(techniques.EXCLUSIVE, f"{form.name} is a whole maneuver's option, and cannot go in then=.")
    return form


def redirect_next(r: Referee, who: str, then: Command, before: Strike) -> None:
    steps = list(action_of(r, who).steps)
    index = next((index for index, step in enumerate(steps) if isinstance(step, Strike)), None)
    if index is None or not isinstance(then, Attack):
        r.stop(EXTRA, f"{who} has no attack left for then= to direct.")
    coming = steps[index]
    assert isinstance(coming, Strike)
    fresh = redirected(r, coming, but(then, who=who), before)
    if marked(coming.options, "paired") and (fresh.target, fresh.item) != (coming.target, coming.item):
        r.refuse(EXTRA, "Both hands strike at once, so their targets and weapons cannot change now.")
    # What the GM gave this attack earlier stands, unless a new modifier takes its place.
    steps[index] = but(
        fresh, waive=lasting((*coming.waive, *fresh.waive)), modifiers=fresh.modifiers or coming.modifiers
    )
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
    """With nothing said it goes to whatever strikes: an unbalanced weapon gets to parry at all."""
    first = next(step for step in strikes if isinstance(step, Strike))
    item = wielding.item_of(r.state, first.item)
    if item.name == "kick":
        if asked:
            bonus = DEFENSIVE[r.state].footing
            r.refuse(DEFENSIVE, f"A defensive kick gains only +{bonus} to stay up. Write a bare `defensive`.")
        return "footing"
    if asked:
        return asked
    if item.gear.db:
        return "block"
    return "same" if wielding.modes_of(item)[first.mode].unbalanced else "parry"
