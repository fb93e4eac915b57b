"""A fighter as a fight left them, to take into the next."""

from collections import Counter
from collections.abc import Iterable

from fightlog.engine.kernel import hooks
from fightlog.engine.rules.basics.wielding import blunt
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Gear
from fightlog.events.setup import SkillLearned, TraitGained
from fightlog.events.shapes import Event
from fightlog.events.sheet import Character, Kit
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, Item, State


def carried_over(state: State, fighter: Fighter, events: Iterable[Event]) -> Character:
    """`events` are the live path's, which hold the names as they were spelled."""
    spelled: dict[str, str] = {}
    for event in events:
        if isinstance(event, SkillLearned | TraitGained):
            name = event.skill if isinstance(event, SkillLearned) else event.trait
            spelled[slug(name)] = name
    items = [item for item in state.owned_by(fighter) if not item.gear.conjured]
    kept = [item for item in items if _is_kept(fighter, item)]
    kit = Counter(Kit(_gear(fighter, item), 1, item.name, item.place, item.scabbard) for item in kept)
    lost = Counter(f"{item.title} ({item.cause or item.state})" for item in items if item not in kept)
    rows = tuple(row for keep in hooks.TO_SHEET.each(state) for row in keep(state, fighter))
    without = {row.pack: f"Not brought along: what the pack {row.pack} kept." for row in rows}
    return Character(
        fighter.name,
        fighter.sheet,
        FrozenMap({spelled[key]: level for key, level in fighter.skills.items()}),
        FrozenMap({spelled[key]: level for key, level in fighter.traits.items()}),
        fighter.armor,
        tuple(but(each, count=count) for each, count in kit.items()),
        fighter.sheet.hp - fighter.hp,
        fighter.sheet.fp - fighter.fp,
        (
            *without.values(),
            *(f"Lost in the last fight: {count} x {what}." for what, count in lost.items()),
            *(
                f"Not brought along: the condition {each.name}."
                for each in fighter.afflictions
                if not each.innate
            ),
        ),
        tuple(part for part, until in fighter.crippled.items() if not until),
        fighter.side,
        fighter.stamina.sheet if fighter.stamina else None,
        fighter.stamina.stated if fighter.stamina else (),
        FrozenMap({spelled[key]: base for key, base in fighter.bases.items()}),
        rows=rows,
        without=FrozenMap(without),
    )


def _is_kept(fighter: Fighter, item: Item) -> bool:
    """Whoever holds the field picks up what they dropped, but not their spent arrows."""
    if item.state == "dropped":
        return fighter.status != "fled" and item.cause != "shot"
    return item.state != "broken"


def _gear(fighter: Fighter, item: Item) -> Gear:
    """What another's sheet said of a weapon does not come along with it."""
    modes = (item.gear if item.first_owner == fighter.name else off_the_sheet(item.gear)).modes
    if item.blunted:
        modes = tuple(mode if blunt(mode) is mode else but(blunt(mode), saved=None) for mode in modes)
    return but(item.gear, modes=modes)


def off_the_sheet(gear: Gear) -> Gear:
    """Without the figures that hold for one character alone."""
    modes = (but(mode, bonus=0, parry_bonus=0, default=None, saved=None) for mode in gear.modes)
    return but(gear, modes=tuple(modes))
