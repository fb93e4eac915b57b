"""Loading bows, crossbows and guns."""

from fightlog.engine.commands.quoting import quote
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.readiness import grips, planted
from fightlog.events.gear import Gear, Ranged
from fightlog.events.weapons import WeaponGiven, WeaponLoaded, WeaponLost, WeaponSheathed
from fightlog.projections.state import Fighter, Item, State

LOADING = rule(
    "ranged.loading",
    "A bow takes a Ready for the arrow and one to draw; others, their own reload time.",
    "B373",
)

HAND_DRAWN = ("bow", "sling", "blowpipe")
MUSCLE_POWERED = (*HAND_DRAWN, "crossbow", "spear-thrower")


def magazine(gear: Gear) -> Ranged | None:
    return next((mode.ranged for mode in gear.modes if mode.ranged and not mode.ranged.thrown), None)


def starting_load(gear: Gear) -> int:
    """Guns are carried loaded. What is drawn by hand is not."""
    shooter = magazine(gear)
    return (
        shooter.shots
        if shooter and not any(armory.family(m.skill) in MUSCLE_POWERED for m in gear.modes)
        else 0
    )


def is_short(item: Item) -> bool:
    shooter = magazine(item.gear)
    return shooter is not None and item.loaded < shooter.shots


def arrows_in_hand(state: State, fighter: Fighter) -> list[Item]:
    return [item for item in state.held_by(fighter) if armory.is_arrow(item.gear) and item.state == "ready"]


def _slacken(r: Referee, event: WeaponLost | WeaponGiven | WeaponSheathed) -> None:
    """A bow stays drawn only while it and its arrow are in hand."""
    fighter, gone = r[event.who], r.item(event.item)
    bows = [gone] if armory.is_bow(gone.gear) else []
    # An arrow fumbled on its way out of the quiver was never on the string.
    unnocked = armory.is_arrow(gone.gear) and gone.cause not in ("shot", "fumbled")
    if unnocked and not arrows_in_hand(r.state, fighter):
        bows = [item for item in r.state.held_by(fighter) if armory.is_bow(item.gear)]
    for bow in bows:
        if bow.loaded:
            r.emit(WeaponLoaded(event.who, bow.id, 0))


hooks.after(WeaponLost)(_slacken)
hooks.after(WeaponGiven)(_slacken)
hooks.after(WeaponSheathed)(_slacken)


def _quiver(r: Referee, who: str) -> list[Item]:
    owned = r.state.owned_by(r[who])
    return planted.within_reach(
        r, who, [item for item in owned if armory.is_arrow(item.gear) and item.state == "stowed"]
    )


def check_load(r: Referee, who: str, item: Item) -> None:
    if armory.is_bow(item.gear) and is_short(item):
        if item.hands != "both":
            r.refuse(LOADING, f"Drawing the {item.title} takes both hands.")
        if not arrows_in_hand(r.state, r[who]) and not _quiver(r, who):
            r.stop(LOADING, f"{who} has no arrows. `{quote(who)} carry arrow count=10` gives some.")


def load(r: Referee, who: str, item: Item) -> None:
    """One Ready's worth."""
    shooter = magazine(item.gear)
    if shooter is None or not is_short(item):
        return
    if not armory.is_bow(item.gear):
        if item.loading + 1 < shooter.reload and r.applies(LOADING):
            r.emit(WeaponLoaded(who, item.id, item.loaded, item.loading + 1, rule=LOADING.id))
        else:
            shots = item.loaded + 1 if shooter.one_by_one else shooter.shots
            r.emit(WeaponLoaded(who, item.id, shots, rule=LOADING.id))
    elif arrows_in_hand(r.state, r[who]):
        r.emit(WeaponLoaded(who, item.id, 1, rule=LOADING.id))
    else:
        grips.make_ready(r, who, _quiver(r, who)[0], grips.Holding("main"), wielding.DRAW)
