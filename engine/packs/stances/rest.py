"""The three rests: what each needs, what spoils it, and what it gains."""

from collections.abc import Iterator

from fightlog.engine.commands.base import Answer, Declaration, OnTurn
from fightlog.engine.commands.combat import ActiveDefense, Attack, ChangePosture, End, Pass, Wait
from fightlog.engine.commands.readiness import Drop, FastDraw, Flip, Snatch
from fightlog.engine.commands.stances import EnterStance
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.packs.stances import ledger
from fightlog.engine.packs.stances.layer import (
    STANCES,
    TOP_LEVEL,
    end_stance,
    level,
    number,
    reading,
    stamina,
    stance_of,
)
from fightlog.engine.packs.stances.sheet import recovery_for
from fightlog.engine.rules.gm.edits import EDIT
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.combat import DefenseMade, HitLanded
from fightlog.events.frames import Hit, Step, Walk
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.stances import PhysiqueLost, Rest, RestContinued, RestDisturbed, RollForgone, Stance
from fightlog.events.turns import ManeuverTaken, Moved, TurnStarted
from fightlog.events.words import slug
from fightlog.events.wounds import Injured
from fightlog.projections.state import Fighter, State, place_of

STILL = STANCES.rule(
    "rest.still",
    "Resting takes the maneuver, and gains as the next turn starts. A task, move or injury cancels the gain, "
    "and a hit ends the rest. Whoever leaves a rest on being attacked has no action in that phase.",
    standing="reading",
)
LIGHT = STANCES.rule(
    "rest.light",
    "Light rest gains PHY / 4, at most 5, plus Combat Arts. It allows no attack, and a parry, block or check "
    "of an active skill cancels the gain.",
    standing="reading",
)
MEDIUM = STANCES.rule(
    "rest.medium",
    "Crouching or leaning, with food or drink, gain Recovery for 1 SC crossed or -1 PHY. "
    "No moving until its phases are over; -4 to notice and think.",
    standing="house",
)
HEAVY = STANCES.rule(
    "rest.heavy",
    "Gain twice Recovery for 3 SC crossed or -2 PHY, doubled with no food or drink. "
    "No rolls but to survive, and getting going takes a maneuver, even after a hit.",
    standing="house",
)

_HIT_ENDS = reading("hit-ends-rest", "a hit ends the stance, besides cancelling the gain.", STILL)
_DEFENSE = reading("defense-is-task", "defending cancels the gain.", STILL, ("off", "on"))
_WEAKENS = reading("phy-lowers-recovery", "a temporary loss of PHY lowers Recovery.", STILL, ("off", "on"))
_PHY_LEVEL = number("phy-per-level", 4, "points of PHY for each SC that Light rest gains.", LIGHT, least=1)
_CAP = reading("rest-cap", "which rests gain at most 5, plus Combat Arts.", LIGHT, ("light", "all"))
_DROWSY = number("medium-rest-penalty", 4, "the penalty to notice, think, and resist fright.", MEDIUM)
_HUNGRY = number("heavy-rest-hunger", 2, "what multiplies the price with no food or drink.", HEAVY, least=1)
_SURVIVES = reading("heavy-rest-survival", "rolls to survive injury are still made.", HEAVY)

_RULES: dict[Stance, Rule] = {"light-rest": LIGHT, "medium-rest": MEDIUM, "heavy-rest": HEAVY}
_PRICES = {"medium-rest": {"cross": 1, "phy": 1}, "heavy-rest": {"cross": 3, "phy": 2}}
_PROVISIONS = {"food", "drink", "ration", "rations", "water", "waterskin", "wineskin", "canteen"}
_SURVIVAL = ("knockdown", "death", "consciousness", "recovery")
# The first word of what is rolled against, for a roll to notice, to think or to keep one's nerve.
_WITS = {"iq", "per", "will", "wil", "intuition", "observation", "search", "tactics", "tracking", "fright"}
_ACTIVE_SKILLS = (Attack, Wait, FastDraw, Flip, Snatch)
# Skills that work by themselves, while their owner sits still.
_PASSIVE_SKILLS = {"intuition", "observation", "combat-arts", "meditation", "breath-control", "body-language"}
_A_HIT = "a hit"


def _has_provisions(state: State, fighter: Fighter) -> bool:
    carried = [item for item in state.owned_by(fighter) if item.state not in ("dropped", "broken")]
    return any(_PROVISIONS & {*item.name.split("-"), *slug(item.gear.name).split("-")} for item in carried)


def is_bound(state: State, fighter: Fighter) -> bool:
    """Whether a Medium rest still has phases to run."""
    rest = stamina(fighter).rest
    if rest is None or state.round != rest.until or state.turn is None:
        return rest is not None and state.round < rest.until
    return place_of(state, state.turn) < place_of(state, fighter.name)


def _must_get_going(fighter: Fighter) -> bool:
    return stance_of(fighter) == "heavy-rest" or stamina(fighter).roused


def _check_phase_is_unspent(r: Referee, fighter: Fighter) -> None:
    """The phase in which an attack finds someone resting is one of rest, whatever stance follows."""
    if stamina(fighter).rest_ended in ((r.state.round, _A_HIT), (r.state.round, "attacked")):
        for broken in (STILL, LIGHT):
            r.refuse(broken, f"{fighter.name} was resting in this phase, and can take no action in it.")


def _price(state: State, fighter: Fighter, rest: Rest) -> int:
    price = _PRICES.get(rest.depth, {}).get(rest.pay, 0)
    hungry = rest.depth == "heavy-rest" and not _has_provisions(state, fighter)
    return price * _HUNGRY.of(state) if hungry else price


def _can_pay(state: State, fighter: Fighter, rest: Rest) -> bool:
    figures = stamina(fighter)
    return _price(state, fighter, rest) <= (figures.sc_max if rest.pay == "cross" else figures.phy)


def settle_down(r: Referee, command: EnterStance) -> Rest:
    who, fighter, depth = command.who, r[command.who], command.stance
    until = r.state.round + (command.phases or 1) if depth == "medium-rest" else 0
    rest = Rest(depth, command.pay or "cross", until)
    if fighter.turn.again and fighter.last.maneuver not in ("rest", "do-nothing"):
        r.refuse(STILL, f"{who} has acted in this phase, and cannot spend it resting.")
    if depth == "medium-rest":
        if fighter.posture != "crouching" and "leaning" not in fighter.conditions:
            r.refuse(MEDIUM, f"Medium rest needs {who} crouching, or leaning on something.")
        if not _has_provisions(r.state, fighter):
            r.refuse(MEDIUM, f"Medium rest needs food or drink, and {who} carries neither.")
    if not _can_pay(r.state, fighter, rest):
        what = "SC to cross" if rest.pay == "cross" else "PHY to lose"
        r.refuse(
            _RULES[depth], f"Each gain needs {_price(r.state, fighter, rest)} {what}, which {who} lacks."
        )
    take_maneuver(r, who, "rest", rule=STILL)
    return rest


def leave(r: Referee, fighter: Fighter, to: Stance, *, attacked: bool) -> None:
    """What it takes to change from a rest to another stance."""
    who = fighter.name
    if is_bound(r.state, fighter):
        r.refuse(MEDIUM, _bound(fighter))
    if to == "precautionary":
        _check_phase_is_unspent(r, fighter)
    if _must_get_going(fighter) and not attacked and r.applies(HEAVY):
        if to != "none":
            r.stop(HEAVY, f"{who} must first get going with `stance none`, which takes the maneuver.")
        take_maneuver(r, who, "get-going", rule=HEAVY)
    if r.state.turn == who and fighter.turn.stances.rest:
        _disturb(r, who, "a change of stance")


def _bound(fighter: Fighter) -> str:
    rest = stamina(fighter).rest
    assert rest is not None
    return f"{fighter.name} is bound to the rest until their turn in round {rest.until}."


def _disturb(r: Referee, who: str, cause: str) -> None:
    turn = r[who].turn.stances
    if (turn.rest or stamina(r[who]).rest) and not turn.disturbed:
        r.impose(RestDisturbed(who, cause, rule=STILL.id))


@STANCES.at(hooks.DECLARING, place=-1)
def check_rest_allows(r: Referee, command: Declaration) -> None:
    if isinstance(command, ActiveDefense) and (
        command.retreat or command.dive or command.sideslip or command.slip
    ):
        _check_may_move(r, r[command.who])
    if not isinstance(command, OnTurn) or isinstance(command, Answer | Pass | End | EnterStance):
        return
    who, stance = command.who, stance_of(r[command.who])
    if stance not in _RULES:
        if isinstance(command, Drop) or (isinstance(command, ChangePosture) and _must_get_going(r[who])):
            return
        if _must_get_going(r[who]):
            r.refuse(HEAVY, f"{who} must first get going with `stance none`, which takes the maneuver.")
        else:
            _check_phase_is_unspent(r, r[who])
        return
    if r[who].turn.stances.rest and not isinstance(command, ChangePosture | Drop):
        for broken in (STILL, _RULES[stance]):
            r.refuse(broken, f"{who} has spent this phase resting, and can take no action in it.")
    elif stance == "heavy-rest" and not isinstance(command, ChangePosture | Drop):
        r.refuse(HEAVY, f"{who} must first get going with `stance none`, which takes the maneuver.")
    elif isinstance(command, _ACTIVE_SKILLS):
        r.refuse(_RULES[stance], f"Resting, {who} can use no active skill. Change stance first.")
    elif isinstance(command, ChangePosture) and is_bound(r.state, r[who]):
        r.refuse(MEDIUM, _bound(r[who]))
    _disturb(r, who, "moving" if command.syntax == "move" else "a task")


@STANCES.at(hooks.DECLARED)
def end_rest_on_rising(r: Referee, command: Declaration) -> None:
    if not isinstance(command, ChangePosture) or stance_of(r[command.who]) != "medium-rest":
        return
    if (
        r[command.who].posture != "crouching"
        and "leaning" not in r[command.who].conditions
        and r.applies(MEDIUM)
    ):
        end_stance(r, command.who, "no longer crouching", MEDIUM)


def _check_may_move(r: Referee, fighter: Fighter) -> None:
    if stance_of(fighter) == "heavy-rest":
        r.refuse(HEAVY, f"{fighter.name} cannot move in Heavy rest.")
    elif is_bound(r.state, fighter):
        r.refuse(MEDIUM, _bound(fighter))
    elif stance_of(fighter) == "medium-rest" and r.applies(MEDIUM):
        end_stance(r, fighter.name, "moving", MEDIUM)


@STANCES.at(hooks.PERFORMING)
def check_rest_allows_walking(r: Referee, who: str, steps: tuple[Step, ...]) -> None:
    if any(isinstance(step, Walk) and step.length for step in steps):
        _check_may_move(r, r[who])


@STANCES.after(ManeuverTaken, place=-2)
def continue_rest(r: Referee, event: ManeuverTaken) -> None:
    fighter = r[event.who]
    if event.maneuver == "do-nothing" and stamina(fighter).rest and not fighter.turn.stances.disturbed:
        r.emit(RestContinued(event.who, rule=STILL.id))


@STANCES.after(Moved)
def disturb_by_moving(r: Referee, event: Moved) -> None:
    if event.rule != EDIT.id:
        _disturb(r, event.who, "moving")


@STANCES.after(Injured)
def disturb_by_injury(r: Referee, event: Injured) -> None:
    if event.hp and event.rule != EDIT.id:
        _disturb(r, event.who, "injury")


@STANCES.after(DefenseMade)
def disturb_by_defending(r: Referee, event: DefenseMade) -> None:
    if _DEFENSE.on(r.state):
        _disturb(r, event.who, "defending")


@STANCES.after(SuccessRolled)
def disturb_by_active_skill(r: Referee, event: SuccessRolled) -> None:
    fighter, skill = r[event.who], slug(event.label)
    if stance_of(fighter) not in _RULES or not r.applies(LIGHT):
        return
    checks = event.purpose == "check" and skill in fighter.skills and skill not in _PASSIVE_SKILLS
    if checks or (event.purpose == "defense" and skill.startswith(("parry", "block"))):
        _disturb(r, event.who, "an active skill")


@STANCES.after(HitLanded)
def disturb_by_hit(r: Referee, event: HitLanded) -> None:
    _disturb(r, event.who, _A_HIT)
    if stamina(r[event.who]).rest and _HIT_ENDS.on(r.state) and r.applies(STILL):
        end_stance(r, event.who, _A_HIT, STILL)


@STANCES.after(TurnStarted, place=-2)
def gain_from_rest(r: Referee, event: TurnStarted) -> None:
    who, fighter = event.who, r[event.who]
    rest = fighter.last.stances.rest
    if rest is None or fighter.last.stances.disturbed or fighter.turn.again:
        return
    rule, cause = _RULES[rest.depth], rest.depth.replace("-", " ").capitalize()
    if not _can_pay(r.state, fighter, rest):
        end_stance(r, who, "nothing left to pay its price with", rule)
        return
    price = _price(r.state, fighter, rest)
    gain = _gain(r.state, fighter, rest)
    if price and rest.pay == "cross":
        ledger.cross(r, who, price, cause, rule)
    elif price:
        r.emit(PhysiqueLost(who, price, cause, rule=rule.id))
    ledger.recover(r, who, gain, cause, rule)


def _gain(state: State, fighter: Fighter, rest: Rest) -> int:
    figures, arts = stamina(fighter), level(fighter, "combat-arts")
    if rest.depth == "light-rest":
        return min(TOP_LEVEL, figures.phy // _PHY_LEVEL.of(state)) + arts
    recovery = figures.sheet.recovery
    if _WEAKENS.on(state):
        recovery -= recovery_for(state, figures.sheet.phy) - recovery_for(state, figures.phy)
    gain = recovery * 2 if rest.depth == "heavy-rest" else recovery
    return min(gain, TOP_LEVEL + arts) if _CAP.of(state) == "all" else gain


@STANCES.at(hooks.SURE_HIT)
def hit_heavy_rester(r: Referee, attempt: Attempt) -> bool:
    return stance_of(attempt.target) == "heavy-rest" and r.applies(HEAVY)


@STANCES.at(hooks.DEFENDING)
def refuse_defense_in_heavy_rest(r: Referee, fighter: Fighter, hit: Hit | None) -> None:
    """A hit that was rolled means that the GM waived the rule, so the defense stands too."""
    if stance_of(fighter) == "heavy-rest" and (hit is None or "unrolled" in hit.nature):
        r.refuse(HEAVY, f"{fighter.name} is in Heavy rest, and makes no rolls.")


def drowsiness(state: State, fighter: Fighter, label: str) -> Iterator[Modifier]:
    if stance_of(fighter) == "medium-rest" and slug(label).split("-")[0] in _WITS:
        yield MEDIUM(-_DROWSY.of(state), "Medium rest")


def is_too_deep(r: Referee, who: str, purpose: str) -> bool:
    """Whether Heavy rest rules the roll out. A defense has been ruled on already."""
    allowed = purpose == "defense" or (purpose in _SURVIVAL and _SURVIVES.on(r.state))
    return stance_of(r[who]) == "heavy-rest" and not allowed and r.applies(HEAVY)


def forgo(r: Referee, who: str, purpose: str, score: Score) -> SuccessRolled:
    """The worst plain failure, for the rule that asked. No dice fall, and it is not recorded as a roll."""
    if purpose == "check" and getattr(r.command, "who", "") == who:
        r.stop(HEAVY, f"{who} is in Heavy rest, and makes no rolls.")
    r.emit(RollForgone(who, score.label, rule=HEAVY.id))
    target = r.target(score)
    total = max(18, target + 1)
    return SuccessRolled(
        who=who,
        purpose=purpose,
        label=score.label,
        total=total,
        base=score.base,
        target=target,
        margin=target - total,
        outcome="failure",
    )
