"""Meeting a charge: a weapon held in the way of a foe who tries to evade."""

from collections.abc import Iterator
from functools import partial

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.stunts import Obstruct
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import (
    REACTIONS,
    Reaction,
    action_of,
    handles,
    next_reaction,
    put_question,
    replan,
)
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import ranged
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import hindrance
from fightlog.engine.rules.defense import defense_scores
from fightlog.engine.rules.injury.wounds import at_least, wound
from fightlog.engine.rules.martial.unarmed import hurt_limbs
from fightlog.engine.rules.waits.waiting import question
from fightlog.events.combat import DefenseMade
from fightlog.events.copying import but
from fightlog.events.frames import Evasion, Reacting, Trigger
from fightlog.projections.state import Fighter, Item, State

OBSTRUCT = rule(
    "charge.obstruct",
    "A weapon that could parry may meet an evade from the front, with its skill in the contest, and counts "
    "as a parry. A win also does 1/{divisor} of its damage to the torso, swinging if it can.",
    "MA106",
    divisor=Number(2, 1),
)

REACTIONS.add(
    "obstruct",
    Reaction(
        lambda r, fighter, happening: None,
        lambda r, fighter: fighter.status == "fighting",
        by_gm=False,
        question="{cause} tries to get past {who}: obstruct or decline.",
    ),
)


def _check(item: Item, fighter: Fighter, r: Referee) -> None:
    if why := hindrance(fighter, r.waived):
        r.refuse(OBSTRUCT, f"{fighter.name} {why}.")
    if not item.hands:
        r.stop(OBSTRUCT, "Obstructing takes a weapon in hand.")
    defense_scores.check_can_defend(r, fighter, None)
    defense_scores.parry(r, fighter, item)


def _able(r: Referee, fighter: Fighter) -> list[Item]:
    return [item for item in r.state.held_by(fighter) if r.allows(partial(_check, item, fighter))]


def offer(r: Referee, who: str, step: Evasion) -> bool:
    """Whether the move is paused for the foe's choice."""
    able = r.applies(OBSTRUCT) and _able(r, r[step.foe])
    return bool(able) and put_question(r, who, Trigger(step.foe, "obstruct"), step)


@handles(Obstruct)
def obstruct(r: Referee, command: Obstruct) -> None:
    fighter, frame = r[command.who], question(r, command.who, "obstruct")
    if command.with_:
        item = wielding.find(r, fighter.name, command.with_)
    else:
        weapons = _able(r, fighter) or [wielding.LIMB_ITEMS["punch"]]
        item = wielding.only_one(weapons, f"Which weapon does {fighter.name} obstruct with?")
    _check(item, fighter, r)
    next_reaction(r, frame)
    first, *rest = action_of(r, frame.cause).steps
    assert isinstance(first, Evasion)
    replan(r, frame.cause, (but(first, met_with=item.id), *rest))


def begin(r: Referee, fighter: Fighter, foe: str, item: Item) -> Score:
    """Spend a parry on it. Returns the fighter's side of the contest."""
    r.emit(DefenseMade(fighter.name, "parry", foe, item.id, rule=OBSTRUCT.id))
    for parried in hooks.PARRIED.each(r.state):
        parried(r, fighter.name, item.id)
    ranged.spoil_aim(r, fighter.name)
    return hurt_limbs.skill_to_meet(r, fighter, item)


def strike(r: Referee, who: str, item: Item, foe: str) -> None:
    basic, damage = hurt_limbs.damage_on_meeting(r, r[who], item)
    wound(r, foe, at_least(basic // OBSTRUCT[r.state].divisor, damage), damage, "torso")


@offers.ANSWERS.attach(place=-1)
def offer_weapons(state: State, fighter: Fighter) -> Iterator[Declaration]:
    if isinstance(frame := state.stack[-1], Reacting) and frame.queue[0].kind == "obstruct":
        yield from (Obstruct(fighter.name, with_=item.name) for item in state.held_by(fighter))
