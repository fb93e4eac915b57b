"""The layer's switch, and the words that all of its files share."""

from collections.abc import Callable
from typing import TypeVar

from attrs import frozen

from fightlog.engine.commands.base import Declaration
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, Rule, Setting, rule, setting
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics import traits
from fightlog.events.stances import Stance, StanceEnded
from fightlog.projections.stamina import Stamina
from fightlog.projections.state import Fighter, State

C = TypeVar("C", bound=Declaration)

LAYER = rule(
    "stance.layer",
    "Stances, SC and Initiative are in play after `set stances on`.",
    standing="house",
    fixed=BOOKKEEPING,
)
STANCES = setting("stances", "off", "Stances, stamina and Initiative.", of=LAYER)

MOBILITY: tuple[Stance, ...] = ("active", "passive", "pending")
WARRIOR: tuple[Stance, ...] = ("close", "medium", "ranged")
RESTS: tuple[Stance, ...] = ("light-rest", "medium-rest", "heavy-rest")
ACTIVE: tuple[Stance, ...] = ("active", "close")
PASSIVE: tuple[Stance, ...] = ("passive", "medium")

SKILLS = ("athletics", "intuition", "combat-arts", "dodge")
TOP_LEVEL = 5

traits.LAYERED.update(
    dict.fromkeys(("warrior", "split-initiative", "defensive-technique", "tackle", "ram"), STANCES)
)


@frozen
class HouseSetting:
    """A house number. One set below `least` counts as that, so no cost is a gain and no divisor 0."""

    setting: Setting
    least: int

    def of(self, state: State) -> int:
        return max(self.least, self.setting.number(state))


def number(name: str, default: int, summary: str, of: Rule, least: int = 0) -> HouseSetting:
    return HouseSetting(
        setting(name, str(default), f"House: {summary}", (), of=of, layer=STANCES.name), least
    )


def reading(name: str, summary: str, of: Rule, choices: tuple[str, ...] = ("on", "off")) -> Setting:
    """The first choice is ours, and the others are its rivals."""
    return setting(name, choices[0], f"Reading: {summary}", choices, of=of, layer=STANCES.name)


def verb(kind: type[C]) -> Callable[[Callable[[Referee, C], None]], None]:
    """Like `handles`, for a verb that is refused while the layer is off."""

    def register(handler: Callable[[Referee, C], None]) -> None:
        @handles(kind)
        def _(r: Referee, command: C) -> None:
            if not STANCES.on(r.state):
                r.stop(LAYER, "Stances are off in this fight. `set stances on` comes before `begin`.")
            handler(r, command)

    return register


def stamina(fighter: Fighter) -> Stamina:
    assert fighter.stamina is not None, "with stances on, every fighter has a stance sheet"
    return fighter.stamina


def stance_of(fighter: Fighter) -> Stance:
    return fighter.stamina.stance if fighter.stamina else "none"


def is_in(fighter: Fighter) -> str:
    """For a refusal: `Aiko is in Passive`."""
    stance = stance_of(fighter)
    return (
        f"{fighter.name} is in {'no stance' if stance == 'none' else stance.replace('-', ' ').capitalize()}"
    )


def level(fighter: Fighter, skill: str) -> int:
    return max(0, min(TOP_LEVEL, fighter.skills.get(skill, 0)))


def has_trait(state: State, fighter: Fighter, trait: str) -> bool:
    return traits.level_of(state, fighter, trait) > 0


def end_stance(r: Referee, who: str, cause: str, rule: Rule) -> None:
    if stance_of(r[who]) != "none":
        r.emit(StanceEnded(who, stance_of(r[who]), cause, rule=rule.id))
