"""The engine: `Fight`, and the errors that a declaration can raise."""

from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid, Refused, Unreadable
from fightlog.engine.fight import Fight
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
]
