"""The stack of frames: how an action goes step by step, pauses for a decision, and resumes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeVar

from fightlog.engine.commands.base import Declaration
from fightlog.engine.errors import Refused
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, lasting
from fightlog.engine.kernel.rulebook import rule
from fightlog.events.copying import but
from fightlog.events.frames import Action, Blow, Defending, Frame, Reacting, Step, Strike, Trigger
from fightlog.events.freezing import frozen
from fightlog.events.registry import Registry
from fightlog.events.turns import ActionAbandoned, ActionPaused, ActionResumed, ReactionDeclined
from fightlog.projections.state import Fighter, in_play

C = TypeVar("C", bound=Declaration)
S = TypeVar("S", bound=Step)
F = TypeVar("F", bound=Frame)

ABANDONED = rule(
    "turn.abandoned",
    "What is left of an action is given up if it is no longer possible.",
    standing="reading",
    fixed="Waive the rule that stops the action.",
)


class TurnLost(Exception):
    """The declared maneuver came to nothing, and the events say why."""


@frozen
class Happening:
    """Something that others may react to. A move is noticed after each hex, the rest beforehand."""

    kind: Literal["moves", "attacks", "readies"]
    who: str
    step: Step


@frozen
class Reaction:
    """One kind of out-of-turn action. With `automatic`, nobody is asked. If it `lapses`, nobody waits."""

    fires: Callable[[Referee, Fighter, Happening], Trigger | None]
    open: Callable[[Referee, Fighter], bool]
    automatic: Callable[[Referee, Fighter, str], None] | None = None
    by_gm: bool = True
    lapses: bool = False
    question: str = "{cause} sets off {who}'s Wait: act or decline."

    @property
    def answers(self) -> str:
        return self.question.rpartition(": ")[2].removesuffix(".")


HANDLERS: Registry[type[Declaration], Callable[[Referee, Any], None]] = Registry("handler of")
REACTIONS: Registry[str, Reaction] = Registry("reaction")
RUNNERS: Registry[type[Step], Callable[[Referee, str, Any], None]] = Registry("runner of")
_UNASKED: Registry[type[Frame], Callable[[Referee, Any], bool]] = Registry("settling of")


def handles(*kinds: type[C]) -> Callable[[Callable[[Referee, C], None]], Callable[[Referee, C], None]]:
    def register(handler: Callable[[Referee, C], None]) -> Callable[[Referee, C], None]:
        HANDLERS.add_all(dict.fromkeys(kinds, handler))
        return handler

    return register


def runs(kind: type[S]) -> Callable[[Callable[[Referee, str, S], None]], None]:
    return lambda runner: RUNNERS.add_all({kind: runner})


def settles(kind: type[F]) -> Callable[[Callable[[Referee, F], bool]], None]:
    """Registers what happens to a question, just popped, if it needs no answer. False leaves it open."""
    return lambda settle: _UNASKED.add_all({kind: settle})


def perform(r: Referee, who: str, *steps: Step) -> None:
    """Start an action. The first of a declaration is the declared one, whose faults are refusals."""
    for prepare in hooks.PERFORMING.each(r.state):
        prepare(r, who, steps)
    if r.declared_at is None and not r.accepted:
        r.declared_at = len(r.stack)
    r.stack.append(Action(who, steps, answers=r.answering or "", waive=lasting(r.waivers)))


def action_of(r: Referee, who: str) -> Action:
    """The fighter's innermost action, or an empty one."""
    return next((f for f in reversed(r.stack) if isinstance(f, Action) and f.who == who), Action(who))


def replan(r: Referee, who: str, steps: Iterable[Step], offered: Iterable[str] = ()) -> None:
    for depth in reversed(range(len(r.stack))):
        frame = r.stack[depth]
        if isinstance(frame, Action) and frame.who == who:
            r.stack[depth] = Action(
                who, tuple(steps), (*frame.offered, *offered), frame.answers, frame.waive, frame.modifiers
            )
            return


def amend(r: Referee, who: str, **changes: Any) -> None:
    """Change the fighter's innermost action, if there is one."""
    action = action_of(r, who)
    r.stack = [but(action, **changes) if frame is action else frame for frame in r.stack]


def waivers_in(action: Action, step: Step | None) -> tuple[str, ...]:
    """The action's, and any that an attack has of its own."""
    step = step.hit.strike if isinstance(step, Blow) else step
    return (*action.waive, *step.waive) if isinstance(step, Strike) else action.waive


def waivers_at(stack: Sequence[Frame]) -> tuple[str, ...]:
    """Those that hold for the question on top of the stack. A defense is part of the attacker's action."""
    action, top = _paused(stack), stack[-1] if stack else None
    return waivers_in(action, top.hit.strike if isinstance(top, Defending) else None)


def _paused(stack: Sequence[Frame]) -> Action:
    return next((frame for frame in reversed(stack) if isinstance(frame, Action)), Action(""))


def join_action(r: Referee) -> None:
    """An answer that starts no action has the waivers of the one that is paused, and adds its own."""
    if r.command.waive:
        action = _paused(r.stack)
        amend(r, action.who, waive=lasting((*action.waive, *r.command.waive)))
    r.waivers = (*waivers_at(r.stack), *r.command.waive)


def next_up(r: Referee, who: str, *steps: Step) -> None:
    replan(r, who, (*steps, *action_of(r, who).steps))


def interrupted(r: Referee, happening: Happening, *again: Step) -> bool:
    """Pause for whatever this sets off. The steps `again` come first when the action resumes."""
    if r.dice is None:
        return False
    action, reactions = action_of(r, happening.who), in_play(REACTIONS, r.state)
    actor = r[happening.who]
    queue = [
        trigger
        for name in dict.fromkeys(r.state.order)
        if name != happening.who and (not actor.hidden or actor.side == r[name].side)
        for kind, reaction in reactions.items()
        if reaction.open(r, r[name]) and f"{kind}:{name}" not in action.offered
        if (trigger := reaction.fires(r, r[name], happening))
    ]
    if queue:
        _pause(r, happening.who, queue, again)
    return bool(queue)


def put_question(r: Referee, who: str, trigger: Trigger, *again: Step) -> bool:
    """Pause the fighter's action for that one reaction, unless it has been offered already."""
    if r.dice is None or f"{trigger.kind}:{trigger.who}" in action_of(r, who).offered:
        return False
    _pause(r, who, [trigger], again)
    return True


def _pause(r: Referee, who: str, queue: Sequence[Trigger], again: Sequence[Step]) -> None:
    r.confirm_legal()
    offered = [f"{trigger.kind}:{trigger.who}" for trigger in queue]
    replan(r, who, (*again, *action_of(r, who).steps), offered)
    if r.owed:
        # `modifier=` is for this action's first roll, which is now a declaration or more away.
        amend(r, who, modifiers=r.take_owed())
    r.stack.append(Reacting(who, tuple(queue)))


def next_reaction(r: Referee, frame: Reacting) -> None:
    """Put a popped frame back, less the reaction at its head."""
    if frame.queue[1:] or frame.racing:
        r.stack.append(but(frame, queue=frame.queue[1:]))


def let_lapse(r: Referee) -> None:
    """Play goes on past an offer that is to be taken at once or not at all."""
    frame = r.state.stack[-1] if r.state.stack else None
    if isinstance(frame, Reacting) and frame.queue and REACTIONS[frame.queue[0].kind].lapses:
        r.stack = list(r.state.stack[:-1])
        r.emit(ActionResumed(), ReactionDeclined(frame.queue[0].who))
        next_reaction(r, frame)
        with r.incidentally():
            carry_on(r)


def carry_on(r: Referee) -> None:
    """Work down the stack until it is empty, or someone must answer."""
    while r.stack:
        frame = r.stack[-1]
        if isinstance(frame, Action):
            with r.under(waivers_in(frame, frame.steps[0] if frame.steps else None)):
                r.stack.pop()
                _advance(r, frame)
            continue
        with r.under(waivers_at(r.stack)):
            if not _UNASKED[type(frame)](r, r.stack.pop()):
                r.emit(ActionPaused((*r.stack, frame)))
                r.stack.clear()


def _advance(r: Referee, action: Action) -> None:
    declared = r.declared_at == len(r.stack)
    if not action.steps:
        if declared:
            r.declared_at = -1
        return
    step = action.steps[0]
    r.stack.append(Action(action.who, action.steps[1:], action.offered, action.answers, action.waive))
    fighter = r[action.who]
    if not isinstance(step, Blow) and (r.accepted or not declared):
        out_of_time = fighter.turn.over and r.state.turn == action.who
        why = _hindrance(r, fighter) or ("has no time left this turn" if out_of_time else "")
        if why:
            replan(r, action.who, [later for later in action.steps if isinstance(later, Blow)])
            r.emit(ActionAbandoned(action.who, f"{action.who} {why}.", rule=ABANDONED.id))
            return
    r.owed += action.modifiers
    attempt(r, action.who, lambda: RUNNERS[type(step)](r, action.who, step), strictly=declared)


def _hindrance(r: Referee, fighter: Fighter) -> str:
    return next(filter(None, (why(fighter, r.waived) for why in hooks.HINDERED.each(r.state))), "")


def attempt(r: Referee, who: str, act: Callable[[], None], *, strictly: bool = False) -> None:
    """Do something that may prove illegal: a refusal if it was just declared, or else an event."""
    state, count, stack = r.state, len(r.events), list(r.stack)
    try:
        act()
        r.settle()
    except Refused as refusal:
        if strictly and not r.accepted:
            raise
        r.state, r.stack, r.breaches = state, stack, []
        del r.events[count:]
        r.emit(ActionAbandoned(who, refusal.breaches[0].reason, rule=refusal.rules[0]))
