"""All-Out, Committed and Defensive Attack, and Move and Attack: what each forbids, gives and costs."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Numbers, Rule, option, rule
from fightlog.engine.rules.attack.attack_options import RANGED, SCOPE, flags_of, marked
from fightlog.engine.rules.basics.traits import check_option
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

ALL_OUT = rule(
    "attack.all-out",
    "All-Out Attack: +{to_hit} (ranged +{ranged}), two attacks, a feint first, "
    "or +{damage} damage or +{per_die} per die.",
    "B365",
    to_hit=Number(4),
    ranged=Number(1),
    damage=Number(2),
    per_die=Number(1),
)
LONG = rule(
    "attack.long",
    "All-Out Attack (Long): +{reach} reach, swings at -{damage} damage or -{per_die} per die, "
    "perhaps a crouch.",
    "MA97",
    reach=Number(1, 0, 10),
    damage=Number(2),
    per_die=Number(1),
)
COMMITTED = rule(
    "attack.committed",
    "Committed Attack: +{to_hit} to hit or +{damage} damage, and a second step at -{second_step}.",
    "MA99",
    to_hit=Number(2),
    damage=Number(1),
    second_step=Number(2),
)
DEFENSIVE = rule(
    "attack.defensive",
    "Defensive Attack: -{damage} damage or -{per_die} per die, for +{to_defend} to one defense, "
    "or +{footing} to stay up after a kick. A grab or grapple is defended at +{grab}.",
    "MA100",
    damage=Number(2),
    per_die=Number(1),
    to_defend=Number(1),
    footing=Number(2),
    grab=Number(1),
)
ON_THE_MOVE = rule(
    "attack.move-and-attack",
    "Move and Attack: melee but a slam at -{melee} and at most {cap}; ranged at -{ranged} or Bulk.",
    "B365",
    melee=Number(4),
    cap=Number(9),
    ranged=Number(2),
)
RULE_OF = {"all-out": ALL_OUT, "committed": COMMITTED, "defensive": DEFENSIVE, "move-and-attack": ON_THE_MOVE}

_MANEUVERS = {
    "committed": option("committed-attack", COMMITTED, "Committed Attack"),
    "defensive": option("defensive-attack", DEFENSIVE, "Defensive Attack"),
}
_LONG = option("all-out-long", LONG, "All-Out Attack (Long)")
_STRONGER = option(
    "committed-per-dice", COMMITTED, "Committed Attack (Strong) gives its bonus per two full dice", "off"
)

KINDS = {
    "all-out": ("determined", "strong", "double", "feint", "long"),
    "committed": ("determined", "strong"),
}
for _place, _key in enumerate(RULE_OF, 10):
    VerbOption(Attack, _key, picker="Maneuver", offers=KINDS.get(_key, ()), place=_place)


def maneuver_of(r: Referee, command: Attack) -> tuple[str, str]:
    """The maneuver, and its option, which is empty where the flag was bare."""
    given = {
        "all-out": command.all_out,
        "committed": command.committed,
        "defensive": command.defensive,
        "move-and-attack": "yes" if command.move_and_attack or marked(flags_of(command), "moving") else None,
    }
    chosen = [(name, "" if value == "yes" else value) for name, value in given.items() if value]
    if len(chosen) > 1:
        r.stop(SCOPE, f"One maneuver at a time, not {' and '.join(name for name, _ in chosen)}.")
    maneuver, choice = chosen[0] if chosen else ("feint" if command.kind == "feint" else "attack", "")
    fighter = r[command.who]
    if maneuver in _MANEUVERS:
        check_option(r, _MANEUVERS[maneuver], fighter)
    if choice == "long":
        check_option(r, _LONG, fighter)
    if command.kind in RANGED and (
        maneuver in _MANEUVERS or (maneuver == "all-out" and choice not in ("", "determined"))
    ):
        r.refuse(SCOPE, "A ranged attack is an Attack, a Move and Attack or all-out=determined.")
    if command.crouch and choice != "long":
        r.refuse(LONG, "The ending crouch belongs to all-out=long.")
    return maneuver, choice


def is_long(attempt: Attempt) -> bool:
    return attempt.attacker.turn.option == "long" or bool(marked(attempt.strike.options, "long"))


def _is_charging(attempt: Attempt) -> bool:
    """Whether the melee penalty and cap of Move and Attack apply."""
    moving = attempt.attacker.turn.maneuver == "move-and-attack"
    return (
        moving
        and attempt.strike.kind not in (*RANGED, "slam")
        and not marked(attempt.strike.options, "steady")
    )


@hooks.CHECKING.attach(place=-10)
def check_stretch(r: Referee, attempt: Attempt) -> None:
    if attempt.item.grip == "defensive" and is_long(attempt):
        r.refuse(LONG, "A Defensive Grip cannot stretch to a Long attack.")


@hooks.REACHING.attach(place=10)
def stretch(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    further = LONG[state].reach if yards and is_long(attempt) else 0
    return (*yards, *(yards[-1] + 1 + more for more in range(further)))


@hooks.TO_HIT.attach(place=-50)
def maneuver_to_hit(state: State, attempt: Attempt) -> Iterator[Modifier]:
    turn, strike = attempt.attacker.turn, attempt.strike
    if (turn.maneuver, turn.option) == ("all-out", "determined"):
        bonus = ALL_OUT[state].ranged if strike.kind in RANGED else ALL_OUT[state].to_hit
        yield ALL_OUT(bonus, "All-Out Attack (Determined)")
    if (turn.maneuver, turn.option) == ("committed", "determined"):
        yield COMMITTED(COMMITTED[state].to_hit, "Committed Attack (Determined)")
    if "two-steps" in strike.options:
        yield COMMITTED(-COMMITTED[state].second_step, "two steps")
    if _is_charging(attempt):
        yield ON_THE_MOVE(-ON_THE_MOVE[state].melee, "Move and Attack")


@hooks.CAPPING.attach()
def cap_on_the_move(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    if _is_charging(attempt) and not attempt.wild:
        yield at_most(r, ON_THE_MOVE, score)


def at_most(r: Referee, ceiling: Rule, score: Score) -> Modifier:
    cap = ceiling[r.state].cap
    return ceiling(min(0, cap - r.target(score)), f"at most {cap}")


def flat_or_per_die(numbers: Numbers, dice: int) -> int:
    return max(numbers.damage, numbers.per_die * dice)


@hooks.TO_DAMAGE.attach(place=-50)
def stronger_blows(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    turn, form = attempt.attacker.turn, attempt.technique
    if attempt.by_muscle and (turn.maneuver, turn.option) == ("all-out", "strong"):
        yield ALL_OUT(flat_or_per_die(ALL_OUT[state], dice), "All-Out Attack (Strong)")
    if turn.maneuver == "committed" and not attempt.mode.ranged:
        bonus, pairs = COMMITTED[state].damage, dice // 2 if _STRONGER.on(state) else 0
        if attempt.by_muscle and turn.option == "strong":
            yield COMMITTED(bonus * max(1, pairs), "Committed Attack (Strong)")
        if form and form.exclusive and form.adds > 0:
            yield COMMITTED(max(0, bonus * pairs - form.adds), f"{form.name}, per two dice")


@hooks.TO_DAMAGE.attach(place=-30)
def weaker_blows(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    if attempt.attacker.turn.maneuver == "defensive" and not attempt.mode.ranged:
        yield DEFENSIVE(-flat_or_per_die(DEFENSIVE[state], dice), "Defensive Attack")
    if attempt.swung and is_long(attempt) and not attempt.mode.ranged:
        yield LONG(-flat_or_per_die(LONG[state], dice), "a swing at full stretch")


@hooks.TO_FOES_DEFENSE.attach(place=-10)
def cautious_grab(state: State, attempt: Attempt) -> Iterator[Modifier]:
    terms = attempt.technique.hold if attempt.technique else None
    grapples = attempt.strike.kind in ("grab", "grapple") or (terms and terms.lands == "hold")
    if attempt.attacker.turn.maneuver == "defensive" and grapples:
        yield DEFENSIVE(DEFENSIVE[state].grab, "a cautious grab")
