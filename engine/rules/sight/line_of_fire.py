"""Shooting past others, and hitting them by mistake."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import action_of, next_up, replan, runs
from fightlog.engine.rules.attack import attack_roll
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import arc_to, distances, head_of, hexes_of, is_wall
from fightlog.engine.rules.movement.postures import UPRIGHT
from fightlog.events.combat import HitLanded
from fightlog.events.copying import but
from fightlog.events.frames import Defending, Hit, Stray
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.sight import ShotStrayed
from fightlog.projections.state import Fighter, State

IN_THE_WAY = rule(
    "sight.in-the-way",
    "On a map, a ranged attack is -{penalty} for each figure on its feet between shooter and target.",
    "B389",
    penalty=Number(4),
)
BYSTANDER = rule(
    "sight.bystander",
    "A miss, unless critical, attacks each figure in the way, nearest first, until one is struck: at the "
    "worse of {skill} and the skill to hit them on purpose.",
    "B389",
    skill=Number(9),
)


def in_the_way(state: State, attempt: Attempt) -> list[Fighter]:
    """Nearest first. Of the lines to the target, the shooter takes the clearest."""
    here, ends = head_of(attempt.attacker), (attempt.attacker.name, attempt.target.name)
    if here is None or not attempt.mode.ranged:
        return []
    others = [
        f
        for f in state.fighters.values()
        if f.name not in ends and f.posture in UPRIGHT and f.status != "fled" and not f.hidden
    ]
    if not others:
        return []
    lines = [line for at in hexes_of(attempt.target) for line in hexes.lines(here, at)]
    clear = [line for line in lines if not any(is_wall(state, at) for at in line)] or lines
    return min(([f for at in line for f in others if f.at == at] for line in clear), key=len, default=[])


@hooks.TO_HIT.attach(place=50)
def past_others(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if count := len(in_the_way(state, attempt)):
        yield IN_THE_WAY(-IN_THE_WAY[state].penalty * count, f"{count} in the line of fire")


@hooks.THROWN.attach()
def go_astray(r: Referee, attempt: Attempt, rolled: SuccessRolled, hit: Hit | None) -> Hit | None:
    others = [] if hit or rolled.critical else in_the_way(r.state, attempt)
    if others and r.applies(BYSTANDER):
        next_up(r, attempt.attacker.name, *(_stray(r, attempt, other) for other in others))
    return hit


def _stray(r: Referee, attempt: Attempt, other: Fighter) -> Stray:
    shooter = attempt.attacker
    strike = but(attempt.strike, target=other.name, location="torso", at_item="", arc=None, speed=None)
    yards, arc = distances(shooter, other)[0], arc_to(other, shooter)
    attempt = but(attempt, target=other, strike=strike, at_item=None, yards=yards, arc=arc)
    skill = min(BYSTANDER[r.state].skill, r.target(attack_roll.score_for(r, attempt, "torso")))
    hit = attack_roll.blow_of(r, attempt, "torso")
    return Stray(but(hit, nature=(*hit.nature, "stray")), skill)


@runs(Stray)
def run_stray(r: Referee, who: str, stray: Stray) -> None:
    if r.applies(BYSTANDER):
        r.emit(ShotStrayed(who, stray.hit.strike.target, rule=BYSTANDER.id))
        if r.roll(who, "hit", Score("a stray shot", stray.skill), BYSTANDER).succeeded:
            r.stack.append(Defending(stray.hit))


@hooks.after(HitLanded)
def go_no_further(r: Referee, event: HitLanded) -> None:
    steps = action_of(r, event.attacker).steps
    if steps and isinstance(steps[0], Stray):
        replan(r, event.attacker, [step for step in steps if not isinstance(step, Stray)])
