"""The Ready maneuver, and the free ways to let go of a weapon."""

from collections.abc import Callable
from typing import Any

from fightlog.engine.commands.options import VerbOption
from fightlog.engine.commands.readiness import Drop, Give, PickUp, Ready, Snatch
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.kernel.stack import Happening, handles, interrupted, perform, runs
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.battlefield import distances, is_close
from fightlog.engine.rules.basics.fighters import dexterity, each_hand, hindrance
from fightlog.engine.rules.basics.hands import is_carried_in_hand
from fightlog.engine.rules.basics.letting_go import CONTROL, LOST, PERSISTS, end_holds_on, lose
from fightlog.engine.rules.basics.traits import covers
from fightlog.engine.rules.basics.wielding import DRAW
from fightlog.engine.rules.injury import stuck_weapons
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.readiness import grips, loading, pick_up, planted
from fightlog.engine.rules.turns.taking_turns import take_free_action, take_maneuver
from fightlog.events.frames import Readying
from fightlog.events.turns import FreeActionTaken, TurnCutShort
from fightlog.events.weapons import WeaponGiven, WeaponTaken, WeaponUnreadied
from fightlog.events.words import Hands
from fightlog.projections.state import Item

COMBINE = rule(
    "ready.combine",
    "One Ready can draw or recover, and set reach, grip and hands, all at once.",
    "MA101",
    fixed="It only applies when asked for.",
)
NO_RECOVERY = rule(
    "grip.reversed-recover", "A Ready into or out of Reversed cannot also recover from an attack.", "MA102"
)
CLOSE = rule(
    "ready.close", "In close combat, a Ready of a weapon needs a DX roll, or the turn is wasted.", "B391"
)
MASTERY = rule(
    "perk.grip-mastery", "Grip Mastery: one change of hands, or to or from Defensive, is free.", "MA50"
)
SWAP = rule("perk.quick-swap", "Quick-Swap: once a turn, passing a weapon to an empty hand is free.", "MA51")
DUAL = rule("perk.dual-ready", "Dual Ready: one Ready draws a weapon with each hand.", "MA50")


def declare_ready(r: Referee, command: Ready) -> None:
    if type(command) is Ready and (_changed_by_perk(r, command) or _drawn_by_perk(r, command)):
        return
    walk = walking.step_for(r, command)
    if walk and command.posture:
        r.refuse(walking.STEP, "Kneeling or standing up takes the place of the step.")
    take_maneuver(r, command.who, "ready")
    perform(r, command.who, *walk, Readying(command))


handles(Ready, PickUp, Snatch)(declare_ready)


@runs(Readying)
def run_readying(r: Referee, who: str, step: Readying) -> None:
    if not interrupted(r, Happening("readies", who, step), step):
        _WAYS[type(step.order)](r, step.order)


def _which(r: Referee, command: Ready) -> list[Item]:
    """Of several by that name: one that needs the Ready, else another to draw, else the one in hand."""
    items = wielding.named(r.state, r[command.who], command.item) or [
        wielding.find(r, command.who, command.item)
    ]
    held = [item for item in items if item.hands]
    stowed = [item for item in items if item.state == "stowed"]
    asks_grip = command.grip or command.half_sword or command.reach is not None or command.hands == "both"
    regrips = held and asks_grip
    reloads = [item for item in held if loading.is_short(item)]
    unready = [item for item in held if item.state != "ready"]
    if stowed and not (unready or regrips or reloads):
        stowed = planted.within_reach(r, command.who, stowed)
        if len(stowed) < command.count:
            r.stop(DRAW, f"{command.who} has only {len(stowed)} stowed.")
        return stowed[: command.count]
    return (unready or reloads or items)[:1]


def _ready(r: Referee, command: Ready) -> None:
    who, items = command.who, _which(r, command)
    item = items[0]
    if item.gear.natural or item.state == "broken":
        r.stop(DRAW, f"{who}'s {item.title} is {'always ready' if item.gear.natural else 'broken'}.")
    if item.state == "dropped":
        pick_up.take_hold(r, command)
        return
    if item.stuck:
        stuck_weapons.pull_free(r, who, item, item.stuck)
        return
    held = grips.holding(r, who, item, command.hands, command.grip, command.reach, command.half_sword)
    grips.check_room(r, who, items, held)
    if item.cause in (CONTROL.id, stuck_weapons.FREED.id) and _reverses(item, held):
        r.refuse(
            NO_RECOVERY, f"{who} must recover the {item.title} with one Ready, and reverse it with another."
        )
    if len(items) > 1 and not wielding.is_handful(r.state, r[who], items):
        r.refuse(DRAW, "More than a handful takes one Ready each, or a Fast-Draw.")
    unchanged = item.state == "ready" and held == _as_held(item)
    if unchanged:
        if not loading.is_short(item):
            r.refuse(PERSISTS, f"{who}'s {item.title} is already ready, held that way.")
        loading.check_load(r, who, item)
    second = _second_weapon(r, command, item, held)
    if command.posture:
        walking.check_kneel_or_rise(r, r[who], command.posture)
    if is_close(r.state, r[who]) and not _reaches_it(r, who):
        return
    if unchanged:
        loading.load(r, who, item)
    elif item.readies > 1 and item.cause not in r.waived:
        r.emit(WeaponUnreadied(who, item.id, item.readies - 1, rule=item.cause))
    else:
        combined = item.hands and item.state != "ready" and held != _as_held(item)
        for each in items:
            grips.make_ready(r, who, each, held, COMBINE if combined else DRAW)
    if second:
        grips.make_ready(r, who, *second, DUAL)
    if command.posture:
        pick_up.kneel_or_rise(r, who, command.posture, walking.STEP)


def _pick_up(r: Referee, command: PickUp) -> None:
    """Declared again, it is the second Ready."""
    taken = [
        item for item in wielding.named(r.state, r[command.who], command.item) if item.state == "unready"
    ]
    (_ready if taken else pick_up.take_hold)(r, command)


_WAYS: dict[type, Callable[[Referee, Any], None]] = {Ready: _ready, PickUp: _pick_up, Snatch: pick_up.snatch}


def _as_held(item: Item) -> grips.Holding:
    return grips.Holding(item.hands or "main", item.grip, item.reach, item.half_sword)


def _reverses(item: Item, held: grips.Holding) -> bool:
    """Whether that enters or leaves a Reversed Grip."""
    return (held.grip == "reversed") != (item.grip == "reversed")


def _reaches_it(r: Referee, who: str) -> bool:
    if not r.applies(CLOSE):
        return True
    rolled = r.roll(who, "reach-weapon", dexterity(r.state, r[who], acting=True), CLOSE)
    if not rolled.succeeded:
        r.emit(TurnCutShort(who, rule=CLOSE.id))
    return rolled.succeeded


def _second_weapon(
    r: Referee, command: Ready, first: Item, held: grips.Holding
) -> tuple[Item, grips.Holding] | None:
    if not command.also:
        return None
    who = command.who
    stowed = [
        item
        for item in wielding.named(r.state, r[who], command.also)
        if item.state == "stowed" and item != first
    ]
    if not stowed or held.hands == "both":
        r.stop(DUAL, f"{who} needs a second stowed weapon, and a hand for each.")
    if not any(covers(r.state, r[who], "dual-ready", item) for item in (first, stowed[0])):
        r.refuse(DUAL, f"{who} needs the Dual Ready perk to draw two weapons at once.")
    other: Hands = "off" if held.hands == "main" else "main"
    stowed = planted.within_reach(r, who, stowed)
    wielding.check_hands(r, who, stowed[:1], other)
    wielding.check_carrying(r, who, [first, stowed[0]], "both")
    return stowed[0], grips.holding(r, who, stowed[0], other, None, None)


def _does_more(command: Ready) -> bool:
    """Whether it asks for something that no perk makes free."""
    moves = walking.goes(command) or command.facing or command.posture
    return bool(moves or command.also or command.count > 1)


def _drawn_by_perk(r: Referee, command: Ready) -> bool:
    """With Dual Ready, a second `ready` is the other hand's share of the first."""
    who, fighter = command.who, r[command.who]
    fast_drawn = [id for draw in fighter.turn.draws for id in draw.items]
    readied = [r.item(id) for id in fighter.turn.readied if id not in fast_drawn]
    if fighter.turn.maneuver != "ready" or len(readied) != 1 or _does_more(command):
        return False
    first = readied[0]
    stowed = [item for item in wielding.named(r.state, fighter, command.item) if item.state == "stowed"]
    other: Hands = "off" if first.hands == "main" else "main"
    if not stowed or first.hands not in ("main", "off"):
        return False
    if not any(covers(r.state, fighter, "dual-ready", item) for item in (first, stowed[0])):
        return False
    hands, stowed = command.hands or other, planted.within_reach(r, who, stowed)
    held = grips.holding(r, who, stowed[0], hands, command.grip, command.reach, command.half_sword)
    if held.hands != other:
        r.refuse(DUAL, f"This Ready has only the {other} hand left to draw with.")
    wielding.check_hands(r, who, stowed[:1], held.hands)
    grips.make_ready(r, who, stowed[0], held, DUAL)
    return True


def _changed_by_perk(r: Referee, command: Ready) -> bool:
    """Make the change as a free action, if a perk allows that."""
    who, fighter = command.who, r[command.who]
    item = _which(r, command)[0]
    if not fighter.traits or item.state != "ready" or not item.hands or _does_more(command):
        return False
    held = grips.holding(r, who, item, command.hands, command.grip, command.reach, command.half_sword)
    shifts_reach = held.reach != wielding.held_reach(item, held.hands) or held.half_sword != item.half_sword
    if held == _as_held(item) or _reverses(item, held) or (shifts_reach and held.grip == item.grip):
        return False
    perk = SWAP if {held.hands, item.hands} == {"main", "off"} else MASTERY
    name = perk.id.removeprefix("perk.")
    used = any(action == name for action, _ in fighter.turn.free)
    if used or not covers(r.state, fighter, name, item) or not r.applies(perk):
        return False
    grips.check_room(r, who, [item], held)
    r.emit(FreeActionTaken(who, name, item.id, rule=perk.id))
    grips.make_ready(r, who, item, held, perk)
    return True


_DROP_FROM = VerbOption(Drop, "hands", release=2, kind=Hands)


@handles(Drop)
def drop(r: Referee, command: Drop) -> None:
    who = command.who
    named = wielding.named(r.state, r[who], command.item)
    held = [item for item in named if item.hands] or [item for item in named if is_carried_in_hand(item)]
    if not held:
        wielding.in_hand(r, who, command.item)
    if hands := _DROP_FROM.of(command):
        held = wielding.in_these_hands(r, who, command.item, hands)
    if (command.count or 0) > len(held):
        r.refuse(LOST, f"{who} holds only {len(held)}.")
    take_free_action(r, who, "drop")
    for item in held[: command.count]:
        lose(r, who, item, "dropped", at=r[item.stuck.victim].at if item.stuck else None)


@handles(Give)
def give(r: Referee, command: Give) -> None:
    who, taker = command.who, r[command.to]
    item = wielding.in_hand(r, who, command.item)
    free = wielding.free_hands(r.state, taker)
    if taker.name == who or hindrance(taker) or not free:
        r.stop(LOST, f"{taker.name} {hindrance(taker) or 'has no free hand to take it'}.")
    wielding.check_not_held_fast(r, item, LOST)
    if (apart := distances(r[who], taker)) and apart[0] > 1:
        r.refuse(LOST, f"{taker.name} is {apart[0]} yards away, and must be within 1.")
    take_free_action(r, who, "give")
    r.emit(WeaponGiven(who, item.id, taker.name, rule=LOST.id))
    end_holds_on(r, item)
    usual = wielding.natural_hands(item)
    hands = usual if set(each_hand(usual)) <= set(free) else free[0]
    r.emit(WeaponTaken(taker.name, item.id, pick_up.name_for(r, taker.name, item), hands, rule=LOST.id))
