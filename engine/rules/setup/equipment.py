"""Getting weapons into the fight: defining them, and handing them out."""

from fightlog.engine.commands import figures
from fightlog.engine.commands.setup import Carry, Hold, LoadLibrary, PlaceItem, Weapon
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.areas.weapons import spread_of
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.basics.letting_go import end_holds_on
from fightlog.engine.rules.readiness import grips, loading
from fightlog.engine.rules.setup.carrying_over import off_the_sheet
from fightlog.engine.rules.setup.weapon_effects import check_effects, effects_in
from fightlog.events import setup as ev
from fightlog.events.copying import but
from fightlog.events.gear import IGNORES_DR, Gear, Mode, Ranged
from fightlog.events.weapons import WeaponLoaded, WeaponSheathed
from fightlog.events.words import slug
from fightlog.projections.state import Item, State

GEAR = rule(
    "setup.gear",
    "Items come from the fighter's sheet, a library or the starter list, in that order.",
    "",
    "house",
    fixed=BOOKKEEPING,
)

MAX_ITEMS = 10_000


def catalog(state: State) -> dict[str, Gear]:
    return {**armory.STARTERS, **state.library}


def _gear(r: Referee, name: str) -> Gear:
    gear = catalog(r.state).get(name)
    if gear is None:
        r.stop(GEAR, f"There is no {name} in this fight. A `weapon` line defines one.")
    return gear


def _new_ids(r: Referee, name: str, count: int) -> tuple[str, ...]:
    if len(r.state.items) + count > MAX_ITEMS:
        r.stop(GEAR, f"A fight holds at most {MAX_ITEMS} items.")
    ids = (name if n == 1 else f"{name}#{n}" for n in range(1, len(r.state.items) + count + 3))
    free = (id for id in ids if id not in r.state.items and id not in wielding.LIMB_ITEMS)
    return tuple(next(free) for _ in range(count))


def issue(
    r: Referee, who: str, gear: Gear, count: int = 1, name: str = "", place: str = "", scabbard: bool = True
) -> list[Item]:
    name = name or slug(gear.name)
    ids = _new_ids(r, name, count)
    r.emit(ev.ItemsCarried(who, ids, name, gear, place, scabbard, loading.starting_load(gear)))
    return [r.item(id) for id in ids]


@handles(LoadLibrary)
def load_library(r: Referee, command: LoadLibrary) -> None:
    assert command.library is not None
    r.emit(*map(ev.WeaponDefined, command.library.gear))
    r.emit(*(ev.SheetPartLeftOut("", what) for what in command.library.left_out))


def _to_move(state: State, command: Carry) -> list[Item]:
    """Which of the fighter's own the line means. A second `carry` of a stock item is a second one."""
    own = [item for item in state.owned_by(state.fighters[command.who]) if item.name == command.item]
    stock = catalog(state).get(command.item)
    sheets = [item for item in own if stock is None or but(item.gear, quality=stock.quality) != stock]
    renames = command.as_ or command.type
    draws = isinstance(command, Hold) and not renames
    stowed = [item for item in (own if draws else sheets) if item.state == "stowed"]
    if stowed or renames or command.count:
        return stowed
    return [item for item in sheets if item.hands and item.state == "ready"]


def _provide(r: Referee, command: Carry) -> list[Item]:
    """The fighter's own, if there are any to move; otherwise new ones."""
    who, name = command.who, slug(command.as_ or command.type)
    own = _to_move(r.state, command)
    all_of_them = own and not name and not isinstance(command, Hold)
    count = command.count or (len(own) if all_of_them else 1)
    known = [item.gear for item in r.state.owned_by(r[who]) if item.name == command.item]
    if own:
        gear = own[0].gear
    elif known and command.item not in catalog(r.state):
        gear = known[0]
    else:
        gear = _gear(r, command.item)
    if gear.natural:
        r.stop(GEAR, f"{who}'s {gear.name} is part of the body, and always ready.")
    gear = but(gear, quality=command.quality or gear.quality)
    if any(item.name == name and item.gear != gear for item in r.state.owned_by(r[who])):
        r.stop(GEAR, f"{who} already calls something else {name}.")
    moved = own[:count]
    for item in moved:
        if name or command.at or command.no_scabbard:
            r.emit(
                ev.ItemRestowed(
                    who, item.id, name or item.name, command.at or item.place, not command.no_scabbard
                )
            )
        if gear != item.gear:
            r.emit(ev.ItemRefitted(who, item.id, gear))
    extra = count - len(moved)
    name = name or (moved[0].name if moved else "")
    new = issue(r, who, gear, extra, name, command.at or "", not command.no_scabbard) if extra else []
    return [*(r.item(item.id) for item in moved), *new]


@handles(Carry)
def carry(r: Referee, command: Carry) -> None:
    for item in _provide(r, command):
        if item.hands:
            r.emit(WeaponSheathed(command.who, item.id, rule=GEAR.id))
            end_holds_on(r, item)
    if command.at == "in-hand":
        wielding.check_carrying(r, command.who)


@handles(Hold)
def hold(r: Referee, command: Hold) -> None:
    who, items = command.who, _provide(r, command)
    grip = None if command.half_sword and command.grip == "regular" else command.grip
    held = grips.holding(r, who, items[0], command.hands, grip, command.reach, command.half_sword)
    grips.check_room(r, who, items, held)
    shooter = loading.magazine(items[0].gear)
    if command.loaded and shooter is None:
        r.stop(loading.LOADING, f"The {items[0].title} is not something that is loaded.")
    for item in items:
        grips.make_ready(r, who, item, held, GEAR)
        if command.loaded and shooter:
            r.emit(WeaponLoaded(who, item.id, max(1, shooter.shots), rule=GEAR.id))


@handles(PlaceItem)
def place(r: Referee, command: PlaceItem) -> None:
    gear = _gear(r, command.item)
    name = slug(command.as_ or gear.name)
    r.emit(
        ev.ItemsPlaced(
            _new_ids(r, name, command.count), name, gear, command.on, command.at, loading.starting_load(gear)
        )
    )


@handles(Weapon)
def define_weapon(r: Referee, command: Weapon) -> None:
    try:
        check_effects(r.state, command)
    except ValueError as reason:
        r.stop(GEAR, str(reason))
    if command.affliction and not command.damage:
        command = but(command, damage="0")
    name = slug(command.name)
    own = [item for item in r.state.owned_by(r[command.who]) if item.name == name] if command.who else []
    before = own[0].gear if own else catalog(r.state).get(name)
    if before is None and not command.who:
        before = next((off_the_sheet(item.gear) for item in _items_of(r.state, name)), None)
    gear = _amended(r, Gear(command.name) if before is None or command.new else before, command)
    if not command.who:
        r.emit(ev.WeaponDefined(gear))
        if command.damage and not (command.new or command.add):
            _add_mode_to_items(r, command)
    elif not own:
        issue(r, command.who, gear, command.count)
    elif r.stack and command.new:
        r.stop(GEAR, "Replace a fighter's weapon once the pending decision is answered.")
    for item in own:
        r.emit(ev.ItemRefitted(command.who, item.id, gear))
        if loading.starting_load(gear) != loading.starting_load(item.gear):
            r.emit(WeaponLoaded(command.who, item.id, loading.starting_load(gear)))


def _items_of(state: State, name: str) -> list[Item]:
    return [item for item in state.items.values() if slug(item.gear.name) == name and not item.gear.natural]


def _add_mode_to_items(r: Referee, command: Weapon) -> None:
    """Those already handed out gain a mode that they lack, and are otherwise left as they are."""
    for item in _items_of(r.state, slug(command.name)):
        mode = _mode(command, item.gear)
        if not any(_is_same(old, mode) for old in item.gear.modes):
            gear = but(item.gear, modes=(*item.gear.modes, mode))
            r.emit(ev.ItemRefitted(item.owner or "", item.id, gear))


def _is_same(old: Mode, new: Mode) -> bool:
    """Whether they are one line of a weapon table, whatever its figures."""
    same_use = (old.name, slug(old.skill), old.mark) == (new.name, slug(new.skill), new.mark)
    return same_use and old.damage.type == new.damage.type


def _amended(r: Referee, gear: Gear, command: Weapon) -> Gear:
    modes = list(gear.modes)
    if command.damage:
        mode = _mode(command, gear)
        same = [index for index, old in enumerate(modes) if _is_same(old, mode)]
        if same and not command.add:
            modes[same[0]] = mode
        else:
            modes.append(mode)
    elif command.mode or command.skill or command.reach or command.range:
        r.stop(GEAR, "A mode needs its damage=, as in damage=sw+2 type=cut.")
    return Gear(
        gear.name,
        gear.weight if command.weight is None else command.weight,
        tuple(modes),
        gear.db if command.db is None else command.db,
        command.fast_draw or gear.fast_draw,
        command.natural or gear.natural,
        command.quality or gear.quality,
        command.material or gear.material,
    )


def _ranged(command: Weapon, skill: str) -> Ranged | None:
    name = slug(command.mode)
    thrown = command.thrown or (name == "thrown" and not command.reach and command.reload is None)
    if not (thrown or command.range or (name == "shoot" and not command.reach)):
        return None
    if command.reload is not None:
        reload = command.reload
    elif armory.family(skill) in loading.HAND_DRAWN:
        reload = 2
    else:
        reload = 1 if thrown else 3
    half, far, by_st = figures.read_range(command.range or "0")
    return Ranged(
        thrown,
        command.acc,
        half,
        far,
        by_st,
        command.rof,
        command.rcl,
        command.shots,
        reload,
        command.one_by_one,
        command.bulk,
        pellets=command.pellets,
        rated_st=command.rated_st,
        min_range=command.min_range,
    )


def _mode(command: Weapon, gear: Gear) -> Mode:
    damage, name = figures.read_damage(command.damage, command.type), slug(command.mode)
    damage = but(damage, divisor=IGNORES_DR) if command.ignore_dr else damage
    skill = command.skill or (gear.modes[0].skill if gear.modes else "DX")
    ranged = _ranged(command, skill)
    if ranged:
        usual = "thrown" if ranged.thrown else "shoot"
    else:
        usual = {"sw": "swing", "thr": "thrust"}.get(damage.base, "strike")
    saved = figures.read_damage(command.saved, command.saved_type or command.type) if command.saved else None
    reach, awkward = ((), False) if ranged else figures.read_reach(command.reach or "1")
    return Mode(
        name or usual,
        skill,
        damage,
        reach,
        awkward,
        *figures.read_parry(command.parry or ("no" if ranged else "0")),
        *figures.read_strength(command.st or "0"),
        sticks=command.sticks,
        ranged=ranged,
        bonus=command.bonus,
        parry_bonus=command.parry_bonus,
        default=command.default,
        saved=saved,
        spread=spread_of(command),
        effects=effects_in(command),
    )
