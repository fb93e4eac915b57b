"""The one defense against a blast, cone or area: a step out of it, or away from it."""

from fightlog.engine.commands.combat import ActiveDefense, Dodge
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.areas import reach
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import is_open, shift, take_posture
from fightlog.engine.rules.basics.letting_go import let_go
from fightlog.engine.rules.defense import defense_scores, retreats
from fightlog.engine.rules.injury import stuck_weapons
from fightlog.events.areas import Burst
from fightlog.events.combat import DefenseMade, Retreated
from fightlog.events.frames import Hit
from fightlog.events.gear import Damage
from fightlog.events.words import Hex
from fightlog.projections.state import Item

DIVING = rule(
    "area.diving",
    "Against a blast, cone or area, a dodge is a dive, or with `retreat` a step with no bonus. It must lead "
    "out of a cone or area. Against an explosion, success puts the fighter a yard farther off.",
    "B377",
    "reading",
)


def is_spread(hit: Hit) -> bool:
    """Whether the hit is from being in the way, and not from the missile itself."""
    return "area" in hit.nature


def _way_out(r: Referee, who: str, burst: Burst, damage: Damage, way: str) -> Hex | None:
    fighter, kind = r[who], burst.spread.kind
    here, source = fighter.at, burst.apex or burst.at
    if here is None or source is None or who in burst.near:
        yards = burst.near.get(who, 0)
        if (kind == "area" and yards + 1 < burst.spread.yards) or (
            kind == "cone" and reach.width_at(r.state, burst, yards) >= 2 and yards < burst.length
        ):
            r.refuse(DIVING, f"One step does not take {who} out of the {kind}.")
        return None

    def helps(to: Hex) -> bool:
        yards = reach.yards_to(r, burst, damage, to)
        return yards is None or (kind == "explosion" and yards > hexes.distance(source, here))

    away = hexes.toward(source, here) if source != here else hexes.turned(fighter.facing or "n", 3)
    steps = {each: hexes.neighbor(here, each) for each in hexes.nearest_first(away)}
    ways = [each for each, to in steps.items() if is_open(r.state, to, who) and helps(to)]
    if chosen := [each for each in ways if way in ("any", each)]:
        return steps[chosen[0]]
    room = f"can go {', '.join(ways)}" if ways else "has no step to take"
    r.refuse(DIVING, f"To get away from the {kind}, {who} {room}.")
    return None


def _plan(r: Referee, command: ActiveDefense, burst: Burst, damage: Damage) -> tuple[str, Hex | None]:
    who, asked = command.who, retreats.asked_for(command)
    if not isinstance(command, Dodge) or asked not in ([], ["dive"], ["retreat"]):
        r.refuse(
            DIVING, f"The only defense against the {burst.spread.kind} is to dodge by a dive or retreat."
        )
    how = "retreat" if command.retreat else "dive"
    if r[who].turn.retreat:
        r.refuse(retreats.ALLOWED, f"{who} can give ground once a turn.")
    retreats.check_able(r, r[who], how)
    return how, _way_out(r, who, burst, damage, getattr(command, how) or "any")


def _step(r: Referee, who: str, foe: str, how: str, to: Hex | None) -> None:
    if not stuck_weapons.pulls_away(r, who):
        return
    r.emit(Retreated(who, foe, how, rule=DIVING.id))
    if to:
        shift(r, who, to, DIVING.id)
    let_go(r, who, retreats.ALLOWED)
    if how == "dive":
        take_posture(r, who, "prone", DIVING.id)


@hooks.GUARDING.attach(place=-100)
def check_defense(r: Referee, command: ActiveDefense, hit: Hit) -> tuple[Item | None, Score] | None:
    if is_spread(hit) and hit.burst and r.applies(DIVING):
        _plan(r, command, hit.burst, hit.damage)
    return None


@retreats.ANOTHER_WAY.attach()
def get_clear(r: Referee, command: ActiveDefense, hit: Hit) -> bool:
    if not (is_spread(hit) and hit.burst and r.applies(DIVING)):
        return False
    _step(r, command.who, hit.attacker, *_plan(r, command, hit.burst, hit.damage))
    return True


def dives_unasked(r: Referee, who: str, burst: Burst, damage: Damage) -> bool:
    """Whoever is able to dive does so. Whether it was in time."""

    def size_up(referee: Referee) -> tuple[Score, Hex | None]:
        defense_scores.check_can_defend(referee, referee[who], None)
        return defense_scores.dodge(referee, referee[who]), _plan(referee, Dodge(who), burst, damage)[1]

    if not r.applies(DIVING) or not r.allows(size_up):
        return False
    score, to = size_up(r)
    r.emit(DefenseMade(who, "dodge", "", rule=DIVING.id))
    _step(r, who, "", "dive", to)
    bonus = retreats.OPTIONS(retreats.worth(r.state, mobile=True) - retreats.OPTIONS[r.state].dive, "dive")
    return r.roll(who, "defense", score.plus([bonus]), defense_scores.DODGE).succeeded
