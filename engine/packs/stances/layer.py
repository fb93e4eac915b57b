"""The pack itself, and the words that all of its files share."""

from collections.abc import Callable

from fightlog.engine.kernel.pack import P, Pack, T
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, Rule, Setting, setting
from fightlog.engine.rules.basics import traits
from fightlog.events.freezing import frozen
from fightlog.events.setup import SettingChanged
from fightlog.events.shapes import Event
from fightlog.events.stances import Stance, StanceEnded
from fightlog.projections.stamina import Stamina
from fightlog.projections.state import Fighter, State


class _Stances(Pack[None]):
    """Released before there were packs, so its names have no prefix and its state is in `Fighter`."""

    @property
    def prefix(self) -> str:
        return ""

    @property
    def _switch(self) -> str:
        return "set stances on"

    def _switched_on(self) -> Event:
        return SettingChanged(self.name, "on")

    def _guarded(self, function: Callable[P, T]) -> Callable[P, T]:
        """A fault in these is fightlog's own."""
        return function

    def _add_switch(self) -> tuple[Rule, str]:
        wording = "Stances, SC and Initiative are in play after `set stances on`."
        gate = self.rule("stance.layer", wording, standing="house", fixed=BOOKKEEPING)
        # The core's, since every `begin` records it.
        setting(self.name, "off", self.summary, of=gate)
        return gate, "Stances are off in this fight."


STANCES = _Stances("stances", 1, "Stances, stamina and Initiative.", start=None)

MOBILITY: tuple[Stance, ...] = ("active", "passive", "pending")
WARRIOR: tuple[Stance, ...] = ("close", "medium", "ranged")
RESTS: tuple[Stance, ...] = ("light-rest", "medium-rest", "heavy-rest")
ACTIVE: tuple[Stance, ...] = ("active", "close")
PASSIVE: tuple[Stance, ...] = ("passive", "medium")

SKILLS = ("athletics", "intuition", "combat-arts", "dodge")
TOP_LEVEL = 5

STANCES.traits("warrior", "split-initiative", "defensive-technique", "tackle", "ram")


@frozen
class HouseSetting:
    """A house number. One set below `least` counts as that, so no cost is a gain and no divisor 0."""

    setting: Setting
    least: int

    def of(self, state: State) -> int:
        return max(self.least, self.setting.number(state))


def number(name: str, default: int, summary: str, of: Rule, least: int = 0) -> HouseSetting:
    return HouseSetting(STANCES.setting(name, str(default), f"House: {summary}", (), of=of), least)


def reading(name: str, summary: str, of: Rule, choices: tuple[str, ...] = ("on", "off")) -> Setting:
    """The first choice is ours, and the others are its rivals."""
    return STANCES.setting(name, choices[0], f"Reading: {summary}", choices, of=of)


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
