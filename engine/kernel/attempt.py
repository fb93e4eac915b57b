"""An attack just before the dice, as the hooks see it."""

from fightlog.events.frames import Strike
from fightlog.events.freezing import frozen
from fightlog.events.gear import Mode
from fightlog.events.setup import Technique
from fightlog.events.words import Arc
from fightlog.projections.state import Fighter, Item


@frozen
class Attempt:
    """`yards` is None with no map and no range given. `arc` is where the target sees it come from."""

    attacker: Fighter
    target: Fighter
    strike: Strike
    item: Item
    mode: Mode
    technique: Technique | None
    at_item: Item | None
    yards: int | None
    arc: Arc
    wild: bool
    swung: bool
    waived: tuple[str, ...]

    @property
    def by_muscle(self) -> bool:
        """Whether it is a melee blow whose damage comes from ST."""
        return bool(self.mode.damage.base) and not self.mode.ranged
