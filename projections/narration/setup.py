"""Telling who and what is in the fight. Sheets and stowed gear are for their own side's eyes."""

from collections import Counter

from fightlog.events import setup as ev
from fightlog.events.weapons import ItemVanished, WeaponReadied
from fightlog.events.words import slug
from fightlog.events.wounds import TraitTallied
from fightlog.projections.narration.left_out import occasion, trait_label
from fightlog.projections.narration.scene import Scene, Told, does, tells
from fightlog.projections.narration.sentences import Passage, capital, counted, listed, some, spaced, stopped
from fightlog.projections.narration.wording import COMPASS, SPOTS, at_hex, title_of
from fightlog.projections.visibility.veil import hidden

# A longer run than this is counted instead.
_MOST_LISTED = 3

_PLACES = {
    "hip": "at the hip",
    "off-hip": "at the off hip",
    "shoulder": "over the shoulder",
    "back": "on the back",
    "in-hand": "in hand",
    "belt": "in the belt",
    "boot": "in a boot",
    "chest": "on the chest",
    "wrist": "at the wrist",
    "bandolier": "in a bandolier",
    "sheath": "in a sheath",
    "pocket": "in a pocket",
    "teeth": "in the teeth",
    "quiver": "in a quiver",
    "ground": "stuck in the ground",
}


def _carried(place: str, scabbard: bool) -> str:
    where = f" {_PLACES.get(place, spaced(place))}" if place else ""
    return where if scabbard else f"{where} with no scabbard"


_TERRAINS = {"door": "a closed door", "open-door": "an open door"}


@tells(ev.SettingChanged)
def tell_setting_changed(scene: Scene, event: ev.SettingChanged) -> Told:
    kind, _, which = event.name.partition(".")
    if kind == "dice":
        return f"The {event.value} rolls the dice{f' for {which}' if which else ''}."
    name = f"option {which}" if kind == "option" else f"setting {event.name}"
    return f"The {name} is now {event.value}."


@tells(ev.WeaponDefined)
def tell_weapon_defined(scene: Scene, event: ev.WeaponDefined) -> Told:
    run = scene.run(event)
    if len(run) > 1:
        return f"The library gains {len(run)} items."
    modes = listed([f"{mode.name} {mode.damage} {mode.spread or ''}".rstrip() for mode in event.gear.modes])
    return f"The {event.gear.name} is defined{f': {modes}' if modes else ''}."


@tells(ev.TechniqueDefined)
def tell_technique_defined(scene: Scene, event: ev.TechniqueDefined) -> Told:
    return f"The technique {event.name} is defined."


@tells(ev.TerrainLaid)
def tell_terrain_laid(scene: Scene, event: ev.TerrainLaid) -> Told:
    hexes = event.hexes
    where = f"Hex {hexes[0]} is" if len(hexes) == 1 else f"{len(hexes)} hexes are"
    return f"{where} now {_TERRAINS.get(event.terrain, spaced(event.terrain))}."


@tells(ev.FighterJoined)
def tell_fighter_joined(scene: Scene, event: ev.FighterJoined) -> Told:
    side = "the fight" if event.side == slug(event.who) else f"side {event.side}"
    facing = f", facing {COMPASS[event.facing]}" if event.facing else ""
    text = f"joins {side}{at_hex(event.at)}{facing}"
    if not hidden(event.sheet.st):
        sheet = event.sheet
        text += f" (ST {sheet.st}, DX {sheet.dx}, HT {sheet.ht}, HP {sheet.hp}, Speed {sheet.speed:g}"
        text += ", a mook)" if event.mook else ")"
    return does(event, text + (", hidden" if event.hidden else ""), alone=True)


@tells(ev.PortraitSet)
def tell_portrait_set(scene: Scene, event: ev.PortraitSet) -> Told:
    return does(event, "has a new portrait" if event.picture else "has no portrait")


@tells(ev.SideChanged)
def tell_side_changed(scene: Scene, event: ev.SideChanged) -> Told:
    return does(event, f"is now on the side {event.side}")


@tells(ev.SheetAmended)
def tell_sheet_amended(scene: Scene, event: ev.SheetAmended) -> Told:
    sheet = event.sheet
    figures = f"now has Basic Move {sheet.move}, and {sheet.dodge_bonus:+} to Dodge"
    return does(event, figures)


@tells(ev.SkillLearned)
def tell_skill_learned(scene: Scene, event: ev.SkillLearned) -> Told:
    run = scene.run(event)
    return does(
        event, f"knows {f'{event.skill} at {event.level}' if len(run) == 1 else f'{len(run)} skills'}"
    )


_TALLIES = {
    "regeneration": "has {} HP of injury that will not regenerate",
    "berserk": "has lost {} HP this round, toward going berserk",
    "very-fit": "is Very Fit, and carries over {} FP of exertion",
}


@tells(TraitTallied)
def tell_trait_tallied(scene: Scene, event: TraitTallied) -> Told:
    told = _TALLIES.get(event.trait, "has a count of {}").format(event.count)
    return does(event, told, routine=event.trait != "regeneration")


@tells(ev.TraitGained)
def tell_trait_gained(scene: Scene, event: ev.TraitGained) -> Told:
    run = scene.run(event)
    # What a sheet's traits leave undone is told with the rest that is left out.
    if len(run) > 1 or (event.inert and _is_joining(scene)):
        return Passage(f"has {counted(len(run), 'trait')}", event.who, rule="")
    effect = f"counts only {when}" if (when := occasion(event.trait)) else "has no effect here"
    return does(
        event, f"has {trait_label(event.trait, event.level)}{f', which {effect}' if event.inert else ''}"
    )


def _is_joining(scene: Scene) -> bool:
    return any(isinstance(event, ev.FighterJoined) for event in scene.entry.events)


@tells(ev.ArmorWorn)
def tell_armor_worn(scene: Scene, event: ev.ArmorWorn) -> Told:
    run, armor = scene.run(event), event.armor
    if len(run) > 1:
        return does(
            event, f"wears armor on {counted(len({worn.armor.location for worn in run}), 'location')}"
        )
    against = f" against {armor.against}" if armor.against else ""
    kind = f" ({', '.join(armor.qualities)})" if armor.qualities else ""
    worn = scene.after.fighters[event.who].armor
    there = [each.dr for each in worn if (each.location, each.against) == (armor.location, armor.against)]
    in_all = f", for {sum(there)} in all" if len(there) > 1 else ""
    return does(event, f"wears DR {armor.dr}{kind}{against} on the {spaced(armor.location)}{in_all}")


@tells(ev.SheetPartLeftOut)
def tell_sheet_part_left_out(scene: Scene, event: ev.SheetPartLeftOut) -> Told:
    return None if _is_joining(scene) else f"Left out: {stopped(event.what)}"


@tells(ev.ItemsCarried)
def tell_items_carried(scene: Scene, event: ev.ItemsCarried) -> Told:
    in_hand = {other.item for other in scene.later if isinstance(other, WeaponReadied)}
    run = [each for each in scene.run(event) if not in_hand.issuperset(each.items)]
    if not run or event.gear.conjured:
        return None
    kit = Counter(title_of(each.name, each.gear) for each in run if not each.gear.natural for _ in each.items)
    if not kit:
        return does(event, f"can attack with {listed([each.gear.name for each in run])}")
    if len(kit) > _MOST_LISTED:
        return does(event, f"carries {kit.total()} items")
    things = listed([some(count, title) for title, count in kit.items()])
    return does(event, f"carries {things}{_carried(event.place, event.scabbard)}")


@tells(ev.ItemRestowed)
def tell_item_restowed(scene: Scene, event: ev.ItemRestowed) -> Told:
    run = scene.run(event, through=(ev.ItemRefitted,))
    things = some(len(run), scene.title(event.item))
    return does(event, f"carries {things}{_carried(event.place, event.scabbard)}")


@tells(ev.ItemRefitted)
def tell_item_refitted(scene: Scene, event: ev.ItemRefitted) -> Told:
    scene.run(event, through=(ev.ItemRestowed,))
    was, title = scene.before.items[event.item], scene.title(event.item)
    if event.gear.conjured:
        return None
    if event.gear.quality != was.gear.quality:
        return f"{event.who}'s {title} is of {spaced(event.gear.quality)} quality."
    return f"{event.who}'s {title} has new figures."


@tells(ItemVanished)
def tell_item_vanished(scene: Scene, event: ItemVanished) -> Told:
    """Its throw, or the pack that made it, has said so."""
    return None


@tells(ev.ItemsPlaced)
def tell_items_placed(scene: Scene, event: ev.ItemsPlaced) -> Told:
    count = len(event.items)
    things = capital(some(count, title_of(event.name, event.gear)))
    return f"{things} {'is' if count == 1 else 'are'} {SPOTS[event.on]}{at_hex(event.at)}."


@tells(ev.FightBegan)
def tell_fight_began(scene: Scene, event: ev.FightBegan) -> Told:
    return "The fight begins."
