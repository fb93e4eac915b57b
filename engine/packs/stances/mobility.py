"""The Mobility and Warrior stances: who may enter them, the Leap and the extra step."""

from collections.abc import Container, Iterator

from fightlog.engine.commands.quoting import quote
from fightlog.engine.commands.stances import EnterStance, ExtraStep, Leap
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import RULES, Rule
from fightlog.engine.kernel.stack import Reaction, action_of, next_up
from fightlog.engine.packs.stances import checks, costs
from fightlog.engine.packs.stances.layer import (
    MOBILITY,
    STANCES,
    WARRIOR,
    has_trait,
    is_in,
    level,
    number,
    reading,
    stamina,
    stance_of,
)
from fightlog.engine.packs.stances.ledger import spend
from fightlog.engine.rules.basics.battlefield import TARGET, nearest_foes
from fightlog.engine.rules.basics.fighters import hindrance, move_of
from fightlog.engine.rules.movement import distance, walking
from fightlog.engine.rules.movement.walking import Allowance
from fightlog.engine.rules.turns.taking_turns import take_free_action, take_maneuver
from fightlog.engine.rules.waits import waiting
from fightlog.events.frames import Reacting, Trigger, Walk
from fightlog.events.rolls import Modifier
from fightlog.events.stances import ExtraStepEarned, Leapt, Stance
from fightlog.projections.state import Fighter, State

# The rule that describes each stance, which is the one broken by entering it unqualified.
_DESCRIBED_BY = {
    "active": "mobility.active",
    "passive": "mobility.rush",
    "pending": "mobility.retreat",
    "close": "warrior.dash",
    "medium": "warrior.rush",
    "ranged": "warrior.retreat",
}
LEAP = STANCES.rule(
    "mobility.leap",
    "A Leap covers Move + LvL hexes for 2 SC, or 1 if active. "
    "Until next turn the leaper is still moving, and -LvL to hit.",
    standing="house",
)
EXTRA_STEP = STANCES.rule(
    "mobility.extra-step",
    "In a Mobility stance, a move or Leap of as many hexes as it allows earns a REF check for one step more.",
    standing="reading",
)

_EVASION = number("leap-penalty", 1, "the penalty to hit a leaper, for each level of Athletics.", LEAP)
_STILL_MOVING = reading("leap-still-moving", "a leaper cannot be Rushed until next turn.", LEAP)
_CLOSE_LEAP = reading("close-leap-sc", "what a Leap costs from Close.", LEAP, ("1", "2"))
_STEPPING = STANCES.purpose("extra-step")


def athletics(fighter: Fighter) -> int:
    return level(fighter, "athletics")


def stride(state: State, fighter: Fighter, waived: Container[str] = ()) -> int:
    """Move + LvL, which most of these stances' distances start from."""
    return move_of(state, fighter, waived) + athletics(fighter)


def is_warrior(state: State, fighter: Fighter) -> bool:
    return has_trait(state, fighter, "warrior")


def extra_movement(fighter: Fighter) -> int:
    sheet = stamina(fighter).sheet
    return sheet.striker_move if sheet.striker else 1


def is_mobile(fighter: Fighter) -> bool:
    """A Retreat can leave someone in Passive who has no Athletics to use it with."""
    return stance_of(fighter) in (*MOBILITY, *WARRIOR) and "athletics" in fighter.skills


def is_leaping(state: State, fighter: Fighter) -> bool:
    return fighter.turn.option == "leap" and _STILL_MOVING.on(state)


def check_may_enter(r: Referee, fighter: Fighter, stance: Stance) -> None:
    if stance in (*MOBILITY, *WARRIOR) and "athletics" not in fighter.skills:
        r.refuse(
            RULES[_DESCRIBED_BY[stance]],
            f"{stance.title()} needs the skill Athletics, which {fighter.name} lacks.",
        )
    if stance in WARRIOR and not is_warrior(r.state, fighter):
        r.refuse(
            RULES[_DESCRIBED_BY[stance]],
            f"{stance.title()} needs the trait Warrior, which {fighter.name} lacks.",
        )


def check_can_run(r: Referee, fighter: Fighter, rule: Rule) -> None:
    """Plain hexes take no account of posture, so they are only for someone on their feet."""
    if fighter.posture not in ("standing", "crouching") or not fighter.sheet.move:
        r.refuse(
            rule, f"{fighter.name} is {fighter.posture}, with Move {fighter.sheet.move}, and cannot run."
        )
    walking.check_free_to_move(r, fighter)


def can_run(r: Referee, fighter: Fighter) -> bool:
    return not hindrance(fighter) and r.allows(lambda scratch: check_can_run(scratch, fighter, LEAP))


def quarry(r: Referee, command: EnterStance) -> str:
    """Whom a warrior entering Close will follow."""
    fighter = r[command.who]
    if command.target == command.who:
        r.stop(TARGET, f"{command.who} needs someone else as a target.")
    if command.stance != "close" or command.target:
        return command.target
    return next(iter(nearest_foes(r.state, fighter)), "")


@STANCES.handles(Leap)
def declare_leap(r: Referee, command: Leap) -> None:
    who, fighter = command.who, r[command.who]
    if not is_mobile(fighter):
        r.refuse(LEAP, f"A Leap needs a Mobility or Warrior stance, and Athletics. {is_in(fighter)}.")
    check_can_run(r, fighter, LEAP)
    walk = walking.plan(r, command, Allowance("A Leap", LEAP, stride(r.state, fighter, r.waived)))
    if not (walk and walk[0].length):
        r.stop(LEAP, "Say where the Leap goes, with path=, to= or yards=.")
    take_maneuver(r, who, "move", "leap", LEAP)
    sc = {"active": 1, "close": _CLOSE_LEAP.number(r.state)}.get(stance_of(fighter), 2)
    spend(r, who, sc, "a Leap", LEAP)
    r.emit(Leapt(who, rule=LEAP.id))
    costs.perform_paid(r, who, *walk)


@STANCES.at(hooks.TO_HIT)
def leaper_is_hard_to_hit(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if attempt.target.turn.option == "leap":
        yield LEAP(-_EVASION.of(state) * athletics(attempt.target), "target leaping")


@STANCES.at(hooks.WALKED)
def offer_extra_step(r: Referee, who: str, hexes: int) -> None:
    fighter, turn = r[who], r[who].turn
    own_move = r.state.turn == who and turn.maneuver == "move" and not action_of(r, who).answers
    if not (own_move and is_mobile(fighter)) or turn.option == "jump" or turn.stances.extra_step:
        return
    most = (
        stride(r.state, fighter, r.waived) if turn.option == "leap" else move_of(r.state, fighter, r.waived)
    )
    if hexes < max(1, most) or not r.applies(EXTRA_STEP):
        return
    if r.roll(who, _STEPPING, checks.attribute(fighter, "ref"), EXTRA_STEP).succeeded:
        r.emit(ExtraStepEarned(who, rule=EXTRA_STEP.id))
        r.stack.append(Reacting(who, (Trigger(who, "extra-step"),)))


STANCES.reaction(
    "extra-step",
    Reaction(
        fires=lambda r, fighter, happening: None,
        open=lambda r, fighter: fighter.turn.stances.extra_step and not hindrance(fighter),
        by_gm=False,
        lapses=True,
        question="{who} has earned one more step: extra-step DIRECTION or decline.",
    ),
)


distance.add_heading_to(ExtraStep, STANCES.name)


@STANCES.handles(ExtraStep)
def declare_extra_step(r: Referee, command: ExtraStep) -> None:
    who, fighter = command.who, r[command.who]
    waiting.question(r, who, "extra-step")
    walking.check_free_to_move(r, fighter)
    heading = distance.heading_of(r, who, command)
    distance.check_room(r, fighter, heading, 1)
    if fighter.at is None:
        walk = heading.of(Walk(yards=1, length=1))
    elif command.direction:
        route = walking.route_for(r, fighter, Allowance("The step", EXTRA_STEP, 1), (command.direction,))
        walk = Walk(route.paces, length=1)
    else:
        r.stop(EXTRA_STEP, f"Say which way, as in `{quote(who)} extra-step {fighter.facing}`.")
    take_free_action(r, who, "extra-step")
    next_up(r, who, walk)
