"""Kiai and Push, which are verbs and can also be written as `technique=`."""

from attrs import asdict

from fightlog.engine.commands.cinematic import Kiai, Push
from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import THE_VERB, Number, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.attack import attack_roll, declaring
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.injury.wounds import MENTAL_STUN, STUN, afflict
from fightlog.engine.rules.martial.cinematic import mastery, power_blow
from fightlog.events.copying import but
from fightlog.events.gear import Damage
from fightlog.events.setup import Technique
from fightlog.events.wounds import ConditionEnded
from fightlog.projections.state import State

KIAI = rule(
    "cinematic.kiai",
    "Kiai is an attack: a contest against Will, at -1 per {yards} full yards. A win stuns the foe mentally.",
    "B203",
    yards=Number(2, 1),
)
PUSH = rule(
    "cinematic.push",
    "Push is a bare-handed shove at that skill. It rolls swing, for the higher of ST and the skill.",
    "B216",
    fixed=THE_VERB,
)

_VERBS: dict[str, type[Attack]] = {"kiai": Kiai, "push": Push}
_TECHNIQUES: dict[str, tuple[Technique, ...]] = {
    name: (Technique(name),) for name in (*_VERBS, power_blow.SKILL)
}
# What the maneuver itself puts on each of its strikes.
_FOOTWORK = ("two-steps", "going-low", "giant-step")

handles(Kiai, Push)(declaring.declare_attack)


@hooks.TECHNIQUES.attach()
def as_techniques() -> dict[str, tuple[Technique, ...]]:
    return _TECHNIQUES


@hooks.REWORDING.attach()
def as_its_verb(r: Referee, command: Attack) -> Attack:
    if isinstance(command, Kiai | Push):
        name = "kiai" if isinstance(command, Kiai) else "push"
    elif command.technique in _VERBS and command.technique not in r.state.techniques:
        name = command.technique
    else:
        return command
    verb = _VERBS[name]
    if command.technique not in ("", name) or command.kind not in ("melee", verb.kind):
        r.stop(KIAI if verb is Kiai else PUSH, f"{name.title()} is an attack of its own, and joins no other.")
    return but(verb(**asdict(command, recurse=False)), technique="" if verb is Kiai else name)


def _is_push(attempt: Attempt) -> bool:
    return attempt.strike.kind == "shove" and attempt.technique is _TECHNIQUES["push"][0]


@hooks.CHECKING.attach()
def check_kiai_and_push(r: Referee, attempt: Attempt) -> None:
    strike = attempt.strike
    if strike.kind == "kiai":
        mastery.level_in(r, attempt.attacker, "kiai")
        options = [flag for flag in strike.options if flag not in _FOOTWORK]
        aimed = strike.location != "torso" or strike.deceptive or strike.rapid
        if options or aimed or attempt.item.name != "punch":
            r.stop(KIAI, "A Kiai is a shout. It takes no weapon, location or attack option.")
        if attempt.attacker.turn.option in ("determined", "strong", "long"):
            r.refuse(KIAI, f"A Kiai gains nothing from a {attempt.attacker.turn.option} attack.")
    elif _is_push(attempt):
        mastery.level_in(r, attempt.attacker, "push")
        if not attempt.item.gear.natural:
            r.stop(PUSH, "A Push is made bare-handed.")


@hooks.REACHING.attach(place=1000)
def within_earshot(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    return () if attempt.strike.kind == "kiai" else yards


def _shout(r: Referee, attempt: Attempt) -> None:
    who, foe, yards = attempt.attacker.name, attempt.target, attempt.yards or 0
    distance = KIAI(-(yards // KIAI[r.state].yards), f"{yards} yards")
    mine = mastery.level_in(r, attempt.attacker, "kiai").plus([distance])
    won = r.contest(who, mine, foe.name, Score("Will", foe.sheet.will), KIAI) > 0
    if won and r.applies(STUN) and "stunned" not in foe.conditions:
        afflict(r, foe.name, "stunned", KIAI)
        afflict(r, foe.name, MENTAL_STUN, KIAI)
    mastery.pay(r, who, "kiai")


attack_roll.CONTESTS["kiai"] = _shout


@hooks.after(ConditionEnded)
def clear_the_mind(r: Referee, ended: ConditionEnded) -> None:
    if ended.condition == "stunned" and MENTAL_STUN in r[ended.who].conditions:
        r.emit(ConditionEnded(ended.who, MENTAL_STUN, rule=ended.rule))


@hooks.ATTACKING_AT.attach()
def skill_of_a_push(r: Referee, attempt: Attempt) -> Score | None:
    return mastery.level_in(r, attempt.attacker, "push") if _is_push(attempt) else None


@hooks.SHOVING.attach(place=1)
def force_of_a_push(state: State, attempt: Attempt, damage: Damage) -> Damage:
    if not _is_push(attempt):
        return damage
    fighter = state.fighters[attempt.attacker.name]
    st = max(fighter.sheet.st * power_blow.times_st(fighter), fighter.skills["push"])
    if st == fighter.sheet.st:
        return wielding.thrust_or_swing(fighter, "sw")
    return Damage("", *armory.st_damage(st, "sw"))
