"""Power Blow: a multiple of ST for one attack."""

from collections.abc import Iterator
from typing import Annotated, Literal

from fightlog.engine.commands.base import Bare
from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import skill_damage
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.basics.fighters import shock_on
from fightlog.engine.rules.martial.cinematic import mastery
from fightlog.events.cinematic import PowerGathered, PowerSpent
from fightlog.events.copying import but
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, State

POWER = rule(
    "cinematic.power-blow",
    "Power Blow, as a `check` or with the attack: ST x{double} for the damage of the next blow, shove or "
    "throw, this turn or next. At a further -{penalty}, x{triple}.",
    "B215",
    "reading",
    double=Number(2, 1, 10),
    triple=Number(3, 1, 10),
    penalty=Number(10),
)
SKILL = "power-blow"
_OPTION = AttackOption(
    Attack, SKILL, 2, Annotated[Literal["double", "triple"], Bare("double")], picker="Effort", place=34
)


def for_tripling(state: State, triple: bool) -> Modifier:
    return POWER(-POWER[state].penalty * triple, "to triple ST")


def gather(r: Referee, who: str, triple: bool) -> None:
    r.impose(PowerGathered(who, int(POWER[r.state]["triple" if triple else "double"]), rule=POWER.id))


def times_st(fighter: Fighter) -> int:
    return fighter.turn.power or fighter.last.power or 1


def _is_asked(state: State, attempt: Attempt) -> bool:
    named = attempt.strike.technique == SKILL and SKILL not in state.techniques
    return named or bool(_OPTION.on(attempt.strike))


def _rests_on_st(attempt: Attempt) -> bool:
    kind = attempt.strike.kind
    return kind == "shove" or (kind in ("melee", "throw") and bool(attempt.mode.damage.base))


@hooks.CHECKING.attach()
def check_power_blow(r: Referee, attempt: Attempt) -> None:
    if _is_asked(r.state, attempt) and attempt.strike.kind != "feint":
        mastery.level_in(r, attempt.attacker, SKILL)
        if not _rests_on_st(attempt):
            r.stop(POWER, "Power Blow goes with a blow, shove or throw whose damage comes from ST.")
    elif _is_asked(r.state, attempt) and attempt.attacker.turn.option != "feint":
        r.stop(POWER, "A feint does no damage, so Power Blow has nothing to add to.")


@hooks.STRIKING.attach()
def summon_power(r: Referee, attempt: Attempt) -> None:
    fighter = attempt.attacker
    # Several attacks on one line all carry the option, which is meant for the first.
    repeated = fighter.turn.attacked_with and SKILL in fighter.turn.feats
    if not _is_asked(r.state, attempt) or repeated or times_st(fighter) > 1:
        return
    triple = _OPTION.on(attempt.strike) == "triple"
    time = mastery.for_time_taken(r.state, fighter.last.focus)
    score = mastery.level_in(r, fighter, SKILL).plus([time, for_tripling(r.state, triple), shock_on(fighter)])
    with r.incidentally():
        if r.roll(fighter.name, "check", score, POWER).succeeded:
            gather(r, fighter.name, triple)
        mastery.pay(r, fighter.name, SKILL)


def _gain(state: State, attempt: Attempt, base: str, most: int = 0) -> tuple[int, int]:
    """The dice and adds that it gives. Working by difference keeps what a sheet has saved."""
    fighter = state.fighters[attempt.attacker.name]
    if times_st(fighter) == 1 or not _rests_on_st(attempt) or POWER.id in attempt.waived:
        return 0, 0
    both = (fighter.sheet.st, fighter.sheet.st * times_st(fighter))
    before, after = (armory.st_damage(min(st, most or st), base) for st in both)
    return after[0] - before[0], after[1] - before[1]


def _with_weapon(state: State, attempt: Attempt) -> tuple[int, int]:
    most = 0 if wielding.WEAK.id in attempt.waived else wielding.WEAK[state].times * attempt.mode.st
    return _gain(state, attempt, attempt.mode.damage.base, most)


@hooks.DEALING.attach(place=-100)
def mightier_blow(state: State, attempt: Attempt, damage: Damage) -> Damage:
    dice, adds = _with_weapon(state, attempt)
    return but(damage, dice=damage.dice + dice, adds=damage.adds + adds) if dice or adds else damage


@hooks.SHOVING.attach()
def mightier_shove(state: State, attempt: Attempt, damage: Damage) -> Damage:
    dice, adds = _gain(state, attempt, "thr")
    return but(damage, dice=damage.dice + dice, adds=damage.adds + adds)


@hooks.TO_DAMAGE.attach()
def skill_on_the_new_dice(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    """A sheet has saved its bonuses per die only for the dice that it knew of."""
    fighter, item, mode, kind = attempt.attacker, attempt.item, attempt.mode, attempt.strike.kind
    saved = mode.saved and item.first_owner == fighter.name and kind != "shove"
    if saved and (more := _with_weapon(state, attempt)[0]):
        yield from skill_damage.for_skill(state, fighter, item, but(mode, saved=None), kind, more)


@hooks.FOLLOWING_THROUGH.attach()
def spend_power(r: Referee, attempt: Attempt) -> None:
    if times_st(r[attempt.attacker.name]) > 1:
        r.emit(PowerSpent(attempt.attacker.name))
