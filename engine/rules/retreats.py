"""Giving ground with a defense: retreat, dive, sideslip and slip."""

from fightlog.engine.commands.combat import Dodge
from fightlog.engine.rules import hexes, movement, postures
from fightlog.engine.rules.battlefield import head_of, is_open, set_posture, shift
from fightlog.engine.rules.book import option, rule
from fightlog.engine.rules.fighters import LYING
from fightlog.engine.rules.losing import let_go
from fightlog.engine.rules.referee import Referee
from fightlog.engine.rules.traits import check_option
from fightlog.events.combat import Retreated
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Hex
from fightlog.projections.state import Fighter

ALLOWED = rule(
    "retreat.allowed",
    "Once a turn, standing or lying and not stunned; a dive also from kneeling.",
    "B377",
    "reading",
)
BONUS = rule(
    "retreat.bonus",
    "A retreat is +3 to Dodge and mobile parries, +1 to others, against that foe's melee.",
    "B377",
)
OPTIONS = rule("retreat.options", "A dive or sideslip is 1 less than a retreat, and a slip 2 less.", "MA123")

_SWITCHES = {
    how: option(how, OPTIONS, f"The {how}, in place of a retreat") for how in ("dive", "sideslip", "slip")
}
_LESS = {"retreat": 0, "dive": 1, "sideslip": 1, "slip": 2}
_FROM = {
    "retreat": (*postures.UPRIGHT, *LYING),
    "dive": (*postures.UPRIGHT, "kneeling"),
    "sideslip": postures.UPRIGHT,
    "slip": postures.UPRIGHT,
}


def give_ground(r: Referee, command: Dodge, hit: Hit) -> None:
    asked = [(how, way) for how in _LESS if (way := getattr(command, how))]
    if not asked:
        return
    fighter, (how, way) = r[command.who], asked[0]
    who, turn = fighter.name, fighter.turn
    if how in _SWITCHES:
        check_option(r, _SWITCHES[how], fighter)
    if len(asked) > 1 or turn.retreat:
        r.refuse(ALLOWED, f"{who} can give ground once a turn.")
    if fighter.posture not in _FROM[how] or "stunned" in fighter.conditions:
        r.refuse(
            ALLOWED,
            f"{who} cannot {how} while {'stunned' if 'stunned' in fighter.conditions else fighter.posture}.",
        )
    if turn.maneuver in ("committed", "move-and-attack") or turn.option == "sprint":
        r.refuse(ALLOWED, f"{who} cannot {how} after a Committed Attack, a Move and Attack or a sprint.")
    if hit.strike.kind in ("throw", "shoot") and how != "dive":
        r.refuse(BONUS, "Giving ground helps only against a melee attack.")
    movement.check_free_to_move(r, fighter)
    to = _landing(r, fighter, r[hit.attacker], how, way)
    r.emit(Retreated(who, hit.attacker, how, rule=ALLOWED.id))
    if to:
        shift(r, who, to, ALLOWED.id)
    let_go(r, who, ALLOWED)
    if how == "dive":
        set_posture(r, who, "prone", OPTIONS.id)


def _landing(r: Referee, fighter: Fighter, foe: Fighter, how: str, way: str) -> Hex | None:
    here, there = fighter.at, head_of(foe)
    if here is None or there is None:
        return None
    change = {"sideslip": 0, "slip": -1}.get(how, 1)
    back = hexes.turned(fighter.facing or "n", 3)
    straight = back if here == there else hexes.toward(there, here)
    fitting = [
        direction
        for direction in hexes.nearest_first(straight)
        if hexes.distance(to := hexes.neighbor(here, direction), there) - hexes.distance(here, there)
        == change
        and (is_open(r.state, to, fighter.name) or to == there)
    ]
    chosen = [direction for direction in fitting if way in ("any", direction)]
    if not chosen:
        room = f"can go {', '.join(fitting)}" if fitting else "has no room"
        r.stop(ALLOWED, f"For a {how}, {fighter.name} {room}.")
    return hexes.neighbor(here, chosen[0])


def bonus(fighter: Fighter, hit: Hit, *, mobile: bool) -> list[Modifier]:
    retreat = fighter.turn.retreat
    if (
        retreat is None
        or retreat.foe != hit.attacker
        or (hit.strike.kind in ("throw", "shoot") and retreat.how != "dive")
    ):
        return []
    return [
        (BONUS if retreat.how == "retreat" else OPTIONS)(
            (3 if mobile else 1) - _LESS[retreat.how], retreat.how
        )
    ]
