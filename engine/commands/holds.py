"""The part of a `technique` line that makes it a hold or a throw."""

from typing import Annotated

from fightlog.engine.commands.base import Declaration, Span
from fightlog.events.freezing import frozen
from fightlog.events.holds import Aiming, Contest, HeldPart, Landing, Opening

Adjustment = Annotated[int, Span(-100, 100)]


@frozen(kw_only=True)
class WithHoldTerms(Declaration):
    lands: Landing | None = None
    contest: Contest | None = None
    held_parts: tuple[HeldPart, ...] = ()
    follows: tuple[Opening, ...] = ()
    free_hands: Annotated[int, Span(0, 2)] = 0
    both_hands: bool = False
    aiming: Aiming | None = None
    from_front: Adjustment = 0
    secure: Adjustment | None = None
    wears_down: Adjustment = 0
    victim_defends: Adjustment = 0
    hinders: Adjustment = 0
    chokes: bool = False
    free_contest: bool = False
    muscle: Adjustment = 0
    one_handed: Adjustment = 0
    on_torso: Adjustment = 0
