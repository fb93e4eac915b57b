"""Size in melee: to hit, to reach and to grapple."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.rulebook import Number, rule, setting
from fightlog.engine.rules.basics import wielding
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

SIZE = rule(
    "size.melee",
    "In melee add the target's SM less the attacker's, at most +{most}. `set melee-size` has other ways.",
    "B550",
    "reading",
    most=Number(4),
)
COUNTED = setting(
    "melee-size",
    "relative",
    "What size adds to a melee attack: the difference in SM, the target's SM alone, or nothing.",
    ("relative", "target", "off"),
    of=SIZE,
)
GRAPPLE = rule(
    "size.grapple",
    "A grapple is +{bonus} for each SM by which the attacker is larger.",
    "B402",
    bonus=Number(1),
)
REACH = rule(
    "size.reach",
    "SM +1 makes reach C into C,1. SM +2 to +10 add 1, 2, 3, 5, 7, 10, 15, 20, 30 yards to the longest "
    "reach. A creature's own attacks have the reach that they were given.",
    "B402",
)

_FURTHER = (0, 0, 1, 2, 3, 5, 7, 10, 15, 20, 30)
_AT_THE_BODY = ("melee", "grapple", "slam", "shove", "hold")


@hooks.TO_STRIKE.attach()
def by_size(state: State, attempt: Attempt) -> Iterator[Modifier]:
    mine, theirs = attempt.attacker.sheet.sm, attempt.target.sheet.sm
    if not (mine or theirs) or attempt.at_item or attempt.strike.kind not in _AT_THE_BODY:
        return
    if COUNTED.of(state) == "relative":
        yield SIZE(min(theirs - mine, SIZE[state].most), "size")
    elif COUNTED.of(state) == "target":
        yield SIZE(theirs, "size")
    terms = attempt.technique.hold if attempt.technique else None
    grapples = attempt.strike.kind == "grapple" or (terms and terms.lands not in ("sweep", "throw"))
    if grapples and mine > theirs:
        yield GRAPPLE(GRAPPLE[state].bonus * (mine - theirs), "grappling someone smaller")


@hooks.REACHING.attach(place=-20)
def long_limbs(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    size, item = attempt.attacker.sheet.sm, attempt.item
    is_own = item.gear.natural and item.id not in wielding.LIMB_ITEMS
    if size < 1 or not yards or is_own or REACH.id in attempt.waived:
        return yards
    longest = max(1, yards[-1] + _FURTHER[min(size, len(_FURTHER) - 1)])
    return (*yards, *range(yards[-1] + 1, longest + 1))
