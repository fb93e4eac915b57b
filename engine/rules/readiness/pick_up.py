"""Weapons lying about."""

from fightlog.engine.commands.readiness import Ready, Snatch
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.basics import hexes, wielding
from fightlog.engine.rules.basics.battlefield import head_of, take_posture
from fightlog.engine.rules.basics.fighters import hindrances, side_of
from fightlog.engine.rules.basics.letting_go import flight
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.readiness import fast_draw, grips
from fightlog.engine.rules.turns.taking_turns import spend_turn, take_free_action
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.events.weapons import GripChanged, ReachChanged, TipBroken, WeaponLost, WeaponTaken
from fightlog.events.words import Hands, Posture, slug
from fightlog.projections.state import Fighter, Item, State

TIME = rule(
    "pick-up.time", "Picking up takes two Readies. From the ground, the first includes kneeling.", "MA104"
)
QUICK = rule(
    "pick-up.quick",
    "A snatch takes one Ready and a roll on DX or Fast-Draw: -{penalty}, or -{foot_penalty} with a foot. "
    "A planted weapon is -{planted_penalty}, or -{saddle_penalty} from the saddle. Failure ends the turn.",
    "MA104",
    penalty=Number(3),
    foot_penalty=Number(5),
    planted_penalty=Number(1),
    saddle_penalty=Number(3),
)
FUMBLE = rule(
    "pick-up.fumble",
    "A critical failure knocks it away; an 18 wounds instead, or breaks a planted tip.",
    "MA104",
)


def name_for(r: Referee, who: str, item: Item) -> str:
    """Its own name, unless the fighter already calls something different by it."""
    taken = {other.name for other in r.state.owned_by(r[who]) if other.gear != item.gear}
    names = (item.name, *(f"{item.name}-{n}" for n in range(2, len(taken) + 3)))
    return next(name for name in names if name not in taken)


def _lying_near(r: Referee, who: str, name: str) -> Item:
    """The nearest of that name, and one's own before another's."""
    here = head_of(r[who])

    def yards(item: Item) -> int:
        return hexes.distance(here, item.at) if here and item.at else 0

    loose = [
        i for i in r.state.items.values() if i.state == "dropped" and name in (i.name, slug(i.gear.name))
    ]
    if not loose:
        r.stop(TIME, f"No {name} is lying about.")
    item = min(loose, key=lambda item: (max(1, yards(item)), item.owner != who))
    if yards(item) > 1:
        r.refuse(TIME, f"The {item.title} lies {yards(item)} yards away, at {item.at}. It must be within 1.")
    return item


def _take(r: Referee, who: str, item: Item, hands: Hands, rule_id: str) -> Item:
    r.emit(WeaponTaken(who, item.id, name_for(r, who, item), hands, rule=rule_id))
    return r.item(item.id)


def kneel_or_rise(r: Referee, who: str, posture: Posture, rule: Rule) -> None:
    """In place of the turn's step."""
    take_free_action(r, who, "step")
    take_posture(r, who, posture, rule.id)


def _get_down(r: Referee, command: Ready) -> None:
    fighter = r[command.who]
    if command.posture == "standing":
        r.refuse(TIME, "Standing up comes with the second Ready.")
    if fighter.posture == "standing":
        if walking.goes(command) or walking.has_stepped(fighter):
            r.refuse(TIME, "Getting down to the ground is this turn's step.")
        kneel_or_rise(r, fighter.name, command.posture or "kneeling", TIME)


def take_hold(r: Referee, command: Ready) -> None:
    who, item = command.who, _lying_near(r, command.who, command.item)
    held = grips.holding(r, who, item, command.hands, command.grip, command.reach, command.half_sword)
    wielding.check_hands(r, who, [item], held.hands)
    if item.on == "ground" and r.applies(TIME):
        _get_down(r, command)
    elif command.posture:
        walking.check_kneel_or_rise(r, r[who], command.posture)
        kneel_or_rise(r, who, command.posture, walking.STEP)
    item = _take(r, who, item, held.hands, TIME.id)
    if not r.applies(TIME):
        grips.make_ready(r, who, item, held, wielding.DRAW)
        return
    if held.grip != "regular":
        r.emit(GripChanged(who, item.id, held.grip, held.half_sword, rule=TIME.id))
    if command.reach is not None:
        r.emit(ReachChanged(who, item.id, held.reach, rule=TIME.id))


def snatch(r: Referee, command: Snatch) -> None:
    who, item = command.who, _lying_near(r, command.who, command.item)
    fighter = r[who]
    held = grips.holding(r, who, item, command.hands, command.grip, command.reach, command.half_sword)
    wielding.check_hands(r, who, [item], held.hands)
    if command.foot and (item.on != "ground" or fighter.posture not in ("standing", "crouching")):
        r.refuse(QUICK, "A foot can flip a weapon up only from the ground, and only for someone standing.")
    specialty, level = fast_draw.specialty_for(fighter, item, held.hands)
    score = Score("DX", fighter.sheet.dx)
    if level is not None and level > score.base:
        score = Score(f"Fast-Draw ({specialty})", level)
    score = score.plus([_difficulty(r.state, fighter, item, command.foot), *hindrances(r.state, fighter)])
    rolled = r.roll(who, "snatch", score, QUICK, optional=True)
    if rolled.succeeded:
        grips.make_ready(r, who, _take(r, who, item, held.hands, QUICK.id), held, QUICK)
        return
    if rolled.critical and r.applies(FUMBLE):
        _fumble(r, command, item, held.hands, natural_18=rolled.total == 18)
    spend_turn(r, who, QUICK.id)


def _difficulty(state: State, fighter: Fighter, item: Item, foot: bool) -> Modifier:
    numbers = QUICK[state]
    if item.on == "planted" and "mounted" in fighter.conditions:
        return QUICK(-numbers.saddle_penalty, "planted, from the saddle")
    if item.on == "planted":
        return QUICK(-numbers.planted_penalty, "planted")
    if foot:
        return QUICK(-numbers.foot_penalty, "flipped up with a foot")
    return QUICK(-numbers.penalty, f"from the {item.on}")


def _fumble(r: Referee, command: Snatch, item: Item, hands: Hands, *, natural_18: bool) -> None:
    who = command.who
    if not natural_18:
        yards = r.amount(who, "distance", "yards it is knocked away", FUMBLE, 1)
        side = r.amount(who, "direction", "direction, clockwise from north", FUMBLE, 1)
        lands = flight(r.state, item.at, hexes.CLOCKWISE[side - 1], yards)
        r.emit(WeaponLost(who, item.id, "fumbled", lands, rule=FUMBLE.id))
    elif item.on == "planted":
        r.emit(TipBroken(who, item.id, rule=FUMBLE.id))
    else:
        bladed = any(mode.damage.type in ("cut", "imp") for mode in item.gear.modes)
        location = "face" if command.foot else f"{side_of(r[who], 'off' if hands == 'off' else 'main')}-hand"
        own = wielding.thrust_or_swing(r[who], "thr")
        damage = Damage("", own.dice, own.adds, type="cut" if bladed else "cr")
        grips.hurt_self(r, who, damage, location, FUMBLE)
