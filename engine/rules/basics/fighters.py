"""A fighter's numbers as they are now: lift, load, Move and what hinders their rolls."""

from collections.abc import Container

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import anatomy
from fightlog.engine.rules.basics.afflicted import incapacity, modifiers_to
from fightlog.engine.rules.basics.armory import lift_at
from fightlog.events.combat import Grasp
from fightlog.events.rolls import Modifier
from fightlog.events.words import Hands, slug
from fightlog.projections.state import Fighter, State

SHOCK = rule(
    "injury.shock",
    "-1 per HP just lost (per 1/{share} of full HP, if more), at most -{most}, to DX and IQ rolls on the "
    "next turn only.",
    "B419",
    share=Number(10, 1),
    most=Number(4),
)
REELING = rule(
    "injury.reeling",
    "Below 1/{share} of HP, Move and Dodge are halved, rounding up.",
    "B419",
    share=Number(3, 1),
)
TIRED = rule(
    "fatigue.tired",
    "Below 1/{share} of FP, Move, Dodge and ST are halved, rounding up.",
    "B426",
    share=Number(3, 1),
)
ENCUMBRANCE = rule(
    "body.encumbrance",
    "Each level of load takes {move}% of Move and {dodge} from Dodge.",
    "B17",
    move=Number(20, 0, 25),
    dodge=Number(1),
)
GRAPPLED = rule(
    "grapple.hindered",
    "Someone grappled is at -{penalty} DX and -{defense} to Parry and Block, and cannot move off.",
    "B370",
    penalty=Number(4),
    defense=Number(2),
)

LYING = ("prone", "face-up")
DOWN = ("crawling", *LYING)
_LOAD_LIMITS = (1, 2, 3, 6)


# By id, since the files that hold these rules are built on this one.
_HINDRANCES = {
    "stunned": ("injury.stun", "is stunned"),
    "off-balance": ("critical.off-balance", "is off balance"),
}


def hindrance(fighter: Fighter, waived: Container[str] = ()) -> str:
    """Why the fighter can take no action, if so."""
    if fighter.status != "fighting":
        return "has fled" if fighter.status == "fled" else f"is {fighter.status}"
    for condition, (rule_id, why) in _HINDRANCES.items():
        if condition in fighter.conditions and rule_id not in waived and "turn.unable" not in waived:
            return why
    if fighter.afflictions and "turn.unable" not in waived and (name := incapacity(fighter, waived)):
        return f"is incapacitated ({name})"
    return ""


hooks.HINDERED.attach()(hindrance)


def halved(number: int) -> int:
    return (number + 1) // 2


def is_reeling(state: State, fighter: Fighter) -> bool:
    is_hurt = REELING[state].share * fighter.hp < fighter.sheet.hp and REELING.id not in state.rules_off
    return is_hurt and not any(keeps_pace(state, fighter) for keeps_pace in hooks.UNSLOWED.each(state))


def is_tired(state: State, fighter: Fighter) -> bool:
    return TIRED[state].share * fighter.fp < fighter.sheet.fp and TIRED.id not in state.rules_off


def strength(state: State, fighter: Fighter, waived: Container[str] = ()) -> int:
    return (
        halved(fighter.sheet.st) if is_tired(state, fighter) and TIRED.id not in waived else fighter.sheet.st
    )


def basic_lift(fighter: Fighter) -> float:
    sheet = fighter.sheet
    return lift_at(sheet.st) if sheet.lift is None else sheet.lift


def encumbrance(state: State, fighter: Fighter, waived: Container[str] = ()) -> int:
    if ENCUMBRANCE.id in waived or ENCUMBRANCE.id in state.rules_off:
        return 0
    carried = [
        item.gear.weight for item in state.owned_by(fighter) if item.state not in ("dropped", "broken")
    ]
    return level_of_load(fighter.sheet.load + sum(carried), basic_lift(fighter))


def level_of_load(load: float, lift: float) -> int:
    return sum([round(load, 3) > limit * lift for limit in _LOAD_LIMITS])


def under_load(state: State, fighter: Fighter, distance: int, waived: Container[str] = ()) -> int:
    return distance * (100 - ENCUMBRANCE[state].move * encumbrance(state, fighter, waived)) // 100


def move_of(state: State, fighter: Fighter, waived: Container[str] = ()) -> int:
    change = sum([each.value for each in modifiers_to(fighter, "Move") if each.rule not in waived])
    basic = max(0, anatomy.basic_move(state, fighter, waived) + change)
    move = max(min(1, basic), under_load(state, fighter, basic, waived))
    move = halved(move) if is_reeling(state, fighter) and REELING.id not in waived else move
    move = halved(move) if is_tired(state, fighter) and TIRED.id not in waived else move
    return move if anatomy.AIR_MOVE.id in waived else max(0, move - fighter.turn.climbed)


def is_grappled(state: State, fighter: Fighter) -> bool:
    return "grappled" in fighter.conditions or any(
        h.victim == fighter.name and not h.item for h in state.holds
    )


def hold_between(state: State, holder: str, victim: str) -> Grasp | None:
    return next((hold for hold in state.holds if (hold.holder, hold.victim) == (holder, victim)), None)


def entangled(state: State, fighter: Fighter) -> list[Modifier]:
    """What a hold takes off the DX of holder and victim alike."""
    return [
        Modifier(hold.terms.hinders, hold.technique, hold.terms.rule)
        for hold in state.holds
        if hold.terms and hold.terms.hinders and fighter.name in (hold.holder, hold.victim)
    ]


def shock_on(fighter: Fighter) -> Modifier:
    return SHOCK(-fighter.turn.shock, "shock")


def hindrances(state: State, fighter: Fighter, *, acting: bool = True) -> list[Modifier]:
    """What goes on any DX-based roll but a defense. Shock counts only on the fighter's own action."""
    found = [shock_on(fighter)] if fighter.turn.shock and (acting or state.turn == fighter.name) else []
    found += entangled(state, fighter)
    found += anatomy.lost_balance(state, fighter) if fighter.crippled else ()
    return [*found, GRAPPLED(-GRAPPLED[state].penalty, "grappled")] if is_grappled(state, fighter) else found


def best_of(fighter: Fighter, *names: str) -> Score:
    """The highest of those attributes and skills that the fighter has. The first wins a tie."""
    attributes = {"ST": fighter.sheet.st, "DX": fighter.sheet.dx}
    levels = {name: attributes.get(name, fighter.skills.get(slug(name))) for name in names}
    scores = [Score(name, level) for name, level in levels.items() if level is not None]
    return max(scores, key=lambda score: score.base)


def dexterity(state: State, fighter: Fighter, *, acting: bool = False) -> Score:
    return Score("DX", fighter.sheet.dx, tuple(hindrances(state, fighter, acting=acting)))


def each_hand(hands: Hands | None) -> tuple[Hands, ...]:
    return ("main", "off") if hands == "both" else (hands,) if hands else ()


def side_of(fighter: Fighter, hand: Hands) -> str:
    return "left" if (hand == "main") == fighter.sheet.left_handed else "right"


def is_crippled(fighter: Fighter, hand: Hands) -> bool:
    side = side_of(fighter, hand)
    return f"{side}-arm" in fighter.crippled or f"{side}-hand" in fighter.crippled
