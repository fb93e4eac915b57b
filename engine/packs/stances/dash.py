"""The Dash: a warrior in Close follows a target who moves away."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.stack import Happening, Reaction, action_of, replan
from fightlog.engine.packs.stances import approach, mobility, reacting
from fightlog.engine.packs.stances.layer import STANCES, reading, stamina, stance_of
from fightlog.engine.packs.stances.ledger import spend
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import distance_before, distances
from fightlog.events.frames import Action, Trigger, Walk
from fightlog.events.stances import Chase, Dashed
from fightlog.projections.state import Fighter

DASH = STANCES.rule(
    "warrior.dash",
    "In Close, when the target moves away from within 2 + LvL, the warrior follows unasked: "
    "1 SC, up to Move + LvL + 1 hexes.",
    standing="reading",
)

_AROUND = reading("dash-around", "a Dash goes round an obstacle that bars the way.", DASH, ("off", "on"))

_DASH_SC = 1


def _is_open(r: Referee, warrior: Fighter) -> bool:
    if stance_of(warrior) != "close" or stamina(warrior).sc < _DASH_SC or not r.applies(DASH):
        return False
    has_dashed = any(isinstance(event, Dashed) and event.who == warrior.name for event in r.events)
    return not has_dashed and mobility.can_run(r, warrior)


def _fires(r: Referee, warrior: Fighter, happening: Happening) -> Trigger | None:
    target = r[happening.who]
    if happening.kind != "moves" or target.name != stamina(warrior).target:
        return None
    step = happening.step
    before = distance_before(warrior, target, step, warrior.at) if isinstance(step, Walk) else None
    if before is not None:
        now = (
            hexes.distance(warrior.at, target.at) if warrior.at and target.at else warrior.apart[target.name]
        )
        leaves = before <= 2 + mobility.athletics(warrior) and now > before
    else:
        # With no distance known, a Retreat or a whole move is taken to be away.
        leaves = bool(action_of(r, target.name).answers) or target.turn.maneuver == "move"
    return Trigger(warrior.name, "dash") if leaves else None


def _give_chase(r: Referee, warrior: Fighter, target: str) -> None:
    reacting.afterward(r, target, Action(warrior.name, (Chase(target),), answers=target))


STANCES.reaction("dash", Reaction(_fires, _is_open, _give_chase, by_gm=False))


@STANCES.runs(Chase)
def run_chase(r: Referee, who: str, chase: Chase) -> None:
    warrior, target = r[who], r[chase.target]
    if not _is_open(r, warrior) or target.status == "fled":
        return
    most = mobility.stride(r.state, warrior, r.waived) + 1
    if target.name in warrior.apart:
        yards = min(most, warrior.apart[target.name] - 1)
        if yards < 1:
            return
        walk = Walk(yards=yards, length=yards, closer=(target.name,))
    elif warrior.at is None:
        yards = min(most, max(1, target.turn.moved))
        walk = Walk(yards=yards, length=yards)
    else:
        way = approach.way_to(r.state, warrior, target)
        is_barred = way is None or (len(way) >= distances(warrior, target)[0] and not _AROUND.on(r.state))
        if not way or is_barred:
            return
        walk = approach.run_along(warrior, way[:most], target)
    spend(r, who, _DASH_SC, "a Dash", DASH)
    r.emit(Dashed(who, target.name, rule=DASH.id))
    # If the warrior's own move made the target Retreat, the Dash takes the place of the rest of it.
    r.stack.pop()
    own = action_of(r, who)
    replan(r, who, [step for step in own.steps if not isinstance(step, Walk)])
    r.stack.append(Action(who, (walk,), own.offered, target.name))
