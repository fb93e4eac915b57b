"""The critical hit and critical miss tables."""

from collections.abc import Callable, Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, Rule, option, rule
from fightlog.engine.rules.basics import armory, hexes, wielding
from fightlog.engine.rules.basics.battlefield import fall_down, head_of, is_open, others_at, shift
from fightlog.engine.rules.basics.fighters import dexterity, each_hand, halved, side_of
from fightlog.engine.rules.basics.improvised import quality_of
from fightlog.engine.rules.basics.letting_go import drop_everything, flight, lose, shatter
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.injury.crippling import cripple
from fightlog.engine.rules.injury.wounds import (
    PLAIN,
    Severity,
    afflict,
    at_least,
    injure,
    put_out,
    roll_damage,
    wound,
)
from fightlog.events.combat import CriticalResult
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage, Mode
from fightlog.events.rolls import Modifier
from fightlog.events.turns import TurnCutShort
from fightlog.events.weapons import WeaponUnreadied
from fightlog.projections.state import Fighter, Item, State, place_of

HIT = rule("critical.hit", "A critical hit allows no defense, and rolls on the critical hit table.", "B556")
HEAD_BLOW = rule(
    "critical.head-blow", "A critical hit to the skull, face or eye has a table of its own.", "B556"
)
MISS = rule(
    "critical.miss", "A critical miss or failed parry with a weapon rolls on the critical miss table.", "B556"
)
UNARMED_MISS = rule(
    "critical.unarmed-miss",
    "Without a weapon, a critical miss has a table of its own. A dropped guard is -{guard} to defend.",
    "B557",
    guard=Number(2),
)
OFF_BALANCE = rule(
    "critical.off-balance",
    "Off balance: no action, and -{penalty} to defend, until one's next turn.",
    "B556",
    penalty=Number(2),
)

TABLES = option("critical-tables", HIT, "The critical hit and miss tables")

_BREAKS = (3, 4, 17, 18)


@frozen
class Critical:
    """A line of a critical hit table. `after` is what else befalls the victim, given the injury."""

    says: str
    times: int = 1
    maximum: bool = False
    severity: Severity = PLAIN
    in_the_eye: bool = False
    after: Callable[[Referee, str, str, int], None] | None = None


def _numb_limb(r: Referee, who: str, location: str, injury: int) -> None:
    """Each second of it is one of the victim's turns, whichever of the two goes first in the round."""
    if not injury or locations.part_of(location) not in locations.LIMBS or r[who].crippled.get(location) == 0:
        return
    had_turn = r.state.turn is not None and place_of(r.state, who) <= place_of(r.state, r.state.turn)
    next_turn = r.state.round + 1 if had_turn else r.state.round
    cripple(r, who, location, HIT, next_turn + max(2, 16 - r[who].sheet.ht))


def _drop_all(r: Referee, who: str, location: str, injury: int) -> None:
    drop_everything(r, who, "critical-hit")


def _drop_weapon(r: Referee, who: str, location: str, injury: int) -> None:
    weapons = [item for item in r.state.held_by(r[who]) if item.gear.modes and not item.gear.db]
    if weapons:
        lose(r, who, min(weapons, key=lambda item: item.hands == "off"), "critical-hit")


def _unbalance(r: Referee, who: str, location: str, injury: int) -> None:
    throw_off_balance(r, who)


def _mark(r: Referee, who: str, location: str, injury: int) -> None:
    if injury:
        afflict(r, who, "deafened-or-scarred", HEAD_BLOW)


def _table(*lines: tuple[tuple[int, ...], Critical]) -> dict[int, Critical]:
    return {total: line for totals, line in lines for total in totals}


NORMAL = Critical("normal damage")
_TRIPLE, _DOUBLE = Critical("triple damage", 3), Critical("double damage", 2)
_MAXIMUM = Critical("maximum damage", maximum=True)
_HALF_DR_MAJOR = Critical("half DR, and a major wound", severity=Severity(halved, major=True))
_BODY = _table(
    ((3, 18), _TRIPLE),
    ((4, 17), Critical("half DR", severity=Severity(lambda dr: dr // 2))),
    ((5, 16), _DOUBLE),
    ((6, 15), _MAXIMUM),
    ((7, 13, 14), Critical("a major wound if it penetrates", severity=Severity(major=True))),
    ((8,), Critical("double shock", severity=Severity(double_shock=True), after=_numb_limb)),
    ((12,), Critical("the victim drops what is held", after=_drop_all)),
)
_HEAD = _table(
    ((3,), Critical("maximum damage, with no DR", maximum=True, severity=Severity(lambda dr: 0))),
    ((4, 5), _HALF_DR_MAJOR),
    ((6, 7), Critical("a hit in the eye", in_the_eye=True)),
    ((8,), Critical("the victim is off balance", after=_unbalance)),
    ((12, 13), Critical("the victim is deafened or scarred", after=_mark)),
    ((14,), Critical("the victim drops a weapon", after=_drop_weapon)),
    ((15,), _MAXIMUM),
    ((16,), _DOUBLE),
    ((17,), Critical("half DR", severity=Severity(halved))),
    ((18,), _TRIPLE),
)


def critical_hit(r: Referee, who: str, location: str, damage: Damage, from_behind: bool) -> Critical:
    head = locations.part_of(location) in locations.HEAD
    rule = HEAD_BLOW if head else HIT
    if not TABLES.on(r.state) or not r.applies(rule):
        return NORMAL
    line = (_HEAD if head else _BODY).get(r.amount(who, "critical", "the critical hit table", rule), NORMAL)
    if line.in_the_eye and (from_behind or damage.type not in (*locations.PIERCING, "burn")):
        line = _HALF_DR_MAJOR
    r.emit(CriticalResult(who, line.says, rule=rule.id))
    return line


def throw_off_balance(r: Referee, who: str, rule: Rule = OFF_BALANCE) -> None:
    afflict(r, who, "off-balance", rule)
    if r.state.turn == who:
        r.impose(TurnCutShort(who, rule=rule.id))


@hooks.TO_DEFEND.attach(place=-1)
def defend_after_a_fumble(state: State, fighter: Fighter) -> Iterator[Modifier]:
    if "off-balance" in fighter.conditions:
        yield OFF_BALANCE(-OFF_BALANCE[state].penalty, "off balance")
    if "guard-down" in fighter.conditions:
        yield UNARMED_MISS(-UNARMED_MISS[state].guard, "guard down")


def critical_miss(r: Referee, who: str, item: Item, mode: Mode, *, swung: bool) -> None:
    """A parry is never `swung`, whatever the weapon."""
    rule = UNARMED_MISS if item.gear.natural else MISS
    if not TABLES.on(r.state) or not r.applies(rule) or r[who].status != "fighting":
        return
    total = r.amount(who, "critical", "the critical miss table", rule)
    if item.gear.natural:
        _unarmed_miss(r, who, item, total)
    else:
        _armed_miss(r, who, item, mode, total, swung)


def limb_using(state: State, fighter: Fighter, item: Item) -> str:
    if item.name == "kick":
        return f"{side_of(fighter, 'main')}-leg"
    hands = each_hand(item.hands) or wielding.free_hands(state, fighter) or each_hand("main")
    return f"{side_of(fighter, hands[0])}-arm"


def _is_sturdy(item: Item, mode: Mode) -> bool:
    gun = armory.family(mode.skill) == "guns"
    solid = all(each.damage.type == "cr" for each in item.gear.modes)
    return gun or solid or item.gear.quality in ("fine", "very-fine")


def _armed_miss(r: Referee, who: str, item: Item, mode: Mode, total: int, swung: bool) -> None:
    def says(result: str) -> None:
        r.emit(CriticalResult(who, result, rule=MISS.id))

    def again() -> int:
        return r.amount(who, "critical", "the critical miss table, again", MISS)

    if total in (5, 6) and (mode.ranged or mode.damage.type in locations.PIERCING):
        total = again()
    if total in _BREAKS:
        breaks = not _is_sturdy(item, mode) or again() in _BREAKS
    else:
        breaks = total in (9, 10, 11) and quality_of(item, r.waived) == "cheap"
    # What was thrown has already left the hand.
    held = item.id in r[who].held
    if breaks:
        says("the weapon breaks")
        shatter(r, who, item, MISS)
    elif total in (5, 6):
        says("a blow to one's own arm or leg" + (", at half damage" if total == 6 else ""))
        _hit_self(r, who, item, mode, halve=total == 6)
    elif total in (7, 13) or (total == 16 and mode.ranged):
        says("off balance")
        throw_off_balance(r, who)
    elif total in (8, 12):
        says("the weapon turns in the hand")
        if held:
            r.emit(WeaponUnreadied(who, item.id, r.item(item.id).readies + 1, rule=MISS.id))
    elif total == 15:
        says("a strained weapon arm")
        cripple(r, who, limb_using(r.state, r[who], item), MISS, keeps_hold=True)
    elif total == 16:
        says("a fall")
        fall_down(r, who, MISS.id)
    elif total == 14 and swung and held:
        says("the weapon flies away")
        _fly_away(r, who, item, mode)
    else:
        says("the weapon is dropped")
        if held:
            lose(r, who, item, "critical-miss", MISS)


def _hit_self(r: Referee, who: str, item: Item, mode: Mode, *, halve: bool) -> None:
    damage = wielding.damage_of(r.state, r[who], item, mode)
    basic = roll_damage(r, who, damage, rule=MISS)
    limb = "arm" if r.amount(who, "hit-location", "arm on 1-3, leg on 4-6", MISS, 1) <= 3 else "leg"
    wound(
        r, who, at_least(basic // 2, damage) if halve else basic, damage, f"{side_of(r[who], 'off')}-{limb}"
    )


def _fly_away(r: Referee, who: str, item: Item, mode: Mode) -> None:
    yards = r.amount(who, "distance", "yards that it flies", MISS, 1)
    behind = r.amount(who, "direction", "ahead on 1-3, behind on 4-6", MISS, 1) > 3
    at = flight(r.state, head_of(r[who]), hexes.turned(r[who].facing or "n", 3 * behind), yards)
    lose(r, who, item, "critical-miss", MISS, at)
    for other in others_at(r.state, at, who) if at else ():
        if (
            other.status != "fighting"
            or not r.roll(other.name, "balance", dexterity(r.state, other), MISS).succeeded
        ):
            damage = wielding.damage_of(r.state, r[who], item, mode)
            half = at_least(roll_damage(r, who, damage, rule=MISS) // 2, damage)
            wound(r, other.name, half, damage, "torso")


def _unarmed_miss(r: Referee, who: str, item: Item, total: int) -> None:
    def says(result: str) -> None:
        r.emit(CriticalResult(who, result, rule=UNARMED_MISS.id))

    fighter, limb = r[who], limb_using(r.state, r[who], item)
    if total in (3, 18):
        says("knocked out")
        put_out(r, who, "unconscious", UNARMED_MISS)
    elif total in (4, 17):
        says("a strained limb")
        injure(r, who, 1, UNARMED_MISS, limb)
        cripple(r, who, limb, UNARMED_MISS, keeps_hold=True)
    elif total in (5, 6, 16):
        says("a blow to something solid" + (", at half damage" if total == 6 else ""))
        damage = but(wielding.thrust_or_swing(fighter, "thr"), type="cr")
        basic = roll_damage(r, who, damage, rule=UNARMED_MISS)
        wound(r, who, basic // 2 if total == 6 else basic, damage, limb)
    elif total in (7, 14):
        says("a stumble")
        ahead = hexes.neighbor(fighter.at, fighter.facing) if fighter.at and fighter.facing else None
        if ahead and is_open(r.state, ahead, who):
            shift(r, who, ahead, UNARMED_MISS.id)
        throw_off_balance(r, who)
    elif total in (8, 12):
        says("a fall" if total == 8 else "a trip")
        if total == 8 or not r.roll(who, "balance", dexterity(r.state, fighter), UNARMED_MISS).succeeded:
            fall_down(r, who, UNARMED_MISS.id)
    elif total == 13:
        says("a dropped guard")
        afflict(r, who, "guard-down", UNARMED_MISS)
    elif total == 15:
        says("a torn muscle")
        injure(r, who, roll_damage(r, who, Damage("", 1, -3), rule=UNARMED_MISS), UNARMED_MISS, limb)
        afflict(r, who, "torn-muscle", UNARMED_MISS)
        throw_off_balance(r, who)
    else:
        says("off balance")
        throw_off_balance(r, who)
