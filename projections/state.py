"""The combat state. Nothing in it can change: each event makes a new one.

Each class lists as `public` what another side can see of it. The rest is hidden from them.
"""

from typing import TypeVar

from attrs import frozen

from fightlog.events.combat import (
    Aimed,
    DefenseMade,
    Evaluated,
    Feinted,
    Grasp,
    GuardSpoiled,
    Retreated,
    Riposted,
)
from fightlog.events.conditions import Affliction, Condition
from fightlog.events.frames import Frame
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.gear import Gear
from fightlog.events.improvising import Effect, StandingAnswer
from fightlog.events.maps import Drawing, MapPlaced
from fightlog.events.pictures import Picture
from fightlog.events.recovery import CripplingJudged
from fightlog.events.registry import CORE, Registry
from fightlog.events.setup import Technique
from fightlog.events.sheet import Armor, Sheet
from fightlog.events.sight import CoverTaken, LuckInvoked, Surprised
from fightlog.events.stunts import StuntTried
from fightlog.events.turns import HeldAction
from fightlog.events.weapons import DrawAttempted, WeaponStuck
from fightlog.events.words import (
    Defense,
    Direction,
    Grip,
    Hands,
    Hex,
    ItemState,
    Posture,
    Status,
    Terrain,
    slug,
)
from fightlog.projections.stamina import FRESH, Stamina, StanceTurn

__all__ = ["Fighter", "Item", "State", "Turn", "in_play", "is_on", "place_of"]

K = TypeVar("K")
V = TypeVar("V")


@frozen(slots=False)
class Item:
    """One object. `owner` is whoever last had it; `place` is where it is carried, `on` where it lies."""

    public = (
        *("id", "name", "gear", "owner", "state", "on", "at"),
        *("hands", "grip", "half_sword", "reach", "readies"),
    )
    id: str
    name: str
    gear: Gear
    owner: str | None = None
    first_owner: str | None = None
    state: ItemState = "stowed"
    hands: Hands | None = None
    grip: Grip = "regular"
    half_sword: bool = False
    reach: int | None = None
    skill: str = ""
    place: str = ""
    scabbard: bool = True
    on: str = ""
    at: Hex | None = None
    # Why it last left the hand or became unready.
    cause: str = ""
    readies: int = 0
    stuck: WeaponStuck | None = None
    loaded: int = 0
    loading: int = 0
    damage: int = 0
    blunted: bool = False
    # What an attack with it costs under the stance rules, if not the usual.
    sc: int | None = None

    @property
    def title(self) -> str:
        return self.gear.name if self.name == slug(self.gear.name) else self.name


@frozen(slots=False)
class Turn:
    """What a fighter has done since their turn last began. Whatever lasts "until next turn" is here."""

    public = (
        "maneuver",
        "option",
        "over",
        "moved",
        "came_from",
        "attacked_with",
        "defenses",
        "retreat",
        "again",
    )
    maneuver: str = ""
    option: str = ""
    shock: int = 0
    over: bool = False
    owes_consciousness: bool = False
    free: tuple[tuple[str, str], ...] = ()
    draws: tuple[DrawAttempted, ...] = ()
    readied: tuple[str, ...] = ()
    sheathing: str = ""
    moved: int = 0
    came_from: Hex | None = None
    attacked_with: tuple[str, ...] = ()
    technique: str = ""
    defenses: tuple[tuple[Defense, str], ...] = ()
    # The defenses that worked.
    stopped: tuple[DefenseMade, ...] = ()
    retreat: Retreated | None = None
    # Those on whom a technique's hold has been taken or worked.
    worked: tuple[str, ...] = ()
    spoiled: tuple[GuardSpoiled, ...] = ()
    efforts: tuple[str, ...] = ()
    # Cinematic skills: those tried, turns of concentration so far, and a Power Blow's multiple of ST.
    feats: tuple[str, ...] = ()
    focus: int = 0
    power: int = 0
    aim: Aimed | None = None
    evaluation: Evaluated | None = None
    feint: Feinted | None = None
    ripostes: tuple[Riposted, ...] = ()
    wait: HeldAction | None = None
    stances: StanceTurn = FRESH
    stunts: tuple[StuntTried, ...] = ()
    # The weapons that have made a Cross Parry.
    crossed: tuple[str, ...] = ()
    # The maneuvers gained so far, beyond the first.
    gained: int = 0
    # It is the fighter's second in the round.
    again: bool = False
    # Yards flown up or down.
    climbed: int = 0


@frozen(slots=False)
class Fighter:
    """Skills and traits are keyed by slug. `shock` is for the next turn, and `last` is the turn before."""

    public = (
        *("name", "side", "sheet", "held", "status", "conditions", "posture"),
        *("at", "facing", "sprawl", "head_out", "apart", "height", "cover", "stamina", "turn"),
        "portrait",
    )
    name: str
    side: str
    sheet: Sheet
    hp: int
    fp: int
    mook: bool = False
    skills: FrozenMap[str, int] = EMPTY
    # The skill that each technique was learned for, where it serves only one.
    bases: FrozenMap[str, str] = EMPTY
    traits: FrozenMap[str, int] = EMPTY
    # The running count that a trait keeps, if any.
    tallies: FrozenMap[str, int] = EMPTY
    armor: tuple[Armor, ...] = ()
    items: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    status: Status = "fighting"
    shock: int = 0
    conditions: tuple[str, ...] = ()
    crippled: FrozenMap[str, int] = EMPTY
    strained: bool = False
    standing_defense: tuple[StandingAnswer, ...] = ()
    posture: Posture = "standing"
    at: Hex | None = None
    facing: Direction | None = None
    sprawl: Hex | None = None
    head_out: bool = False
    rolls: FrozenMap[str, int] = EMPTY
    stamina: Stamina | None = None
    turn: Turn = Turn()
    last: Turn = Turn()
    # Minutes of rest, since it was last broken and in all; how wounds were tended; how crippled parts fare.
    rested: int = 0
    rested_in_all: int = 0
    tended: str = ""
    mending: FrozenMap[str, CripplingJudged] = EMPTY
    afflictions: tuple[Affliction, ...] = ()
    cover: CoverTaken | None = None
    surprise: Surprised | None = None
    turns_surprised: int = 0
    # Luck that is called on and yet to be used, and the minutes of play until it can be again.
    luck: LuckInvoked | None = None
    luck_in: int = 0
    # With no map, the yards to each fighter for whom the GM has given a distance.
    apart: FrozenMap[str, int] = EMPTY
    # Yards above the ground.
    height: int = 0
    portrait: Picture | None = None
    # Other sides do not know that they are there.
    hidden: bool = False


@frozen(slots=False)
class State:
    public = (
        *(
            "settings",
            "packs",
            "techniques",
            "terrain",
            "holds",
            "begun",
            "finished",
            "round",
            "order",
            "turn",
        ),
        *("doors", "drawing", "placed"),
        *("house", "rules_off"),
    )
    settings: FrozenMap[str, str] = EMPTY
    library: FrozenMap[str, Gear] = EMPTY
    techniques: FrozenMap[str, tuple[Technique, ...]] = EMPTY
    terrain: FrozenMap[Hex, Terrain] = EMPTY
    fighters: FrozenMap[str, Fighter] = EMPTY
    items: FrozenMap[str, Item] = EMPTY
    holds: tuple[Grasp, ...] = ()
    effects: tuple[Effect, ...] = ()
    begun: bool = False
    finished: bool = False
    round: int = 0
    order: tuple[str, ...] = ()
    turn: str | None = None
    stack: tuple[Frame, ...] = ()
    # The version of each pack that `pack` has named, in that order.
    packs: FrozenMap[str, int] = EMPTY
    # What each pack keeps, by its name.
    slices: FrozenMap[str, object] = EMPTY
    # The table's own, by slug.
    conditions: FrozenMap[str, Condition] = EMPTY
    # House rules: the numbers that are changed, by rule and name, and the rules that are off.
    house: FrozenMap[str, FrozenMap[str, float]] = EMPTY
    rules_off: tuple[str, ...] = ()
    # For each hex of a door, the hexes that it was laid with.
    doors: FrozenMap[Hex, tuple[Hex, ...]] = EMPTY
    # The battle map, and where it lies.
    drawing: Drawing | None = None
    placed: MapPlaced | None = None

    @property
    def pending(self) -> str | None:
        """Who must answer before play goes on."""
        return self.stack[-1].asks if self.stack else None

    def held_by(self, fighter: Fighter) -> list[Item]:
        return [self.items[item] for item in fighter.held]

    def owned_by(self, fighter: Fighter) -> list[Item]:
        return [self.items[item] for item in fighter.items]


def is_on(state: State, pack: str) -> bool:
    """The one test of whether a pack counts in a fight. The core always does."""
    return pack == CORE or pack in state.packs or state.settings.get(pack, "off") != "off"


def in_play(table: Registry[K, V], state: State) -> dict[K, V]:
    """The core's entries, and those of the packs that are on."""
    off = {pack for pack in set(table.owners.values()) if not is_on(state, pack)}
    return {key: value for key, value in table.items() if table.owners[key] not in off}


def place_of(state: State, who: str) -> int:
    """In the round's order. Someone whom the GM has given no turn comes after everyone.

    Of two places it is the first, except during the second turn.
    """
    if who not in state.order:
        return len(state.order)
    if who == state.turn and state.fighters[who].turn.again:
        return len(state.order) - 1 - state.order[::-1].index(who)
    return state.order.index(who)
