"""A pending stance's Retreat: backing away while a foe's move is paused."""

from collections.abc import Container

from fightlog.engine.commands.combat import Move
from fightlog.engine.commands.stances import Retreat
from fightlog.engine.kernel.referee import Referee, lasting
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.kernel.stack import Happening, Reaction, action_of, next_reaction, replan
from fightlog.engine.packs.stances import checks, mobility, precaution
from fightlog.engine.packs.stances.layer import STANCES, end_stance, reading, stamina, stance_of
from fightlog.engine.packs.stances.ledger import lose_initiative, spend
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import arc_to, distance_before, distances, is_open, sees
from fightlog.engine.rules.basics.fighters import move_of
from fightlog.engine.rules.movement import distance, walking
from fightlog.engine.rules.movement.walking import Allowance
from fightlog.engine.rules.waits import waiting
from fightlog.events.copying import but
from fightlog.events.frames import Action, Step, Strike, Trigger, Walk
from fightlog.events.stances import Charge, RetreatFailed, RetreatMade, StanceEntered
from fightlog.events.turns import TurnStarted
from fightlog.events.words import Direction, Hex
from fightlog.projections.state import Fighter, State

RETREAT = STANCES.rule(
    "mobility.retreat",
    "In Pending, when a foe in front moves to within 2 + LvL, "
    "2 SC buys Move + LvL hexes away, nearly straight.",
    standing="reading",
)
CONTEST = STANCES.rule(
    "mobility.retreat-contest",
    "Retreating from a Rush, Ram, slam or running technique is a contest of REF + LvL against REF.",
    standing="reading",
)
AFTER = STANCES.rule(
    "mobility.retreat-after", "A Retreat ends in Passive, and costs 5 Initiative.", "", "reading"
)
OTHER = STANCES.rule(
    "mobility.retreat-other",
    "Precautionary and Light rest can Retreat too, for 3 SC.",
    standing="reading",
    fixed="It only makes an offer, which `decline` turns down. Waiving stamina.cost makes it free.",
)
WARRIOR_RETREAT = STANCES.rule(
    "warrior.retreat",
    "A warrior Retreats for 1 SC. Ranged adds the extra movement, and contests with REF + 2 x LvL.",
    standing="reading",
)

_LINE = reading(
    "retreat-line", "how straight a Retreat must be.", RETREAT, ("two-directions", "straight", "any")
)
_UNTRAINED = reading(
    "retreat-untrained", "where a Retreat ends for someone with no Athletics.", AFTER, ("passive", "none")
)
_TRIGGER = reading(
    "ranged-trigger",
    "how near a foe comes before Ranged can Retreat.",
    WARRIOR_RETREAT,
    ("2+lvl", "move+lvl"),
)
_DRAIN = reading(
    "ranged-initiative", "when Ranged loses its 5 Initiative.", WARRIOR_RETREAT, ("on-retreat", "every-phase")
)
_RANGED_ENDS = reading("ranged-retreat-ends", "a Retreat from Ranged also ends in Passive.", WARRIOR_RETREAT)

_INITIATIVE = 5

distance.add_heading_to(Retreat, STANCES.name)


def _price(r: Referee, fighter: Fighter) -> tuple[int, Rule] | None:
    """None in a stance that has no Retreat."""
    stance = stance_of(fighter)
    if stance in ("pending", "ranged"):
        cheaper = mobility.is_warrior(r.state, fighter) and r.applies(WARRIOR_RETREAT)
        return (1, WARRIOR_RETREAT) if cheaper else (2, RETREAT)
    return (3, OTHER) if stance in ("precautionary", "light-rest") else None


def _most_hexes(state: State, fighter: Fighter, waived: Container[str] = ()) -> int:
    extra = mobility.extra_movement(fighter) if stance_of(fighter) == "ranged" else 0
    return mobility.stride(state, fighter, waived) + extra


def _is_open(r: Referee, fighter: Fighter) -> bool:
    price = _price(r, fighter)
    return price is not None and price[0] <= stamina(fighter).sc and mobility.can_run(r, fighter)


def _fires(r: Referee, fighter: Fighter, happening: Happening) -> Trigger | None:
    foe = r[happening.who]
    if happening.kind != "moves" or foe.side == fighter.side or precaution.will_go_off(r, fighter, happening):
        return None
    if distances(fighter, foe) and not _comes_near(r.state, fighter, foe, happening.step):
        return None
    if fighter.at and not _farthest(r.state, fighter, foe.at):
        return None
    return Trigger(fighter.name, "retreat")


def _comes_near(state: State, fighter: Fighter, foe: Fighter, step: Step) -> bool:
    wide = stance_of(fighter) == "ranged" and _TRIGGER.of(state) == "move+lvl"
    near = (move_of(state, fighter) if wide else 2) + mobility.athletics(fighter)
    apart = distances(fighter, foe)[0]
    before = distance_before(fighter, foe, step, fighter.at) if isinstance(step, Walk) else None
    leaving = before is not None and before < apart
    return apart <= near and not leaving and arc_to(fighter, foe) == "front" and sees(state, fighter, foe)


STANCES.reaction(
    "retreat", Reaction(_fires, _is_open, question="{who} may back away from {cause}: retreat or decline.")
)


def _farthest(state: State, fighter: Fighter, threat: Hex | None) -> tuple[Direction, ...]:
    """The longest path that the rule allows, as straight away as the ground permits."""
    assert fighter.at is not None
    back = hexes.turned(fighter.facing or "n", 3)
    away = hexes.toward(threat, fighter.at) if threat and threat != fighter.at else back
    bends = (0,) if _LINE.of(state) == "straight" else (0, 1, -1)
    lines = [(main, hexes.turned(main, bend)) for main in hexes.nearest_first(away) for bend in bends]
    return max((_follow_line(state, fighter, threat, line) for line in lines), key=len)


def _follow_line(
    state: State, fighter: Fighter, threat: Hex | None, line: tuple[Direction, Direction]
) -> tuple[Direction, ...]:
    assert fighter.at is not None
    at, path = fighter.at, []
    for _ in range(min(walking.MAX_DISTANCE, _most_hexes(state, fighter))):
        for direction in line:
            to = hexes.neighbor(at, direction)
            if is_open(state, to, fighter.name) and _gains_ground(threat, at, to):
                at = to
                path.append(direction)
                break
        else:
            break
    return tuple(path)


def _gains_ground(threat: Hex | None, at: Hex, to: Hex) -> bool:
    return threat is None or hexes.distance(threat, to) > hexes.distance(threat, at)


def _way_back(r: Referee, command: Retreat, cause: str) -> Walk:
    who, fighter = command.who, r[command.who]
    most = _most_hexes(r.state, fighter, r.waived)
    threat = r[cause].at if cause else None
    move = Move(who, path=command.path, to=command.to, yards=command.yards, facing=command.facing)
    move = but(move, extras=command.extras)
    if cause in fighter.apart and "away" not in move.extras:
        move = but(move, extras=move.extras.put("away", cause))
    if not (move.path or move.to or move.yards):
        move = but(move, path=_farthest(r.state, fighter, threat)) if fighter.at else but(move, yards=most)
    walks = walking.plan(r, move, Allowance("A Retreat", RETREAT, most))
    if not (walks and walks[0].length):
        r.stop(RETREAT, f"A Retreat moves at least one hex. If {who} has nowhere to go, decline.")
    if cause in fighter.apart and cause not in walks[0].away:
        r.refuse(RETREAT, f"Every step must add distance from {cause}.")
    if walks[0].length > most and stance_of(fighter) == "ranged" and r.applies(RETREAT):
        r.refuse(WARRIOR_RETREAT, f"That counts {mobility.extra_movement(fighter)} for the extra movement.")
    # Where the GM set it off, the thing to get away from is not on the map.
    _check_line(r, fighter, walks[0], cause if action_of(r, cause).steps else "")
    return walks[0]


def _check_line(r: Referee, fighter: Fighter, walk: Walk, foe: str) -> None:
    at, directions = fighter.at, set()
    for pace in walk.paces if at else ():
        assert at is not None
        if foe and not _gains_ground(r[foe].at, at, pace.to):
            r.refuse(RETREAT, f"Every step must add distance from {foe}, and the one to {pace.to} does not.")
        directions.add(hexes.toward(at, pace.to))
        at = pace.to
    bend = max((hexes.hexsides(a, b) for a in directions for b in directions), default=0)
    line = _LINE.of(r.state)
    if bend > {"straight": 0, "two-directions": 1, "any": 3}[line]:
        allowed = "one direction" if line == "straight" else "at most two neighboring directions"
        r.refuse(RETREAT, f"A Retreat keeps to {allowed}.")


def _is_onrush(state: State, foe: Fighter, step: Step, who: str) -> bool:
    """Whether the step is a Rush at the fighter, or something like one."""
    if isinstance(step, Charge):
        return step.strike.target == who
    if not isinstance(step, Strike) or step.target != who:
        return False
    form = techniques.technique_for(state, step.technique, foe.turn.maneuver)
    return step.kind == "slam" or bool(form and form.run_up)


def _gets_away(r: Referee, fighter: Fighter, foe: str) -> bool:
    steps = action_of(r, foe).steps
    if not any(_is_onrush(r.state, r[foe], step, fighter.name) for step in steps):
        return True
    lvl = mobility.athletics(fighter)
    ranged = WARRIOR_RETREAT(lvl if stance_of(fighter) == "ranged" else 0, "Athletics again, in Ranged")
    quick = checks.attribute(fighter, "ref", CONTEST(lvl, "Athletics"), ranged)
    if r.applies(CONTEST) and not checks.contest(
        r, fighter.name, quick, foe, checks.attribute(r[foe], "ref"), CONTEST
    ):
        return False
    replan(r, foe, [but(step, escaped=True) if isinstance(step, Charge) else step for step in steps])
    return True


@STANCES.handles(Retreat)
def declare_retreat(r: Referee, command: Retreat) -> None:
    who, fighter = command.who, r[command.who]
    frame = waiting.question(r, who, "retreat")
    price = _price(r, fighter)
    assert price is not None
    walk = _way_back(r, command, frame.cause)
    next_reaction(r, frame)
    spend(r, who, price[0], "a Retreat", price[1])
    if not _gets_away(r, fighter, frame.cause):
        r.emit(RetreatFailed(who, frame.cause, rule=CONTEST.id))
        return
    r.emit(RetreatMade(who, frame.cause, rule=RETREAT.id))
    _settle_after(r, fighter)
    r.stack.append(Action(who, (walk,), answers=frame.cause or who, waive=lasting(r.waivers)))


def _settle_after(r: Referee, fighter: Fighter) -> None:
    who, ranged = fighter.name, stance_of(fighter) == "ranged"
    if not (ranged and _DRAIN.of(r.state) == "every-phase"):
        lose_initiative(r, who, _INITIATIVE, "a Retreat", AFTER)
    if (ranged and not _RANGED_ENDS.on(r.state)) or not r.applies(AFTER):
        return
    if "athletics" in fighter.skills or _UNTRAINED.of(r.state) == "passive":
        r.emit(StanceEntered(who, "passive", rule=AFTER.id))
    else:
        end_stance(r, who, "a Retreat", OTHER)


@STANCES.after(TurnStarted)
def drain_initiative(r: Referee, event: TurnStarted) -> None:
    if stance_of(r[event.who]) == "ranged" and _DRAIN.of(r.state) == "every-phase":
        lose_initiative(r, event.who, _INITIATIVE, "a phase in Ranged", WARRIOR_RETREAT)
