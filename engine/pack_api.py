"""All that a pack imports. What is in `__all__` keeps working in later releases. See docs/packs.md."""

from attrs import frozen

from fightlog import events
from fightlog.engine import commands
from fightlog.engine.commands.base import (
    Among,
    ByFighter,
    Count,
    Declaration,
    FighterName,
    Figure,
    Maneuver,
    NewName,
    OnTurn,
    Span,
    Text,
)
from fightlog.engine.commands.combat import AnswerToHit
from fightlog.engine.commands.figures import read_plain_damage as read_damage
from fightlog.engine.commands.figures import read_range
from fightlog.engine.commands.recovery import HEALING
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
    TO_SHEET,
)
from fightlog.engine.kernel.pack import Pack
from fightlog.engine.kernel.paths import Path
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule
from fightlog.engine.kernel.stack import perform
from fightlog.engine.rules.basics import battlefield, hexes
from fightlog.engine.rules.basics.fighters import is_grappled, shock_on
from fightlog.engine.rules.basics.traits import level_of as trait_level
from fightlog.engine.rules.conditions import afflicting, built_in
from fightlog.engine.rules.defense.answering import defend_by
from fightlog.engine.rules.gm.checks import CHECKS
from fightlog.engine.rules.gm.resting import RESTING
from fightlog.engine.rules.injury import wounds
from fightlog.engine.rules.injury.healing import heal, refresh
from fightlog.engine.rules.injury.wounds import injure, tire
from fightlog.engine.rules.movement.walking import step_for
from fightlog.engine.rules.offers import ANSWERS, ON_TURN, near_foes
from fightlog.engine.rules.setup.conjuring import conjure
from fightlog.engine.rules.sight.darkness import why_unseen
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.areas import Spread
from fightlog.events.copying import but
from fightlog.events.frames import Hit, Step
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage, DamageType, Effects, Gear, Mode, Ranged
from fightlog.events.rolls import Modifier
from fightlog.events.shapes import Event, FighterEvent
from fightlog.events.sheet import Row
from fightlog.events.words import Hex, slug
from fightlog.projections.gauges import Gauge
from fightlog.projections.narration.scene import Scene
from fightlog.projections.state import Fighter, State

__all__ = [
    "ANSWERS",
    "AVOIDED",
    "CHECKS",
    "DECLARING",
    "FROM_SHEET",
    "HEALING",
    "LANDED",
    "MEANING",
    "ON_TURN",
    "RESTING",
    "TO_DAMAGE",
    "TO_DEFEND",
    "TO_HIT",
    "TO_OTHER_ROLLS",
    "TO_SHEET",
    "Among",
    "AnswerToHit",
    "Attempt",
    "ByFighter",
    "Count",
    "Damage",
    "DamageType",
    "Declaration",
    "Effects",
    "Event",
    "Fighter",
    "FighterEvent",
    "FighterName",
    "Figure",
    "FrozenMap",
    "Gauge",
    "Gear",
    "Hex",
    "Hit",
    "Maneuver",
    "Mode",
    "Modifier",
    "NewName",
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
    "Span",
    "Spread",
    "State",
    "Step",
    "Text",
    "afflict",
    "but",
    "can_see",
    "commands",
    "conjure",
    "defend_by",
    "events",
    "frozen",
    "heal",
    "hurt",
    "injure",
    "is_condition",
    "is_grappled",
    "near_foes",
    "read_damage",
    "read_range",
    "refresh",
    "relieve",
    "shock_on",
    "slug",
    "spend_maneuver",
    "tire",
    "trait_level",
    "yards_to",
]


def spend_maneuver(r: Referee, command: Maneuver, name: str, *then: Step) -> None:
    """Take the turn's maneuver under that name. After the handler come the line's step, and `then`."""
    walk = step_for(r, command)
    take_maneuver(r, command.who, name)
    perform(r, command.who, *walk, *then)


def hurt(
    r: Referee,
    by: str,
    who: str,
    damage: Damage,
    rule: Rule,
    *,
    ignore_dr: bool = False,
    location: str = "torso",
) -> None:
    """Damage with no attack. `by` rolls it."""
    basic = wounds.roll_damage(r, by, damage, rule=rule)
    wounds.wound(r, who, basic, damage, location, wounds.Severity(dr=(lambda dr: 0) if ignore_dr else None))


def is_condition(state: State, name: str) -> bool:
    """Whether `afflict` knows it: built in, the table's own, `stunned` or `mental-stun`."""
    return slug(name) in ("stunned", wounds.MENTAL_STUN) or built_in.key_of(state, name) in built_in.known(
        state
    )


def afflict(r: Referee, who: str, name: str, rule: Rule) -> None:
    """Bring on a condition. A stun is shaken off as usual."""
    if slug(name) in ("stunned", wounds.MENTAL_STUN):
        wounds.afflict(r, who, "stunned", rule)
        wounds.afflict(r, who, slug(name), rule)
    elif r.applies(rule):
        afflicting.afflict(r, who, name)


def relieve(r: Referee, who: str, name: str) -> None:
    """End a condition, unless it is there for good."""
    for each in afflicting.called(r.state, r[who], name):
        if not each.innate:
            afflicting.relieve(r, who, each)


def yards_to(fighter: Fighter, other: Fighter | Hex) -> int | None:
    """None where neither a map nor `distance` says."""
    if isinstance(other, Fighter):
        return min(battlefield.distances(fighter, other), default=None)
    return min((hexes.distance(at, other) for at in battlefield.hexes_of(fighter)), default=None)


def can_see(state: State, fighter: Fighter, other: Fighter) -> bool:
    return battlefield.sees(state, fighter, other) and not why_unseen(state, fighter, other)
