"""Parrying a heavy weapon: the lighter one may break, or be knocked aside."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import basic_lift
from fightlog.engine.rules.basics.improvised import quality_of
from fightlog.engine.rules.basics.letting_go import lose, shatter
from fightlog.events.frames import Hit
from fightlog.projections.state import Item, State

HEAVY = rule(
    "parry.heavy",
    "Parrying {times} times a weapon's weight breaks it on {odds} in 6, and 1 more per further multiple: "
    "+{cheap} if cheap, -{fine} if fine, -{very_fine} if very fine, -{braced} if two-handed in a Defensive "
    "Grip. More than Basic Lift, or {two_hands} times that in both hands, cannot be parried.",
    "B376",
    times=Number(3, 1),
    odds=Number(2, 0, 6),
    cheap=Number(2),
    fine=Number(1),
    very_fine=Number(2),
    braced=Number(1),
    two_hands=Number(2, 1),
)


def parry_holds(r: Referee, who: str, item: Item, hit: Hit) -> bool:
    if not r.applies(HEAVY):
        return True
    overwhelmed = hit.weight > basic_lift(r[who]) * (HEAVY[r.state].two_hands if item.hands == "both" else 1)
    if item.id not in r[who].held:
        return not overwhelmed
    odds = _breakage_odds(r.state, item, hit.weight, r.waived)
    breaks = odds >= 6
    if 0 < odds < 6:
        breaks = r.amount(who, "breakage", f"breakage, on {odds} or less", HEAVY, 1) <= odds
    if breaks:
        shatter(r, who, item, HEAVY)
    elif overwhelmed:
        lose(r, who, item, "knocked-aside", HEAVY)
    return odds <= 6 and not overwhelmed


def _breakage_odds(state: State, item: Item, weight: float, waived: tuple[str, ...]) -> int:
    """In sixths."""
    numbers = HEAVY[state]
    multiple = int(round(weight / item.gear.weight, 6)) if item.gear.weight else 0
    if multiple < numbers.times:
        return 0
    quality = {"cheap": numbers.cheap, "good": 0, "fine": -numbers.fine, "very-fine": -numbers.very_fine}
    braced = numbers.braced if item.grip == "defensive" and wielding.is_two_handed(item) else 0
    return numbers.odds + multiple - numbers.times + quality[quality_of(item, waived)] - braced
