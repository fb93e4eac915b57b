"""What makes a technique a hold or a throw."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap

Landing = Literal["hold", "bind", "throw", "sweep"]
Contest = Literal["crush", "wrench", "pull", "throw"]
Opening = Literal["parry", "grapple"]
Aiming = Literal["half", "full"]
HeldPart = Literal["torso", "neck", "skull", "face", "arm", "leg", "hand", "foot", "weapon"]


@frozen
class HoldTerms:
    """`lands` is what its hit does, and `contest` what it does to a foe who is held. It has one or both.

    The rest are explained in docs/notation.md. `defaults` is for skills with a default of their own.
    """

    lands: Landing | None = None
    contest: Contest | None = None
    held_parts: tuple[HeldPart, ...] = ()
    follows: tuple[Opening, ...] = ()
    free_hands: int = 0
    both_hands: bool = False
    aiming: Aiming | None = None
    from_front: int = 0
    secure: int | None = None
    wears_down: int = 0
    victim_defends: int = 0
    hinders: int = 0
    chokes: bool = False
    free_contest: bool = False
    muscle: int = 0
    one_handed: int = 0
    on_torso: int = 0
    defaults: FrozenMap[str, int] = EMPTY
    rule: str = ""
