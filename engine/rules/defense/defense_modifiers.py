"""What bears on every defense alike: where the attack comes from, and how the defender stands."""

from collections.abc import Iterable, Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack import attack_roll
from fightlog.engine.rules.attack.evaluate import EVALUATE
from fightlog.engine.rules.attack.options.deceptive import DECEPTIVE
from fightlog.engine.rules.basics.afflicted import modifiers_to
from fightlog.engine.rules.basics.battlefield import hexes_of, is_close
from fightlog.engine.rules.basics.fighters import (
    GRAPPLED,
    each_hand,
    entangled,
    is_crippled,
    is_grappled,
    side_of,
)
from fightlog.engine.rules.basics.traits import level_of, sees_widely
from fightlog.engine.rules.defense.all_out_defense import ALL_OUT_DEFENSE
from fightlog.engine.rules.injury.crippling import STRAPPED
from fightlog.engine.rules.movement import postures
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense, Hands
from fightlog.projections.state import Fighter, Item, State

SHIELD = rule(
    "defense.shield", "A ready shield's DB adds to every defense to the front and shield side.", "B374"
)
REFLEXES = rule(
    "defense.combat-reflexes",
    "Combat Reflexes, which Enhanced Time Sense includes, adds {bonus} to every defense.",
    "B43",
    bonus=Number(1),
)
ARC = rule(
    "defense.arc",
    "From the side a defense is -{penalty}, and needs the hand on that side. From behind there is none.",
    "B390",
    penalty=Number(2),
)
CLOSE = rule("close.defense", "Once close combat is joined, only a dodge or a reach C parry is left.", "B392")
FORFEIT = rule(
    "defense.forfeit",
    "All-Out, Committed and moving attacks give up some or all defenses. What a Committed Attack leaves is "
    "at -{committed}.",
    "MA99",
    committed=Number(2),
)

_WATCHFUL = option(
    "evaluate-defense", EVALUATE, "Evaluate's bonus cancels that foe's feints and deception", "off"
)


def on_side(fighter: Fighter, hands: Iterable[Hands], hit: Hit | None) -> bool:
    if hit is None or hit.arc not in ("left", "right"):
        return True
    return any(side_of(fighter, hand) == hit.arc for hand in hands)


def reflexes(state: State, fighter: Fighter) -> Modifier:
    return REFLEXES(
        REFLEXES[state].bonus if level_of(state, fighter, "combat-reflexes") else 0, "Combat Reflexes"
    )


def _defense_bonus(state: State, fighter: Fighter, shield: Item) -> int:
    hangs = STRAPPED.id not in state.rules_off and any(
        is_crippled(fighter, hand) for hand in each_hand(shield.hands)
    )
    return max(0, shield.gear.db - (STRAPPED[state].less if hangs else 0))


def _shield_cover(state: State, fighter: Fighter, hit: Hit | None) -> int:
    if hit and hit.arc == "back" and sees_widely(state, fighter):
        return 0
    shields = [item for item in state.held_by(fighter) if item.gear.db and item.state == "ready"]
    return max(
        (
            _defense_bonus(state, fighter, item)
            for item in shields
            if on_side(fighter, each_hand(item.hands), hit)
        ),
        default=0,
    )


def _held(state: State, fighter: Fighter, defense: Defense) -> Iterator[Modifier]:
    """A lock's penalty takes the place of a grapple's. What comes off DX counts half, and not on Dodge."""
    locks = [
        Modifier(hold.terms.victim_defends, hold.technique, hold.terms.rule)
        for hold in state.holds
        if hold.terms and hold.terms.victim_defends and hold.victim == fighter.name
    ]
    if locks:
        yield min(locks, key=lambda lock: lock.value)
    if defense != "dodge":
        yield GRAPPLED(
            -GRAPPLED[state].defense if is_grappled(state, fighter) and not locks else 0, "grappled"
        )
        yield from (but(each, value=int(each.value / 2)) for each in entangled(state, fighter))


def modifiers(state: State, fighter: Fighter, defense: Defense, hit: Hit | None) -> Iterator[Modifier]:
    turn = fighter.turn
    if defense != "dodge":
        # Dodge counts its reflexes before it is halved, and does not rest on DX.
        yield reflexes(state, fighter)
    yield from _held(state, fighter, defense)
    yield SHIELD(_shield_cover(state, fighter, hit), "shield")
    dived_from_this_foe = (
        hit and turn.retreat and (turn.retreat.how, turn.retreat.foe) == ("dive", hit.attacker)
    )
    if not dived_from_this_foe:
        yield postures.to_defend(state, fighter.posture)
    for more in hooks.TO_DEFEND.each(state):
        yield from more(state, fighter)
    for particular in hooks.TO_MEET.each(state):
        yield from particular(state, fighter, defense, hit)
    yield from modifiers_to(fighter, defense)
    if turn.maneuver == "committed":
        yield FORFEIT(-FORFEIT[state].committed, "Committed Attack")
    if (turn.maneuver, turn.option) == ("all-out-defense", defense):
        yield ALL_OUT_DEFENSE(ALL_OUT_DEFENSE[state].bonus, "All-Out Defense")
    if hit:
        yield ARC(0 if hit.arc == "front" else -ARC[state].penalty, "from the side")
        yield from hit.defense_modifiers
        if turn.evaluation and turn.evaluation.target == hit.attacker and _WATCHFUL.on(state):
            tricks = (attack_roll.FEINT.id, DECEPTIVE.id)
            fooled = -sum(modifier.value for modifier in hit.defense_modifiers if modifier.rule in tricks)
            yield EVALUATE(min(fooled, turn.evaluation.bonus), "Evaluate")


def is_committed(state: State, fighter: Fighter) -> bool:
    """Whether the defense that goes with the striking limb is lost."""
    maneuver = fighter.turn.maneuver
    return maneuver == "committed" or (maneuver == "move-and-attack" and attack_roll.RUNNING.on(state))


def in_close_combat(state: State, fighter: Fighter, hit: Hit | None) -> bool:
    """Defenses are as usual on the turn that the foe enters, unless someone else was there first."""
    if not is_close(state, fighter):
        return False
    if hit is None:
        return True
    attacker = state.fighters[hit.attacker]
    dived_in = "going-low" in hit.strike.options and attacker.at not in hexes_of(fighter)
    if not attacker.turn.moved and not dived_in:
        return True
    without_attacker = but(
        state,
        fighters=state.fighters.without(attacker.name),
        holds=tuple(hold for hold in state.holds if attacker.name not in (hold.holder, hold.victim)),
    )
    return is_close(without_attacker, fighter)
