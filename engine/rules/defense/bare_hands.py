"""Parrying with no weapon: which hand does it, and what each skill is good against."""

from fightlog.engine.commands.combat import Parry
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.defense import defense_modifiers
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Hands
from fightlog.projections.state import Fighter, State

EACH_HAND = rule(
    "parry.each-hand",
    "With Boxing, Brawling, Judo or Karate, each empty hand has its own count of parries.",
    "B376",
)
WRESTLER = rule("parry.wrestling", "Wrestling parries once a turn, and with both hands.", "B228")
LOW_BLOW = rule(
    "parry.kick", "Boxing and Sumo Wrestling parry a kick at -{penalty}.", "B182", penalty=Number(2)
)

PARRYING_HAND = VerbOption(Parry, "hands", release=2, kind=Hands)

# The names under which parries are counted. A fighter with only one count has the first.
HAND, OFF_HAND, BOTH_HANDS = "hand", "off-hand", "both-hands"
_EITHER_HAND = ("boxing", "brawling", "judo", "karate")


def parries_with(fighter: Fighter, name: str) -> int:
    """How many the fighter has made with that hand or item since their turn began."""
    sharing = {
        HAND: (HAND, BOTH_HANDS),
        OFF_HAND: (OFF_HAND, BOTH_HANDS),
        BOTH_HANDS: (HAND, OFF_HAND, BOTH_HANDS),
    }
    return sum(
        [kind == "parry" and item in sharing.get(name, (name,)) for kind, item in fighter.turn.defenses]
    )


def _has_both(state: State, fighter: Fighter) -> bool:
    """The hand that made a Committed Attack is out of line."""
    attacked = (wielding.item_of(state, id).name for id in fighter.turn.attacked_with)
    spent = defense_modifiers.is_committed(state, fighter) and "punch" in attacked
    return not spent and len(wielding.free_hands(state, fighter)) == 2


def can_wrestle(state: State, fighter: Fighter, waived: tuple[str, ...]) -> bool:
    return WRESTLER.id in waived or (_has_both(state, fighter) and not parries_with(fighter, BOTH_HANDS))


def hand_for(
    state: State,
    fighter: Fighter,
    skill: str,
    hit: Hit | None,
    waived: tuple[str, ...],
    asked: Hands | None = None,
) -> str:
    """The one asked for, or else the fresher of the hands that can reach the blow."""
    trained = any(each in fighter.skills for each in _EITHER_HAND)
    if not trained or EACH_HAND.id in waived or not _has_both(state, fighter):
        return HAND
    if skill == "Wrestling" or asked == "both":
        return BOTH_HANDS
    if asked:
        return HAND if asked == "main" else OFF_HAND
    main, off = (defense_modifiers.on_side(fighter, (hand,), hit) for hand in ("main", "off"))
    if main and off:
        return min(HAND, OFF_HAND, key=lambda hand: parries_with(fighter, hand))
    return HAND if main else OFF_HAND


def against_a_kick(state: State, skill: str, hit: Hit | None) -> Modifier:
    low = (
        hit
        and skill in ("Boxing", "Sumo Wrestling")
        and wielding.item_of(state, hit.strike.item).name == "kick"
    )
    return LOW_BLOW(-LOW_BLOW[state].penalty if low else 0, f"{skill} against a kick")
