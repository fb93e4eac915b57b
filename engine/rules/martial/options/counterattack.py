"""Counterattack: strike into the gap that the foe's own attack has left."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack.attack_options import AttackOption
from fightlog.engine.rules.attack.attack_roll import CONTESTS
from fightlog.engine.rules.basics.openings import defenses_against
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense
from fightlog.projections.state import Fighter, State

COUNTER = rule(
    "technique.counterattack",
    "Counterattack: skill -{penalty}, on the turn after you stopped that foe's attack. Their Parry is "
    "-{parry}, and Block or Dodge -{other}.",
    "MA70",
    penalty=Number(5),
    parry=Number(2),
    other=Number(1),
)
_COUNTER = learnable("Counterattack", COUNTER)
_FLAG = AttackOption(Attack, "counterattack", release=2, picker="Style", place=61, marks=("melee",))
SPELLINGS["counterattack"] = Spelling(COUNTER, flag=_FLAG, offered_with=("counterattack",))


@hooks.CHECKING.attach()
def check_opening(r: Referee, attempt: Attempt) -> None:
    if not _FLAG.on(attempt.strike):
        return
    who, foe = attempt.attacker.name, attempt.target.name
    if attempt.strike.kind in CONTESTS:
        r.refuse(COUNTER, f"A Counterattack lowers a defense, and a {attempt.strike.kind} meets none.")
    elif not defenses_against(attempt.attacker, foe):
        r.refuse(
            COUNTER, f"A Counterattack follows a defense, and {who} has not just stopped an attack by {foe}."
        )


@hooks.CAPPING.attach(place=-50)
def at_its_level(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    if _FLAG.on(attempt.strike):
        yield _COUNTER.modifier(r.state, attempt.attacker, score)


@hooks.TO_MEET.attach()
def caught_open(state: State, fighter: Fighter, defense: Defense, hit: Hit | None) -> Iterator[Modifier]:
    if hit and _FLAG.on(hit.strike):
        yield COUNTER(-COUNTER[state]["parry" if defense == "parry" else "other"], "Counterattack")
