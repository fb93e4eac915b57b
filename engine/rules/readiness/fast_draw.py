"""Fast-Draw: readying a weapon as a free action, and all that makes it harder."""

from collections.abc import Iterator

from fightlog.engine.commands.readiness import FastDraw
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import Happening, handles, interrupted, perform, runs
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.basics.battlefield import is_close
from fightlog.engine.rules.basics.fighters import DOWN, each_hand, is_grappled, shock_on
from fightlog.engine.rules.basics.letting_go import lose
from fightlog.engine.rules.basics.traits import covers, level_of
from fightlog.engine.rules.readiness import grips, planted
from fightlog.engine.rules.turns.taking_turns import spend_turn
from fightlog.events.copying import but
from fightlog.events.frames import Draw
from fightlog.events.gear import Damage
from fightlog.events.rolls import Modifier
from fightlog.events.weapons import DrawAttempted
from fightlog.events.words import Hands, Hex, slug
from fightlog.projections.state import Fighter, Item, State

ROLL = rule(
    "fast-draw.roll", "With the matching specialty, a roll readies a stowed weapon as a free action.", "MA103"
)
FAILURE = rule(
    "fast-draw.failure",
    "Failure ends the turn, readying the weapon only if the maneuver was unspent. Critical failure drops it.",
    "MA103",
    "reading",
)
OFF_HAND = rule(
    "fast-draw.off-hand", "-{penalty} with the off hand, unless Ambidextrous.", "MA103", penalty=Number(4)
)
AGAIN = rule(
    "fast-draw.again", "A hand draws again only once its weapon is given, dropped or thrown.", "MA103"
)
REPEAT = rule(
    "fast-draw.repeat",
    "-{penalty} for each earlier attempt by that hand this turn.",
    "MA103",
    penalty=Number(2),
)
BUNDLE = rule(
    "fast-draw.bundle",
    "Identical weapons under {pounds:g} lb come together at -{penalty} each.",
    "MA103",
    pounds=Number(1.0),
    penalty=Number(2),
)
MASTER = rule(
    "fast-draw.master",
    "Heroic Archer and Weapon Master each halve the repeat and bundle penalties.",
    "MA103",
    "reading",
)
CLOSE = rule(
    "fast-draw.close", "In close combat or a cramped space, a DX roll comes first.", "MA103", "reading"
)
POSITION = rule(
    "fast-draw.position",
    "-{moving_penalty} if moving, -{upside_down_penalty} if upside down, -{low_penalty} if low, "
    "-{grappled_penalty} if grappled, and -{down_penalty} if down.",
    "MA103",
    moving_penalty=Number(2),
    upside_down_penalty=Number(2),
    low_penalty=Number(2),
    grappled_penalty=Number(4),
    down_penalty=Number(4),
)
CARRY = rule(
    "fast-draw.carry",
    "Where the weapon is carried modifies the Fast-Draw roll. With no scabbard it is "
    "-{no_scabbard_penalty} or worse, and a sword that much further, except in a belt. "
    "Choosing among mixed arrows is -{choosing_penalty}.",
    "MA104",
    "reading",
    no_scabbard_penalty=Number(2),
    choosing_penalty=Number(2),
)
BOOT = rule("fast-draw.boot", "From a low posture, a draw from a boot has no penalty for either.", "MA104")
CHEST = rule(
    "fast-draw.chest",
    "A knife on the chest is +{bonus} to reach, and as quick upside down.",
    "MA104",
    bonus=Number(1),
)
TEETH = rule("fast-draw.teeth", "A critical failure from the teeth cuts the face.", "MA104", "reading")
SPILL = rule("fast-draw.spill", "A critical failure with an arrow spills the rest of its quiver.", "B194")
HAM_FISTED = rule("fast-draw.ham-fisted", "Ham-Fisted gives -{penalty} a level.", "B138", penalty=Number(3))

LOW = ("sitting", "kneeling", "crouching")
_BELT = {"hip": 0, "off-hip": 0, "boot": -2, "pocket": -3, "concealed": -3}
# For each specialty: the modifier by place, and for any other place.
PLACES: dict[str, tuple[dict[str, int], int]] = {
    "Arrow": ({"ground": 1, "quiver": 0}, -2),
    "Flexible": ({"coiled": 0}, -2),
    "Force Sword": (_BELT, -1),
    "Knife": ({**_BELT, "belt": -2, "teeth": -5}, -1),
    "Shuriken": ({"pegs": 0, "pouch": 0}, -3),
    "Sword": ({"off-hip": 0, "shoulder": 0, "back": 0, "in-hand": 0, "hip": -1}, -2),
    "Tonfa": ({"hip": 0, "off-hip": -1}, -2),
    "Two-Handed Sword": ({"shoulder": 0, "back": 0, "in-hand": 0}, -2),
}
_OTHER_HIP = {"hip": "off-hip", "off-hip": "hip"}
_RELEASED = ("dropped", "thrown", "shot", "given")


def specialty_for(fighter: Fighter, item: Item, hands: Hands) -> tuple[str, int | None]:
    """The specialty that draws it into those hands, and the fighter's level in it."""
    gear = item.gear
    by_hands = [armory.specialty_of(mode) for mode in wielding.melee_modes(item, hands)]
    names = list(filter(None, by_hands))
    if gear.fast_draw or not names:
        names = list(armory.specialties(gear))
    # A specialty that the table lacks goes by the name of the weapon, or of its skill.
    names = [*names, gear.name] if names else [gear.name, *(mode.skill for mode in gear.modes)]
    levels = [(name, fighter.skills.get(slug(f"Fast-Draw ({name})"))) for name in names]
    known = [(name, level) for name, level in levels if level is not None]
    return max(known, key=lambda pair: pair[1]) if known else (names[0], None)


def skill_for(r: Referee, fighter: Fighter, item: Item, hands: Hands) -> Score:
    specialty, level = specialty_for(fighter, item, hands)
    if level is None:
        r.refuse(ROLL, f"{fighter.name} lacks Fast-Draw ({specialty}), which has no default. Take a Ready.")
    clumsy = HAM_FISTED(-HAM_FISTED[r.state].penalty * level_of(r.state, fighter, "ham-fisted"), "Ham-Fisted")
    return Score(f"Fast-Draw ({specialty})", fighter.sheet.dx if level is None else level, (clumsy,))


@handles(FastDraw)
def declare_fast_draw(r: Referee, command: FastDraw) -> None:
    who = command.who
    named = wielding.named(r.state, r[who], command.item) or [wielding.find(r, who, command.item)]
    stowed = [item for item in named if item.state == "stowed"]
    if not stowed and armory.is_arrow(named[0].gear) and command.item == slug(named[0].gear.name):
        stowed = _quiver(r.state, who, named[0])
    if not stowed:
        r.stop(ROLL, f"{who}'s {named[0].title} is {named[0].state}. Fast-Draw is for a stowed weapon.")
    stowed = planted.within_reach(r, who, stowed)
    hands = command.hands or wielding.natural_hands(stowed[0])
    mixed = chosen = False
    if armory.is_arrow(stowed[0].gear):
        stowed, mixed, chosen = _arrows(r.state, command, stowed)
        stowed = planted.within_reach(r, who, stowed)
    elif command.type:
        r.refuse(CARRY, "type= chooses among mixed arrows.")
    if len(stowed) < command.count:
        r.stop(BUNDLE if stowed else ROLL, f"{who} has {len(stowed) or 'none'} of those stowed.")
    items = tuple(item.id for item in stowed[: command.count])
    perform(r, who, Draw(items, hands, command.grip, command.reach, command.moving, chosen, mixed))


def _quiver(state: State, who: str, arrow: Item) -> list[Item]:
    """The stowed arrows that are carried with that one, whatever they are called."""
    return [
        item
        for item in state.owned_by(state.fighters[who])
        if item.state == "stowed" and item.gear == arrow.gear and _spot(item) == _spot(arrow)
    ]


def _spot(arrow: Item) -> tuple[str, Hex | None]:
    return ("planted", arrow.at) if arrow.on == "planted" else (arrow.place or "quiver", None)


def _arrows(state: State, command: FastDraw, stowed: list[Item]) -> tuple[list[Item], bool, bool]:
    """The arrows to draw from, whether one comes at random, and whether one is picked from among others."""
    kind = slug(command.type)
    if not kind and command.item != slug(stowed[0].gear.name):
        kind = command.item
    wanted = [
        item for item in wielding.named(state, state.fighters[command.who], kind) if item.state == "stowed"
    ]
    wanted = [item for item in wanted if armory.is_arrow(item.gear)]
    quiver = _quiver(state, command.who, (wanted or stowed)[0])
    varied = len({item.name for item in quiver}) > 1
    if not kind:
        return quiver, varied, False
    if wanted or varied:
        return wanted, False, varied
    # Nobody has listed the types, so the table's word that they are mixed is taken.
    return quiver, False, True


@runs(Draw)
def run_draw(r: Referee, who: str, draw: Draw) -> None:
    fighter, items = r[who], [r.item(id) for id in draw.items]
    item = items[0]
    if any(each.state != "stowed" or each.owner != who for each in items):
        r.stop(ROLL, f"The {item.title} is no longer stowed.")
    planted.within_reach(r, who, items)
    if draw.grip == "defensive":
        r.refuse(grips.DEFENSIVE, "Fast-Draw cannot draw into a Defensive Grip. That takes a Ready.")
    held = grips.holding(
        r, who, item, None if draw.grip == "defensive" else draw.hands, draw.grip, draw.reach
    )
    score = skill_for(r, fighter, item, draw.hands)
    _check_hands(r, fighter, items, draw.hands)
    on_chest = item.place == "chest" and specialty_for(fighter, item, draw.hands)[0] == "Knife"
    on_chest, in_boot = on_chest and r.applies(CHEST), item.place == "boot" and r.applies(BOOT)
    awkward = list(position(r.state, fighter, draw.hands, moving=draw.moving, chest=on_chest, boot=in_boot))
    score = score.plus([*awkward, *_haste(r, fighter, items, draw.hands), *_carry(r, fighter, item, draw)])
    r.check_can_try(who, r.target(score.plus(r.owed)))
    if interrupted(r, Happening("readies", who, draw), draw):
        return
    r.emit(DrawAttempted(who, draw.items, draw.hands))
    if ("cramped" in fighter.conditions or is_close(r.state, fighter)) and r.applies(CLOSE):
        handy = CHEST(CHEST[r.state].bonus if on_chest else 0, "handle-down on the chest")
        reaching = Score("DX to reach it", fighter.sheet.dx, (*awkward, handy))
        if not r.roll(who, "reach-weapon", reaching, CLOSE).succeeded:
            spend_turn(r, who, CLOSE.id)
            return
    rolled = r.roll(who, "fast-draw", score, ROLL)
    items = _at_random(r, who, items) if draw.mixed else items
    if rolled.succeeded:
        for each in items:
            grips.make_ready(r, who, each, held, ROLL)
    else:
        _fail(r, who, items, held, critically=rolled.critical)


def _fail(r: Referee, who: str, items: list[Item], held: grips.Holding, *, critically: bool) -> None:
    item = items[0]
    if critically or armory.is_arrow(item.gear):
        for each in items:
            lose(r, who, each, "fumbled", FAILURE)
    elif not r[who].turn.maneuver:
        grips.make_ready(r, who, item, held, FAILURE)
    if critically and armory.is_arrow(item.gear) and item.place in ("", "quiver"):
        for each in _quiver(r.state, who, item):
            lose(r, who, each, "fumbled", SPILL)
    if critically and item.place == "teeth":
        grips.hurt_self(r, who, _edge(r.state, r[who], item), "face", TEETH)
    spend_turn(r, who, FAILURE.id)


def _edge(state: State, fighter: Fighter, item: Item) -> Damage:
    """Its cutting damage, or else its thrust as cutting."""
    cuts = [mode for mode in item.gear.modes if mode.damage.type == "cut"]
    modes = cuts or [mode for mode in item.gear.modes if mode.damage.base == "thr"]
    damage = (
        wielding.damage_of(state, fighter, item, modes[0])
        if modes
        else wielding.thrust_or_swing(fighter, "thr")
    )
    return but(damage, type="cut")


def _at_random(r: Referee, who: str, items: list[Item]) -> list[Item]:
    quiver, drawn = _quiver(r.state, who, items[0]), []
    for _ in items:
        nth = (
            r.amount(who, "arrow-type", "which arrow", CARRY, 1, sides=len(quiver)) if len(quiver) > 1 else 1
        )
        drawn.append(quiver.pop(nth - 1))
    return drawn


def _check_hands(r: Referee, fighter: Fighter, items: list[Item], hands: Hands) -> None:
    who, item = fighter.name, items[0]
    if len(items) > 1:
        most = wielding.DRAW[r.state]["arrows" if armory.is_arrow(item.gear) else "small"]
        bundle = BUNDLE[r.state]
        if item.gear.weight >= bundle.pounds:
            r.refuse(
                BUNDLE,
                f"The {item.title} weighs {item.gear.weight:g} lb. "
                f"Only those under {bundle.pounds:g} lb come together.",
            )
        elif len(items) > most or len({(each.gear, each.place) for each in items}) > 1:
            r.refuse(BUNDLE, f"One hand draws at most {most}, all alike and from one place.")
    wielding.check_hands(r, who, items, hands)
    for drawn in _drawn_earlier(r.state, fighter, hands):
        never_drawn = drawn.state == "stowed" and drawn.cause != "sheathed"
        if drawn.owner == who and drawn.cause not in _RELEASED and not never_drawn:
            r.refuse(AGAIN, f"That hand drew the {drawn.title}, and has not dropped, thrown or given it.")


def _drawn_earlier(state: State, fighter: Fighter, hands: Hands) -> list[Item]:
    draws = [draw for draw in fighter.turn.draws if set(each_hand(draw.hands)) & set(each_hand(hands))]
    drawn = [state.items[id] for draw in draws for id in draw.items]
    if any(armory.is_arrow(item.gear) for item in drawn):
        # From a mixed quiver, the arrow that came need not be the one reached for.
        held = [item for hand in each_hand(hands) for item in wielding.contents(state, fighter, hand)]
        drawn += [item for item in held if armory.is_arrow(item.gear) and item.id in fighter.turn.readied]
    return drawn


def position(
    state: State,
    fighter: Fighter,
    hands: Hands,
    *,
    moving: bool = False,
    chest: bool = False,
    boot: bool = False,
) -> Iterator[Modifier]:
    numbers = POSITION[state]
    if hands == "off" and not level_of(state, fighter, "ambidexterity"):
        yield OFF_HAND(-OFF_HAND[state].penalty, "off hand")
    if moving or fighter.turn.maneuver in ("move", "move-and-attack"):
        yield POSITION(-numbers.moving_penalty, "on the move")
    if "upside-down" in fighter.conditions and not chest:
        yield POSITION(-numbers.upside_down_penalty, "upside down")
    if fighter.posture in LOW and not boot:
        yield POSITION(-numbers.low_penalty, fighter.posture)
    if is_grappled(state, fighter):
        yield POSITION(-numbers.grappled_penalty, "grappled")
    if fighter.posture in DOWN:
        yield POSITION(-numbers.down_penalty, "on the ground")
    yield shock_on(fighter)


def _haste(r: Referee, fighter: Fighter, items: list[Item], hands: Hands) -> Iterator[Modifier]:
    state = r.state
    earlier = max(
        sum(len(draw.items) for draw in fighter.turn.draws if draw.hands in (hand, "both"))
        for hand in each_hand(hands)
    )
    bundle = len(items) if len(items) > 1 else 0
    nth = {1: "second", 2: "third"}.get(earlier, f"{earlier + 1}th")
    for_repeats, for_bundle = REPEAT[state].penalty * earlier, BUNDLE[state].penalty * bundle
    yield REPEAT(-for_repeats, f"{nth} draw with that hand")
    yield BUNDLE(-for_bundle, f"{bundle} at once")
    masteries = {
        "Heroic Archer": armory.is_arrow(items[0].gear) and level_of(state, fighter, "heroic-archer"),
        "Weapon Master": covers(state, fighter, "weapon-master", items[0]),
    }
    names = [name for name, has in masteries.items() if has]
    penalty = for_repeats * r.applies(REPEAT) + for_bundle * r.applies(BUNDLE)
    reduced = penalty // 2 ** len(names)
    yield MASTER(penalty - reduced, " and ".join(names))


def _carry(r: Referee, fighter: Fighter, item: Item, draw: Draw) -> Iterator[Modifier]:
    specialty = specialty_for(fighter, item, draw.hands)[0].title()
    places, elsewhere = PLACES.get(specialty, ({}, 0))
    place = _OTHER_HIP.get(item.place, item.place) if draw.hands == "off" else item.place
    reversed_from_hip = (specialty, place, draw.grip) == ("Sword", "hip", "reversed")
    dart_from_quiver = (specialty, place) == ("Knife", "quiver") and "dart" in slug(item.gear.name)
    at_best = not place or reversed_from_hip or dart_from_quiver
    penalty = 0 if at_best or not r.applies(CARRY) else places.get(place, elsewhere)
    yield CARRY(penalty, f"carried at {item.place}")
    if place == "boot" and fighter.posture in LOW:
        yield BOOT(-penalty, f"a boot is at hand when {fighter.posture}")
        penalty = 0 if r.applies(BOOT) else penalty
    if not item.scabbard and specialty in PLACES and place != "ground":
        # A poor place already stands for having no sheath. For a sword, only the belt does.
        counted = 0 if specialty == "Sword" and place != "belt" else penalty
        yield CARRY(min(0, -CARRY[r.state].no_scabbard_penalty - counted), "no scabbard")
    yield CARRY(-CARRY[r.state].choosing_penalty if draw.chosen else 0, "choosing among mixed arrows")
