"""Conditions as data, and fighters who bear them."""

from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.gear import Damage
from fightlog.events.shapes import Event, FighterEvent


@frozen
class Condition:
    """What being dazzled, poisoned or on fire does. Times are in seconds."""

    name: str = ""
    # The id of the rule that is cited for what it does.
    rule: str = ""
    # By `attack`, `defense`, one defense, an attribute or `Move`; and by the slug of a skill.
    modifiers: FrozenMap[str, int] = EMPTY
    skills: FrozenMap[str, int] = EMPTY
    # Each cycle brings these. `injury` is bare HP, and `damage` wounds as its type does.
    injury: Damage | None = None
    damage: Damage | None = None
    ignores_dr: bool = False
    fatigue: Damage | None = None
    heal: Damage | None = None
    delay: int = 0
    interval: int = 1
    cycles: int = 0
    # An attribute, rolled each cycle, or with nothing that recurs, once at the start.
    resisted_by: str = ""
    resisted_at: int = 0
    # The roll is at -1 for each so many HP lost, and a critical failure multiplies the injury.
    per_hp_lost: int = 0
    fumbled: int = 1
    # So many successes running end it. One at the start brings the `milder` condition, if there is one.
    successes: int = 1
    milder: str = ""
    unable: bool = False
    forbids: tuple[str, ...] = ()
    falls: bool = False
    drains: bool = False
    lasts: Damage | None = None
    ends_when_hit: bool = False
    # The Readies that a try at dousing it takes.
    douse: int = 0
    # The FP that its end costs, and whether running its course kills.
    aftermath: Damage | None = None
    fatal: bool = False
    # A fighter bears only one of a family.
    family: str = ""
    obvious: bool = False

    @property
    def recurs(self) -> bool:
        return bool(self.injury or self.damage or self.fatigue or self.heal)


@frozen
class Affliction:
    """A condition on one fighter. Its next cycle comes with their turn in the round `due`.

    It ends at `until_turn`'s turn in `until_round`, if any. One that is `innate` comes of a trait.
    """

    public = ("name", "obvious")
    name: str
    condition: Condition = Condition()
    obvious: bool = False
    innate: bool = False
    until_round: int = 0
    until_turn: str = ""
    due: int = 0
    cycles: int = 0
    successes: int = 0
    readies: int = 0


@frozen
class ConditionDefined(Event):
    tag = "condition-defined.1"
    condition: Condition


@frozen
class Afflicted(FighterEvent):
    """It takes the place of any affliction of that name."""

    tag = "afflicted.1"
    public = ("affliction",)
    affliction: Affliction

    def is_noticed(self) -> bool:
        return self.affliction.obvious


@frozen
class AfflictionRecurred(FighterEvent):
    """A cycle has come. What it brings follows as events of their own."""

    tag = "affliction-recurred.1"
    name: str
    next_due: int


@frozen
class AfflictionResisted(FighterEvent):
    """`successes` is how many there have been running, so 0 is a failure that breaks a run."""

    tag = "affliction-resisted.1"
    name: str
    successes: int = 1


@frozen
class AfflictionShortened(FighterEvent):
    """It now ends with its bearer's turn in that round."""

    tag = "affliction-shortened.1"
    name: str
    until_round: int


@frozen
class AfflictionAged(FighterEvent):
    """Time has passed while the rounds stood still, so its next cycle and its end are that much nearer."""

    tag = "affliction-aged.1"
    name: str
    due: int
    until_round: int


@frozen
class Doused(FighterEvent):
    """A Ready spent on the flames. `readies` are those that now count toward the next try."""

    tag = "doused.1"
    public = ("name",)
    name: str
    readies: int


@frozen
class AfflictionEnded(FighterEvent):
    tag = "affliction-ended.1"
    public = ("name", "obvious")
    name: str
    obvious: bool = False

    def is_noticed(self) -> bool:
        return self.obvious


@frozen
class AttackNoted(FighterEvent):
    """For the GM alone: a note on an attack that has landed, and a `line` that would apply it, if any."""

    tag = "attack-noted.1"
    # No side has this party, so none is told.
    parties = ("gm",)
    item: str
    target: str
    text: str
    line: str = ""
