"""Giving back HP and FP. Neither ever passes its maximum."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.events.wounds import FatigueRestored, Healed

SCALE = rule(
    "recovery.scale",
    "Rest, Regeneration, bandaging and First Aid give their HP once for each full {hp} HP, at least once.",
    "B424",
    hp=Number(10, 1),
)


def room_for_hp(r: Referee, who: str, hp: int) -> int:
    return max(0, min(hp, r[who].sheet.hp - r[who].hp))


def room_for_fp(r: Referee, who: str, fp: int) -> int:
    return max(0, min(fp, r[who].sheet.fp - r[who].fp))


def mend(r: Referee, who: str, hp: int, rule: Rule, beyond: int = 0) -> None:
    """Healing by the rules, of which a big body gets more. `beyond` HP of injury are out of its reach."""
    times = max(1, r[who].sheet.hp // SCALE[r.state].hp) if r.applies(SCALE) else 1
    if gained := room_for_hp(r, who, min(hp * times, r[who].sheet.hp - r[who].hp - beyond)):
        r.impose(Healed(who, gained, rule=rule.id))


def heal(r: Referee, who: str, hp: int, rule: Rule) -> None:
    """Just so many HP, up to full. It does nothing for the dead."""
    if r[who].status != "dead" and (gained := room_for_hp(r, who, hp)):
        r.impose(Healed(who, gained, rule=rule.id))


def refresh(r: Referee, who: str, fp: int, rule: Rule) -> None:
    if gained := room_for_fp(r, who, fp):
        r.impose(FatigueRestored(who, gained, rule=rule.id))
