"""Weapons that a pack's power makes out of nothing."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.rules.setup.equipment import issue
from fightlog.events.copying import but
from fightlog.events.gear import Gear
from fightlog.events.setup import ItemRefitted
from fightlog.events.weapons import ItemVanished


def conjure(r: Referee, who: str, gear: Gear | None) -> None:
    """Give the fighter that weapon, ready, in place of any conjured before. It is gone once thrown."""
    made = gear and but(gear, natural=True, conjured=True)
    old = next((item for item in r.state.owned_by(r[who]) if item.gear.conjured), None)
    if old and made and old.gear.name == made.name:
        r.emit(ItemRefitted(who, old.id, made))
        return
    if old:
        r.emit(ItemVanished(who, old.id))
    if made:
        issue(r, who, made)
