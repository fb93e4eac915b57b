"""Flying Attack: a Move and Attack that ends in a running broad jump."""

from collections.abc import Iterator
from functools import partial

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import action_of, next_up, replan, runs
from fightlog.engine.rules.attack import attack_roll
from fightlog.engine.rules.attack.attack_options import RANGED, AttackOption
from fightlog.engine.rules.basics.battlefield import distances, fall_down, shift, widen
from fightlog.engine.rules.basics.fighters import best_of, hindrances
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.engine.rules.martial.stunts import course
from fightlog.engine.rules.martial.stunts.acrobatics import shoots_heroically
from fightlog.engine.rules.movement import postures, running, walking
from fightlog.engine.rules.movement.distance import Heading
from fightlog.events.frames import Strike, TakeOff, Vault, Walk
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, State

FLYING = rule(
    "attack.flying",
    "Flying Attack: a Move and Attack that adds a running broad jump, straight on, at a further -{penalty} "
    "to hit. It takes DX or Jumping, and a failure falls and makes no attack.",
    "MA107",
    penalty=Number(1),
)
_FLAG = AttackOption(Attack, "flying", 2, picker="Stunt", marks=("lasting", "moving"))
course.SHAPING["flying"] = FLYING
SPELLINGS["flying-attack"] = Spelling(FLYING, Attack, _FLAG, offered_with=("jumping",))


@hooks.DECLARED.attach(place=20)
def plan_jump(r: Referee, command: Declaration) -> None:
    command = course.as_meant(r, command)
    if isinstance(command, Attack) and _FLAG.of(command):
        _check_can_jump(r, r[command.who])
        course.insert(r, command.who, course.length(r, command.who), TakeOff())


def _check_can_jump(r: Referee, fighter: Fighter) -> None:
    if fighter.posture not in postures.UPRIGHT:
        r.refuse(FLYING, f"{fighter.name} is {fighter.posture}, and must stand to jump.")
    walking.check_free_to_move(r, fighter)


@runs(TakeOff)
def run_take_off(r: Referee, who: str, step: TakeOff) -> None:
    fighter = r[who]
    _check_can_jump(r, fighter)
    full = running.jump_inches(r.state, fighter, high=False, run=fighter.turn.moved, waived=r.waived)
    most = full // running.JUMP[r.state].divisor
    strike = next(each for each in action_of(r, who).steps if isinstance(each, Strike))
    yards = _yards_needed(r, fighter, strike, most // 36)
    flight = _flight(r, fighter, strike, yards)
    if r.applies(FLYING):
        score = best_of(fighter, "DX", "Jumping").plus(hindrances(r.state, fighter))
        with r.incidentally():
            jumped = r.roll(who, "balance", score, FLYING).succeeded
        if not jumped:
            replan(r, who, ())
            fall_down(r, who, FLYING.id)
            return
    next_up(r, who, Vault(most if yards == most // 36 else max(12, 36 * yards)), *flight)


def _flight(r: Referee, fighter: Fighter, strike: Strike, yards: int) -> list[Walk]:
    """With no map, straight on is toward the foe."""
    heading = Heading((strike.target,) if strike.target in fighter.apart else ())
    return [heading.of(walk) for walk in running.flight(r, fighter, [], yards)]


def _yards_needed(r: Referee, fighter: Fighter, strike: Strike, most: int) -> int:
    """The shortest jump that leaves the foe in reach. Where nothing is measured, it is the whole jump."""
    most = min(most, fighter.apart.get(strike.target, most))
    if strike.kind in RANGED or not distances(fighter, r[strike.target]):
        return most
    jumps = (*range(1, min(most, running.MAX_FLIGHT) + 1), 0)
    return next((yards for yards in jumps if r.allows(partial(_land, fighter, yards, strike))), most)


def _land(fighter: Fighter, yards: int, strike: Strike, r: Referee) -> None:
    for walk in running.flight(r, fighter, [], yards):
        if walk.paces:
            shift(r, fighter.name, walk.paces[-1].to, FLYING.id, walk.paces[-1].facing, yards)
        widen(r, fighter.name, strike.target, -yards, FLYING.id)
    attack_roll.prepare(r, fighter.name, strike)


@hooks.TO_HIT.attach(place=-45)
def in_mid_air(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if _FLAG.on(attempt.strike) and not shoots_heroically(state, attempt):
        yield FLYING(-FLYING[state].penalty, "Flying Attack")
