"""`check` with a cinematic skill. Only Power Blow's has its effect applied."""

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.improvising import Check
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.rules.martial.cinematic import mastery, power_blow
from fightlog.events.improvising import ContestDecided
from fightlog.events.rolls import SuccessRolled

_TRIPLE = VerbOption(Check, "triple", 2)


def _skill_in(command: Declaration) -> str:
    """The cinematic skill that it checks, whatever specialty or modifier follows the name."""
    if not isinstance(command, Check):
        return ""
    name = command.against.partition("-(")[0].rstrip("0123456789").rstrip("+-")
    return name if name in mastery.FEATS else ""


@hooks.DECLARING.attach()
def check_is_a_master(r: Referee, command: Declaration) -> None:
    if not isinstance(command, Check):
        return
    skill = _skill_in(command)
    if _TRIPLE.of(command) and skill != power_blow.SKILL:
        r.stop(power_blow.POWER, "Only a Power Blow can be `triple`.")
    if skill:
        mastery.check_may_use(r, r[command.who], skill)


@hooks.ROLLING.attach()
def time_taken(r: Referee, who: str, purpose: str, score: Score, rule: Rule) -> Score:
    command = r.command
    if purpose != "check" or not isinstance(command, Check) or who != command.who:
        return score
    skill, fighter = _skill_in(command), r[who]
    if not skill or not mastery.FEATS[skill].timed:
        return score
    turns = fighter.turn.focus if fighter.turn.maneuver else fighter.last.focus
    tripled = power_blow.for_tripling(r.state, bool(_TRIPLE.of(command)))
    return score.plus([mastery.for_time_taken(r.state, turns), tripled])


@hooks.DECLARED.attach()
def settle_up(r: Referee, command: Declaration) -> None:
    if not isinstance(command, Check) or not (skill := _skill_in(command)):
        return
    last = next(event for event in reversed(r.events) if isinstance(event, SuccessRolled | ContestDecided))
    worked = last.succeeded if isinstance(last, SuccessRolled) else last.margin > 0
    if worked and skill == power_blow.SKILL:
        power_blow.gather(r, command.who, bool(_TRIPLE.of(command)))
    mastery.pay(r, command.who, skill, left_to_gm=worked and skill != power_blow.SKILL)
