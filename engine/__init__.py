"""The engine: `Fight`, its commands and errors, and the fixture runner."""

from fightlog.engine import commands, rules
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused, Unreadable
from fightlog.engine.fight import Fight
from fightlog.engine.formats import files  # noqa: F401  (it signs up to read them)
from fightlog.engine.formats.scripts import including  # noqa: F401  (it signs up to play them)
from fightlog.engine.formats.scripts.fixtures import check_fixture, find_fixtures
from fightlog.engine.history import called_dice, disputes, resuming, rulings, undo  # noqa: F401  (they add verbs)
from fightlog.engine.kernel.rulebook import load
from fightlog.engine.packs import stances
from fightlog.events.errors import (
    Conflict,
    FightlogError,
    LogDamaged,
    LogError,
    LogTooNew,
    PackError,
    PackWarning,
)

load(rules)
# The other packs load by their entry points, when a fight names them.
load(stances)

__all__ = [
    "Ambiguous",
    "Conflict",
    "DiceNeeded",
    "Fight",
    "FightlogError",
    "Invalid",
    "LogDamaged",
    "LogError",
    "LogTooNew",
    "PackError",
    "PackWarning",
    "Refused",
    "Unreadable",
    "check_fixture",
    "commands",
    "find_fixtures",
]
