"""Off-Hand Weapon Training: a technique that buys off the penalty, or a perk that removes it."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.technique_levels import learnable, relative
from fightlog.engine.rules.basics.traits import covers
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.events.gear import Mode
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, Item, State

TRAINING = rule(
    "technique.off-hand-weapon-training",
    "Off-Hand Weapon Training buys off the off hand's penalty for one skill. As a perk, it removes it.",
    "B232",
)
_TRAINING = learnable("Off-Hand Weapon Training", TRAINING)
_PERK = "off-hand-weapon-training"
SPELLINGS[_PERK] = Spelling(
    TRAINING,
    objection=lambda fighter: (
        "Off-Hand Weapon Training is no attack. It counts whenever the off hand is used."
    ),
)


@hooks.TRAITS.attach()
def perks() -> tuple[str]:
    return (_PERK,)


@hooks.TO_OFF_HAND.attach()
def bought_off(state: State, fighter: Fighter, item: Item, mode: Mode) -> Iterator[Modifier]:
    penalty, skill = wielding.OFF_HAND[state].penalty, wielding.known_level(fighter, mode)
    if covers(state, fighter, _PERK, item):
        yield TRAINING(penalty, _TRAINING.name)
    elif skill is not None:
        yield TRAINING(
            penalty + relative(_TRAINING.learned(fighter, mode.skill), skill, -penalty), _TRAINING.name
        )
