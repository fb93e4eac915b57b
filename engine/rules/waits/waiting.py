"""Wait: holding an action, what sets it off, and who goes first."""

from collections.abc import Iterator

from attrs import asdict, fields

from fightlog.engine.commands import combat
from fightlog.engine.commands.base import Declaration, Maneuver
from fightlog.engine.commands.combat import Act, Attack, Decline
from fightlog.engine.commands.improvising import GmTrigger
from fightlog.engine.commands.quoting import quote
from fightlog.engine.commands.readiness import Ready
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.kernel.stack import (
    HANDLERS,
    REACTIONS,
    Happening,
    Reaction,
    handles,
    next_reaction,
    perform,
    settles,
)
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import attack_maneuvers, techniques
from fightlog.engine.rules.attack.attack_options import RANGED, reworded
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.battlefield import (
    arc_to,
    distance_before,
    distances,
    head_of,
    knows_of,
    sees,
)
from fightlog.engine.rules.basics.fighters import hindrance
from fightlog.engine.rules.defense import defense_scores
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.readiness import choosing
from fightlog.engine.rules.turns.taking_turns import PENDING, take_free_action, take_maneuver
from fightlog.engine.rules.waits import who_goes_first
from fightlog.events.copying import but
from fightlog.events.frames import Reacting, Strike, Trigger, Walk
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.shapes import Command
from fightlog.events.turns import HeldAction, ReactionDeclined, WaitDeclared, WaitEnded
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State, in_play

TRIGGER = rule(
    "wait.trigger", "A Wait names its trigger in advance. The GM judges any that is free text.", "MA108"
)
RESPONSE = rule(
    "wait.response",
    "It also names the maneuver, its option and the weapon. The rest is chosen on acting.",
    "MA108",
)
INTERRUPT = rule(
    "wait.interrupt",
    "The trigger pauses the other's action. Declining keeps the Wait until one's next turn.",
    "B366",
    "reading",
)

WATCHED = ("reach", "moves", "attacks", "readies")
_FIXED = ("with_", "all_out", "committed", "move_and_attack")


@handles(combat.Wait)
def declare_wait(r: Referee, command: combat.Wait) -> None:
    who, response = command.who, command.do
    if isinstance(response, Attack) and not isinstance(response, Act):
        response = _attack_in_waiting(r, but(response, stop_hit=response.stop_hit or command.stop_hit))
    elif not isinstance(response, Ready):
        r.stop(RESPONSE, "A Wait can hold an attack, a feint or a Ready.")
    watch = slug(command.for_) if slug(command.for_) in WATCHED else ""
    known = (slug(other.side) for other in r.state.fighters.values() if knows_of(r[who], other))
    sides = {"front", "left", "right", "back", *known}
    if command.side and slug(command.side) not in sides:
        r.refuse(TRIGGER, f"side= is one of: {', '.join(sorted(sides))}.")
    if command.foe == who:
        r.refuse(TRIGGER, f"{who} can only wait for someone else.")
    if command.stop_hit or _is_stop_hit(response):
        who_goes_first.check_stop_hit(r, who)
        if not _is_stop_hit(response) or watch not in ("attacks", ""):
            r.refuse(who_goes_first.STOP_HIT, "A Stop Hit is an attack that waits for=attacks.")
    walk = walking.step_for(r, command)
    take_maneuver(r, who, "wait")
    if walk and walk[0].length:
        take_free_action(r, who, "step")
    wait = HeldAction(
        response, watch, command.if_ if watch else command.for_, command.foe, slug(command.side)
    )
    r.emit(WaitDeclared(who, wait, rule=TRIGGER.id))
    perform(r, who, *walk)


def _attack_in_waiting(r: Referee, response: Attack) -> Attack:
    response = reworded(r, response)
    maneuver, choice = attack_maneuvers.maneuver_of(r, response)
    if maneuver == "move-and-attack":
        r.refuse(RESPONSE, "A Wait cannot hold a Move and Attack.")
    form = techniques.choose(r, response.technique, maneuver, choice)
    if maneuver in ("all-out", "committed") and not choice and not (form and form.exclusive):
        r.refuse(RESPONSE, f"Name the option in advance, as in {maneuver}=determined.")
    item = choosing.weapon_for(r, response, form.weapon if form else "")
    wielding.check_ready(r, response.who, item)
    return but(response, with_=item.name)


def _is_stop_hit(response: Command) -> bool:
    return isinstance(response, Attack) and response.stop_hit


def _is_open(r: Referee, fighter: Fighter) -> bool:
    return fighter.turn.wait is not None and not hindrance(fighter)


def _fires(r: Referee, waiter: Fighter, happening: Happening) -> Trigger | None:
    wait, other = waiter.turn.wait if r.applies(INTERRUPT) else None, r[happening.who]
    if wait is None or (other.name != wait.foe if wait.foe else other.side == waiter.side):
        return None
    if wait.side not in ("", slug(other.side), arc_to(waiter, other)) or not sees(r.state, waiter, other):
        return None
    if _is_stop_hit(wait.response) and not who_goes_first.is_melee_on(happening.step, waiter.name):
        return None
    if wait.watch == "reach":
        set_off = _comes_into_reach(r.state, waiter, wait.response, happening)
    else:
        set_off = wait.watch == happening.kind
    return Trigger(waiter.name, "wait", confirmed=not wait.text) if set_off else None


def _comes_into_reach(state: State, waiter: Fighter, response: Command, happening: Happening) -> bool:
    other, step, here = state.fighters[happening.who], happening.step, head_of(waiter)
    if not distances(waiter, other) and here is None:
        # With no distance known, any move or melee attack may be the one.
        strikes = isinstance(step, Strike) and step.target == waiter.name and step.kind not in RANGED
        return strikes or isinstance(step, Walk)
    before = distance_before(waiter, other, step, here) if isinstance(step, Walk) else None
    if before is None:
        return False
    reach = _reach_of(state, waiter, response)
    return before not in reach and not reach.isdisjoint(distances(waiter, other))


def _reach_of(state: State, waiter: Fighter, response: Command) -> set[int]:
    """That of the attack which is waiting, or else of whatever is in hand, or else 1."""
    if not isinstance(response, Attack):
        return {yard for item in state.held_by(waiter) for yard in wielding.reach_now(item)} or {1}
    limbs = [item for item in wielding.LIMB_ITEMS.values() if item.name == response.with_]
    reach: set[int] = set()
    for item in (wielding.named(state, waiter, response.with_) or limbs)[:1]:
        modes = wielding.current_modes(item)
        for mode in choosing.matching(modes, response.mode) or modes:
            reach.update(wielding.reach_of(item, mode))
    reach = reach or {1}
    return reach | {max(reach) + 1} if response.all_out == "long" or response.great_lunge else reach


REACTIONS.add("wait", Reaction(_fires, _is_open))


@hooks.PARRIED.attach()
def forfeit_if_parried(r: Referee, who: str, item: str) -> None:
    """Parrying with an unbalanced weapon gives up a Wait to attack with it."""
    wait, weapon = r[who].turn.wait, r.item(item)
    if wait and isinstance(wait.response, Attack) and wait.response.with_ == weapon.name:
        mode = defense_scores.parry_mode(weapon)
        if mode and mode.unbalanced:
            r.impose(WaitEnded(who, rule=defense_scores.UNBALANCED.id))


@settles(Reacting)
def settle_reacting(r: Referee, frame: Reacting) -> bool:
    if not frame.queue:
        who_goes_first.run(r, frame)
        return True
    head = frame.queue[0]
    reaction, fighter = REACTIONS[head.kind], r[head.who]
    if reaction.open(r, fighter) and reaction.automatic is None:
        return False
    next_reaction(r, frame)
    if reaction.open(r, fighter) and reaction.automatic:
        reaction.automatic(r, fighter, frame.cause)
    return True


def question(r: Referee, who: str, kind: str | None = None) -> Reacting:
    """Pop the reaction that is being answered."""
    frame = r.stack.pop()
    if not isinstance(frame, Reacting):
        r.stop(PENDING, f"{who} is being hit. The answer is dodge, parry, block or take.")
    if kind not in (None, frame.queue[0].kind):
        r.stop(PENDING, f"The question for {who} is about a {frame.queue[0].kind}, not a {kind}.")
    return frame


@handles(Decline)
def decline(r: Referee, command: Decline) -> None:
    next_reaction(r, question(r, command.who))
    r.emit(ReactionDeclined(command.who, rule=INTERRUPT.id))


@handles(Act)
def act(r: Referee, command: Act) -> None:
    who, frame = command.who, question(r, command.who, "wait")
    wait = r[who].turn.wait
    assert wait is not None
    if not frame.queue[0].confirmed:
        line = f"gm trigger {quote(who)}"
        r.refuse(TRIGGER, f'The GM must confirm "{wait.text}" with `{line}`, or {who} can decline.')
    response = _completed(r, wait.response, command, frame.cause)
    r.emit(WaitEnded(who, acted=True, rule=INTERRUPT.id))
    next_reaction(r, frame)
    respond(r, response, frame.cause)
    if command.cascade or frame.racing:
        who_goes_first.enter(r, frame, late=command.late)
    elif _is_stop_hit(response):
        who_goes_first.stop_hit(r, who, frame.cause)


def respond(r: Referee, response: Declaration, cause: str) -> None:
    """Declare an action out of turn."""
    r.answering = cause
    try:
        HANDLERS[type(response)](r, response)
    finally:
        r.answering = None


def _completed(r: Referee, response: Command, command: Act, cause: str) -> Maneuver:
    assert isinstance(response, Maneuver)
    unsaid = Act(command.who)
    said = {
        name: value
        for name, value in asdict(command, recurse=False).items()
        if value != getattr(unsaid, name)
    }
    own = {field.name for field in fields(type(response))} - {field.name for field in fields(Declaration)}
    fixed = _FIXED if isinstance(response, Attack) else (*_FIXED, "item")
    changed = any(said[name] != getattr(response, name, None) for name in fixed if name in said)
    # Only a Defensive Attack's benefit is still open.
    if changed or (command.defensive and not getattr(response, "defensive", None)):
        r.refuse(RESPONSE, "The maneuver and the weapon were named with the Wait, and cannot change now.")
    response = but(response, **{name: value for name, value in said.items() if name in own})
    response = but(response, extras=FrozenMap(response.extras | command.extras))
    if isinstance(response, Attack) and not response.target:
        return but(response, target=cause)
    return response


@handles(GmTrigger)
def gm_trigger(r: Referee, command: GmTrigger) -> None:
    who, top = command.target, r.stack[-1] if r.stack else None
    if isinstance(top, Reacting) and top.asks == who:
        if top.queue[0].confirmed:
            r.stop(PENDING, f"{who} has already been set off, and must answer.")
        r.stack[-1] = but(top, queue=(but(top.queue[0], confirmed=True), *top.queue[1:]))
        return
    reactions = in_play(REACTIONS, r.state)
    kinds = [kind for kind, reaction in reactions.items() if reaction.by_gm and reaction.open(r, r[who])]
    if not kinds:
        r.stop(TRIGGER, f"{who} is not waiting for anything.")
    cause = command.by or (r.state.turn if r.state.turn != who else None) or ""
    r.stack.append(Reacting(cause, (Trigger(who, kinds[0]),)))


@offers.ANSWERS.attach()
def offer_reactions(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who = fighter.name
    if not isinstance(state.stack[-1], Reacting):
        return
    yield Act(who)
    response = fighter.turn.wait.response if fighter.turn.wait else None
    if isinstance(response, Attack) and not response.mode:
        for item in wielding.named(state, fighter, response.with_)[:1]:
            yield from (Act(who, mode=mode) for mode in choosing.modes_in_hand(item))
    yield Decline(who)
