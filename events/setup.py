"""Who and what is in the fight."""

from typing import Literal

from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Gear
from fightlog.events.holds import HoldTerms
from fightlog.events.pictures import Picture
from fightlog.events.shapes import Event, FighterEvent, ItemEvent
from fightlog.events.sheet import Armor, Sheet
from fightlog.events.words import Direction, Hex, Spot, Terrain


@frozen
class Technique:
    """One form of a technique. A technique that differs by maneuver has a form for each.

    `skills` empty means any melee skill. `exclusive` makes it the maneuver's option. `steps` replaces
    the maneuver's free steps, and `run_up` demands half Move forward. `balance` is the modifier to
    the DX roll against falling after a miss, or with `overreach` after any attack that fails to land.

    `cap` is the most that it can be learned to, and `untrained` its default from DX for someone with none of
    its skills. `limb` is what strikes in place of a hand or foot. `aimed` goes on the roll for a chosen
    location, `guard` on the attacker's defenses, `jars` on the foe's later parries, and `held` on the
    defense of a foe who is held, whose `exposed` part is then at no penalty.
    """

    name: str
    default: int = 0
    skills: tuple[str, ...] = ()
    maneuvers: tuple[str, ...] = ()
    exclusive: bool = False
    weapon: str = ""
    adds: int = 0
    per_die: int = 0
    parried: int = 0
    steps: int | None = None
    run_up: bool = False
    balance: int | None = None
    overreach: bool = False
    sweep: bool = False
    cinematic: bool = False
    master: bool = False
    sc: int = 0
    cap: int = 0
    hold: HoldTerms | None = None
    untrained: int | None = None
    untrained_adds: int = 0
    close: bool = False
    needs: Literal["behind", "underfoot", "upper-body"] | None = None
    limb: Literal["arm", "leg", "head"] | None = None
    aimed: int = 0
    guard: int = 0
    jars: int = 0
    held: int = 0
    exposed: str = ""
    helm: int = 0
    stumble: bool = False
    spinning: bool = False
    fragile: bool = False


@frozen
class SettingChanged(Event):
    tag = "setting-changed.1"
    public = ("name", "value")
    name: str
    value: str


@frozen
class WeaponDefined(Event):
    tag = "weapon-defined.1"
    gear: Gear


@frozen
class TechniqueDefined(Event):
    tag = "technique-defined.1"
    name: str
    forms: tuple[Technique, ...]


@frozen
class TerrainLaid(Event):
    tag = "terrain-laid.1"
    public = ("terrain", "hexes")
    terrain: Terrain
    hexes: tuple[Hex, ...]


@frozen
class FighterJoined(FighterEvent):
    tag = "fighter-joined.1"
    public = ("side", "at", "facing")
    sheet: Sheet
    side: str
    at: Hex | None = None
    facing: Direction | None = None
    mook: bool = False
    hidden: bool = False
    portrait: Picture | None = None


@frozen
class PortraitSet(FighterEvent):
    tag = "portrait-set.1"
    public = ("picture",)
    picture: Picture | None = None


@frozen
class SideChanged(FighterEvent):
    tag = "side-changed.1"
    public = ("side",)
    side: str


@frozen
class SheetAmended(FighterEvent):
    tag = "sheet-amended.1"
    sheet: Sheet


@frozen
class SkillLearned(FighterEvent):
    """`base` is the one skill that a technique was learned for."""

    tag = "skill-learned.1"
    skill: str
    level: int
    base: str = ""


@frozen
class TraitGained(FighterEvent):
    """`inert` marks a trait that no rule here reads."""

    tag = "trait-gained.1"
    trait: str
    level: int = 1
    inert: bool = False


@frozen
class ArmorWorn(FighterEvent):
    tag = "armor-worn.1"
    armor: Armor


@frozen
class SheetPartLeftOut(FighterEvent):
    """`who` is empty for a library."""

    tag = "sheet-part-left-out.1"
    what: str


@frozen
class ItemsCarried(FighterEvent):
    """New items, one id each, stowed. An empty `place` is wherever they are drawn from best."""

    tag = "items-carried.1"
    items: tuple[str, ...]
    name: str
    gear: Gear
    place: str = ""
    scabbard: bool = True
    loaded: int = 0


@frozen
class ItemRestowed(ItemEvent):
    tag = "item-restowed.1"
    name: str
    place: str = ""
    scabbard: bool = True


@frozen
class ItemRefitted(ItemEvent):
    tag = "item-refitted.1"
    gear: Gear


@frozen
class ItemsPlaced(Event):
    tag = "items-placed.1"
    public = ("items", "name", "gear", "on", "at")
    items: tuple[str, ...]
    name: str
    gear: Gear
    on: Spot
    at: Hex | None = None
    loaded: int = 0


@frozen
class FightBegan(Event):
    """Every setting is recorded, defaults too, so that a later change of default alters nothing."""

    tag = "fight-began.1"
    public = ("settings",)
    settings: FrozenMap[str, str]
