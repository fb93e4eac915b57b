"""The engine: `Fight`, its commands and errors, and the fixture runner."""

from fightlog.engine import commands
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused, Unreadable
from fightlog.engine.fight import Fight
from fightlog.engine.scripts.fixtures import check_fixture, find_fixtures
from fightlog.events.errors import Conflict, FightlogError, LogDamaged, LogError, LogTooNew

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
    "Refused",
    "Unreadable",
    "check_fixture",
    "commands",
    "find_fixtures",
]
