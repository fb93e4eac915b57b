"""Defensive and Reversed Grips: how a weapon can be held, and what each grip does."""

from collections.abc import Iterator, Sequence

from fightlog.engine.commands.figures import write_reach
from fightlog.engine.commands.readiness import Flip
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, Rule, option, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.basics.fighters import hindrances
from fightlog.engine.rules.basics.letting_go import lose
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.injury.wounds import roll_damage, wound
from fightlog.engine.rules.turns.taking_turns import spend_turn, take_free_action
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.gear import Damage, Mode
from fightlog.events.rolls import Modifier
from fightlog.events.weapons import GripChanged, HandsChanged, ReachChanged, SkillSwitched, WeaponReadied
from fightlog.events.words import Arc, Grip, Hands
from fightlog.projections.state import Fighter, Item, State

REACH = rule(
    "ready.reach", "A weapon with * on its reach is held at one reach. Another takes a Ready.", "MA101"
)
HANDS = rule(
    "ready.hands", "Changing hands takes a Ready. Grappling with a weapon needs both on it.", "MA101"
)
DEFENSIVE = rule(
    "grip.defensive", "A Defensive Grip takes both hands, and a Ready to enter or leave.", "MA102"
)
REVERSED = rule(
    "grip.reversed",
    "A Reversed Grip takes a Ready, and a thrusting weapon of reach {reach} or less.",
    "MA102",
    reach=Number(2, 0, 10),
)
RAPID = rule(
    "grip.rapid",
    "A flip changes to or from Reversed on a roll: -{two_hands_penalty} in two hands, "
    "-{one_hand_penalty} in one.",
    "MA102",
    two_hands_penalty=Number(4),
    one_hand_penalty=Number(6),
)
FUMBLE = rule(
    "grip.rapid-fumble",
    "A flip that fails critically wounds the fighter's own torso, for the weapon's thrust at -{penalty}.",
    "MA102",
    "reading",
    penalty=Number(2),
)
LOCK = rule(
    "grip.rapid-lock", "After a flip the grip stays for the turn, unless the weapon is stowed.", "MA102"
)
GUARDING = rule(
    "grip.defensive-parry",
    "Defensive Grip: +{front} Parry to the front, a further -{side_penalty} to the side.",
    "MA109",
    front=Number(1),
    side_penalty=Number(1),
)
CHOKED = rule(
    "grip.defensive-attack",
    "Defensive Grip: one-handed weapons are -{penalty} to hit, +{damage} damage. Two-handed swings do "
    "-{swing_penalty} damage or -{per_die_penalty} per die, and Wild Swings are -{wild_penalty} to hit.",
    "MA110",
    penalty=Number(2),
    damage=Number(1),
    swing_penalty=Number(2),
    per_die_penalty=Number(1),
    wild_penalty=Number(2),
)
HALF_SWORD = rule(
    "grip.half-sword",
    "Half-swording: reach C, no swings, chinks in armor {chinks} easier to hit.",
    "MA111",
    chinks=Number(2),
)
STABBING = rule(
    "grip.reversed-attack",
    "Reversed Grip: less reach, thrusts +{thrust}, swings -{swing_penalty} or -{per_die_penalty} per die.",
    "MA111",
    thrust=Number(1),
    swing_penalty=Number(2),
    per_die_penalty=Number(1),
)
EXPOSED = rule(
    "grip.reversed-parry",
    "Reversed Grip: -{penalty} Parry, or a forearm parry with Brawling or Karate at -{forearm_penalty}.",
    "MA112",
    penalty=Number(2),
    forearm_penalty=Number(1),
)

_OPTIONS = {
    "defensive": option("defensive-grip", DEFENSIVE, "Defensive Grip"),
    "reversed": option("reversed-grip", REVERSED, "Reversed Grip"),
}
_HALF_SWORDING = option("half-sword", HALF_SWORD, "Half-swording")


@frozen
class Holding:
    """How a weapon is to be held."""

    hands: Hands
    grip: Grip = "regular"
    reach: int | None = None
    half_sword: bool = False


def holding(
    r: Referee,
    who: str,
    item: Item,
    hands: Hands | None,
    grip: Grip | None,
    reach: int | None,
    half_sword: bool = False,
) -> Holding:
    """Fill in what was left unsaid from how it is held now, and check the result."""
    one_hand = hands in ("main", "off")
    if grip is None and half_sword:
        grip = "defensive"
    elif grip is None:
        grip = "regular" if item.grip == "defensive" and one_hand else item.grip
        half_sword = item.half_sword and grip == "defensive" and reach is None
    if grip == "defensive":
        if one_hand:
            r.refuse(DEFENSIVE, "A Defensive Grip puts both hands on the weapon.")
        hands = "both"
        half_sword = half_sword or (reach == 0 and armory.is_sword(item.gear))
    elif half_sword:
        r.refuse(HALF_SWORD, "Half-swording is a Defensive Grip.")
    if hands is None:
        lets_go = item.grip == "defensive" and not wielding.is_two_handed(item)
        hands = item.hands if item.hands and not lets_go else wielding.natural_hands(item)
    if reach is not None and not (half_sword and reach == 0):
        reach = _checked_reach(r, item, hands, grip, reach)
    held = Holding(hands, grip, wielding.held_reach(item, hands, reach), half_sword)
    check_grip(r, who, item, held)
    return held


def _checked_reach(r: Referee, item: Item, hands: Hands, grip: Grip, reach: int) -> int:
    """`reach=` is before the grip shortens it, but one that only the shortening gives is understood."""
    yards = {yard for mode in wielding.melee_modes(item, hands) for yard in mode.reach}
    possible = wielding.reach_choices(item, hands) or tuple(sorted(yards))
    if reach in possible:
        return reach
    if grip == "reversed" and reach + 1 in possible:
        return reach + 1
    r.refuse(REACH, f"Held that way, the {item.title} has reach {write_reach(possible) or 'none'}.")
    return reach


def check_room(r: Referee, who: str, items: Sequence[Item], held: Holding) -> None:
    """The hands are free. If not, the rule that calls for them is broken too."""
    item = items[0]
    if r.allows(lambda scratch: wielding.check_hands(scratch, who, items, held.hands)):
        return
    wielding.check_hands(r, who, items, held.hands)
    if held.grip == "defensive":
        r.refuse(DEFENSIVE, "A Defensive Grip puts both hands on the weapon.")
    if item.hands not in (None, held.hands):
        r.refuse(HANDS, f"The {item.title} can go only to a free hand.")


def check_grip(r: Referee, who: str, item: Item, held: Holding) -> None:
    if (held.grip, held.half_sword) == (item.grip, item.half_sword):
        return
    if _is_locked(r[who], item):
        r.refuse(LOCK, f"{who} has flipped the {item.title}, and its grip stays until next turn.")
    modes = wielding.melee_modes(item, held.hands)
    if held.grip != "regular":
        check_option(r, _OPTIONS[held.grip], r[who])
    if held.grip == "defensive" and (not modes or item.gear.db):
        r.refuse(DEFENSIVE, f"The {item.title} is not a melee weapon.")
    if held.grip == "reversed":
        _check_reversible(r, item, modes)
    if held.half_sword:
        check_option(r, _HALF_SWORDING, r[who])
        if not armory.is_sword(item.gear):
            r.refuse(HALF_SWORD, f"The {item.title} is not a sword.")


def _is_locked(fighter: Fighter, item: Item) -> bool:
    """Flipped this turn, and not stowed since."""
    done = [action for action, id in fighter.turn.free if id == item.id and action in ("flip", "stow")]
    return item.hands is not None and done[-1:] == ["flip"]


def _check_reversible(r: Referee, item: Item, modes: Sequence[Mode]) -> None:
    longest = REVERSED[r.state].reach
    thrusts = [mode for mode in modes if mode.damage.base != "sw" and mode.name != "swing"]
    if item.gear.db or not any(mode.reach and max(mode.reach) <= longest for mode in thrusts):
        *shorter, last = "C", *map(str, range(1, longest + 1))
        reaches = f"{', '.join(shorter)} or {last}" if shorter else last
        r.refuse(REVERSED, f"The {item.title} is not a thrusting weapon of reach {reaches}.")


def make_ready(r: Referee, who: str, item: Item, held: Holding, rule: Rule) -> None:
    """Bring the item to ready, held that way, with one event for each thing that changes."""
    keeps_skill = item.hands is not None and (item.hands == "both") == (held.hands == "both") and item.skill
    skill = item.skill if keeps_skill else wielding.best_skill(r.state, r[who], item, held.hands)
    if item.state != "ready":
        r.emit(WeaponReadied(who, item.id, held.hands, skill, held.reach, rule=rule.id))
    if item.hands is not None:
        if held.hands != item.hands:
            r.emit(HandsChanged(who, item.id, held.hands, rule=HANDS.id))
        if held.reach != item.reach:
            r.emit(ReachChanged(who, item.id, held.reach, rule=REACH.id))
        if skill != r.item(item.id).skill:
            r.emit(SkillSwitched(who, item.id, skill, rule=HANDS.id))
    if (held.grip, held.half_sword) != (item.grip, item.half_sword):
        r.emit(GripChanged(who, item.id, held.grip, held.half_sword, rule=_rule_for(item, held).id))


def _rule_for(item: Item, held: Holding) -> Rule:
    if "reversed" in (held.grip, item.grip):
        return REVERSED
    return HALF_SWORD if held.half_sword or held.grip == item.grip else DEFENSIVE


@handles(Flip)
def flip(r: Referee, command: Flip) -> None:
    who = command.who
    fighter, item = r[who], wielding.in_hand(r, who, command.item)
    wielding.check_ready(r, who, item)
    if item.grip == "defensive":
        r.refuse(RAPID, "A flip never goes to or from a Defensive Grip.")
        r.refuse(DEFENSIVE, "Leaving a Defensive Grip takes a Ready.")
    grip: Grip = "regular" if item.grip == "reversed" else "reversed"
    check_grip(r, who, item, Holding(item.hands or "main", grip))
    modes = wielding.current_modes(item)
    if not modes:
        r.stop(RAPID, f"{who} is not holding the {item.title} as a melee weapon.")
    score = wielding.handling(r, fighter, item, modes[0])
    score = score.plus([_flip_penalty(r, fighter, item, modes[0]), *hindrances(r.state, fighter)])
    rolled = r.roll(who, "flip", score, RAPID, optional=True)
    if rolled.succeeded:
        take_free_action(r, who, "flip", item.id)
        r.emit(GripChanged(who, item.id, grip, rule=RAPID.id))
        return
    if rolled.critical:
        hurt_self(r, who, _slash(r.state, fighter, item, modes), "torso", FUMBLE)
    if r.item(item.id).hands:
        lose(r, who, item, "fumbled", RAPID)
    spend_turn(r, who, RAPID.id)


_REVERSE_GRIP = learnable("Reverse Grip", RAPID)


def _flip_penalty(r: Referee, fighter: Fighter, item: Item, mode: Mode) -> Modifier:
    if armory.family(mode.skill) == "tonfa" and wielding.known_level(fighter, mode) is not None:
        return RAPID(0, "tonfa")
    if item.hands == "both":
        penalty, label = -RAPID[r.state].two_hands_penalty, "flip in two hands"
    else:
        penalty, label = -RAPID[r.state].one_hand_penalty, "flip in one hand"
    trained = _REVERSE_GRIP.learned(fighter, mode.skill)
    if trained is None:
        return RAPID(penalty, label)
    bought = trained - wielding.level_in(r.state, fighter, item, mode)
    return RAPID(min(0, max(penalty, bought)), "Reverse Grip")


def _slash(state: State, fighter: Fighter, item: Item, modes: list[Mode]) -> Damage:
    """Tip Slash damage, which is crushing from a weapon with no point."""
    thrusts = [mode for mode in modes if mode.damage.base == "thr"]
    points = [mode for mode in thrusts if mode.damage.type == "imp"]
    damage = wielding.damage_of(state, fighter, item, (points or thrusts or modes)[0])
    return but(damage, adds=damage.adds - FUMBLE[state].penalty, type="cut" if points else "cr")


def hurt_self(r: Referee, who: str, damage: Damage, location: str, rule: Rule) -> None:
    if r.applies(rule):
        wound(r, who, roll_damage(r, who, damage, rule=rule), damage, location)


def to_hit(state: State, item: Item, wild: bool) -> Iterator[Modifier]:
    if item.grip == "defensive" and not wielding.is_two_handed(item):
        yield CHOKED(-CHOKED[state].penalty, "Defensive Grip")
    elif item.grip == "defensive" and wild:
        yield CHOKED(-CHOKED[state].wild_penalty, "Wild Swing in a Defensive Grip")


def to_chinks(state: State, item: Item) -> Modifier:
    return HALF_SWORD(HALF_SWORD[state].chinks if item.half_sword else 0, "half-swording")


def to_damage(state: State, item: Item, swung: bool, dice: int) -> Iterator[Modifier]:
    def cramped(rule: Rule, label: str) -> Modifier:
        return rule(-max(rule[state].swing_penalty, rule[state].per_die_penalty * dice), label)

    if item.grip == "reversed" and swung:
        yield cramped(STABBING, "swing in a Reversed Grip")
    elif item.grip == "reversed":
        yield STABBING(STABBING[state].thrust, "Reversed Grip")
    elif item.grip == "defensive" and not wielding.is_two_handed(item):
        yield CHOKED(CHOKED[state].damage, "Defensive Grip")
    elif item.grip == "defensive" and swung:
        yield cramped(CHOKED, "swing in a Defensive Grip")


def to_parry(state: State, item: Item, arc: Arc) -> Iterator[Modifier]:
    if item.grip == "defensive" and arc == "front":
        yield GUARDING(GUARDING[state].front, "Defensive Grip")
    elif item.grip == "defensive":
        yield GUARDING(-GUARDING[state].side_penalty, "Defensive Grip, from the side")
    elif item.grip == "reversed":
        yield EXPOSED(-EXPOSED[state].penalty, "Reversed Grip")


def forearm_parry(r: Referee, fighter: Fighter, item: Item, mode: Mode) -> Modifier:
    if item.grip != "reversed" or not {"karate", "brawling"} & set(fighter.skills):
        r.stop(EXPOSED, "A forearm parry needs a Reversed Grip, and Brawling or Karate.")
    tonfa = armory.family(mode.skill) == "tonfa"
    return EXPOSED(0 if tonfa else -EXPOSED[r.state].forearm_penalty, "forearm parry")
