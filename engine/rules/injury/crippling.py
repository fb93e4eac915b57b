"""What follows from a crippled part: a fall, and the loss of what it held."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.basics.anatomy import is_lame
from fightlog.engine.rules.basics.battlefield import fall_down
from fightlog.engine.rules.basics.fighters import each_hand, is_crippled, side_of
from fightlog.engine.rules.basics.hands import handfuls, spare_hands
from fightlog.engine.rules.basics.letting_go import lose
from fightlog.engine.rules.basics.wielding import CRIPPLED, best_skill, contents, held_reach
from fightlog.events.combat import HoldEnded
from fightlog.events.weapons import GripChanged, HandsChanged, ReachChanged, SkillSwitched
from fightlog.events.words import Hands, slug
from fightlog.events.wounds import (
    Crippled,
)
from fightlog.projections.state import Item

STRAPPED = rule(
    "injury.shield-arm",
    "A shield stays strapped to a crippled arm. It cannot block, and has {less} less DB.",
    "B421",
    less=Number(1),
)


def _is_strapped_on(r: Referee, who: str, item: Item, hand: Hands) -> bool:
    """A shield stays on a crippled arm. A buckler or cloak is only held."""
    skills = [slug(mode.skill) for mode in item.gear.modes] or [slug(item.gear.name)]
    held = any("buckler" in name or "cloak" in name for name in skills)
    on_arm = f"{side_of(r[who], hand)}-arm" in r[who].crippled
    return bool(item.gear.db) and on_arm and not held and r.applies(STRAPPED)


def cripple(
    r: Referee, who: str, location: str, rule: Rule, until: int = 0, *, keeps_hold: bool = False
) -> None:
    if r[who].crippled.get(location) != 0:
        r.emit(Crippled(who, location, until, rule=rule.id))
    if not r.applies(CRIPPLED):
        return
    if location.endswith(("leg", "foot")) and is_lame(r[who]) and not r[who].height:
        fall_down(r, who, CRIPPLED.id)
    for hand, other in zip(each_hand("both"), reversed(each_hand("both")), strict=True):
        if keeps_hold or not is_crippled(r[who], hand):
            continue
        for item in contents(r.state, r[who], hand):
            if _is_strapped_on(r, who, item, hand):
                continue
            if item.hands == "both" and not is_crippled(r[who], other):
                _keep_in_one_hand(r, who, item, other)
            else:
                lose(r, who, item, "crippled")
        for item in handfuls(r.state, r[who])[len(spare_hands(r.state, r[who])) :]:
            lose(r, who, item, "crippled")
        for hold in r.state.holds:
            if hold.holder == who and hold.hands in (hand, "both"):
                r.emit(HoldEnded(who, hold.victim, rule=CRIPPLED.id))


def _keep_in_one_hand(r: Referee, who: str, item: Item, hand: Hands) -> None:
    if item.grip == "defensive":
        r.emit(GripChanged(who, item.id, "regular", rule=CRIPPLED.id))
    r.emit(HandsChanged(who, item.id, hand, rule=CRIPPLED.id))
    if (reach := held_reach(item, hand)) != item.reach:
        r.emit(ReachChanged(who, item.id, reach, rule=CRIPPLED.id))
    if item.skill and (skill := best_skill(r.state, r[who], item, hand)) != item.skill:
        r.emit(SkillSwitched(who, item.id, skill, rule=CRIPPLED.id))
