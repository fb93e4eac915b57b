"""What the stance rules keep about a fighter, and about a turn."""

from attrs import frozen

from fightlog.events.stances import Precaution, PrecautionLoosed, Rest, Stance, StanceSheet


@frozen(slots=False)
class Stamina:
    """`phy` is less any temporary loss, and `target` is whom a warrior in Close follows.

    `attacked` is set while a change of stance out of turn is on offer. `changed_in` lists the rounds
    in which the latest of those were made.
    """

    public = ("stance",)
    sheet: StanceSheet
    sc: int
    sc_max: int
    phy: int
    stated: tuple[str, ...] = ()
    initiative: int | None = None
    stance: Stance = "none"
    target: str = ""
    precaution: Precaution | None = None
    rest: Rest | None = None
    attacked: bool = False
    changed_in: tuple[int, ...] = ()


@frozen(slots=False)
class StanceTurn:
    """Since the fighter's turn last began. `rest` is the one that its action was spent on."""

    changes: int = 0
    extra_action: bool = False
    extra_step: bool = False
    follow_up: str = ""
    loosed: PrecautionLoosed | None = None
    rest: Rest | None = None
    disturbed: bool = False


FRESH = StanceTurn()
