"""A weapon in a fighter's hands: which modes it offers, at what skill, reach and damage."""

import math
from collections.abc import Sequence

from fightlog.engine.errors import Ambiguous
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.basics import anatomy, armory, improvised
from fightlog.engine.rules.basics.afflicted import skill_as_afflicted
from fightlog.engine.rules.basics.burden import best_under_load
from fightlog.engine.rules.basics.fighters import basic_lift, each_hand, is_crippled, strength
from fightlog.engine.rules.basics.hands import check_carrying as check_carrying
from fightlog.engine.rules.basics.hands import contents as contents
from fightlog.engine.rules.basics.hands import free_hands as free_hands
from fightlog.engine.rules.basics.hands import is_grappling as is_grappling
from fightlog.engine.rules.basics.traits import CINEMATIC_ON, covers, level_of
from fightlog.events.copying import but
from fightlog.events.gear import Damage, Mode
from fightlog.events.rolls import Modifier
from fightlog.events.words import Hands, slug
from fightlog.projections.state import Fighter, Item, State

REQUIRED = rule("ready.required", "Only a ready weapon attacks, parries or uses a melee option.", "MA101")
DRAW = rule(
    "ready.draw",
    "One Ready draws or recovers a weapon, into hands that are free. A hand holds up to {small} small "
    "things of a kind, or {arrows} arrows, or a handful of 1/{sharp} of Basic Lift "
    "(1/{blunt} if blunt, or in a cinematic game).",
    "MA101",
    small=Number(4, 1, 20),
    arrows=Number(2, 1, 20),
    sharp=Number(50, 1),
    blunt=Number(20, 1),
)
WEAK = rule(
    "weapon.strength",
    "-{penalty} to skill per point of ST missing. Damage counts at most {times} times its ST.",
    "B270",
    penalty=Number(1),
    times=Number(3, 1),
)
ONE_HAND = rule(
    "weapon.one-hand",
    "A † or ‡ mode needs two hands, or {needs} times its ST. In one hand, † stays ready at {steady} times "
    "its ST and ‡ at {heavy}; in both, ‡ does at {both}.",
    "B270",
    needs=Number(1.5),
    steady=Number(2.0),
    heavy=Number(3.0),
    both=Number(1.5),
)
OFF_HAND = rule(
    "weapon.off-hand",
    "-{penalty} with the off hand, except with Ambidexterity, Main-Gauche or a shield.",
    "B14",
    penalty=Number(4),
)
DEFAULT = rule(
    "skill.default",
    "Without the skill: DX-{penalty}, or DX-{master} for a Weapon Master; 1 lower if Average, 2 if Hard.",
    "B173",
    penalty=Number(4),
    master=Number(1),
)
SHEET = rule(
    "skill.sheet", "What a character sheet adds to a weapon's level or a defense is kept.", standing="house"
)
CRIPPLED = rule(
    "injury.crippled",
    "Injury over 1/{limb} of HP cripples an arm or leg, 1/{extremity} a hand or foot, and 1/{eye} an eye. A"
    " crippled arm or hand holds nothing; a crippled leg or foot cannot stand.",
    "B421",
    limb=Number(2, 1),
    extremity=Number(3, 1),
    eye=Number(10, 1),
)

STRIKING = {"punch": ("Karate", "Boxing", "Brawling"), "kick": ("Karate", "Brawling")}
LIMB_ITEMS = {name: Item(name, name, gear, state="ready") for name, gear in armory.LIMBS.items()}


def item_of(state: State, id: str) -> Item:
    return LIMB_ITEMS.get(id) or state.items[id]


def limb(state: State, fighter: Fighter, name: str) -> Item:
    """The sheet's own punch or kick if it has one."""
    own = (item for item in state.owned_by(fighter) if item.name == name and item.gear.natural)
    return next(own, LIMB_ITEMS[name])


def named(state: State, fighter: Fighter, name: str) -> list[Item]:
    """The fighter's items of that name: those in hand, then those lost, then those stowed."""
    items = [item for item in state.owned_by(fighter) if item.name == name]
    items = items or [item for item in state.owned_by(fighter) if slug(item.gear.name) == name]
    return sorted(items, key=lambda item: (item.hands is None, item.state == "stowed"))


def find(r: Referee, who: str, name: str) -> Item:
    if name in ("hand", *LIMB_ITEMS):
        return limb(r.state, r[who], "kick" if name == "kick" else "punch")
    items = named(r.state, r[who], name)
    if not items:
        r.stop(REQUIRED, f"{who} has no {name}.")
    return min(items, key=lambda item: (item.hands is None, item.state != "ready"))


def in_hand(r: Referee, who: str, name: str) -> Item:
    item = find(r, who, name)
    if item.hands is None:
        state = "part of the body" if item.gear.natural else item.state
        r.stop(REQUIRED, f"{who}'s {item.title} is {state}, not in hand.")
    return item


def in_these_hands(r: Referee, who: str, name: str, hands: Hands) -> list[Item]:
    """What `hands=` picks out, as of twin weapons. With no name, whatever is there."""
    items = named(r.state, r[who], name) if name else r.state.held_by(r[who])
    found = [item for item in items if item.hands in (hands, "both")]
    if not found:
        where = "both hands" if hands == "both" else f"the {hands} hand"
        r.stop(REQUIRED, f"{who} holds {f'no {name}' if name else 'nothing'} in {where}.")
    return found


def only_one(items: Sequence[Item], question: str) -> Item:
    """Several of one name are no choice: the readiest serves."""
    names = list(dict.fromkeys(item.name for item in items))
    if len(names) > 1:
        raise Ambiguous(question, [f"with={name}" for name in names])
    return min(items, key=lambda item: item.state != "ready")


def check_ready(r: Referee, who: str, item: Item) -> None:
    if item.gear.conjured and item.state != "ready":
        r.stop(REQUIRED, f"{who}'s {item.title} is gone.")
    if item.gear.natural:
        return
    if item.hands is None or item.owner != who:
        r.stop(
            REQUIRED,
            f"{who}'s {item.title} is {item.state if item.owner == who else 'gone'}. Ready it first.",
        )
    if item.state != "ready":
        r.refuse(REQUIRED, f"{who}'s {item.title} is {item.state}. Ready it first.")
    if _is_grabbed(r.state, item):
        r.refuse(REQUIRED, f"Someone has hold of {who}'s {item.title}. Break free first.")


def _is_grabbed(state: State, item: Item) -> bool:
    return any(hold.item == item.id for hold in state.holds)


def check_not_held_fast(r: Referee, item: Item, rule: Rule) -> None:
    if item.stuck or _is_grabbed(r.state, item):
        r.refuse(rule, f"The {item.title} is held fast.")


def check_arm(r: Referee, fighter: Fighter, item: Item) -> None:
    if any(is_crippled(fighter, hand) for hand in each_hand(item.hands)):
        r.refuse(CRIPPLED, f"The arm that holds {fighter.name}'s {item.title} is useless.")


def handful_weight(state: State, fighter: Fighter, item: Item) -> float:
    crushing = all(mode.damage.type == "cr" for mode in item.gear.modes)
    return basic_lift(fighter) / (
        DRAW[state].blunt if crushing or CINEMATIC_ON.on(state) else DRAW[state].sharp
    )


def is_handful(state: State, fighter: Fighter, items: Sequence[Item]) -> bool:
    return round(items[0].gear.weight * len(items), 3) <= handful_weight(state, fighter, items[0])


def _fit_together(state: State, fighter: Fighter, items: list[Item]) -> bool:
    """A few small things of a kind, or a handful to throw, or a bow with its arrows."""
    arrows = [item for item in items if armory.is_arrow(item.gear)]
    rest = [item for item in items if item not in arrows]
    if arrows:
        return (
            len(arrows) <= DRAW[state].arrows
            and len(rest) <= 1
            and all(armory.is_bow(item.gear) for item in rest)
        )
    first = items[0]
    if any(item.name != first.name or item.hands == "both" for item in items) or first.gear.weight >= 1:
        return False
    return len(items) <= DRAW[state].small or is_handful(state, fighter, items)


def check_hands(r: Referee, who: str, items: Sequence[Item], hands: Hands) -> None:
    """The hands can take these items, on top of what else they hold."""
    fighter, ids = r[who], [item.id for item in items]
    check_carrying(r, who, items, hands)
    may_share = hands != "both" or armory.is_bow(items[0].gear)
    for hand in each_hand(hands):
        others = [item for item in contents(r.state, fighter, hand) if item.id not in ids]
        together = [*others, *items]
        if not anatomy.has_hand(fighter, hand):
            r.refuse(anatomy.HANDS, f"{who} has no {hand} hand to hold the {items[0].title}.")
        if is_crippled(fighter, hand):
            r.refuse(CRIPPLED, f"{who}'s {hand} hand is crippled.")
        elif is_grappling(r.state, fighter, hand) and any(item.hands not in (hand, "both") for item in items):
            r.refuse(DRAW, f"{who}'s {hand} hand is holding on to someone. Release them first.")
        elif len(together) == 1 or (may_share and _fit_together(r.state, fighter, together)):
            continue
        elif others:
            r.refuse(DRAW, f"{who}'s {hand} hand holds the {others[0].title}. Drop it, or name other hands=.")
        else:
            r.refuse(DRAW, f"One hand cannot hold {len(items)} of the {items[0].title}.")


def modes_of(item: Item) -> tuple[Mode, ...]:
    """Its modes as it is now. A bow is also a club."""
    modes = tuple(map(blunt, item.gear.modes)) if item.blunted else item.gear.modes
    clubs = all(mode.ranged for mode in modes) and armory.is_bow(item.gear)
    return modes + armory.CLUB + armory.BATON if clubs else modes


def blunt(mode: Mode) -> Mode:
    if mode.damage.type != "imp":
        return mode
    saved = but(mode.saved, type="cr") if mode.saved else None
    return but(mode, damage=but(mode.damage, type="cr"), saved=saved)


def melee_modes(item: Item, hands: Hands | None) -> list[Mode]:
    """The modes made for that many hands, or else all there are."""
    if hands == "both" and armory.is_bow(item.gear):
        return []
    melee = [mode for mode in modes_of(item) if not mode.ranged]
    return [mode for mode in melee if bool(mode.mark) == (hands == "both")] or melee


def current_modes(item: Item) -> list[Mode]:
    """The melee modes of the skill that it is being used with."""
    modes = melee_modes(item, item.hands)
    return [mode for mode in modes if slug(mode.skill) == slug(item.skill)] if item.skill else modes


def is_two_handed(item: Item) -> bool:
    return any(mode.mark for mode in item.gear.modes)


def natural_hands(item: Item) -> Hands:
    if item.gear.db:
        return "off"
    modes = [mode for mode in item.gear.modes if not mode.ranged] or item.gear.modes
    return "both" if modes and all(mode.mark for mode in modes) else "main"


def best_skill(state: State, fighter: Fighter, item: Item, hands: Hands) -> str:
    modes = melee_modes(item, hands) or item.gear.modes
    return max(modes, key=lambda mode: level_in(state, fighter, item, mode)).skill if modes else ""


def known_level(fighter: Fighter, mode: Mode) -> int | None:
    """Where the mode names no specialty, or is a shield's, the fighter's best specialty serves."""
    level, family = fighter.skills.get(slug(mode.skill)), armory.family(mode.skill)
    if level is None and (family == "shield" or "(" not in mode.skill):
        return max((n for skill, n in fighter.skills.items() if armory.family(skill) == family), default=None)
    return level


def skill_with(state: State, fighter: Fighter, item: Item, mode: Mode) -> Score:
    score = _skill_with(state, fighter, item, mode).plus(improvised.clumsiness(state, item, mode))
    return skill_as_afflicted(fighter, score)


def _skill_with(state: State, fighter: Fighter, item: Item, mode: Mode) -> Score:
    """The skill, or its default, before anything about the moment."""
    own, dx = item.first_owner == fighter.name, fighter.sheet.dx
    if item.id in LIMB_ITEMS:
        return best_under_load(state, fighter, *STRIKING[item.id], "DX")
    level = dx if mode.skill == "DX" else known_level(fighter, mode)
    if level is not None:
        return Score(mode.skill, level, (SHEET(mode.bonus, "from the sheet"),) if own and mode.bonus else ())
    if own and mode.default is not None:
        return Score(f"{mode.skill} (default)", mode.default)
    easy = DEFAULT[state]["master" if covers(state, fighter, "weapon-master", item) else "penalty"]
    penalty = easy + armory.difficulty(mode.skill)
    return Score("DX", dx, (DEFAULT(-penalty, f"{mode.skill} by default"),))


def level_in(state: State, fighter: Fighter, item: Item, mode: Mode) -> int:
    score = skill_with(state, fighter, item, mode)
    return score.base + sum([modifier.value for modifier in score.modifiers])


def too_weak(r: Referee, fighter: Fighter, mode: Mode) -> Modifier:
    missing = max(0, mode.st - strength(r.state, fighter, r.waived))
    return WEAK(-missing * WEAK[r.state].penalty, f"below the weapon's ST {mode.st}")


def off_hand(state: State, fighter: Fighter, item: Item, mode: Mode) -> Modifier:
    exempt = item.hands != "off" or item.gear.db or armory.family(mode.skill) == "main-gauche"
    return OFF_HAND(
        0 if exempt or level_of(state, fighter, "ambidexterity") else -OFF_HAND[state].penalty, "off hand"
    )


def off_hand_training(r: Referee, fighter: Fighter, item: Item, mode: Mode) -> list[Modifier]:
    if not r.counted([off_hand(r.state, fighter, item, mode)]):
        return []
    return [each for more in hooks.TO_OFF_HAND.each(r.state) for each in more(r.state, fighter, item, mode)]


def handling(r: Referee, fighter: Fighter, item: Item, mode: Mode) -> Score:
    """Skill with the weapon as it is held."""
    return skill_with(r.state, fighter, item, mode).plus(
        [
            too_weak(r, fighter, mode),
            off_hand(r.state, fighter, item, mode),
            *off_hand_training(r, fighter, item, mode),
        ]
    )


def is_master(state: State, fighter: Fighter, item: Item, mode: Mode) -> bool:
    """Trained by a Master, or a Weapon Master who has this weapon's skill."""
    if not mode.ranged and level_of(state, fighter, "trained-by-a-master"):
        return True
    return covers(state, fighter, "weapon-master", item) and known_level(fighter, mode) is not None


def _st_needed(state: State, mode: Mode, number: str) -> int:
    return math.ceil(round(mode.st * float(ONE_HAND[state][number]), 6))


def check_one_hand(r: Referee, fighter: Fighter, item: Item, mode: Mode) -> None:
    st, needed = strength(r.state, fighter, r.waived), _st_needed(r.state, mode, "needs")
    if mode.mark and item.hands in ("main", "off") and st < needed:
        r.refuse(ONE_HAND, f"The {item.title} needs both hands, or ST {needed}; {fighter.name} has {st}.")


def stays_ready(r: Referee, fighter: Fighter, item: Item, mode: Mode) -> bool:
    if not mode.mark or item.hands is None or (item.hands, mode.mark) == ("both", "†"):
        return True
    number = "both" if item.hands == "both" else "steady" if mode.mark == "†" else "heavy"
    return strength(r.state, fighter, r.waived) >= _st_needed(r.state, mode, number)


def reach_choices(item: Item, hands: Hands | None) -> tuple[int, ...]:
    """The reaches that a `*` weapon can be held at. Empty for any other."""
    yards = sorted({yard for mode in melee_modes(item, hands) if mode.awkward for yard in mode.reach})
    return tuple(yards) if len(yards) > 1 else ()


def held_reach(item: Item, hands: Hands, wanted: int | None = None) -> int | None:
    """Where a `*` weapon is held: as wanted, or else as it is now, or else at its longest."""
    choices = reach_choices(item, hands)
    return next((yards for yards in (wanted, item.reach) if yards in choices), max(choices, default=None))


def reach_of(item: Item, mode: Mode) -> tuple[int, ...]:
    """Where the mode strikes, as the weapon is held."""
    if item.half_sword:
        return (0,)
    yards = mode.reach
    if mode.awkward and item.reach is not None:
        yards = (item.reach,) if item.reach in yards else ()
    return tuple(sorted({max(0, yard - 1) for yard in yards})) if item.grip == "reversed" else yards


def reach_now(item: Item) -> tuple[int, ...]:
    return tuple(sorted({yard for mode in current_modes(item) for yard in reach_of(item, mode)}))


def thrust_or_swing(fighter: Fighter, base: str, most_st: int = 0) -> Damage:
    sheet = fighter.sheet
    own = sheet.swing if base == "sw" else sheet.thrust
    if most_st and sheet.st > most_st:
        return Damage("", *armory.st_damage(most_st, base))
    return own or Damage("", *armory.st_damage(sheet.st, base))


def damage_of(state: State, fighter: Fighter, item: Item, mode: Mode) -> Damage:
    """The mode's damage in this fighter's hands, as plain dice."""
    damage = mode.saved if mode.saved and item.first_owner == fighter.name else mode.damage
    dice, adds = damage.dice, damage.adds
    if damage.base:
        base = thrust_or_swing(fighter, damage.base, WEAK[state].times * mode.st)
        if mode.ranged and mode.ranged.rated_st:
            base = Damage("", *armory.st_damage(mode.ranged.rated_st, damage.base))
        dice, adds = dice + base.dice, adds + base.adds
    return Damage("", dice, adds, damage.times, damage.divisor, damage.type)
