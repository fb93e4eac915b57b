"""Sprawling as the defender's own choice, made when the takedown comes."""

from collections.abc import Iterator

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.stunts import Sprawl
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import option
from fightlog.engine.kernel.stack import (
    REACTIONS,
    Happening,
    Reaction,
    action_of,
    amend,
    handles,
    next_reaction,
    replan,
)
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack.close_combat import SPRAWL, SPRAWLING
from fightlog.engine.rules.basics.fighters import LYING, hindrance
from fightlog.engine.rules.waits.waiting import question
from fightlog.events.combat import AttackMade
from fightlog.events.copying import but
from fightlog.events.frames import Reacting, Strike, Trigger
from fightlog.projections.state import Fighter, State

_ASKING = option("sprawl-choice", SPRAWL, "A takedown waits for its target to sprawl or decline", "off")


def _is_open(r: Referee, fighter: Fighter) -> bool:
    allowed = _ASKING.on(r.state) and SPRAWLING.on(r.state) and r.applies(SPRAWL)
    return allowed and fighter.posture not in LYING and not hindrance(fighter)


def _fires(r: Referee, fighter: Fighter, happening: Happening) -> Trigger | None:
    step = happening.step
    if not isinstance(step, Strike) or (step.kind, step.target) != ("takedown", fighter.name):
        return None
    decided = "sprawl" in step.options or "sprawl" in fighter.standing_defense
    return None if decided else Trigger(fighter.name, "sprawl")


REACTIONS.add(
    "sprawl",
    Reaction(_fires, _is_open, by_gm=False, question="{cause} tries to take {who} down: sprawl or decline."),
)


@handles(Sprawl)
def sprawl(r: Referee, command: Sprawl) -> None:
    frame = question(r, command.who, "sprawl")
    steps = action_of(r, frame.cause).steps
    if not steps or not isinstance(takedown := steps[0], Strike) or takedown.kind != "takedown":
        r.stop(SPRAWL, f"{frame.cause} is no longer trying a takedown. {command.who} can decline.")
    next_reaction(r, frame)
    replan(r, frame.cause, (but(takedown, options=(*takedown.options, "sprawl")), *steps[1:]))


@hooks.after(AttackMade)
def ask_again(r: Referee, made: AttackMade) -> None:
    """A second takedown in one maneuver is a new choice."""
    if made.kind == "takedown" and _ASKING.on(r.state):
        offered = action_of(r, made.who).offered
        amend(r, made.who, offered=tuple(each for each in offered if each != f"sprawl:{made.target}"))


@offers.ANSWERS.attach(place=-1)
def offer_sprawl(state: State, fighter: Fighter) -> Iterator[Declaration]:
    if isinstance(frame := state.stack[-1], Reacting) and frame.queue[0].kind == "sprawl":
        yield Sprawl(fighter.name)
