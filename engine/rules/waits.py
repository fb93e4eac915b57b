"""Wait: holding an action, what sets it off, and who goes first."""

from attrs import asdict, evolve, fields

from fightlog.engine.commands import combat
from fightlog.engine.commands.base import Declaration, Maneuver
from fightlog.engine.commands.combat import Act, Attack, Decline
from fightlog.engine.commands.readiness import Ready
from fightlog.engine.commands.referee import GmTrigger
from fightlog.engine.rules import attack_options, choosing, guards, movement, races, wielding
from fightlog.engine.rules.actions import (
    HANDLERS,
    REACTIONS,
    Happening,
    Reaction,
    handles,
    hindrance,
    next_reaction,
    perform,
    settles,
)
from fightlog.engine.rules.battlefield import arc_to, distances, sees
from fightlog.engine.rules.book import rule
from fightlog.engine.rules.referee import Referee
from fightlog.engine.rules.turns import PENDING, take_maneuver
from fightlog.events.frames import Reacting, Strike, Trigger, Walk
from fightlog.events.shapes import Command
from fightlog.events.turns import ReactionDeclined, Wait, WaitDeclared, WaitEnded
from fightlog.events.words import slug
from fightlog.projections.state import Fighter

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
_FIXED = ("with_", "all_out", "committed", "defensive", "move_and_attack")


@handles(combat.Wait)
def declare_wait(r: Referee, command: combat.Wait) -> None:
    who, response = command.who, command.do
    if isinstance(response, Attack) and not isinstance(response, Act):
        response = _attack_in_waiting(r, evolve(response, stop_hit=response.stop_hit or command.stop_hit))
    elif not isinstance(response, Ready):
        r.stop(RESPONSE, "A Wait can hold an attack, a feint or a Ready.")
    watch = slug(command.for_) if slug(command.for_) in WATCHED else ""
    sides = {"front", "left", "right", "back", *(slug(fighter.side) for fighter in r.state.fighters.values())}
    if command.side and slug(command.side) not in sides:
        r.refuse(TRIGGER, f"side= is one of: {', '.join(sorted(sides))}.")
    walk = movement.step_for(r, command)
    take_maneuver(r, who, "wait")
    wait = Wait(response, watch, command.if_ if watch else command.for_, command.foe, slug(command.side))
    r.emit(WaitDeclared(who, wait, rule=TRIGGER.id))
    perform(r, who, *walk)


def _attack_in_waiting(r: Referee, response: Attack) -> Attack:
    maneuver, choice = attack_options.maneuver_of(r, response)
    if maneuver == "move-and-attack":
        r.refuse(RESPONSE, "A Wait cannot hold a Move and Attack.")
    if maneuver in ("all-out", "committed") and not choice and not response.technique:
        r.refuse(RESPONSE, f"Name the option in advance, as in {maneuver}=determined.")
    item = choosing.weapon_for(r, response)
    wielding.check_ready(r, response.who, item)
    return evolve(response, with_=item.name)


def _is_open(r: Referee, fighter: Fighter) -> bool:
    return fighter.turn.wait is not None and not hindrance(fighter)


def _fires(r: Referee, waiter: Fighter, happening: Happening) -> Trigger | None:
    wait, other = waiter.turn.wait, r[happening.who]
    if wait is None or (other.name != wait.foe if wait.foe else other.side == waiter.side):
        return None
    if wait.side not in ("", slug(other.side), arc_to(waiter, other)) or not sees(r.state, waiter, other):
        return None
    if wait.watch == happening.kind or (
        wait.watch == "reach" and _comes_into_reach(r, waiter, wait, happening)
    ):
        return Trigger(waiter.name, "wait", confirmed=not wait.text)
    return None


def _comes_into_reach(r: Referee, waiter: Fighter, wait: Wait, happening: Happening) -> bool:
    apart, step = distances(waiter, r[happening.who]), happening.step
    if not apart:
        # With no map, any move or melee attack may be the one.
        return isinstance(step, Walk) or (
            isinstance(step, Strike) and step.target == waiter.name and step.kind not in attack_options.RANGED
        )
    response, reach = wait.response, {1}
    if isinstance(response, Attack):
        weapons = wielding.named(r.state, waiter, response.with_) or wielding.LIMB_ITEMS.values()
        reach = {
            yard for item in weapons if item.name == response.with_ for yard in wielding.reach_now(item)
        } or reach
        reach |= {max(reach) + 1} if response.all_out == "long" else set()
    return isinstance(step, Walk) and not reach.isdisjoint(apart)


REACTIONS["wait"] = Reaction(_fires, _is_open)


def forfeit_if_parried(r: Referee, who: str, item: str) -> None:
    """Parrying with an unbalanced weapon gives up a Wait to attack with it."""
    wait, weapon = r[who].turn.wait, r.item(item)
    if wait and isinstance(wait.response, Attack) and wait.response.with_ == weapon.name:
        mode = guards.parry_mode(weapon)
        if mode and mode.unbalanced:
            r.impose(WaitEnded(who, rule=guards.UNBALANCED.id))


@settles(Reacting)
def _(r: Referee, frame: Reacting) -> bool:
    if not frame.queue:
        races.run(r, frame)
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
        r.refuse(TRIGGER, f'The GM must confirm "{wait.text}" with `gm trigger {who}`, or {who} can decline.')
    response = _completed(r, wait.response, command, frame.cause)
    r.emit(WaitEnded(who, acted=True, rule=INTERRUPT.id))
    next_reaction(r, frame)
    respond(r, response, frame.cause)
    if command.cascade or frame.racing:
        races.enter(r, frame, late=command.late)
    elif isinstance(response, Attack) and response.stop_hit:
        races.stop_hit(r, who, frame.cause)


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
    for name, value in said.items():
        if name in _FIXED and value != getattr(response, name, None):
            r.refuse(RESPONSE, "The maneuver and the weapon were named with the Wait, and cannot change now.")
    response = evolve(response, **{name: value for name, value in said.items() if name in own})
    if isinstance(response, Attack) and not response.target:
        return evolve(response, target=cause)
    return response


@handles(GmTrigger)
def gm_trigger(r: Referee, command: GmTrigger) -> None:
    who, top = command.target, r.stack[-1] if r.stack else None
    if isinstance(top, Reacting) and top.asks == who:
        if top.queue[0].confirmed:
            r.stop(PENDING, f"{who} has already been set off, and must answer.")
        r.stack[-1] = evolve(top, queue=(evolve(top.queue[0], confirmed=True), *top.queue[1:]))
        return
    kinds = [kind for kind, reaction in REACTIONS.items() if reaction.by_gm and reaction.open(r, r[who])]
    if not kinds:
        r.stop(TRIGGER, f"{who} is not waiting for anything.")
    cause = command.by or (r.state.turn if r.state.turn != who else None) or ""
    r.stack.append(Reacting(cause, (Trigger(who, kinds[0]),)))
