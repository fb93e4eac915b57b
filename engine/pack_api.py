"""All that a pack imports. What is in `__all__` keeps working in later releases. See docs/packs.md."""

from attrs import frozen

from fightlog import events
from fightlog.engine import commands
from fightlog.engine.commands.base import ByFighter, Count, Declaration, FighterName, Maneuver, OnTurn, Text
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.hooks import DECLARING, FROM_SHEET, TO_DAMAGE, TO_DEFEND, TO_HIT, TO_OTHER_ROLLS
from fightlog.engine.kernel.pack import Pack
from fightlog.engine.kernel.paths import Path
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule
from fightlog.engine.kernel.stack import perform
from fightlog.engine.rules.injury.wounds import injure, tire
from fightlog.engine.rules.movement.walking import step_for
from fightlog.engine.rules.offers import ON_TURN, near_foes
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.rolls import Modifier
from fightlog.events.shapes import Event, FighterEvent
from fightlog.events.sheet import Row
from fightlog.projections.gauges import Gauge
from fightlog.projections.narration.scene import Scene
from fightlog.projections.state import Fighter, State

__all__ = [
    "DECLARING",
    "FROM_SHEET",
    "ON_TURN",
    "TO_DAMAGE",
    "TO_DEFEND",
    "TO_HIT",
    "TO_OTHER_ROLLS",
    "Attempt",
    "ByFighter",
    "Count",
    "Declaration",
    "Event",
    "Fighter",
    "FighterEvent",
    "FighterName",
    "FrozenMap",
    "Gauge",
    "Maneuver",
    "Modifier",
    "Number",
    "OnTurn",
    "Pack",
    "Path",
    "Referee",
    "Row",
    "Rule",
    "Scene",
    "Score",
    "State",
    "Text",
    "commands",
    "events",
    "frozen",
    "injure",
    "near_foes",
    "spend_maneuver",
    "tire",
]


def spend_maneuver(r: Referee, command: Maneuver, name: str) -> None:
    """Take the turn's maneuver under that name. The step that the line asks for follows the handler."""
    walk = step_for(r, command)
    take_maneuver(r, command.who, name)
    perform(r, command.who, *walk)
