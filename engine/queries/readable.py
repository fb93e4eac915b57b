"""The part of a fight that a query may use. None of it appends."""

from typing import Protocol

from fightlog.engine.commands.base import Declaration
from fightlog.engine.history.drafter import Drafter
from fightlog.projections.dice_ledger import DiceLedger
from fightlog.projections.state import State
from fightlog.projections.timeline import Timeline


class Readable(Protocol):
    timeline: Timeline
    ledger: DiceLedger

    @property
    def state(self) -> State: ...


class Checkable(Readable, Protocol):
    def check(self, declaration: str | Declaration, *, by: str | None = None) -> Declaration: ...


def drafter_of(fight: Readable) -> Drafter:
    return Drafter(fight.timeline, fight.ledger)
