"""Folding what happens to the things in a fighter's hands."""

from fightlog.events import weapons as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import on_item, on_state, on_turn, with_fighter, with_item
from fightlog.projections.state import Item, State, Turn


def _into_hand(state: State, who: str, item: Item) -> State:
    """The item is now this fighter's, whoever had it."""
    if item.owner not in (who, None):
        former = state.fighters[item.owner]
        items, held = _less(former.items, item), _less(former.held, item)
        state = with_fighter(state, but(former, items=items, held=held))
    fighter = state.fighters[who]
    if item.id not in fighter.held:
        items = fighter.items if item.owner == who else (*fighter.items, item.id)
        state = with_fighter(state, but(fighter, items=items, held=(*fighter.held, item.id)))
    return with_item(state, but(item, owner=who, on="", at=None, stuck=None))


def _out_of_hand(state: State, item: Item) -> State:
    if item.owner is not None:
        fighter = state.fighters[item.owner]
        state = with_fighter(state, but(fighter, held=_less(fighter.held, item)))
    item = but(
        item, hands=None, grip="regular", half_sword=False, reach=None, skill="", readies=0, stuck=None
    )
    return with_item(state, item)


def _less(ids: tuple[str, ...], item: Item) -> tuple[str, ...]:
    return tuple([id for id in ids if id != item.id])


@on_state(ev.WeaponReadied)
def fold_weapon_readied(state: State, event: ev.WeaponReadied) -> State:
    item = state.items[event.item]
    item = but(
        item, state="ready", hands=event.hands, skill=event.skill, reach=event.reach, cause="", readies=0
    )
    state = _into_hand(state, event.who, item)
    fighter = state.fighters[event.who]
    return with_fighter(state, but(fighter, turn=but(fighter.turn, readied=(*fighter.turn.readied, item.id))))


@on_item(ev.WeaponUnreadied)
def fold_weapon_unreadied(item: Item, event: ev.WeaponUnreadied) -> Item:
    return but(item, state="unready", cause=event.rule, readies=event.readies, stuck=None)


@on_state(ev.WeaponTaken)
def fold_weapon_taken(state: State, event: ev.WeaponTaken) -> State:
    item = state.items[event.item]
    return _into_hand(
        state, event.who, but(item, name=event.name, state="unready", hands=event.hands, readies=1)
    )


@on_state(ev.WeaponGiven)
def fold_weapon_given(state: State, event: ev.WeaponGiven) -> State:
    return _out_of_hand(state, but(state.items[event.item], state="dropped", cause="given"))


@on_state(ev.WeaponLost)
def fold_weapon_lost(state: State, event: ev.WeaponLost) -> State:
    item = state.items[event.item]
    return _out_of_hand(state, but(item, state="dropped", cause=event.cause, on=event.on, at=event.at))


@on_item(ev.WeaponDamaged)
def fold_weapon_damaged(item: Item, event: ev.WeaponDamaged) -> Item:
    return but(item, damage=item.damage + event.hp)


@on_state(ev.WeaponBroken)
def fold_weapon_broken(state: State, event: ev.WeaponBroken) -> State:
    item = state.items[event.item]
    return _out_of_hand(state, but(item, state="broken", cause="broken", on="ground", at=event.at))


@on_item(ev.TipBroken)
def fold_tip_broken(item: Item, event: ev.TipBroken) -> Item:
    return but(item, blunted=True)


@on_item(ev.WeaponStuck)
def fold_weapon_stuck(item: Item, event: ev.WeaponStuck) -> Item:
    return but(item, state="stuck", stuck=event)


@on_turn(ev.SheathingBegun)
def fold_sheathing_begun(turn: Turn, event: ev.SheathingBegun) -> Turn:
    return but(turn, sheathing=event.item)


@on_state(ev.WeaponSheathed)
def fold_weapon_sheathed(state: State, event: ev.WeaponSheathed) -> State:
    return _out_of_hand(state, but(state.items[event.item], state="stowed", cause="sheathed", on="", at=None))


@on_item(ev.GripChanged)
def fold_grip_changed(item: Item, event: ev.GripChanged) -> Item:
    return but(item, grip=event.grip, half_sword=event.half_sword)


@on_item(ev.ReachChanged)
def fold_reach_changed(item: Item, event: ev.ReachChanged) -> Item:
    return but(item, reach=event.reach)


@on_item(ev.HandsChanged)
def fold_hands_changed(item: Item, event: ev.HandsChanged) -> Item:
    return but(item, hands=event.hands)


@on_item(ev.SkillSwitched)
def fold_skill_switched(item: Item, event: ev.SkillSwitched) -> Item:
    return but(item, skill=event.skill)


@on_turn(ev.DrawAttempted)
def fold_draw_attempted(turn: Turn, event: ev.DrawAttempted) -> Turn:
    return but(turn, draws=(*turn.draws, event))


@on_item(ev.WeaponLoaded)
def fold_weapon_loaded(item: Item, event: ev.WeaponLoaded) -> Item:
    return but(item, loaded=event.shots, loading=event.readies)


@on_item(ev.ShotsFired)
def fold_shots_fired(item: Item, event: ev.ShotsFired) -> Item:
    return but(item, loaded=event.left, loading=0)


@on_state(ev.ItemsLeftBehind)
def fold_items_left_behind(state: State, event: ev.ItemsLeftBehind) -> State:
    for item in event.items:
        state = with_item(state, but(state.items[item], on="planted", at=event.at))
    return state


@on_state(ev.ItemVanished)
def fold_item_vanished(state: State, event: ev.ItemVanished) -> State:
    """It stays among the items, since its hit may be yet to land."""
    item, fighter = state.items[event.item], state.fighters[event.who]
    state = with_fighter(state, but(fighter, items=_less(fighter.items, item)))
    return with_item(state, but(item, state="broken", cause="vanished"))
