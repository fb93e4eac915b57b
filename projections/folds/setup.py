"""Folding who and what is in the fight."""

from fightlog.events import history
from fightlog.events import setup as ev
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.packs import PackUsed, UnreadEvent
from fightlog.events.sheet import Armor
from fightlog.events.words import slug
from fightlog.events.wounds import ArmorDamaged, TraitTallied
from fightlog.projections.folds.registry import on_fighter, on_item, on_state, story_only, with_fighter
from fightlog.projections.state import Fighter, Item, State

story_only(ev.SheetPartLeftOut, history.SeedSet, UnreadEvent)


@on_state(PackUsed)
def fold_pack_used(state: State, event: PackUsed) -> State:
    return but(state, packs=state.packs.put(event.name, event.version))


@on_state(ev.SettingChanged)
def fold_setting_changed(state: State, event: ev.SettingChanged) -> State:
    return but(state, settings=state.settings.put(event.name, event.value))


@on_state(ev.WeaponDefined)
def fold_weapon_defined(state: State, event: ev.WeaponDefined) -> State:
    return but(state, library=state.library.put(slug(event.gear.name), event.gear))


@on_state(ev.TechniqueDefined)
def fold_technique_defined(state: State, event: ev.TechniqueDefined) -> State:
    return but(state, techniques=state.techniques.put(event.name, event.forms))


@on_state(ev.FighterJoined)
def fold_fighter_joined(state: State, event: ev.FighterJoined) -> State:
    sheet = event.sheet
    fighter = Fighter(
        event.who, event.side, sheet, sheet.hp, sheet.fp, event.mook, at=event.at, facing=event.facing
    )
    return with_fighter(state, but(fighter, hidden=event.hidden, portrait=event.portrait))


@on_fighter(ev.PortraitSet)
def fold_portrait_set(fighter: Fighter, event: ev.PortraitSet) -> Fighter:
    return but(fighter, portrait=event.picture)


@on_fighter(ev.SideChanged)
def fold_side_changed(fighter: Fighter, event: ev.SideChanged) -> Fighter:
    return but(fighter, side=event.side)


@on_fighter(ev.SheetAmended)
def fold_sheet_amended(fighter: Fighter, event: ev.SheetAmended) -> Fighter:
    return but(fighter, sheet=event.sheet)


@on_fighter(ev.SkillLearned)
def fold_skill_learned(fighter: Fighter, event: ev.SkillLearned) -> Fighter:
    name = slug(event.skill)
    bases = fighter.bases.put(name, event.base) if event.base else fighter.bases
    return but(fighter, skills=fighter.skills.put(name, event.level), bases=bases)


@on_fighter(TraitTallied)
def fold_trait_tallied(fighter: Fighter, event: TraitTallied) -> Fighter:
    return but(fighter, tallies=fighter.tallies.put(event.trait, event.count))


@on_fighter(ev.TraitGained)
def fold_trait_gained(fighter: Fighter, event: ev.TraitGained) -> Fighter:
    return but(fighter, traits=fighter.traits.put(slug(event.trait), event.level))


@on_fighter(ev.ArmorWorn)
def fold_armor_worn(fighter: Fighter, event: ev.ArmorWorn) -> Fighter:
    rest = [old for old in fighter.armor if not _replaces(event.armor, old)]
    return but(fighter, armor=(*rest, event.armor))


def _replaces(new: Armor, old: Armor) -> bool:
    """Rigid, flexible and natural DR lie together, but plain armor also takes the place of every layer."""
    mended = old.layer and old.dr < 0 and old.location.endswith(f"-{new.location}")
    if new.layer or old.against != new.against or not (old.location == new.location or mended):
        return False
    return (old.flexible, old.natural) == (new.flexible, new.natural) or (old.layer and not new.qualities)


@on_fighter(ArmorDamaged)
def fold_armor_damaged(fighter: Fighter, event: ArmorDamaged) -> Fighter:
    gap = but(event.lost, dr=0, layer=True)
    earlier = [old for old in fighter.armor if old.dr < 0 and but(old, dr=0) == gap]
    gap = but(gap, dr=sum(old.dr for old in earlier) - event.lost.dr)
    return but(fighter, armor=(*(old for old in fighter.armor if old not in earlier), gap))


def _with_copies(state: State, item: Item, ids: tuple[str, ...]) -> State:
    return but(state, items=FrozenMap({**state.items, **{id: but(item, id=id) for id in ids}}))


@on_state(ev.ItemsCarried)
def fold_items_carried(state: State, event: ev.ItemsCarried) -> State:
    item = Item(
        "",
        event.name,
        event.gear,
        owner=event.who,
        first_owner=event.who,
        state="ready" if event.gear.natural else "stowed",
        place=event.place,
        scabbard=event.scabbard,
        loaded=event.loaded,
    )
    fighter = state.fighters[event.who]
    return with_fighter(
        _with_copies(state, item, event.items), but(fighter, items=fighter.items + event.items)
    )


@on_state(ev.ItemsPlaced)
def fold_items_placed(state: State, event: ev.ItemsPlaced) -> State:
    item = Item("", event.name, event.gear, state="dropped", on=event.on, at=event.at, loaded=event.loaded)
    return _with_copies(state, item, event.items)


@on_item(ev.ItemRestowed)
def fold_item_restowed(item: Item, event: ev.ItemRestowed) -> Item:
    return but(item, name=event.name, place=event.place, scabbard=event.scabbard, on="", at=None)


@on_item(ev.ItemRefitted)
def fold_item_refitted(item: Item, event: ev.ItemRefitted) -> Item:
    return but(item, gear=event.gear)


@on_state(ev.FightBegan)
def fold_fight_began(state: State, event: ev.FightBegan) -> State:
    return but(state, begun=True, settings=event.settings)
