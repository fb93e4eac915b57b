"""An attack just before the dice: whether it can be made, from where, and at what skill."""

from collections.abc import Iterator

from fightlog.engine.commands.figures import write_reach
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import attack_maneuvers, techniques
from fightlog.engine.rules.attack.attack_options import marked
from fightlog.engine.rules.attack.evaluate import EVALUATE
from fightlog.engine.rules.basics import armory, hexes, wielding
from fightlog.engine.rules.basics.battlefield import (
    arc_to,
    distances,
    head_of,
    hexes_of,
    is_close,
    others_at,
    target_of,
)
from fightlog.engine.rules.basics.burden import best_under_load
from fightlog.engine.rules.basics.fighters import DOWN, hindrances, hold_between
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.basics.traits import sees_widely
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.movement import postures
from fightlog.engine.rules.readiness import choosing, grips
from fightlog.events.copying import but
from fightlog.events.frames import Strike
from fightlog.events.gear import Mode
from fightlog.events.rolls import Modifier
from fightlog.events.setup import Technique
from fightlog.events.words import Hex
from fightlog.projections.state import Fighter, Item, State

REACH = rule(
    "attack.reach", "The target must be at a distance that the weapon reaches. C is the same hex.", "B388"
)
CLOSE = rule("close.weapons", "In close combat, or crawling, only reach C serves in melee.", "B391")
UNARMED = rule(
    "attack.unarmed",
    "A punch needs an empty hand. A kick is at -{kick}, with DX not to fall after a miss.",
    "B370",
    kick=Number(2),
)
AT_WEAPON = rule(
    "weapon.strike-at",
    "A weapon is -{close} to hit at reach C, -{short} at 1 and -{long} if longer.",
    "B400",
    close=Number(5),
    short=Number(4),
    long=Number(3),
)
DISARM = rule(
    "weapon.disarm",
    "Disarming is a further -{penalty}, except with a fencing weapon, and then a contest: "
    "+{made_for_it} with a jitte or whip, +{two_hands} to a grip with both hands. "
    "Unless the foe wins by {margin}, the weapon is unready.",
    "B401",
    penalty=Number(2),
    made_for_it=Number(2),
    two_hands=Number(2),
    margin=Number(3),
)
GRAPPLE = rule(
    "grapple.attack", "A grapple is DX or a grappling skill, at half the location's penalty.", "B370"
)
ARMED = rule(
    "grapple.armed",
    "Armed Grapple, with both hands on a weapon, is at its skill -{penalty}, or Cloak.",
    "MA67",
    penalty=Number(2),
)
IMPAIRED = rule(
    "injury.impaired",
    "One blind eye is -{melee} in melee and -{ranged} at range; two, -{blind}. A torn muscle is -{torn}.",
    "B147",
    melee=Number(1),
    ranged=Number(3),
    blind=Number(10),
    torn=Number(1),
)

_ARMED_GRAPPLE = learnable("Armed Grapple", ARMED)
# A hold's or throw's level, with what its aim costs.
IN_A_HOLD: Hook[[Referee, Attempt, Technique], Score] = Hook()
# What is aimed at, where that is not the fighter as they stand.
STANDING_IN: Hook[[Referee, str, Strike], Fighter | None] = Hook()

GRAPPLING = ("DX", "Judo", "Sumo Wrestling", "Wrestling")
_SKILLS = {
    **dict.fromkeys(("grapple", "grab", "takedown", "pin", "wrest"), GRAPPLING),
    "slam": ("DX", "Brawling", "Sumo Wrestling"),
    "shove": ("DX", "Sumo Wrestling"),
}


def attempt_of(r: Referee, who: str, strike: Strike) -> Attempt:
    stand_ins = (find(r, who, strike) for find in STANDING_IN.each(r.state))
    fighter, target = r[who], next(filter(None, stand_ins), None) or target_of(r, who, strike.target)
    item = wielding.item_of(r.state, strike.item)
    wielding.check_ready(r, who, item)
    modes = wielding.modes_of(item)
    if strike.mode >= len(modes):
        r.stop(choosing.MODE, f"The {item.title} no longer has that mode.")
    mode = modes[strike.mode]
    wielding.check_one_hand(r, fighter, item, mode)
    wielding.check_arm(r, fighter, item)
    technique = techniques.technique_for(r.state, strike.technique, fighter.turn.maneuver)
    apart = _apart(fighter, target, strike)
    yards = apart[0] if apart else strike.range
    way = arc_to(fighter, target)
    behind = yards != 0 and way != "front" and (way == "back" or not sees_widely(r.state, fighter, r.waived))
    wild = bool(behind or marked(strike.options, "wild")) and not (
        technique and (technique.sweep or technique.needs == "behind")
    )
    arc = strike.arc or arc_to(target, fighter)
    swung = mode.damage.base == "sw" or bool(marked(strike.options, "swing"))
    attempt = Attempt(fighter, target, strike, item, mode, technique, None, yards, arc, wild, swung, r.waived)
    for check in hooks.CHECKING.each(r.state):
        check(r, attempt)
    techniques.choose(r, strike.technique, fighter.turn.maneuver, "")
    if at_item := _weapon_struck(r, target, strike):
        attempt = but(attempt, at_item=at_item)
    _check_location(r, attempt)
    if technique and technique.sweep:
        _check_sweep(r, attempt)
    if not mode.ranged:
        choosing.check_held_for(r, who, item, mode)
        _check_limb(r, attempt)
        _check_reach(r, attempt, apart or ([] if yards is None else [yards]))
    for check in hooks.CHECKED.each(r.state):
        check(r, attempt)
    return attempt


def _apart(fighter: Fighter, target: Fighter, strike: Strike) -> list[int]:
    """After a dive, reach is from the upper body. Someone falling back strikes from either hex."""
    if fighter.at is None:
        # Only the GM can give a range against a distance.
        apart = distances(fighter, target) if strike.range is None else []
        stretches = apart and "going-low" in strike.options and fighter.posture in DOWN
        return [max(0, apart[0] - 1), *apart] if stretches else apart
    # So does someone who goes down in the target's own hex.
    if "going-low" in strike.options and (fighter.posture == "face-up" or fighter.at in hexes_of(target)):
        return sorted(hexes.distance(mine, at) for mine in hexes_of(fighter) for at in hexes_of(target))
    return distances(fighter, target)


def _check_location(r: Referee, attempt: Attempt) -> None:
    strike = attempt.strike
    by_the_point = not marked(strike.options, "off-point")
    pointed = by_the_point and attempt.mode.damage.type in (*locations.PIERCING, "burn")
    if locations.part_of(strike.location) in ("vitals", "eye") and not pointed and strike.kind != "feint":
        r.refuse(locations.LOCATION, f"Only impaling, piercing or a beam can target the {strike.location}.")


def _check_sweep(r: Referee, attempt: Attempt) -> None:
    if attempt.strike.kind != "melee" or not (attempt.swung or attempt.item.gear.natural):
        r.refuse(techniques.SWEEP, "A Whirlwind Attack is made of swings, punches or kicks.")
    if attempt.yards is not None and attempt.yards > 1:
        away = f"{attempt.target.name} is {attempt.yards} yards away"
        r.refuse(techniques.SWEEP, f"{away}, and a Whirlwind Attack reaches 1.")


def _weapon_struck(r: Referee, target: Fighter, strike: Strike) -> Item | None:
    if strike.location != "weapon" and strike.kind not in ("disarm", "grab", "wrest"):
        return None
    held = [item for item in r.state.held_by(target) if strike.at_item in ("", item.name)]
    held = [item for item in held if not item.gear.db] or held
    if not held:
        r.stop(AT_WEAPON, f"{target.name} holds no {strike.at_item or 'weapon'}.")
    return min(held, key=lambda item: item.hands == "off")


def _check_limb(r: Referee, attempt: Attempt) -> None:
    fighter, kind, name = attempt.attacker, attempt.strike.kind, attempt.item.name
    if attempt.technique and attempt.technique.limb:
        return
    if attempt.item.gear.natural and name == "punch" and kind in ("melee", "grab", "grapple", "disarm"):
        regrips = kind == "grapple" and hold_between(r.state, fighter.name, attempt.target.name)
        if not wielding.free_hands(r.state, fighter) and not regrips:
            r.refuse(UNARMED, f"{fighter.name} has no empty hand.")
    elif kind == "grapple" and not attempt.item.gear.natural and attempt.item.hands != "both":
        r.refuse(grips.HANDS, f"Grappling with the {attempt.item.title} needs both hands on it.")


def reach_in(state: State, attempt: Attempt) -> tuple[int, ...]:
    strike, item = attempt.strike, attempt.item
    if strike.kind in ("slam", "takedown", "pin") or (strike.kind == "shove" and item.gear.natural):
        return (0,)
    yards = wielding.reach_of(item, attempt.mode)
    for adjust in hooks.REACHING.each(state):
        yards = adjust(state, attempt, yards)
    return yards


def _check_reach(r: Referee, attempt: Attempt, apart: list[int]) -> None:
    fighter, target, item, reach = attempt.attacker, attempt.target, attempt.item, reach_in(r.state, attempt)
    if not reach or _is_on_them(r.state, attempt):
        return
    going_low, crawling = "going-low" in attempt.strike.options, fighter.posture == "crawling"
    has = f"{fighter.name}'s {item.title} has {write_reach(reach)}"
    if 0 not in reach:
        if going_low:
            r.refuse(postures.DROP, f"A dive or fall needs an attack at reach C, and {has}.")
        if crawling or is_close(r.state, fighter):
            r.refuse(CLOSE, f"Only reach C serves here, and {has}.")
    elif going_low or crawling:
        reach = (0,)
    if apart and not _spans(attempt, reach, apart):
        held_wrong = attempt.mode.awkward and set(apart) & set(attempt.mode.reach)
        kind = attempt.strike.technique if attempt.strike.kind == "hold" else attempt.strike.kind
        what = kind if item.gear.natural and kind != "melee" else item.title
        away = f"{target.name} is {apart[0]} yard{'s' * (apart[0] != 1)} away"
        r.refuse(
            grips.REACH if held_wrong else REACH,
            f"{away}, and {fighter.name}'s {what} reaches {write_reach(reach)}.",
        )
        if going_low:
            r.refuse(postures.DROP, "An attack with a dive or fall is made at reach C.")
    if attack_maneuvers.is_long(attempt) and _someone_between(r.state, fighter, target):
        r.refuse(attack_maneuvers.LONG, "A Long attack cannot reach past someone on their feet.")


def _is_on_them(state: State, attempt: Attempt) -> bool:
    """Distance does not save a foe who is held, or who retreated from an earlier attack of the maneuver."""
    fighter, target = attempt.attacker, attempt.target
    retreat = target.turn.retreat
    if retreat and retreat.foe == fighter.name and fighter.turn.attacked_with:
        return True
    return attempt.item.gear.natural and hold_between(state, fighter.name, target.name) is not None


def _spans(attempt: Attempt, reach: tuple[int, ...], apart: list[int]) -> bool:
    if attempt.at_item:
        # A weapon is held out toward the attacker.
        return apart[0] <= reach[-1] + max(wielding.reach_now(attempt.at_item), default=0)
    return not set(apart).isdisjoint(reach)


def _someone_between(state: State, fighter: Fighter, target: Fighter) -> bool:
    here, there = head_of(fighter), target.at
    if here is None or there is None:
        return False

    def is_barred(line: list[Hex]) -> bool:
        others = [other for at in line for other in others_at(state, at, fighter.name)]
        return any(other.posture in postures.UPRIGHT for other in others)

    return all(map(is_barred, hexes.lines(here, there)))


def skill_in(r: Referee, attempt: Attempt) -> Score:
    fighter, item, kind, form = attempt.attacker, attempt.item, attempt.strike.kind, attempt.technique
    for instead in hooks.ATTACKING_AT.each(r.state):
        if own := instead(r, attempt):
            return own
    if form and form.hold:
        return IN_A_HOLD.each(r.state)[0](r, attempt, form)
    if item.gear.natural and kind in _SKILLS:
        score = best_under_load(r.state, fighter, *_SKILLS[kind])
    else:
        score = wielding.handling(r, fighter, item, attempt.mode)
        if kind == "grapple":
            default = 0 if armory.family(score.label) == "cloak" else None
            score = score.plus(
                [ARMED(_ARMED_GRAPPLE.modifier(r.state, fighter, score, default).value, "armed grapple")]
            )
        elif item.gear.natural and item.name == "kick":
            score = score.plus(as_a_kick(r.state, fighter, attempt.mode, form, score.base))
    return techniques.level(r, fighter, form, item, score) if form else score


def as_a_kick(
    state: State, fighter: Fighter, mode: Mode, form: Technique | None, skill: int
) -> Iterator[Modifier]:
    penalty = UNARMED[state].kick
    level = techniques.kicking(fighter, penalty)
    bought = 0 if level is None else max(0, level - skill + penalty)
    # A sheet has saved its kick's level with Kicking in it.
    saved = min(bought, max(0, mode.bonus))
    if form and form.weapon == "kick":
        # The default of a kicking technique has the kick's penalty in it.
        yield techniques.KICKS(-saved, "Kicking is for plain kicks")
    else:
        yield UNARMED(-penalty, "kick")
        yield techniques.KICKS(bought - saved, "Kicking")


def situation(r: Referee, attempt: Attempt) -> Iterator[Modifier]:
    """What goes on any attack or feint, wherever it is aimed."""
    state, fighter, strike = r.state, attempt.attacker, attempt.strike
    yield from hindrances(state, fighter)
    for more in hooks.TO_HIT.each(state):
        yield from more(state, attempt)
    if fighter.crippled or fighter.conditions:
        blind = sum(part.endswith("eye") for part in fighter.crippled)
        penalty = IMPAIRED[state]
        one_eye = penalty.ranged if attempt.mode.ranged else penalty.melee
        yield IMPAIRED(-(0, one_eye, penalty.blind)[blind], "blinded")
        yield IMPAIRED(-penalty.torn if "torn-muscle" in fighter.conditions else 0, "torn muscle")
    if attempt.mode.ranged:
        return
    yield postures.to_strike(state, fighter.posture)
    yield from grips.to_hit(state, attempt.item, attempt.wild)
    for more in hooks.TO_STRIKE.each(state):
        yield from more(state, attempt)
    if (studied := fighter.last.evaluation) and studied.target == strike.target:
        yield EVALUATE(studied.bonus, "Evaluate")


def aimed(r: Referee, attempt: Attempt, location: str) -> Score:
    return skill_in(r, attempt).plus([*situation(r, attempt), *_aimed_at(r.state, attempt, location)])


def _aimed_at(state: State, attempt: Attempt, location: str) -> Iterator[Modifier]:
    strike, part = attempt.strike, locations.part_of(location)
    form = attempt.technique
    if form and form.hold and not (attempt.at_item and form.hold.aiming):
        return
    if attempt.at_item:
        longest = max((yard for mode in attempt.at_item.gear.modes for yard in mode.reach), default=0)
        penalty = AT_WEAPON[state][("close", "short", "long")[min(2, longest)]]
        yield AT_WEAPON(-penalty, f"at the {attempt.at_item.title}")
        if strike.kind == "disarm" and not attempt.mode.fencing:
            yield DISARM(-DISARM[state].penalty, "to disarm")
    elif strike.kind == "grapple":
        yield GRAPPLE(locations.to_hit(state, part) // 2, part)
    elif instead := [each for aim in hooks.AIMING.each(state) for each in aim(state, attempt, part)]:
        yield from instead
    else:
        yield locations.LOCATION(locations.to_hit(state, part), part)


def capped(r: Referee, attempt: Attempt, score: Score) -> Score:
    score = r.with_gm_modifier(score)
    for cap in hooks.CAPPING.each(r.state):
        score = score.plus(cap(r, attempt, score))
    return score
