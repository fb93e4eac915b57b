"""All that a pack imports. What is in `__all__` keeps working in later releases. See docs/packs.md."""

from attrs import frozen

from fightlog import events
from fightlog.engine import commands
from fightlog.engine.commands.base import ByFighter, Count, Declaration, FighterName, Maneuver, OnTurn, Text
from fightlog.engine.commands.combat import AnswerToHit
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.hooks import (
    AVOIDED,
    DECLARING,
    FROM_SHEET,
    LANDED,
    MEANING,
    TO_DAMAGE,
    TO_DEFEND,
    TO_HIT,
    TO_OTHER_ROLLS,
)
from fightlog.engine.kernel.pack import Pack
from fightlog.engine.kernel.paths import Path
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule
from fightlog.engine.kernel.stack import perform
from fightlog.engine.rules.defense.answering import defend_by
from fightlog.engine.rules.injury.wounds import injure, tire
from fightlog.engine.rules.movement.walking import step_for
from fightlog.engine.rules.offers import ANSWERS, ON_TURN, near_foes
from fightlog.engine.rules.setup.conjuring import conjure
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.areas import Spread
from fightlog.events.frames import Hit
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage, Gear, Mode, Ranged
from fightlog.events.rolls import Modifier
from fightlog.events.shapes import Event, FighterEvent
from fightlog.events.sheet import Row
from fightlog.projections.gauges import Gauge
from fightlog.projections.narration.scene import Scene
from fightlog.projections.state import Fighter, State

__all__ = [
    "ANSWERS",
    "AVOIDED",
    "DECLARING",
    "FROM_SHEET",
    "LANDED",
    "MEANING",
    "ON_TURN",
    "TO_DAMAGE",
    "TO_DEFEND",
    "TO_HIT",
    "TO_OTHER_ROLLS",
    "AnswerToHit",
    "Attempt",
    "ByFighter",
    "Count",
    "Damage",
    "Declaration",
    "Event",
    "Fighter",
    "FighterEvent",
    "FighterName",
    "FrozenMap",
    "Gauge",
    "Gear",
    "Hit",
    "Maneuver",
    "Mode",
    "Modifier",
    "Number",
    "OnTurn",
    "Pack",
    "Path",
    "Ranged",
    "Referee",
    "Row",
    "Rule",
    "Scene",
    "Score",
    "Spread",
    "State",
    "Text",
    "commands",
    "conjure",
    "defend_by",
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
