"""Dodge, Parry and Block: whether each is open to a fighter, and at what score."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Parry
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.attack.attack_maneuvers import DEFENSIVE
from fightlog.engine.rules.basics import armory, burden, wielding
from fightlog.engine.rules.basics.afflicted import skill_as_afflicted
from fightlog.engine.rules.basics.fighters import (
    ENCUMBRANCE,
    REELING,
    TIRED,
    best_of,
    each_hand,
    encumbrance,
    halved,
    is_reeling,
    is_tired,
)
from fightlog.engine.rules.basics.traits import sees_widely
from fightlog.engine.rules.defense import bare_hands, defense_modifiers, retreats
from fightlog.engine.rules.defense.defense_modifiers import ARC, CLOSE, FORFEIT
from fightlog.engine.rules.readiness import choosing, grips
from fightlog.engine.rules.readiness.skill_in_use import SWITCH
from fightlog.engine.rules.turns.taking_turns import PINNED, UNABLE
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import Mode
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense, slug
from fightlog.projections.state import Fighter, Item, State

DODGE = rule(
    "defense.dodge",
    "Dodge is Basic Speed + {base}, dropping fractions. With limited-dodges, each later one in a turn is "
    "-{repeat}.",
    "B374",
    base=Number(3),
    repeat=Number(1),
)
BLOCK = rule(
    "defense.block",
    "Block is {base} + half Shield skill, with a ready shield, once a turn, not against bullets. With "
    "multiple-blocks, each later one is -{repeat}.",
    "B375",
    base=Number(3),
    repeat=Number(5),
)
PARRY = rule(
    "parry.needs",
    "Parry is {base} + half skill, with a ready melee weapon or a hand that holds nothing.",
    "B376",
    base=Number(3),
)
REPEAT = rule(
    "parry.repeat",
    "Each later parry with one weapon is -{penalty}; -{either} if fencing or a master, -{both} if both.",
    "B376",
    penalty=Number(4),
    either=Number(2),
    both=Number(1),
)
UNBALANCED = rule(
    "parry.unbalanced", "A U weapon cannot parry from its attack until its wielder's next turn.", "MA125"
)
STUCK = rule("parry.stuck", "A stuck weapon cannot parry, though the other hand can.", "MA123", "reading")
GRAPPLING = rule("parry.grappling", "A hand that is grabbing or grappling cannot parry.", "MA123")
AGAINST = rule(
    "parry.against",
    "Parry is -{thrown} against a thrown weapon (-{small} if 1 lb or less), -{flail} against a flail (Block"
    " -{flail_block}), and -{bare} bare-handed against a swing, except with Judo or Karate. "
    "Missiles cannot be parried.",
    "B376",
    thrown=Number(1),
    small=Number(2),
    flail=Number(4),
    flail_block=Number(2),
    bare=Number(3),
)

_MORE_BLOCKS = option("multiple-blocks", BLOCK, "Later blocks in a turn are allowed, at a penalty", "off")
_FEWER_DODGES = option("limited-dodges", DODGE, "Later dodges in a turn are at a penalty", "off")

_UNARMED = ("Karate", "Judo", "Boxing", "Brawling", "Wrestling", "Sumo Wrestling", "DX")
_MOBILE = ("Boxing", "Judo", "Karate")
# Each later parry's penalty, by how many of fencing weapon and mastery apply.
_PER_PARRY = ("penalty", "either", "both")


def check_can_defend(r: Referee, fighter: Fighter, hit: Hit | None) -> None:
    who = fighter.name
    if fighter.status != "fighting":
        r.refuse(UNABLE, f"{who} is out of the fight.")
    if fighter.turn.maneuver == "all-out" or ("all-out-stand", "") in fighter.turn.free:
        r.refuse(FORFEIT, f"{who} went all out, and has no defense until next turn.")
    if any(hold.pinned and hold.victim == who for hold in r.state.holds):
        r.refuse(PINNED, f"{who} is pinned.")
    for check in hooks.DEFENDING.each(r.state):
        check(r, fighter, hit)
    if hit and hit.arc == "back" and not sees_widely(r.state, fighter, r.waived):
        r.refuse(ARC, f"The attack comes from behind {who}.")


def _attacked_with(state: State, fighter: Fighter) -> list[Item]:
    return [wielding.item_of(state, id) for id in fighter.turn.attacked_with]


def dodge(r: Referee, fighter: Fighter, hit: Hit | None = None) -> Score:
    state = r.state
    if defense_modifiers.is_committed(state, fighter) and any(
        item.name == "kick" for item in _attacked_with(state, fighter)
    ):
        r.refuse(FORFEIT, f"{fighter.name} cannot dodge after that kick.")
    score = Score("Dodge", int(fighter.sheet.speed) + DODGE[state].base).plus(
        [
            wielding.SHEET(fighter.sheet.dodge_bonus, "from the sheet"),
            defense_modifiers.reflexes(state, fighter),
        ]
    )
    load = min(ENCUMBRANCE[state].dodge * encumbrance(state, fighter), max(0, r.target(score) - 1))
    score = score.plus([ENCUMBRANCE(-load, "encumbrance")])
    if is_reeling(state, fighter):
        score = score.plus([REELING(-_half_of(r, score), "reeling")])
    if is_tired(state, fighter):
        score = score.plus([TIRED(-_half_of(r, score), "tired")])
    if _FEWER_DODGES.on(state):
        score = score.plus([DODGE(-DODGE[state].repeat * len(_earlier(fighter, "dodge")), "earlier dodges")])
    return score.plus(defense_modifiers.modifiers(state, fighter, "dodge", hit))


def _half_of(r: Referee, score: Score) -> int:
    return max(0, r.target(score)) // 2


def _earlier(fighter: Fighter, defense: Defense) -> list[str]:
    """What each defense of that kind was made with, since the fighter's turn began."""
    return [item for kind, item in fighter.turn.defenses if kind == defense]


def tally_name(r: Referee, fighter: Fighter, item: Item, hit: Hit | None, giving_ground: bool = False) -> str:
    """The name under which defenses with it are counted."""
    if not item.gear.natural:
        return item.id
    if item.name != "punch":
        return bare_hands.HAND
    skill = _unarmed_skill(r, fighter, hit, forearm=False, giving_ground=giving_ground)
    asked = bare_hands.PARRYING_HAND.of(r.command) if isinstance(r.command, Parry) else None
    return bare_hands.hand_for(r.state, fighter, skill.label, hit, r.waived, asked)


def block(r: Referee, fighter: Fighter, shield: Item, hit: Hit | None = None) -> Score:
    who, turn = fighter.name, fighter.turn
    wielding.check_ready(r, who, shield)
    if not shield.gear.db:
        r.stop(BLOCK, f"The {shield.title} is not a shield.")
    wielding.check_arm(r, fighter, shield)
    earlier = len(_earlier(fighter, "block"))
    if earlier and not _MORE_BLOCKS.on(r.state):
        r.refuse(BLOCK, f"{who} has already blocked this turn.")
    if defense_modifiers.is_committed(r.state, fighter) and shield.id in turn.attacked_with:
        r.refuse(FORFEIT, f"{who} cannot block after that attack with the {shield.title}.")
    if hit and ("too-fast-to-block" in hit.nature or hit.location == "weapon"):
        r.refuse(BLOCK, "That attack cannot be blocked.")
    if not defense_modifiers.on_side(fighter, each_hand(shield.hands), hit):
        r.refuse(ARC, f"The attack is not on {who}'s shield side.")
    if defense_modifiers.in_close_combat(r.state, fighter, hit):
        r.refuse(CLOSE, f"{who} cannot block in close combat.")
    mode = shield.gear.modes[0] if shield.gear.modes else Mode("block", "Cloak", armory.CLUB[0].damage)
    level = r.target(wielding.skill_with(r.state, fighter, shield, mode))
    repeats = BLOCK[r.state].repeat * earlier
    if wielding.is_master(r.state, fighter, shield, mode):
        repeats = halved(repeats)
    modifiers = [
        wielding.SHEET(fighter.sheet.block_bonus, "from the sheet"),
        BLOCK(-repeats, "earlier blocks"),
        AGAINST(-AGAINST[r.state].flail_block if hit and "flail" in hit.nature else 0, "against a flail"),
        DEFENSIVE(
            DEFENSIVE[r.state].to_defend * ((turn.maneuver, turn.option) == ("defensive", "block")),
            "Defensive Attack",
        ),
    ]
    return Score(
        f"Block ({mode.skill} {level})",
        BLOCK[r.state].base + level // 2,
        (*modifiers, *defense_modifiers.modifiers(r.state, fighter, "block", hit)),
    )


def parry_mode(item: Item) -> Mode | None:
    return next((mode for mode in wielding.current_modes(item) if mode.parry is not None), None)


def parry(
    r: Referee,
    fighter: Fighter,
    item: Item,
    hit: Hit | None = None,
    *,
    forearm: bool = False,
    recovered: bool = False,
    giving_ground: bool = False,
) -> Score:
    who, mode = fighter.name, parry_mode(item)
    _check_limb(r, fighter, item)
    if mode is None:
        if any(other.parry is not None for other in wielding.melee_modes(item, item.hands)):
            r.refuse(SWITCH, f"{who} is using the {item.title} with {item.skill}, which has no parry.")
        r.stop(PARRY, f"The {item.title} cannot parry. An empty hand is with=hand.")
    wielding.check_one_hand(r, fighter, item, mode)
    _check_after_attacking(r, fighter, item, mode, recovered)
    _check_against(r, fighter, item, mode, hit)
    for check in hooks.PARRYING.each(r.state):
        check(r, fighter, item)
    if forearm or item.name == "punch":
        own = [grips.forearm_parry(r, fighter, item, mode)] if forearm else []
        skill = skill_as_afflicted(fighter, _unarmed_skill(r, fighter, hit, forearm, giving_ground))
        own.append(bare_hands.against_a_kick(r.state, skill.label, hit))
    else:
        skill = wielding.skill_with(r.state, fighter, item, mode)
        own = _as_held(r, fighter, item, mode, r.target(skill), hit)
    sheet = fighter.sheet.parry_bonus + (mode.parry_bonus if item.first_owner == who else 0)
    each = -REPEAT[r.state][_PER_PARRY[mode.fencing + wielding.is_master(r.state, fighter, item, mode)]]
    tally = tally_name(r, fighter, item, hit, giving_ground)
    modifiers = [
        *own,
        burden.on_parry(r.state, fighter, skill.label, mode.fencing and not forearm, r.waived),
        wielding.SHEET(sheet, "from the sheet"),
        *(each for more in hooks.TO_PARRY.each(r.state) for each in more(r.state, fighter, item, hit)),
        REPEAT(each * bare_hands.parries_with(fighter, tally), "earlier parries with it"),
        DEFENSIVE(DEFENSIVE[r.state].to_defend * _is_guarded(fighter, item, mode, tally), "Defensive Attack"),
        *(_against(r.state, hit, item.gear.natural and skill.label not in burden.NIMBLE) if hit else ()),
        *defense_modifiers.modifiers(r.state, fighter, "parry", hit),
    ]
    level = r.target(skill)
    return Score(f"Parry ({skill.label} {level})", PARRY[r.state].base + level // 2, tuple(modifiers))


def is_mobile_parry(r: Referee, fighter: Fighter, item: Item, hit: Hit, *, forearm: bool) -> bool:
    """Whether it gains as much from giving ground as a dodge does."""
    if forearm or item.name == "punch":
        return _unarmed_skill(r, fighter, hit, forearm, giving_ground=True).label in _MOBILE
    mode = parry_mode(item)
    return mode is not None and (mode.fencing or mode.skill in _MOBILE)


def _unarmed_skill(
    r: Referee, fighter: Fighter, hit: Hit | None, forearm: bool, giving_ground: bool
) -> Score:
    """The skill that gives the best parry against this hit, which need not be the highest."""
    state = r.state

    def worth(skill: Score) -> tuple[int, int]:
        footwork = retreats.worth(state, mobile=skill.label in _MOBILE) if giving_ground else 0
        meets_swing = hit and "swung" in hit.nature and not forearm and skill.label in burden.NIMBLE
        own = (
            burden.on_parry(state, fighter, skill.label, False, r.waived),
            bare_hands.against_a_kick(state, skill.label, hit),
        )
        parry = r.target(Score(skill.label, skill.base // 2, own))
        return parry + footwork + (AGAINST[state].bare if meets_swing else 0), skill.base

    names: tuple[str, ...] = ("Karate", "Brawling") if forearm else _UNARMED
    if "wrestling" in fighter.skills and not bare_hands.can_wrestle(state, fighter, r.waived):
        names = tuple(name for name in names if name != "Wrestling")
    return max(
        (best_of(fighter, name) for name in names if name == "DX" or slug(name) in fighter.skills), key=worth
    )


def _as_held(
    r: Referee, fighter: Fighter, item: Item, mode: Mode, level: int, hit: Hit | None
) -> list[Modifier]:
    """What comes off skill counts half on Parry."""
    awkward = wielding.off_hand(r.state, fighter, item, mode).value
    weakened = level + wielding.too_weak(r, fighter, mode).value
    return [
        PARRY(mode.parry or 0, f"the {item.title}'s own"),
        wielding.WEAK(weakened // 2 - level // 2, f"below the weapon's ST {mode.st}"),
        wielding.OFF_HAND(awkward // 2, "off hand"),
        *(
            but(trained, value=(level + awkward + trained.value) // 2 - level // 2 - awkward // 2)
            for trained in wielding.off_hand_training(r, fighter, item, mode)
        ),
        *grips.to_parry(r.state, item, hit.arc if hit else "front"),
    ]


def _is_guarded(fighter: Fighter, item: Item, mode: Mode, tally: str) -> bool:
    """A Defensive Attack's +1 goes to one weapon, the first to parry, but not a U weapon that attacked."""
    turn = fighter.turn
    if (turn.maneuver, turn.option) != ("defensive", "parry"):
        return False
    if mode.unbalanced and item.id in turn.attacked_with:
        return False
    earlier = _earlier(fighter, "parry")
    return not earlier or earlier[0] == tally


def _check_limb(r: Referee, fighter: Fighter, item: Item) -> None:
    who = fighter.name
    if item.name == "punch" and item.gear.natural:
        if not wielding.free_hands(r.state, fighter):
            if any(hold.holder == who for hold in r.state.holds):
                r.refuse(GRAPPLING, f"{who} cannot parry with a hand that is holding on.")
            r.refuse(PARRY, f"{who} has no hand that holds nothing and nobody.")
        return
    if item.stuck:
        r.refuse(STUCK, f"{who}'s {item.title} is stuck.")
    if item.state != "ready":
        r.refuse(PARRY, "A parry needs a ready weapon, or an empty hand.")
    wielding.check_ready(r, who, item)
    if any(wielding.is_grappling(r.state, fighter, hand) for hand in each_hand(item.hands)):
        r.refuse(GRAPPLING, f"{who} is grappling with the {item.title}.")
    wielding.check_arm(r, fighter, item)
    choosing.check_alone_in_hand(r, who, item)


def _check_after_attacking(r: Referee, fighter: Fighter, item: Item, mode: Mode, recovered: bool) -> None:
    who, turn = fighter.name, fighter.turn
    attacked = item.id in turn.attacked_with
    kept_in_line = (
        recovered or turn.maneuver == "feint" or (turn.maneuver, turn.option) == ("defensive", "same")
    )
    if mode.unbalanced and attacked and not kept_in_line:
        r.refuse(
            UNBALANCED, f"{who} attacked with the {item.title}, and cannot parry with it until next turn."
        )
    other_hand = item.gear.natural and len(wielding.free_hands(r.state, fighter)) == 2
    if defense_modifiers.is_committed(r.state, fighter):
        if attacked and not other_hand:
            r.refuse(FORFEIT, f"{who} cannot parry with the hand that made that attack.")
    elif turn.maneuver == "move-and-attack":
        r.refuse(FORFEIT, f"{who} cannot parry after a Move and Attack.")


def _check_against(r: Referee, fighter: Fighter, item: Item, mode: Mode, hit: Hit | None) -> None:
    short = any(0 in wielding.reach_of(item, each) for each in wielding.current_modes(item))
    if defense_modifiers.in_close_combat(r.state, fighter, hit) and not short:
        r.refuse(CLOSE, f"In close combat only a reach C weapon parries, not the {item.title}.")
    if hit is None:
        return
    if hit.strike.kind == "shoot" or "conjured" in hit.nature:
        r.refuse(AGAINST, "A missile cannot be parried.")
    if "flail" in hit.nature and mode.fencing and item.grip != "defensive":
        r.refuse(AGAINST, "A fencing weapon parries a flail only in a Defensive Grip.")
    if hit.location == "weapon" and hit.strike.at_item != item.id:
        r.refuse(AGAINST, "An attack on a weapon is parried only with that weapon.")
    if item.name == "punch":
        if not defense_modifiers.on_side(fighter, wielding.free_hands(r.state, fighter), hit):
            r.refuse(ARC, f"{fighter.name} has no empty hand on that side.")
    elif item.hands and not defense_modifiers.on_side(fighter, each_hand(item.hands), hit):
        r.refuse(ARC, f"The attack is not on the side of {fighter.name}'s {item.title}.")


def _against(state: State, hit: Hit, unskilled_hand: bool) -> Iterator[Modifier]:
    numbers = AGAINST[state]
    if hit.strike.kind == "throw":
        yield AGAINST(-numbers.small if hit.weight <= 1 else -numbers.thrown, "against a thrown weapon")
    yield AGAINST(-numbers.flail if "flail" in hit.nature else 0, "against a flail")
    if unskilled_hand and "swung" in hit.nature:
        yield AGAINST(-numbers.bare, "bare hand against a swing")
    if form := techniques.technique_for(
        state, hit.strike.technique, state.fighters[hit.attacker].turn.maneuver
    ):
        yield techniques.LEVEL(form.parried, f"against a {form.name}")
