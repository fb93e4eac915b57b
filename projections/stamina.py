"""What the stance rules keep about a fighter, and about a turn."""

from attrs import frozen

from fightlog.events.stances import Precaution, PrecautionLoosed, Rest, Stance, StanceSheet


@frozen(slots=False)
class Stamina:
    """`phy` is less any temporary loss, and `target` is whom a warrior in Close follows.

    `attacked` is set while a change of stance out of turn is on offer. `changed_in` lists the rounds
    in which the latest of those were made.

    `rest_ended` is the round and cause of the latest end to a rest, other than by choice on the fighter's
    turn. `roused` is set from such an end to Heavy rest until they next change stance on their turn.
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
    rest_ended: tuple[int, str] | None = None
    roused: bool = False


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

    @property
    def of_the_phase(self) -> "StanceTurn":
        """What still counts in a second turn of the same phase."""
        return StanceTurn(self.changes, rest=self.rest, disturbed=self.disturbed)


FRESH = StanceTurn()
