"""One blow on its way through armor and into a body, as the rules that attach to it see it."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage

# What injury can bring, and a trait can spare a fighter.
Harm = Literal["shock", "crippling", "knockdown", "stun", "knockout", "death"]


@frozen
class Wound:
    """`part` is what the location counts as, `most` caps the injury, and `rule` is cited for it.

    Injury that no armor or multiplier touches has no `damage`.
    """

    who: str
    location: str
    part: str
    damage: Damage | None = None
    multiplier: float = 1.0
    most: int | None = None
    rule: str = ""
    injury: int = 0
    major: bool = False
    double_shock: bool = False
    shocked: bool = False
    # The roll against knockdown was a critical failure.
    botched: bool = False
    # From an explosion, cone or area.
    spread: bool = False
    explosive: bool = False

    @property
    def type(self) -> str:
        return self.damage.type if self.damage else ""
