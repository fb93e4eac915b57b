"""The state as plain data for one viewer: what a status table, a map or a page needs.

Whatever the viewer may not know is None, so a summary is safe to hand over whole.
"""

from collections import Counter

from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY, FrozenMap
from fightlog.events.improvising import Effect, StandingAnswer
from fightlog.events.stances import Stance
from fightlog.events.turns import HeldAction
from fightlog.events.words import Direction, Grip, Hands, Hex, ItemState, Posture, Status, Terrain
from fightlog.projections.gauges import Gauge, displayed
from fightlog.projections.narration.conditions import ending
from fightlog.projections.reports.house_rules import house_rules
from fightlog.projections.state import Fighter, Item, State, is_on
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.veil import hidden
from fightlog.projections.visibility.view import View


@frozen
class Points:
    now: int
    full: int


@frozen
class Held:
    """`name` is the word to declare it by. `reach` is set for a weapon held at one reach, and 0 is C."""

    name: str
    title: str
    hands: Hands | None
    state: ItemState
    grip: Grip
    half_sword: bool
    reach: int | None
    shots: int | None


@frozen
class Stowed:
    name: str
    title: str
    count: int
    place: str


@frozen
class Lying:
    """Items that nobody holds or carries. `owner` had them last."""

    name: str
    title: str
    count: int
    broken: bool
    on: str
    at: Hex | None
    owner: str | None


@frozen
class Waiting:
    """`watch` is what the engine looks for, `text` what the GM judges, and `response` a verb."""

    watch: str
    text: str
    foe: str
    side: str
    response: str


@frozen
class Holding:
    """A grapple at `location`, perhaps `using` a weapon, or a grab at the victim's `item`."""

    holder: str
    victim: str
    location: str
    using: str
    item: str
    pinned: bool
    technique: str = ""
    choking: bool = False


@frozen
class Lasting:
    """One of a fighter's `conditions`, with words for when it `ends`."""

    name: str
    ends: str


@frozen
class Ground:
    at: Hex
    terrain: Terrain


@frozen
class StaminaSummary:
    """Kept for programs that read this key. Front ends use `gauges` and `notes`."""

    sc: Points
    initiative: int | None
    stance: Stance


@frozen
class FighterSummary:
    """`shock` is on the current or latest turn, and `next_shock` on the one to come.

    `sprawl` is the second hex of someone lying down. `gauges` and `notes` are what packs show.
    """

    name: str
    side: str
    status: Status
    hp: Points | None
    fp: Points | None
    posture: Posture
    conditions: tuple[str, ...]
    shock: int | None
    next_shock: int | None
    crippled: tuple[str, ...]
    maneuver: str
    option: str
    wait: Waiting | None
    at: Hex | None
    facing: Direction | None
    sprawl: Hex | None
    held: tuple[Held, ...]
    stowed: tuple[Stowed, ...] | None
    standing_defense: tuple[StandingAnswer, ...] | None
    gauges: tuple[Gauge, ...]
    notes: tuple[str, ...]
    stamina: StaminaSummary | None
    lasting: tuple[Lasting, ...] = ()
    # With no map, the yards to each of the others for whom a distance is given, nearest first.
    apart: FrozenMap[str, int] = EMPTY


@frozen
class Summary:
    """Round 0 is the setup. `fighters` are in turn order, once there is one."""

    round: int
    turn: str | None
    order: tuple[str, ...]
    pending: str | None
    fighters: tuple[FighterSummary, ...]
    lying: tuple[Lying, ...]
    holds: tuple[Holding, ...]
    terrain: tuple[Ground, ...]
    effects: tuple[Effect, ...]
    finished: bool
    house: FrozenMap[str, str] = EMPTY
    # Everyone's name, in the order of joining, which never changes.
    joined: tuple[str, ...] = ()


def summarize(state: State, view: View) -> Summary:
    state = seen_state(state, view)
    fighters = (fighter_summary(state, state.fighters[name]) for name in in_order(state))
    return but(outline(state), fighters=tuple(fighters))


def in_order(state: State) -> list[str]:
    return list(dict.fromkeys([*state.order, *state.fighters]))


def outline(state: State) -> Summary:
    """All but the fighters, of a state that is already as the viewer sees it."""
    return Summary(
        round=state.round,
        turn=state.turn,
        order=state.order,
        pending=state.pending,
        fighters=(),
        lying=_lying(state),
        holds=tuple(
            Holding(
                h.holder,
                h.victim,
                h.location,
                _title(state, h.using),
                _title(state, h.item),
                h.pinned,
                h.technique,
                h.choking,
            )
            for h in state.holds
        ),
        terrain=tuple(Ground(at, kind) for at, kind in state.terrain.items() if kind != "clear"),
        effects=state.effects,
        finished=state.finished,
        joined=tuple(state.fighters),
        house=FrozenMap(house_rules(state)),
    )


def fighter_summary(state: State, fighter: Fighter) -> FighterSummary:
    """From a state that is already as the viewer sees it."""
    turn, known = fighter.turn, not hidden(fighter.hp)
    shown = displayed(state, fighter) if known else []
    return FighterSummary(
        name=fighter.name,
        side=fighter.side,
        status=fighter.status,
        hp=Points(fighter.hp, fighter.sheet.hp) if known else None,
        fp=Points(fighter.fp, fighter.sheet.fp) if known else None,
        posture=fighter.posture,
        conditions=(*fighter.conditions, *(each.name for each in fighter.afflictions)),
        lasting=tuple(Lasting(each.name, ending(each)) for each in fighter.afflictions if known),
        shock=turn.shock if known else None,
        next_shock=fighter.shock if known else None,
        crippled=tuple(fighter.crippled),
        maneuver=turn.maneuver,
        option=turn.option,
        wait=_waiting(turn.wait) if turn.wait else None,
        at=fighter.at,
        facing=fighter.facing,
        sprawl=fighter.sprawl,
        apart=_apart(state, fighter),
        held=tuple(_held(item, known) for item in state.held_by(fighter)),
        stowed=_stowed(state, fighter) if known else None,
        standing_defense=fighter.standing_defense if known else None,
        gauges=tuple(each for each in shown if isinstance(each, Gauge)),
        notes=(
            *(["hidden"] if fighter.hidden else ()),
            *(each for each in shown if isinstance(each, str)),
            *([f"{fighter.height} yd up"] if fighter.height else []),
            *(["in cover"] if fighter.cover else []),
            *(["Luck called"] if known and fighter.luck else []),
            *([f"Luck in {fighter.luck_in} min"] if known and fighter.luck_in else []),
        ),
        stamina=_stamina(state, fighter) if known else None,
    )


def _apart(state: State, fighter: Fighter) -> FrozenMap[str, int]:
    gaps = sorted(fighter.apart.items(), key=lambda gap: gap[1])
    present = fighter.status != "fled"
    return FrozenMap(
        {name: yards for name, yards in gaps if present and state.fighters[name].status != "fled"}
    )


def _stamina(state: State, fighter: Fighter) -> StaminaSummary | None:
    stamina = fighter.stamina
    if stamina is None or not is_on(state, "stances"):
        return None
    return StaminaSummary(Points(stamina.sc, stamina.sc_max), stamina.initiative, stamina.stance)


def _waiting(wait: HeldAction) -> Waiting:
    verb, _, _ = wait.response.tag.rpartition(".")
    return Waiting(wait.watch, wait.text, wait.foe, wait.side, verb)


def _held(item: Item, known: bool) -> Held:
    shoots = any(mode.ranged and not mode.ranged.thrown for mode in item.gear.modes)
    shots = item.loaded if shoots and known else None
    return Held(item.name, item.title, item.hands, item.state, item.grip, item.half_sword, item.reach, shots)


def _stowed(state: State, fighter: Fighter) -> tuple[Stowed, ...]:
    counts = Counter(
        (item.name, item.title, item.place)
        for item in state.owned_by(fighter)
        if item.state == "stowed" and not item.gear.natural
    )
    return tuple(Stowed(name, title, count, place) for (name, title, place), count in counts.items())


def _lying(state: State) -> tuple[Lying, ...]:
    counts = Counter(
        Lying(item.name, item.title, 1, item.state == "broken", item.on, item.at, item.owner)
        for item in state.items.values()
        if item.state in ("dropped", "broken") and not item.gear.conjured
    )
    return tuple(but(lying, count=count) for lying, count in counts.items())


def _title(state: State, item: str) -> str:
    return state.items[item].title if item in state.items else item
