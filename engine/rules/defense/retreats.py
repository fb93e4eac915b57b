"""Giving ground with a defense: retreat, dive, sideslip and slip."""

from fightlog.engine.commands.combat import ActiveDefense
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.afflicted import incapacity
from fightlog.engine.rules.basics.battlefield import head_of, is_open, shift, take_posture, widen
from fightlog.engine.rules.basics.fighters import LYING
from fightlog.engine.rules.basics.letting_go import let_go
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.injury import stuck_weapons
from fightlog.engine.rules.movement import postures, walking
from fightlog.events.combat import Retreated
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Hex
from fightlog.projections.state import Fighter, State

ALLOWED = rule(
    "retreat.allowed",
    "Once a turn, standing or lying and not stunned; a dive also from kneeling.",
    "B377",
    "reading",
)
BONUS = rule(
    "retreat.bonus",
    "A retreat is +{dodge} to Dodge and mobile parries, +{other} to others, against that foe's melee.",
    "B377",
    dodge=Number(3),
    other=Number(1),
)
OPTIONS = rule(
    "retreat.options",
    "A dive is {dive} less than a retreat, a sideslip {sideslip} less, and a slip {slip} less.",
    "MA123",
    dive=Number(1),
    sideslip=Number(1),
    slip=Number(2),
)

# Whether another rule has moved the defender, or kept them still.
ANOTHER_WAY: Hook[[Referee, ActiveDefense, Hit], bool] = Hook()

_SWITCHES = {
    how: option(how, OPTIONS, f"The {how}, in place of a retreat") for how in ("dive", "sideslip", "slip")
}
_FARTHER = {"retreat": 1, "sideslip": 0, "slip": -1}
_FROM = {
    "retreat": (*postures.UPRIGHT, *LYING),
    "dive": (*postures.UPRIGHT, "kneeling"),
    "sideslip": postures.UPRIGHT,
    "slip": postures.UPRIGHT,
}

for _place, _key in enumerate(("dive", "sideslip", "slip"), 20):
    VerbOption(ActiveDefense, _key, picker="Footwork", place=_place)


def asked_for(command: ActiveDefense) -> list[str]:
    return [how for how in _FROM if getattr(command, how)]


def give_ground(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    asked = asked_for(command)
    if any(gives(r, command, hit) for gives in ANOTHER_WAY.each(r.state)) or not asked:
        return
    who, how = command.who, asked[0]
    if len(asked) > 1 or r[who].turn.retreat:
        r.refuse(ALLOWED, f"{who} can give ground once a turn. Against that foe, the bonus lasts unasked.")
    if how in _SWITCHES:
        check_option(r, _SWITCHES[how], r[who])
    check_able(r, r[who], how, helps=_helps(how, hit))
    to = _landing(r, r[who], r[hit.attacker], how, getattr(command, how))
    if (to or how != "dive") and not stuck_weapons.pulls_away(r, who):
        return
    r.emit(Retreated(who, hit.attacker, how, rule=ALLOWED.id))
    if to:
        shift(r, who, to, ALLOWED.id)
    widen(r, who, hit.attacker, _FARTHER.get(how, 0), ALLOWED.id)
    let_go(r, who, ALLOWED)
    if how == "dive":
        take_posture(r, who, "prone", OPTIONS.id)


def check_able(r: Referee, fighter: Fighter, how: str, *, helps: bool = True) -> None:
    who, turn = fighter.name, fighter.turn
    if "stunned" in fighter.conditions:
        r.refuse(ALLOWED, f"{who} cannot {how} while stunned.")
    elif incapacity(fighter, r.waived):
        r.refuse(ALLOWED, f"{who} cannot {how} while incapacitated.")
    elif fighter.posture not in _FROM[how]:
        r.refuse(ALLOWED, f"{who} cannot {how} while {fighter.posture}.")
    if turn.maneuver in ("committed", "move-and-attack") or turn.option == "sprint":
        r.refuse(ALLOWED, f"{who} cannot {how} after a Committed Attack, a Move and Attack or a sprint.")
    if not helps:
        r.refuse(ALLOWED, f"A {how} is made against a melee attack. Only a dive helps against this one.")
    walking.check_free_to_move(r, fighter)


def _helps(how: str, hit: Hit) -> bool:
    return how == "dive" or hit.strike.kind not in ("throw", "shoot")


def _landing(r: Referee, fighter: Fighter, foe: Fighter, how: str, way: str) -> Hex | None:
    """None with no map, or for a dive on the spot."""
    here, there = fighter.at, head_of(foe)
    if how == "slip" and fighter.apart.get(foe.name) == 0:
        r.stop(ALLOWED, f"For a slip, {fighter.name} has no room: {foe.name} is in close combat already.")
    if here is None or there is None or (how, way) == ("dive", "any"):
        return None

    def fits(to: Hex) -> bool:
        farther = hexes.distance(to, there) - hexes.distance(here, there)
        if how == "dive":
            return is_open(r.state, to, fighter.name)
        return farther == _FARTHER[how] and (to == there or is_open(r.state, to, fighter.name))

    away = hexes.turned(fighter.facing or "n", 3) if here == there else hexes.toward(there, here)
    fitting = [direction for direction in hexes.nearest_first(away) if fits(hexes.neighbor(here, direction))]
    chosen = [direction for direction in fitting if way in ("any", direction)]
    if not chosen:
        room = f"can go {', '.join(fitting)}" if fitting else "has no room"
        r.stop(ALLOWED, f"For a {how}, {fighter.name} {room}.")
    return hexes.neighbor(here, chosen[0])


def counts_against(fighter: Fighter, hit: Hit) -> bool:
    """Ground given earlier still counts against the same foe, until the fighter's turn."""
    retreat = fighter.turn.retreat
    return retreat is not None and retreat.foe == hit.attacker and _helps(retreat.how, hit)


def worth(state: State, *, mobile: bool) -> int:
    return BONUS[state].dodge if mobile else BONUS[state].other


def bonus(r: Referee, fighter: Fighter, hit: Hit, *, mobile: bool) -> list[Modifier]:
    retreat = fighter.turn.retreat
    if retreat is None or not counts_against(fighter, hit):
        return []
    full = worth(r.state, mobile=mobile)
    if retreat.how == "retreat" or not r.applies(OPTIONS):
        return [BONUS(full, retreat.how)]
    return [OPTIONS(full - OPTIONS[r.state][retreat.how], retreat.how)] if r.applies(BONUS) else []
