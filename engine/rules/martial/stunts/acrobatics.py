"""Acrobatic movement: stunts within a Move, and the Acrobatic Attack."""

from collections.abc import Iterator
from contextlib import nullcontext
from itertools import product
from typing import Annotated, Literal

from fightlog.engine.commands.base import Bare, Declaration, Maneuver, Span
from fightlog.engine.commands.combat import Attack, Move
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.kernel.stack import replan, runs
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import attack_roll, ranged
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.basics import armory
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.basics.fighters import halved, hindrances, move_of
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.injury.wounds import roll_damage, wound
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.engine.rules.martial.stunts import course
from fightlog.engine.rules.movement import postures, walking
from fightlog.events.copying import but
from fightlog.events.frames import Stunt
from fightlog.events.rolls import Modifier
from fightlog.events.stunts import StuntTried
from fightlog.projections.state import Fighter, State

STUNT = rule(
    "stunt.move",
    "A stunt is an Acrobatics roll within a Move, made on one's feet. The next dodge is +{bonus} if it "
    "worked, and -{penalty} if not.",
    "MA105",
    bonus=Number(2),
    penalty=Number(2),
)
VAULT = rule(
    "stunt.vault",
    "A vault or dive takes {run_up} yards of run-up and {points} movement point. It is -{gap} through a gap, "
    "and -{repeat} more for each repeat. A failure falls; a critical one also collides.",
    "MA105",
    run_up=Number(2),
    points=Number(1),
    gap=Number(4),
    repeat=Number(2),
)
SWING = rule(
    "stunt.swing", "A swing takes the range penalty for its span, and a failure falls.", "MA105", "reading"
)
TUMBLE = rule(
    "stunt.tumble",
    "Ranged attacks on someone tumbling are at -{penalty}. A failed tumble goes half Move at most.",
    "MA105",
    "reading",
    penalty=Number(2),
)
ATTACK = rule(
    "attack.acrobatic",
    "Acrobatic Attack: a Move and Attack with a stunt, at a further -{penalty} to the stunt and to hit.",
    "MA107",
    penalty=Number(2),
)

_RULE_OF = {"vault": VAULT, "dive": VAULT, "swing": SWING, "tumble": TUMBLE}
_Kind = Annotated[
    Literal["stunt", "vault", "dive", "swing", "tumble", "skid", "slide", "bounce", "spin"], Bare("stunt")
]
_ON_A_MOVE = VerbOption(Move, "acrobatic", 2, _Kind, "Stunt", ("vault", "dive", "swing", "tumble", "spin"))
_ON_AN_ATTACK = AttackOption(
    Attack, "acrobatic", 2, _Kind, "Stunt", ("vault", "tumble", "spin"), marks=("lasting", "moving")
)
_DETAILS = {"gap": bool, "stunts": Annotated[int, Span(1, 10)], "span": Annotated[int, Span(1, 1000)]}
for _verb, _key in product((Move, Attack), _DETAILS):
    VerbOption(_verb, _key, 2, _DETAILS[_key])
_GOES_WITH = {"gap": VAULT, "stunts": VAULT, "span": SWING}
course.SHAPING.update(_GOES_WITH, acrobatic=STUNT)
SPELLINGS["acrobatic-attack"] = Spelling(ATTACK, Attack, _ON_AN_ATTACK, offered_with=("acrobatics",))


def _kind(command: Declaration) -> str:
    return command.extras.get("acrobatic", "") if isinstance(command, Move | Attack) else ""


def _count(command: Declaration) -> int:
    return int(command.extras.get("stunts", 1))


def acrobatics(state: State, fighter: Fighter) -> Score:
    """The skill or its default, with what hinders any DX-based roll."""
    unskilled = postures.ACROBATIC[state].unskilled_penalty
    level = fighter.skills.get("acrobatics")
    score = (
        Score("Acrobatics", level)
        if level is not None
        else Score(f"Acrobatics (DX-{unskilled})", fighter.sheet.dx - unskilled)
    )
    return score.plus(hindrances(state, fighter, acting=False))


def dodges_of(fighter: Fighter) -> int:
    return sum(kind == "dodge" for kind, _ in fighter.turn.defenses)


def to_next_dodge(state: State, tried: StuntTried, why: Rule) -> Modifier:
    if tried.worked:
        return why(why[state].bonus, tried.stunt.replace("-", " "))
    return why(-why[state].penalty, f"botched {tried.stunt.replace('-', ' ')}")


def shoots_heroically(state: State, attempt: Attempt) -> bool:
    """A Heroic Archer's shot takes no penalty from a stunt or a jump."""
    is_archer = level_of(state, attempt.attacker, "heroic-archer") and ranged.HEROIC.id not in attempt.waived
    return bool(is_archer and attempt.mode.ranged and armory.is_bow(attempt.item.gear))


@hooks.DECLARING.attach()
def check_details(r: Referee, command: Declaration) -> None:
    for key, needed in _GOES_WITH.items() if command.extras and isinstance(command, Move | Attack) else ():
        if key in command.extras and _RULE_OF.get(_kind(command)) is not needed:
            kinds = " or ".join(f"acrobatic={kind}" for kind, each in _RULE_OF.items() if each is needed)
            r.stop(needed, f"`{key}` goes with {kinds}.")


@walking.ALLOWING.attach()
def pay_for_vaults(r: Referee, command: Maneuver, allowance: walking.Allowance) -> walking.Allowance:
    if _RULE_OF.get(_kind(command)) is not VAULT or not r.applies(VAULT):
        return allowance
    points = VAULT[r.state].points
    caveat = VAULT, f"Each {_kind(command)} takes {points} of them."
    return but(allowance, reserved=allowance.reserved + points * _count(command), caveat=caveat)


@hooks.DECLARED.attach(place=10)
def plan_stunts(r: Referee, command: Declaration) -> None:
    command = course.as_meant(r, command)
    if not (kind := _kind(command)):
        return
    assert isinstance(command, Maneuver)
    who, why = command.who, _RULE_OF.get(kind, STUNT)
    if r[who].posture not in postures.UPRIGHT:
        r.refuse(STUNT, f"{who} is {r[who].posture}, and must be on their feet for a stunt.")
    walking.check_free_to_move(r, r[who])
    length, run_up = course.length(r, who), VAULT[r.state].run_up if why is VAULT else 0
    if length < run_up:
        r.refuse(VAULT, f"A {kind} needs {run_up} yards of run-up, and {who} moves {length}.")
    course.insert(
        r, who, run_up, *(Stunt(kind, _difficulty(r, command, length, nth)) for nth in range(_count(command)))
    )


def _difficulty(r: Referee, command: Maneuver, length: int, earlier: int) -> tuple[Modifier, ...]:
    span = int(command.extras.get("span", length)) if _kind(command) == "swing" else 0
    return r.counted(
        [
            VAULT(-VAULT[r.state].gap if "gap" in command.extras else 0, "through a gap"),
            VAULT(-VAULT[r.state].repeat * earlier, "repeated"),
            SWING(ranged.range_penalty(span), f"{span} yards"),
            ATTACK(-ATTACK[r.state].penalty if isinstance(command, Attack) else 0, "Acrobatic Attack"),
        ]
    )


@runs(Stunt)
def run_stunt(r: Referee, who: str, stunt: Stunt) -> None:
    fighter, why = r[who], _RULE_OF.get(stunt.kind, STUNT)
    if fighter.posture not in postures.UPRIGHT:
        r.refuse(STUNT, f"{who} is {fighter.posture}, and must be on their feet for a stunt.")
    score = acrobatics(r.state, fighter).plus(stunt.modifiers)
    with r.incidentally() if fighter.turn.maneuver == "move-and-attack" else nullcontext():
        rolled = r.roll(who, "acrobatics", score, why, optional=not fighter.turn.stunts)
    r.emit(StuntTried(who, stunt.kind, rolled.succeeded, dodges_of(fighter), rule=why.id))
    if rolled.succeeded or why is STUNT or not r.applies(why):
        return
    if why is TUMBLE:
        course.shorten(r, who, halved(move_of(r.state, fighter, r.waived)))
        return
    replan(r, who, ())
    fall_down(r, who, why.id)
    if rolled.critical and why is VAULT:
        damage = attack_roll.slam_damage(r.state, fighter.sheet.hp, fighter.turn.moved)
        wound(r, who, roll_damage(r, who, damage, rule=VAULT), damage, "torso")


@hooks.TO_HIT.attach(place=-45)
def in_mid_stunt(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if _ON_AN_ATTACK.on(attempt.strike) and not shoots_heroically(state, attempt):
        yield ATTACK(-ATTACK[state].penalty, "Acrobatic Attack")
    if attempt.mode.ranged and any(
        each.stunt == "tumble" and each.worked for each in attempt.target.turn.stunts
    ):
        yield TUMBLE(-TUMBLE[state].penalty, "tumbling target")


@offers.ON_TURN.attach(place=4)
def offer_stunts(state: State, fighter: Fighter) -> Iterator[Declaration]:
    if "acrobatics" not in fighter.skills:
        return
    tumble = _ON_A_MOVE.given("tumble")
    if fighter.at and fighter.facing:
        yield Move(fighter.name, path=(fighter.facing,), extras=tumble)
    else:
        yield Move(fighter.name, yards=1, extras=tumble)
        yield Move(fighter.name, yards=VAULT[state].run_up + 1, extras=_ON_A_MOVE.given("vault"))
