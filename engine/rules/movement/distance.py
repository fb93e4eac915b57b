"""Distance without a map: the GM gives it, and moves close or open it."""

from fightlog.engine.commands.base import Declaration, Maneuver
from fightlog.engine.commands.distance import FighterOrSide, SetDistance
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, Number, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics import groups
from fightlog.engine.rules.basics.battlefield import in_yards, knows_of
from fightlog.events.combat import HoldEnded
from fightlog.events.copying import but
from fightlog.events.frames import Walk
from fightlog.events.freezing import frozen
from fightlog.events.registry import CORE
from fightlog.events.turns import DistanceSet
from fightlog.projections.state import Fighter, State

GIVEN = rule(
    "distance.given",
    "With no map, `distance` says how far apart two fighters are. Any other two are taken on trust.",
    standing="house",
    fixed=BOOKKEEPING,
)
CLOSING = rule(
    "distance.closing",
    "Each yard moved closer= or away= changes the distance to those named, and to nobody else. "
    "It costs what a hex forward does, +{away} going away. Nobody closes past 0.",
    standing="house",
    away=Number(0),
)


def add_heading_to(verb: type[Declaration], pack: str = CORE) -> None:
    for key in ("closer", "away"):
        VerbOption(verb, key, release=2, kind=FighterOrSide, picker="Heading", pack=pack)


add_heading_to(Maneuver)


@frozen
class Heading:
    """Whom a move without a map goes toward, and whom away from."""

    closer: tuple[str, ...] = ()
    away: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.closer or self.away)

    def of(self, walk: Walk) -> Walk:
        return but(walk, closer=self.closer, away=self.away)

    def room(self, fighter: Fighter) -> int | None:
        """The yards to the nearest of those ahead, if any is known."""
        return min((fighter.apart[name] for name in self.closer if name in fighter.apart), default=None)


def is_headed(command: Declaration) -> bool:
    return "closer" in command.extras or "away" in command.extras


def _named(state: State, word: str) -> list[str]:
    return [word] if word in state.fighters else groups.members(state, word)


def heading_of(r: Referee, who: str, command: Declaration) -> Heading:
    if not is_headed(command):
        return Heading()
    if r[who].at:
        r.stop(GIVEN, "closer= and away= are for a fight with no map. Say where with path= or to=.")

    def others(key: str) -> tuple[str, ...]:
        if key not in command.extras:
            return ()
        word = command.extras[key]
        named = [name for name in _named(r.state, word) if name == word or knows_of(r[who], r[name])]
        present = tuple(name for name in named if name != who and r[name].status != "fled")
        if not present:
            r.stop(GIVEN, f"{key}= needs someone other than {who}, who has not fled.")
        return present

    heading = Heading(others("closer"), others("away"))
    if both := [name for name in heading.closer if name in heading.away]:
        r.stop(GIVEN, f"{who} cannot go both closer to {both[0]} and away.")
    return heading


def check_room(r: Referee, fighter: Fighter, heading: Heading, yards: int) -> None:
    room = heading.room(fighter)
    if room is not None and yards > room:
        nearest = next(name for name in heading.closer if fighter.apart.get(name) == room)
        r.refuse(CLOSING, f"That is {in_yards(yards)}, and {nearest} is only {room} away.")


def surcharge(r: Referee, heading: Heading) -> int:
    """The points that each yard costs beyond the usual."""
    return CLOSING[r.state].away if heading.away and not heading.closer and r.applies(CLOSING) else 0


@handles(SetDistance)
def set_distance(r: Referee, command: SetDistance) -> None:
    if any(fighter.at for fighter in r.state.fighters.values()) and command.yards != "none":
        r.stop(GIVEN, "This fight has a map, which gives every distance. `gm set NAME.at Q,R` moves someone.")
    ones, others = _named(r.state, command.one), _named(r.state, command.other)
    yards = None if command.yards == "none" else int(command.yards)
    events = []
    for place, who in enumerate(ones):
        # Where the two groups overlap, a pair is given once.
        done = ones[: place + 1] if who in others else ()
        if rest := tuple(name for name in others if name not in done):
            events.append(DistanceSet(who, rest, yards, rule=GIVEN.id))
    if not events:
        r.stop(GIVEN, "A distance lies between two different fighters.")
    r.emit(*events)
    for hold in r.state.holds:
        if r[hold.holder].apart.get(hold.victim, 0) > (2 if hold.using else 1):
            r.emit(HoldEnded(hold.holder, hold.victim, rule=GIVEN.id))
