"""Giving back HP and FP. Neither ever passes its maximum."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, Number, Rule, rule
from fightlog.events.recovery import HeldToMaximum
from fightlog.events.setup import SheetAmended
from fightlog.events.shapes import FighterEvent
from fightlog.events.wounds import FatigueRestored, Healed

MAXIMUM = rule(
    "recovery.maximum", "Healing never takes HP or FP past the maximum.", "B424", fixed=BOOKKEEPING
)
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


def refresh(r: Referee, who: str, fp: int, rule: Rule) -> None:
    if gained := room_for_fp(r, who, fp):
        r.impose(FatigueRestored(who, gained, rule=rule.id))


def hold_to_maximum(r: Referee, event: FighterEvent) -> None:
    """Whatever healed the fighter or lowered a maximum. A figure that the GM names stands."""
    fighter = r[event.who]
    if event.rule == "gm.set":
        return
    hp, fp = max(0, fighter.hp - fighter.sheet.hp), max(0, fighter.fp - fighter.sheet.fp)
    if isinstance(event, Healed):
        hp = min(hp, event.hp)
    elif isinstance(event, FatigueRestored):
        hp = 0
    if hp or fp:
        r.emit(HeldToMaximum(event.who, hp, fp, rule=MAXIMUM.id))


for _kind in (Healed, FatigueRestored, SheetAmended):
    hooks.after(_kind, place=-1)(hold_to_maximum)
