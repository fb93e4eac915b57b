"""Close Combat: a long weapon used at reach C."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.battlefield import is_close
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

CLOSE_COMBAT = rule(
    "technique.close-combat",
    "Close Combat: a longer weapon strikes at reach C, at -{penalty} per yard of its reach, or -{at_best} "
    "when fully learned. A swing does -{damage} damage per yard.",
    "MA69",
    penalty=Number(4),
    at_best=Number(2),
    damage=Number(1),
)
_CLOSE_COMBAT = learnable("Close Combat", CLOSE_COMBAT)
_FLAG = AttackOption(Attack, "close-combat", release=2, picker="Style", place=63, marks=("melee",))
SPELLINGS["close-combat"] = Spelling(CLOSE_COMBAT, flag=_FLAG, offered_with=("close-combat",))


def _yards_too_long(state: State, attempt: Attempt) -> int:
    """The weapon's reach, if the technique is in use. Whoever has learned it need not ask for it."""
    fighter, mode, asked = attempt.attacker, attempt.mode, _FLAG.on(attempt.strike)
    if not asked and _CLOSE_COMBAT.learned(fighter, mode.skill) is None:
        return 0
    if mode.ranged or attempt.strike.kind == "slam" or 0 in wielding.reach_of(attempt.item, mode):
        return 0
    close = (asked or is_close(state, fighter)) if attempt.yards is None else attempt.yards == 0
    return max(mode.reach, default=0) if close else 0


@hooks.CHECKING.attach()
def check_it_is_needed(r: Referee, attempt: Attempt) -> None:
    if _FLAG.on(attempt.strike) and not attempt.mode.ranged and not _yards_too_long(r.state, attempt):
        why = (
            f"{attempt.target.name} is not that close"
            if attempt.yards
            else f"the {attempt.item.title} has no need"
        )
        r.refuse(CLOSE_COMBAT, f"Close Combat brings a longer weapon to reach C, and {why}.")


@hooks.REACHING.attach(place=20)
def choke_up(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    return (0, *yards) if 0 not in yards and _yards_too_long(state, attempt) else yards


@hooks.CAPPING.attach(place=-50)
def at_its_level(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    if yards := _yards_too_long(r.state, attempt):
        numbers = CLOSE_COMBAT[r.state]
        default, cap = -numbers.penalty * yards, -numbers.at_best * yards
        yield _CLOSE_COMBAT.modifier(r.state, attempt.attacker, score, default, cap)


@hooks.TO_DAMAGE.attach()
def cramped_swing(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    if attempt.swung and (yards := _yards_too_long(state, attempt)):
        yield CLOSE_COMBAT(-CLOSE_COMBAT[state].damage * yards, "a swing in close combat")
