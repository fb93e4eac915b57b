"""The Move maneuver: running, sprinting and jumping."""

from collections.abc import Container, Iterator
from typing import get_args

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import AllOutDefense, ChangePosture, End, Jump, Move, Pass
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import handles, perform, replan, runs
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import fall_down, is_wall, nearest_foes
from fightlog.engine.rules.basics.fighters import dexterity, move_of, under_load
from fightlog.engine.rules.movement import distance, postures, routes, walking
from fightlog.engine.rules.movement.routes import POINTS
from fightlog.engine.rules.movement.walking import Allowance
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.copying import but
from fightlog.events.frames import Pace, Vault, Walk
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.turns import ActionAbandoned, Jumped
from fightlog.events.words import Posture
from fightlog.projections.state import Fighter, State

SPRINT = rule(
    "move.sprint",
    "After a whole Move, running on forward adds 1/{divisor}, at least {least}.",
    "B354",
    divisor=Number(5, 1),
    least=Number(1),
)
JUMP = rule(
    "move.jump",
    "A Move can be a jump, standing or after a run. In combat it is 1/{divisor} as far.",
    "B352",
    divisor=Number(2, 1),
)

MAX_FLIGHT = 100

VerbOption(Move, "facing", picker="Face")
VerbOption(Move, "yards", picker="Yards", offers=tuple(range(1, 11)))


@handles(Move)
def move(r: Referee, command: Move) -> None:
    fighter = r[command.who]
    points = move_of(r.state, fighter, r.waived)
    usual = Allowance("A Move", POINTS, points=points)
    ran = fighter.last.maneuver == "move" and fighter.last.moved >= points
    sprints = ran and fighter.posture == "standing"
    sprints = sprints and not r.allows(lambda scratch: walking.plan(scratch, command, usual))
    extra = max(SPRINT[r.state].least, points // SPRINT[r.state].divisor)
    sprint = Allowance("A sprint", SPRINT, points=points + extra, forward=True)
    if sprints and not r.allows(lambda scratch: walking.plan(scratch, command, sprint)):
        # It is neither, so the refusal gives the numbers of both.
        walking.plan(r, command, usual)
    walk = walking.plan(r, command, sprint if sprints else usual)
    take_maneuver(r, command.who, "move", "sprint" if sprints else "", SPRINT if sprints else None)
    perform(r, command.who, *walk)


def jump_inches(
    state: State, fighter: Fighter, *, high: bool, run: int = 0, waived: Container[str] = ()
) -> int:
    """The full jump, with time to prepare."""
    spring = max(fighter.sheet.move, fighter.skills.get("jumping", 0) // 2)

    def inches(move: int) -> int:
        return max(0, 6 * move - 10 if high else 12 * (2 * move - 3))

    return under_load(state, fighter, min(inches(spring + run), 2 * inches(spring)), waived)


@handles(Jump)
def jump(r: Referee, command: Jump) -> None:
    who, fighter = command.who, r[command.who]
    if fighter.posture not in postures.UPRIGHT:
        r.refuse(JUMP, f"{who} is {fighter.posture}, and must stand to jump.")
    walking.check_free_to_move(r, fighter)
    points = move_of(r.state, fighter, r.waived)
    caveat = JUMP, "The run before a jump is at most Move."
    heading = distance.heading_of(r, who, command)
    # A heading alone asks for no run.
    run_up = command if command.yards or command.path or not heading else but(command, extras=EMPTY)
    run = walking.plan(
        r, run_up, Allowance("A Move", JUMP, points=points, forward=True, free_turn=False, caveat=caveat)
    )
    high = command.kind == "high"
    full = jump_inches(r.state, fighter, high=high, run=run[0].length if run else 0, waived=r.waived)
    most = full // JUMP[r.state].divisor
    inches = 12 * (command.feet or 0) + (command.inches or 0) or most
    if inches > most:
        r.refuse(JUMP, f"That is {inches} inches. In combat {who} can jump {most}.")
    distance.check_room(r, fighter, heading, sum(walk.length for walk in run) + (0 if high else inches // 36))
    take_maneuver(r, who, "move", "jump")
    leap = flight(r, fighter, run, 0 if high else inches // 36)
    perform(r, who, *run, Vault(inches, high, command.obstacle), *map(heading.of, leap))


def flight(r: Referee, fighter: Fighter, run: list[Walk], yards: int) -> list[Walk]:
    if fighter.at is None or fighter.facing is None:
        return [Walk(yards=yards, length=yards)] if yards else []
    last = run[0].paces[-1] if run and run[0].paces else Pace(fighter.at, fighter.facing)
    facing = (run[0].facing if run else None) or last.facing
    paces = tuple(
        Pace(hexes.neighbor(last.to, facing, count), facing) for count in range(1, min(yards, MAX_FLIGHT) + 1)
    )
    for pace in paces:
        if is_wall(r.state, pace.to):
            r.refuse(routes.BLOCKED, f"The jump would end in the wall at {pace.to}. Ask for less with feet=.")
    return [Walk(paces, length=len(paces))] if paces else []


@runs(Vault)
def run_vault(r: Referee, who: str, vault: Vault) -> None:
    if r[who].posture not in postures.UPRIGHT:
        replan(r, who, ())
        r.emit(ActionAbandoned(who, f"{who} is {r[who].posture}, and cannot jump.", rule=JUMP.id))
        return
    r.emit(Jumped(who, vault.inches, vault.high, rule=JUMP.id))
    if (
        vault.obstacle
        and r.applies(JUMP)
        and not r.roll(who, "balance", dexterity(r.state, r[who], acting=True), JUMP).succeeded
    ):
        replan(r, who, ())
        fall_down(r, who, JUMP.id)


@offers.ON_TURN.attach(place=3)
def offer_footwork(state: State, fighter: Fighter) -> Iterator[Declaration]:
    who = fighter.name
    if fighter.at:
        yield from (Move(who, path=(direction,)) for direction in hexes.CLOCKWISE)
    else:
        yield Move(who, yards=1)
        for foe in [name for name in nearest_foes(state, fighter) if name in fighter.apart][
            : offers.NEAREST_FOES
        ]:
            yield from (Move(who, extras=FrozenMap({way: foe})) for way in ("closer", "away"))
    yield from (ChangePosture(who, posture) for posture in get_args(Posture) if posture != fighter.posture)
    yield from (AllOutDefense(who, option) for option in ("dodge", "parry", "block", "double"))
    yield End(who) if fighter.turn.maneuver and state.turn == who else Pass(who)
