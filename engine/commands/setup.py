"""Commands that set a fight up. Most can also be declared after it has begun."""

from typing import Annotated, Literal

from attrs import field

from fightlog.engine.commands import figures
from fightlog.engine.commands.base import (
    ByFighter,
    Count,
    Declaration,
    Figure,
    GearName,
    Level,
    NewName,
    OfPack,
    Original,
    Span,
    Text,
    first_of,
)
from fightlog.engine.commands.body_plans import MAX_LEGS
from fightlog.engine.commands.effects import read_effect
from fightlog.engine.commands.holds import WithHoldTerms
from fightlog.engine.commands.maps import LayMap
from fightlog.events.freezing import frozen
from fightlog.events.gear import DamageType, Material, Quality
from fightlog.events.maps import Drawing
from fightlog.events.pictures import Picture
from fightlog.events.sheet import Character, Library
from fightlog.events.stances import Striker
from fightlog.events.words import Direction, Grip, Hands, Hex, Spot, Terrain

Place = Literal[
    "hip",
    "off-hip",
    "shoulder",
    "back",
    "in-hand",
    "belt",
    "boot",
    "chest",
    "wrist",
    "bandolier",
    "sheath",
    "pocket",
    "concealed",
    "teeth",
    "quiver",
    "ground",
    "coiled",
    "wrapped",
    "pegs",
    "pouch",
]
Score = Annotated[int, Span(1, 100_000)]
Amount = Annotated[float, Span(0, 1_000_000)]
DamageText = Annotated[str, Figure(figures.read_damage)]
EffectText = Annotated[str, Figure(read_effect)]
Reach = Annotated[int, "reach"]
StanceLevel = Annotated[Level | None, OfPack("stances")]


@frozen
class Set(Declaration):
    """Change a setting: `set cinematic off`, `set dice table`, `set option NAME on`."""

    tag = "set.1"
    syntax = "set NAME VALUE"
    name: Annotated[str, "setting"]
    value: Annotated[str, "setting's value"]
    side: NewName = ""


@frozen
class LoadLibrary(Declaration):
    """Read weapons from a GCS equipment file."""

    tag = "library.1"
    syntax = "library [FILE]"
    file: Annotated[str, "file"] = ""
    library: Annotated[Library | None, "imported"] = None


@frozen(kw_only=True)
class Join(Declaration):
    """Add a fighter, or `count=` of them, from attributes, a character file or an earlier log."""

    tag = "fighter.1"
    syntax = "fighter NAME"
    name: Annotated[str, "name", "new fighter"] = field(kw_only=False)
    from_: Annotated[str, "file"] = ""
    character: Annotated[Character | None, "imported"] = None
    side: NewName = ""
    at: Hex | None = None
    facing: Direction | None = None
    count: Count | None = None
    hold: tuple[NewName, ...] = ()
    mook: bool = False
    st: Level | None = None
    dx: Level | None = None
    iq: Level | None = None
    ht: Level | None = None
    will: Level | None = None
    per: Level | None = None
    hp: Score | None = None
    fp: Level | None = None
    speed: Amount | None = None
    move: Level | None = None
    dr: Level | None = None
    sm: int | None = None
    left_handed: bool = False
    female: bool = False
    load: Annotated[float, Span(-1_000_000, 1_000_000)] | None = None
    lift: Amount | None = None
    thrust: DamageText = ""
    swing: DamageText = ""
    dodge_bonus: int | None = None
    parry_bonus: int | None = None
    block_bonus: int | None = None
    ref: StanceLevel = None
    phy: StanceLevel = None
    for_: StanceLevel = None
    wil: StanceLevel = None
    sc: StanceLevel = None
    recovery: StanceLevel = None
    db: StanceLevel = None
    initiative: StanceLevel = None
    striker: Annotated[Striker | None, OfPack("stances")] = None
    striker_move: StanceLevel = None
    body: str = ""
    legs: Annotated[int, Span(0, MAX_LEGS)] | None = None
    hidden: bool = False


@frozen
class Skill(ByFighter):
    """Give a fighter a skill or technique, at that level. A technique with `for=` serves that skill only."""

    tag = "skill.1"
    syntax = "skill NAME LEVEL"
    name: NewName
    level: int
    for_: NewName = ""


@frozen
class Trait(ByFighter):
    """Give a fighter an advantage, disadvantage or perk."""

    tag = "trait.1"
    syntax = "trait NAME [LEVEL]"
    name: NewName
    level: int = 1


@frozen
class Portrait(ByFighter):
    """Show a PNG, JPEG, WebP or GIF picture on a fighter's token and card. `none` takes it off."""

    tag = "portrait.1"
    syntax = "portrait [FILE]"
    release = 2
    file: Annotated[str, "file"] = ""
    picture: Annotated[Picture | None, "imported"] = None


@frozen
class Wear(ByFighter):
    """Give one hit location DR. It replaces the rigid, flexible or natural DR there, unless a `layer`."""

    tag = "armor.1"
    syntax = "armor LOCATION DR"
    location: Annotated[str, "body part"]
    dr: int
    against: DamageType | None = None
    flexible: bool = False
    tough_skin: bool = False
    natural: bool = False
    hardened: Level = 0
    ablative: bool = False
    semi_ablative: bool = False
    layer: bool = False


@frozen(kw_only=True)
class Weapon(Declaration):
    """Define a weapon, or add a mode to one. After a fighter's name, it is that fighter's own."""

    tag = "weapon.1"
    syntax = "weapon NAME"
    name: NewName = field(kw_only=False)
    who: Annotated[str, "fighter", "optional"] = ""
    new: bool = False
    add: bool = False
    count: Count = 1
    weight: Amount | None = None
    db: Level | None = None
    fast_draw: NewName = ""
    natural: bool = False
    quality: Quality | None = None
    material: Material | None = None
    mode: NewName = ""
    skill: NewName = ""
    damage: DamageText = ""
    type: DamageType = "cr"
    reach: Annotated[str, Figure(figures.read_reach)] = ""
    parry: Annotated[str, Figure(figures.read_parry)] = ""
    st: Annotated[str, Figure(figures.read_strength)] = ""
    sticks: bool = False
    thrown: bool = False
    acc: int = 0
    range: Annotated[str, Figure(figures.read_range)] = ""
    rof: Level = 1
    rcl: Level = 1
    shots: Level = 1
    reload: Level | None = None
    one_by_one: bool = False
    bulk: int = 0
    bonus: int = 0
    parry_bonus: int = 0
    default: int | None = None
    saved: DamageText = ""
    saved_type: DamageType | None = None
    pellets: Count = 1
    rated_st: Level = 0
    min_range: Level = 0
    double_knockback: bool = False
    no_knockback: bool = False
    ignore_dr: bool = False
    tight_beam: bool = False
    costs_fp: Level = 0
    follow_up: EffectText = ""
    poison: EffectText = ""
    linked: EffectText = ""
    affliction: EffectText = ""
    resisted_by: Annotated[str, Figure(figures.read_resistance)] = ""
    delay: Level | None = None
    interval: Level | None = None
    cycles: Count | None = None
    note: Text = ""


@frozen(kw_only=True)
class DefineTechnique(WithHoldTerms):
    """Define a technique. A second line with other maneuvers adds a form of it."""

    tag = "technique.1"
    syntax = "technique NAME"
    name: NewName = field(kw_only=False)
    default: int = 0
    skills: tuple[NewName, ...] = ()
    maneuvers: tuple[Literal["attack", "all-out", "committed", "defensive", "move-and-attack"], ...] = ()
    exclusive: bool = False
    weapon: NewName = ""
    adds: int = 0
    per_die: int = 0
    parried: int = 0
    steps: Level | None = None
    run_up: bool = False
    balance: int | None = None
    overreach: bool = False
    sweep: bool = False
    cinematic: bool = False
    master: bool = False
    cap: Level = 0
    sc: Annotated[Level, OfPack("stances")] = 0
    untrained: int | None = None
    untrained_adds: int = 0
    close: bool = False
    needs: Literal["behind", "underfoot", "upper-body"] | None = None
    limb: Literal["arm", "leg", "head"] | None = None
    aimed: int = 0
    guard: int = 0
    jars: int = 0
    held: int = 0
    exposed: Annotated[str, "body part"] = ""
    helm: int = 0
    stumble: bool = False
    spinning: bool = False
    fragile: bool = False


@frozen(kw_only=True)
class Carry(ByFighter):
    """Give a fighter something, stowed."""

    tag = "carry.1"
    syntax = "carry ITEM"
    item: GearName = field(kw_only=False)
    at: Place | None = None
    as_: NewName = ""
    type: NewName = ""
    count: Count | None = None
    no_scabbard: bool = False
    quality: Quality | None = None
    sc: StanceLevel = None


@frozen(kw_only=True)
class Hold(Carry):
    """Give a fighter something, ready in hand."""

    tag = "hold.1"
    syntax = "hold ITEM"
    hands: Hands | None = None
    grip: Grip = "regular"
    half_sword: bool = False
    reach: Reach | None = None
    loaded: bool = False


@frozen
class PlaceItem(Declaration):
    """Leave something lying about."""

    tag = "place.1"
    syntax = "place ITEM"
    item: GearName
    on: Spot = "ground"
    at: Hex | None = None
    as_: NewName = ""
    count: Count = 1


@frozen
class LayTerrain(Declaration):
    """Make hexes `wall`, `bad-footing` or `clear`, or make one `door` or `open-door` of them."""

    tag = "terrain.1"
    syntax = "terrain KIND HEXES..."
    kind: Annotated[Terrain, Original(("clear", "wall", "bad-footing"))]
    hexes: tuple[Hex, ...]


class Begin(Declaration):
    """Start the first round."""

    __slots__ = ()
    tag = "begin.1"
    syntax = "begin"


def sheet_in(command: object) -> Character | Library | Picture | Drawing | None:
    """What a command brought in from a file."""
    command = first_of(command)
    if isinstance(command, Portrait):
        return command.picture
    if isinstance(command, LayMap):
        return command.drawing
    return getattr(command, "character", None) or getattr(command, "library", None)
