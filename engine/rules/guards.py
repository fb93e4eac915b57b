"""Dodge, Parry and Block: whether each is open to a fighter, and at what score."""

from collections.abc import Iterator

from fightlog.engine.rules import (
    armory,
    attack_options,
    choosing,
    grips,
    hooks,
    postures,
    strikes,
    techniques,
    wielding,
)
from fightlog.engine.rules.battlefield import is_close
from fightlog.engine.rules.book import option, rule
from fightlog.engine.rules.criticals import OFF_BALANCE
from fightlog.engine.rules.fighters import (
    ENCUMBRANCE,
    GRAPPLED,
    REELING,
    TIRED,
    best_of,
    each_hand,
    encumbrance,
    is_crippled,
    is_grappled,
    is_reeling,
    is_tired,
    side_of,
)
from fightlog.engine.rules.injury import STUN
from fightlog.engine.rules.maneuvers import ALL_OUT_DEFENSE, EVALUATE
from fightlog.engine.rules.races import STOP_HIT
from fightlog.engine.rules.referee import Referee, Score
from fightlog.engine.rules.traits import level_of
from fightlog.engine.rules.turns import PINNED, UNABLE
from fightlog.events.frames import Hit
from fightlog.events.gear import Mode
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense
from fightlog.projections.state import Fighter, Item, State

DODGE = rule("defense.dodge", "Dodge is Basic Speed + 3, dropping fractions.", "B374")
BLOCK = rule(
    "defense.block",
    "Block is 3 + half Shield skill, with a ready shield, once a turn, not against bullets.",
    "B375",
)
PARRY = rule(
    "parry.needs", "Parry is 3 + half skill, with a ready melee weapon or a hand that holds nothing.", "B376"
)
REPEAT = rule(
    "parry.repeat", "Each later parry with one weapon is -4; -2 if fencing or a master, -1 if both.", "B376"
)
UNBALANCED = rule(
    "parry.unbalanced", "A U weapon cannot parry from its attack until its wielder's next turn.", "MA125"
)
STUCK = rule("parry.stuck", "A stuck weapon cannot parry, though the other hand can.", "MA123", "reading")
GRAPPLING = rule("parry.grappling", "A hand that is grabbing or grappling cannot parry.", "MA123")
AGAINST = rule(
    "parry.against",
    "Thrown weapons, flails and bare hands against a swing are harder; missiles cannot be parried.",
    "B376",
)
SHIELD = rule(
    "defense.shield", "A ready shield's DB adds to every defense to the front and shield side.", "B374"
)
REFLEXES = rule("defense.combat-reflexes", "Combat Reflexes adds 1 to every defense.", "B43")
ARC = rule(
    "defense.arc",
    "From the side a defense is -2, and needs the hand on that side. From behind there is none.",
    "B390",
)
CLOSE = rule("close.defense", "Once close combat is joined, only a dodge or a reach C parry is left.", "B392")
FORFEIT = rule(
    "defense.forfeit", "All-Out, Committed and moving attacks give up some or all defenses.", "MA99"
)

_MORE_BLOCKS = option("multiple-blocks", BLOCK, "Later blocks in a turn are allowed, at -5 each", "off")
_FEWER_DODGES = option("limited-dodges", DODGE, "Later dodges in a turn are at -1 each", "off")
_WATCHFUL = option(
    "evaluate-defense", EVALUATE, "Evaluate's bonus cancels that foe's feints and deception", "off"
)

_UNARMED = ("Karate", "Judo", "Boxing", "Brawling", "Wrestling", "Sumo Wrestling", "DX")
BARE_HAND = "hand"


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
    if hit and hit.arc == "back":
        r.refuse(ARC, f"The attack comes from behind {who}.")


def _on_side(fighter: Fighter, item: Item, hit: Hit | None) -> bool:
    if hit is None or hit.arc not in ("left", "right"):
        return True
    return any(side_of(fighter, hand) == hit.arc for hand in each_hand(item.hands))


def _general(state: State, fighter: Fighter, defense: Defense, hit: Hit | None) -> Iterator[Modifier]:
    turn = fighter.turn
    yield REFLEXES(
        min(1, level_of(state, fighter, "combat-reflexes")) * (defense != "dodge"), "Combat Reflexes"
    )
    shields = [
        i for i in state.held_by(fighter) if i.gear.db and i.state == "ready" and _on_side(fighter, i, hit)
    ]
    yield SHIELD(max((item.gear.db for item in shields), default=0), "shield")
    dived = turn.retreat and turn.retreat.how == "dive" and hit and turn.retreat.foe == hit.attacker
    yield postures.PENALTY(0 if dived else postures.TO_DEFEND.get(fighter.posture, 0), fighter.posture)
    if fighter.conditions:
        yield STUN(-4 if "stunned" in fighter.conditions else 0, "stunned")
        yield OFF_BALANCE(-2 if {"off-balance", "guard-down"} & set(fighter.conditions) else 0, "off balance")
    yield GRAPPLED(-2 if defense != "dodge" and is_grappled(state, fighter) else 0, "grappled")
    for more in hooks.TO_DEFEND.each(state):
        yield from more(state, fighter)
    if turn.maneuver == "committed":
        yield FORFEIT(-2, "Committed Attack")
    if (turn.maneuver, turn.option) == ("all-out-defense", defense):
        yield ALL_OUT_DEFENSE(2, "All-Out Defense")
    if hit:
        yield ARC(0 if hit.arc == "front" else -2, "from the side")
        yield from hit.defense_modifiers
        if turn.evaluation and turn.evaluation.target == hit.attacker and _WATCHFUL.on(state):
            tricks = (strikes.FEINT.id, attack_options.DECEPTIVE.id)
            fooled = -sum(modifier.value for modifier in hit.defense_modifiers if modifier.rule in tricks)
            yield EVALUATE(min(fooled, turn.evaluation.bonus), "Evaluate")


def _attacked_with(state: State, fighter: Fighter) -> list[Item]:
    return [wielding.item_of(state, id) for id in fighter.turn.attacked_with]


def _is_committed(state: State, fighter: Fighter) -> bool:
    """Whether the defense that goes with the striking limb is lost."""
    maneuver = fighter.turn.maneuver
    return maneuver == "committed" or (maneuver == "move-and-attack" and strikes.RUNNING.on(state))


def _in_close_combat(state: State, fighter: Fighter, hit: Hit | None) -> bool:
    just_entered = hit and state.fighters[hit.attacker].turn.moved and state.turn == hit.attacker
    return is_close(state, fighter) and not just_entered


def dodge(r: Referee, fighter: Fighter, hit: Hit | None = None) -> Score:
    state = r.state
    if _is_committed(state, fighter) and any(item.name == "kick" for item in _attacked_with(state, fighter)):
        r.refuse(FORFEIT, f"{fighter.name} cannot dodge after that kick.")
    score = Score(
        "Dodge",
        int(fighter.sheet.speed) + 3,
        (
            wielding.SHEET(fighter.sheet.dodge_bonus, "from the sheet"),
            REFLEXES(min(1, level_of(state, fighter, "combat-reflexes")), "Combat Reflexes"),
            ENCUMBRANCE(-encumbrance(state, fighter), "encumbrance"),
        ),
    )
    for rule_, label, applies in (
        (REELING, "reeling", is_reeling(fighter)),
        (TIRED, "tired", is_tired(fighter)),
    ):
        if applies:
            score = score.plus([rule_(-(max(0, r.target(score)) // 2), label)])
    earlier = (
        sum(defense == "dodge" for defense, _ in fighter.turn.defenses) if _FEWER_DODGES.on(state) else 0
    )
    return score.plus([DODGE(-earlier, "earlier dodges"), *_general(state, fighter, "dodge", hit)])


def block(r: Referee, fighter: Fighter, shield: Item, hit: Hit | None = None) -> Score:
    who, turn = fighter.name, fighter.turn
    wielding.check_ready(r, who, shield)
    if not shield.gear.db:
        r.stop(BLOCK, f"The {shield.title} is not a shield.")
    earlier = sum(defense == "block" for defense, _ in turn.defenses)
    if earlier and not _MORE_BLOCKS.on(r.state):
        r.refuse(BLOCK, f"{who} has already blocked this turn.")
    if _is_committed(r.state, fighter) and shield.id in turn.attacked_with:
        r.refuse(FORFEIT, f"{who} cannot block after that attack with the {shield.title}.")
    if hit and ("too-fast-to-block" in hit.nature or hit.strike.kind == "disarm" or hit.location == "weapon"):
        r.refuse(BLOCK, "That attack cannot be blocked.")
    if not _on_side(fighter, shield, hit):
        r.refuse(ARC, f"The attack is not on {who}'s shield side.")
    if _in_close_combat(r.state, fighter, hit):
        r.refuse(CLOSE, f"{who} cannot block in close combat.")
    mode = shield.gear.modes[0] if shield.gear.modes else Mode("block", "Cloak", armory.CLUB[0].damage)
    level, master = (
        wielding.level_in(r.state, fighter, shield, mode),
        wielding.is_master(r.state, fighter, shield, mode),
    )
    modifiers = [
        wielding.SHEET(fighter.sheet.block_bonus, "from the sheet"),
        BLOCK(-5 * earlier // 2 if master else -5 * earlier, "earlier blocks"),
        AGAINST(-2 if hit and "flail" in hit.nature else 0, "against a flail"),
        attack_options.DEFENSIVE(
            int((turn.maneuver, turn.option) == ("defensive", "block")), "Defensive Attack"
        ),
    ]
    return Score(
        f"Block ({mode.skill} {level})",
        3 + level // 2,
        (*modifiers, *_general(r.state, fighter, "block", hit)),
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
) -> Score:
    who, turn, mode = fighter.name, fighter.turn, parry_mode(item)
    bare = item.gear.natural
    _check_limb(r, fighter, item)
    if mode is None:
        r.stop(
            PARRY,
            f"{who} cannot parry with the {item.title}, as it is being used. An empty hand is with=hand.",
        )
    wielding.check_one_hand(r, fighter, item, mode)
    _check_after_attacking(r, fighter, item, mode, recovered)
    _check_against(r, fighter, item, mode, hit)
    if forearm and (item.grip != "reversed" or not {"karate", "brawling"} & set(fighter.skills)):
        r.stop(grips.EXPOSED, "A forearm parry needs a Reversed Grip, and Brawling or Karate.")
    if forearm or item.name == "punch":
        skill = best_of(fighter, *(("Karate", "Brawling") if forearm else _UNARMED))
        own = [grips.EXPOSED(-1 if forearm and armory.family(mode.skill) != "tonfa" else 0, "forearm parry")]
    else:
        skill = wielding.skill_with(r.state, fighter, item, mode)
        level = r.target(skill)
        weak = (level + wielding.too_weak(fighter, mode).value) // 2 - level // 2
        own = [
            PARRY(mode.parry or 0, f"the {item.title}'s own"),
            wielding.WEAK(weak, f"below the weapon's ST {mode.st}"),
            wielding.OFF_HAND(wielding.off_hand(r.state, fighter, item, mode).value // 2, "off hand"),
            *grips.to_parry(item, hit.arc if hit else "front"),
        ]
    sheet = fighter.sheet.parry_bonus + (mode.parry_bonus if item.first_owner == who else 0)
    earlier = turn.defenses.count(("parry", BARE_HAND if bare else item.id))
    each = 4 >> (mode.fencing + wielding.is_master(r.state, fighter, item, mode))
    guarded = (turn.maneuver, turn.option) == ("defensive", "parry") and not (
        mode.unbalanced and item.id in turn.attacked_with
    )
    guarded = guarded and all(
        id in (item.id, BARE_HAND if bare else item.id) for kind, id in turn.defenses if kind == "parry"
    )
    modifiers = [
        *own,
        wielding.SHEET(sheet, "from the sheet"),
        STOP_HIT(-2 if hit and hit.engaged == item.id else 0, "with the weapon that attacked"),
        REPEAT(-each * earlier, "earlier parries with it"),
        attack_options.DEFENSIVE(int(guarded), "Defensive Attack"),
        *(_against(r.state, hit, bare and skill.label != "Karate") if hit else ()),
        *_general(r.state, fighter, "parry", hit),
    ]
    level = r.target(skill)
    return Score(f"Parry ({skill.label} {level})", 3 + level // 2, tuple(modifiers))


def _check_limb(r: Referee, fighter: Fighter, item: Item) -> None:
    who = fighter.name
    if item.name == "punch" and item.gear.natural:
        if not wielding.free_hands(r.state, fighter):
            busy = any(hold.holder == who for hold in r.state.holds)
            r.refuse(GRAPPLING if busy else PARRY, f"{who} has no hand that holds nothing and nobody.")
        return
    if item.stuck:
        r.refuse(STUCK, f"{who}'s {item.title} is stuck.")
    elif item.state != "ready":
        r.refuse(PARRY, "A parry needs a ready weapon, or an empty hand.")
    wielding.check_ready(r, who, item)
    if any(wielding.is_grappling(r.state, fighter, hand) for hand in each_hand(item.hands)):
        r.refuse(GRAPPLING, f"{who} is grappling with the {item.title}.")
    if any(is_crippled(fighter, hand) for hand in each_hand(item.hands)):
        r.refuse(wielding.CRIPPLED, f"The arm that holds {who}'s {item.title} is useless.")
    choosing.check_alone_in_hand(r, who, item)


def _check_after_attacking(r: Referee, fighter: Fighter, item: Item, mode: Mode, recovered: bool) -> None:
    who, turn = fighter.name, fighter.turn
    attacked = item.id in turn.attacked_with
    if mode.unbalanced and attacked and not recovered and turn.option != "same" and turn.maneuver != "feint":
        r.refuse(
            UNBALANCED, f"{who} attacked with the {item.title}, and cannot parry with it until next turn."
        )
    other_hand = item.gear.natural and len(wielding.free_hands(r.state, fighter)) == 2
    if _is_committed(r.state, fighter):
        if attacked and not other_hand:
            r.refuse(FORFEIT, f"{who} cannot parry with the hand that made that attack.")
    elif turn.maneuver == "move-and-attack":
        r.refuse(FORFEIT, f"{who} cannot parry after a Move and Attack.")


def _check_against(r: Referee, fighter: Fighter, item: Item, mode: Mode, hit: Hit | None) -> None:
    short = any(0 in wielding.reach_of(item, each) for each in wielding.current_modes(item))
    if _in_close_combat(r.state, fighter, hit) and not short:
        r.refuse(CLOSE, f"In close combat only a reach C weapon parries, not the {item.title}.")
    if hit is None:
        return
    if hit.strike.kind == "shoot":
        r.refuse(AGAINST, "A missile cannot be parried.")
    if "flail" in hit.nature and mode.fencing and item.grip != "defensive":
        r.refuse(AGAINST, "A fencing weapon parries a flail only in a Defensive Grip.")
    if hit.location == "weapon" and hit.strike.at_item != item.id:
        r.refuse(AGAINST, "An attack on a weapon is parried only with that weapon.")
    if not item.gear.natural and not _on_side(fighter, item, hit):
        r.refuse(ARC, f"The attack is not on the side of {fighter.name}'s {item.title}.")


def _against(state: State, hit: Hit, unskilled_hand: bool) -> Iterator[Modifier]:
    if hit.strike.kind == "throw":
        yield AGAINST(-2 if hit.weight <= 1 else -1, "against a thrown weapon")
    yield AGAINST(-4 if "flail" in hit.nature else 0, "against a flail")
    yield AGAINST(-3 if unskilled_hand and "swung" in hit.nature else 0, "bare hand against a swing")
    if form := techniques.form_of(state, hit.strike.technique, state.fighters[hit.attacker].turn.maneuver):
        yield techniques.LEVEL(form.parried, f"against a {form.name}")
