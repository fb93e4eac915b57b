"""Rolls. Each carries its own working, so an explanation is read and never recomputed."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.shapes import Event, FighterEvent

Outcome = Literal["critical success", "success", "failure", "critical failure"]
Source = Literal["engine", "table"]


@frozen
class Modifier:
    value: int
    label: str
    rule: str


@frozen(kw_only=True)
class Roll(FighterEvent):
    """`total` is the bare dice. `purpose` is a frozen id: with `who` and the dice, it is the roll's key.

    An engine roll's `serial` is given only where a ruling has parted it from the count of such rolls.
    """

    purpose: str
    label: str
    total: int
    dice: int = 3
    sides: int = 6
    source: Source = "engine"
    modifiers: tuple[Modifier, ...] = ()
    serial: int | None = None
    # Another side does not learn that it was made.
    secret: bool = False


@frozen(kw_only=True)
class SuccessRolled(Roll):
    tag = "success-rolled.1"
    public = ("purpose", "outcome")
    base: int
    target: int
    margin: int
    outcome: Outcome

    def is_noticed(self) -> bool:
        """That these are rolled at all says how low HP or FP are."""
        return not self.secret and self.purpose not in ("consciousness", "death", "willpower")

    @property
    def succeeded(self) -> bool:
        return self.outcome.endswith("success")

    @property
    def critical(self) -> bool:
        return self.outcome.startswith("critical")


@frozen(kw_only=True)
class DiceRolled(Roll):
    """A roll for an amount or on a table. `result` includes the modifiers."""

    tag = "dice-rolled.1"
    public = ("purpose", "label")
    result: int

    def is_noticed(self) -> bool:
        return self.purpose == "critical" and not self.secret


@frozen
class DiceLeftOver(Event):
    """Totals that the table gave and no roll needed, as they were spelled."""

    tag = "dice-left-over.1"
    totals: tuple[str, ...]
