"""Stances, stamina and Initiative. Every change of SC or Initiative names its `cause`."""

from typing import Literal

from fightlog.events.frames import Step, Strike
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Command, FighterEvent

__pack__ = "stances"

Stance = Literal[
    "none",
    "active",
    "passive",
    "pending",
    "close",
    "medium",
    "ranged",
    "precautionary",
    "light-rest",
    "medium-rest",
    "heavy-rest",
]
Striker = Literal["fast", "ki", "power"]
Restraint = Literal["ref", "for", "wil"]
Price = Literal["cross", "phy"]


@frozen(kw_only=True)
class StanceSheet:
    """`sc` is the whole pool, and `db` the FOR damage bonus."""

    ref: int
    phy: int
    for_: int
    wil: int
    sc: int
    recovery: int
    db: int
    striker: Striker | None = None
    striker_move: int = 0


@frozen
class Precaution:
    """An action that is `paid` for in advance. `bonus` and `restraint` count for each level of Intuition."""

    action: Command
    paid: int
    bonus: int
    restraint: int
    restraint_by: Restraint = "ref"
    ignore: tuple[str, ...] = ()


@frozen
class Rest:
    """A Medium rest cannot be left before the fighter's turn in the round `until`."""

    public = ("depth",)
    depth: Stance
    pay: Price = "cross"
    until: int = 0


@frozen
class StanceSheetFilled(FighterEvent):
    """It opens the ledger with a full pool. Figures that were not `stated` follow from the settings."""

    tag = "stance-sheet-filled.1"
    sheet: StanceSheet
    stated: tuple[str, ...] = ()


@frozen
class WeaponCostSet(FighterEvent):
    tag = "weapon-cost-set.1"
    items: tuple[str, ...]
    sc: int


@frozen
class StaminaSpent(FighterEvent):
    tag = "stamina-spent.1"
    sc: int
    cause: str


@frozen
class StaminaRecovered(FighterEvent):
    tag = "stamina-recovered.1"
    sc: int
    cause: str


@frozen
class StaminaCrossed(FighterEvent):
    """The maximum falls by `sc`, or by the GM's hand rises. What was above it has already been spent."""

    tag = "stamina-crossed.1"
    sc: int
    cause: str


@frozen
class PhysiqueLost(FighterEvent):
    """A temporary loss of PHY. Below 0, the GM has given some back."""

    tag = "physique-lost.1"
    phy: int
    cause: str


@frozen
class InitiativeSet(FighterEvent):
    tag = "initiative-set.1"
    initiative: int
    cause: str


@frozen
class InitiativeLost(FighterEvent):
    tag = "initiative-lost.1"
    points: int
    cause: str


@frozen
class StanceEntered(FighterEvent):
    """`change` is which of the fighter's changes it used: none, if a rule or the GM made it."""

    tag = "stance-entered.1"
    public = ("stance", "change", "rest")
    stance: Stance
    change: Literal["", "on-turn", "attacked"] = ""
    target: str = ""
    precaution: Precaution | None = None
    rest: Rest | None = None


@frozen
class StanceEnded(FighterEvent):
    """A rule has ended the stance, and the fighter is in none."""

    tag = "stance-ended.1"
    public = ("stance",)
    stance: Stance
    cause: str


@frozen
class StanceChangeOffered(FighterEvent):
    """The fighter was attacked, and may change stance out of turn."""

    tag = "stance-change-offered.1"


@frozen
class StanceChangeLapsed(FighterEvent):
    tag = "stance-change-lapsed.1"


@frozen
class ExtraActionTaken(FighterEvent):
    """The next turn's maneuver will pay for it."""

    tag = "extra-action-taken.1"


@frozen
class Leapt(FighterEvent):
    tag = "leapt.1"
    public = ()


@frozen
class Rushed(FighterEvent):
    """The start of a Rush, or of a Ram."""

    tag = "rushed.1"
    public = ("ram",)
    target: str
    ram: bool = False


@frozen
class ExtraStepEarned(FighterEvent):
    tag = "extra-step-earned.1"
    public = ()


@frozen
class RushFellShort(FighterEvent):
    tag = "rush-fell-short.1"
    public = ("target",)
    target: str


@frozen
class FollowUpEarned(FighterEvent):
    """A Ram has put the target off balance."""

    tag = "follow-up-earned.1"
    public = ("target",)
    target: str


@frozen
class FollowUpTaken(FighterEvent):
    tag = "follow-up-taken.1"


@frozen
class RetreatMade(FighterEvent):
    """A stance's Retreat, which is a move out of turn. `foe` is empty for an object."""

    tag = "retreat-made.1"
    public = ("foe",)
    foe: str


@frozen
class RetreatFailed(FighterEvent):
    tag = "retreat-failed.1"
    public = ("foe",)
    foe: str


@frozen
class Dashed(FighterEvent):
    tag = "dashed.1"
    public = ("target",)
    target: str


@frozen
class PrecautionSetOff(FighterEvent):
    """`by` is empty where the GM set it off and named nobody."""

    tag = "precaution-set-off.1"
    public = ("by",)
    by: str


@frozen
class PrecautionLoosed(FighterEvent):
    """The prepaid action is taken. `bonus` goes on its roll."""

    tag = "precaution-loosed.1"
    public = ()
    bonus: int
    attack: bool = False


@frozen
class RestContinued(FighterEvent):
    tag = "rest-continued.1"
    public = ()


@frozen
class RestDisturbed(FighterEvent):
    """This phase's gain is lost."""

    tag = "rest-disturbed.1"
    public = ("cause",)
    cause: str


@frozen
class RollForgone(FighterEvent):
    """The fighter is in no state to roll, and so fails."""

    tag = "roll-forgone.1"
    public = ()
    label: str


@frozen
class Charge(Step):
    """The blow at the end of a Rush or Ram. `escaped` is set once the target has Retreated from it."""

    tag = "charge.1"
    strike: Strike
    ram: bool = False
    escaped: bool = False


@frozen
class Impact(Step):
    """What follows a Rush's or Ram's damage."""

    tag = "impact.1"
    target: str
    ram: bool = False


@frozen
class Chase(Step):
    """A Dash, once the target's move is over."""

    tag = "chase.1"
    target: str


@frozen
class Loose(Step):
    """A precautionary action that has been set off."""

    tag = "loose.1"
    precaution: Precaution
    by: str


@frozen
class SecondPlaceTaken(FighterEvent):
    """The order that has just been set has the fighter twice, for Split Initiative."""

    tag = "second-place-taken.1"
    public = ()
