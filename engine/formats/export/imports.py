"""What came in from a sheet, a library or an earlier log, as the commands that say it."""

from collections.abc import Iterator
from typing import Any

from attrs import asdict

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.figures import write_parry, write_reach
from fightlog.engine.commands.improvising import GmSet
from fightlog.engine.commands.setup import Carry, Hold, Join, LayTerrain, Skill, Trait, Weapon, Wear
from fightlog.engine.rules.areas.weapons import written
from fightlog.engine.rules.setup.equipment import catalog
from fightlog.engine.rules.setup.joining import lines_for_packs
from fightlog.events import setup as ev
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage, Effects, Gear, Mode, Ranged
from fightlog.events.maps import MapLaid, MapPlaced
from fightlog.events.rolls import Roll
from fightlog.events.sheet import Sheet
from fightlog.events.store.entry import Entry
from fightlog.events.weapons import WeaponReadied
from fightlog.events.words import slug
from fightlog.events.wounds import Crippled, FatigueSpent, Injured
from fightlog.projections.folds import evolve_all
from fightlog.projections.folds.maps import strokes_of
from fightlog.projections.state import State

# A `fighter` line that left these out would derive them.
_ALWAYS_SAID = ("st", "dx", "iq", "ht", "will", "per", "hp", "fp", "speed", "move")
_HEXES_A_LINE = 500


def spelled_out(entry: Entry, command: Declaration, state: State) -> Iterator[Declaration | str]:
    """Commands in the order of the events, so that items get the same ids. A string is a comment."""
    end = evolve_all(state, entry.events)
    if isinstance(command, Join) and command.character:
        yield from command.character.cautions
    for event in entry.events:
        before, state = state, evolve_all(state, [event])
        match event:
            case ev.WeaponDefined():
                yield from _weapon(event.gear)
            case ev.FighterJoined() if isinstance(command, Join):
                rolls = (roll for roll in entry.events if isinstance(roll, Roll) and roll.who == event.who)
                yield but(_join(command, event, end), roll=tuple(roll.total for roll in rolls))
            case ev.SkillLearned():
                yield Skill(event.who, event.skill, event.level, event.base)
            case ev.TraitGained():
                yield Trait(event.who, event.trait, event.level)
            case ev.ArmorWorn():
                yield Wear(event.who, **asdict(event.armor))
            case ev.ItemsCarried():
                yield from _carried(event, before)
            case WeaponReadied():
                yield Hold(event.who, state.items[event.item].name, hands=event.hands, reach=event.reach)
            case Injured():
                yield GmSet(f"{event.who}.hp", str(state.fighters[event.who].hp))
            case FatigueSpent():
                yield GmSet(f"{event.who}.fp", str(state.fighters[event.who].fp))
            case Crippled():
                yield GmSet(f"{event.who}.crippled", ",".join(state.fighters[event.who].crippled))
                # Setting it by hand knocks a fighter with a bad leg down.
                yield GmSet(f"{event.who}.posture", state.fighters[event.who].posture)
            case ev.PortraitSet():
                yield f"{event.who}'s portrait is left out."
            case MapLaid() if event.drawing:
                yield "A script cannot hold the map's picture. Any walls and doors follow."
            case MapPlaced():
                yield from _terrain(event)
            case ev.SheetPartLeftOut():
                yield event.what
    if isinstance(command, Join) and command.character:
        for who in (event.who for event in entry.events if isinstance(event, ev.FighterJoined)):
            lines = lines_for_packs(end, who, command.character)
            yield from (line for line in lines if not isinstance(line, str))


def _terrain(placed: MapPlaced) -> Iterator[LayTerrain]:
    for kind, hexes in strokes_of(placed):
        for start in range(0, len(hexes), _HEXES_A_LINE):
            yield LayTerrain(kind, hexes[start : start + _HEXES_A_LINE])


def _join(command: Join, joined: ev.FighterJoined, end: State) -> Join:
    usual = asdict(Sheet(), recurse=False)
    said: dict[str, Any] = {
        name: value.roll if isinstance(value, Damage) else value
        for name, value in asdict(joined.sheet, recurse=False).items()
        if name in _ALWAYS_SAID or value != usual[name]
    }
    alone = but(command, name=joined.who, character=None, count=None, hold=())
    facing = end.fighters[joined.who].facing
    return but(alone, side=joined.side, at=joined.at, facing=facing, mook=joined.mook, **said)


def _carried(event: ev.ItemsCarried, before: State) -> Iterator[Declaration]:
    gear, kind, count = event.gear, slug(event.gear.name), len(event.items)
    place: Any = event.place or None
    nickname = "" if event.name == kind else event.name
    carry = Carry(event.who, kind, count=count, as_=nickname, at=place, no_scabbard=not event.scabbard)
    stock = catalog(before).get(kind)
    alike = sum(item.name == event.name for item in before.owned_by(before.fighters[event.who]))
    if stock and not gear.natural and but(gear, quality=stock.quality) == stock:
        yield but(carry, quality=None if gear == stock else gear.quality)
    elif alike:
        # A second `weapon` line would change those that are there, and `carry` counts them too.
        yield but(carry, item=event.name, as_="", count=alike + count)
    else:
        yield from _weapon(gear, event.who, count)
        if nickname or place or carry.no_scabbard:
            yield carry


def _weapon(gear: Gear, who: str = "", count: int = 1) -> Iterator[Weapon]:
    """A line for each mode. The first also has what holds for the whole weapon."""
    line = Weapon(
        gear.name,
        who=who,
        new=True,
        count=count,
        weight=gear.weight or None,
        db=gear.db or None,
        fast_draw=gear.fast_draw,
        natural=gear.natural,
        quality=None if gear.quality == "good" else gear.quality,
        material=gear.material,
    )
    if not gear.modes:
        yield line
    for mode in gear.modes:
        yield _with_ranged(_with_effects(_with_mode(line, mode), mode.effects), mode.ranged)
        line = Weapon(gear.name, who=who, add=True)


def _with_mode(line: Weapon, mode: Mode) -> Weapon:
    return but(
        line,
        mode=mode.name,
        skill=mode.skill,
        damage=mode.damage.roll,
        type=mode.damage.type,
        reach=write_reach(mode.reach) + "*" * mode.awkward,
        parry="" if mode.ranged and mode.parry is None else write_parry(mode),
        st=f"{mode.st}{mode.mark}" if mode.st or mode.mark else "",
        sticks=mode.sticks,
        extras=FrozenMap({**line.extras, **written(mode.spread)}),
        bonus=mode.bonus,
        parry_bonus=mode.parry_bonus,
        default=mode.default,
        saved=mode.saved.roll if mode.saved else "",
        saved_type=mode.saved.type if mode.saved and mode.saved.type != mode.damage.type else None,
    )


def _with_effects(line: Weapon, effects: Effects | None) -> Weapon:
    if effects is None:
        return line
    follow_up = str(effects.follow_up or "")
    on_a_blade = bool(effects.follow_up and effects.follow_up.needs_wound)
    return but(
        line,
        follow_up="" if on_a_blade else follow_up,
        poison=follow_up if on_a_blade else "",
        linked=str(effects.linked or ""),
        resisted_by=effects.resistance,
        double_knockback=effects.knockback == 2,
        no_knockback=not effects.knockback,
        note=effects.note,
        tight_beam=effects.tight_beam,
        costs_fp=effects.fp,
    )


def _with_ranged(line: Weapon, ranged: Ranged | None) -> Weapon:
    if ranged is None:
        return line
    yards = (ranged.half, ranged.far) if ranged.half else (ranged.far,)
    return but(
        line,
        thrown=ranged.thrown,
        acc=ranged.acc,
        range="/".join("x" * ranged.by_st + str(each).removesuffix(".0") for each in yards),
        rof=ranged.rof,
        rcl=ranged.rcl,
        shots=ranged.shots,
        reload=ranged.reload,
        one_by_one=ranged.one_by_one,
        bulk=ranged.bulk,
        pellets=ranged.pellets,
        rated_st=ranged.rated_st,
        min_range=ranged.min_range,
    )
