"""What parts a fighter has, and how the loss of one slows or hinders them."""

import re
from collections.abc import Container, Iterator

from fightlog.engine.commands.body_plans import MAX_LEGS, Plan, part_of, read_plan
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics.traits import levels_in, per_sheet, tolerances_in
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.rolls import Modifier
from fightlog.events.words import Hands, slug
from fightlog.projections.state import Fighter, Item, State

HANDS = rule(
    "body.hands",
    "A body with no arms, or with No Fine Manipulators, holds nothing. One Arm or One Hand has no off hand.",
    "B145",
)
LEGS = rule(
    "body.extra-legs",
    "Each leg lost takes {of_four}% of Move from 3-4 legs, and the second means a fall; {of_six}% from 5-6 "
    "and {of_more}% from more, which keep {on_three}% on three legs and fall below that. "
    "Of N legs, one is crippled by over HP/N, and a foot by over HP/({foot} N).",
    "B54",
    "reading",
    of_four=Number(50),
    of_six=Number(20),
    of_more=Number(10),
    on_three=Number(40),
    foot=Number(1.5, 0.5),
)
BALANCE = rule(
    "body.balance",
    "A crippled tail is -{tail} DX, or -{steering} and half Move for a flier or fish. A fin is -{fin} DX.",
    "B421",
    tail=Number(1),
    steering=Number(2),
    fin=Number(3),
)
AIR_MOVE = rule(
    "flight.move",
    "In the air, Move is {times} times Basic Speed, less the yards climbed or descended this turn.",
    "B56",
    times=Number(2),
)

HUMANOID = read_plan("")
# The legs between the fore and the hind.
MIDDLE = ("second", "third", "fourth", "fifth", "sixth", "seventh")
_LEGS = ("leg", "foot")
# What each trait takes away.
LACKING = {
    "no-head": ("skull", "face"),
    "no-eyes": ("eye",),
    "no-legs": _LEGS,
    "no-manipulators": ("arm", "hand", *_LEGS),
}


def has_trait(fighter: Fighter, *names: str) -> bool:
    return any(map(levels_in(fighter.traits).get, names))


def plan_of(fighter: Fighter) -> Plan:
    return read_plan(fighter.sheet.body)


def parts_of(fighter: Fighter) -> frozenset[str]:
    return plan_of(fighter).parts - _lacking(fighter.traits)


@per_sheet
def _lacking(traits: FrozenMap[str, int]) -> frozenset[str]:
    names = levels_in(traits).keys() | tolerances_in(traits)
    return frozenset(part for name in names for part in LACKING.get(name, ()))


def has_hand(fighter: Fighter, hand: Hands = "main") -> bool:
    if not (fighter.sheet.body or fighter.traits):
        return True
    if hand != "main" and is_one_handed(fighter):
        return False
    return not (parts_of(fighter).isdisjoint(("arm", "hand")) or has_trait(fighter, "no-fine-manipulators"))


def is_one_handed(fighter: Fighter) -> bool:
    return has_trait(fighter, "one-arm", "one-hand")


def legs_in(text: str) -> int:
    """The count in such as `Eight Legs` or `3 or 4`, or 0."""
    words = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10, "twelve": 12}
    found = [
        int(w) if w.isdigit() else words.get(w, 0) for w in re.findall(r"[a-z]+|[0-9]{1,4}", text.lower())
    ]
    return max(found, default=0)


def legs_of(fighter: Fighter) -> int:
    if "leg" not in parts_of(fighter):
        return 0
    extra = [max(legs_in(key), n) for key, n in fighter.traits.items() if key.startswith("extra-legs")]
    usual = 4 if extra or "foreleg" in plan_of(fighter).by_roll else 2
    usual = 8 if slug(fighter.sheet.body) == "arachnoid" else usual
    return min(MAX_LEGS, fighter.sheet.legs or max((n for n in extra if n > 2), default=usual))


def legs_lost(fighter: Fighter) -> int:
    return len({part.replace("foot", "leg") for part in fighter.crippled if part_of(part) in _LEGS})


def is_lame(fighter: Fighter) -> bool:
    if not (lost := legs_lost(fighter)):
        return False
    legs = legs_of(fighter)
    return legs <= 2 or (lost >= 2 and legs - lost < 3)


def is_flying(fighter: Fighter) -> bool:
    return bool(fighter.height or fighter.turn.climbed)


def has_lost(fighter: Fighter, part: str) -> bool:
    return any(part_of(location) == part for location in fighter.crippled)


def _steers_by_tail(fighter: Fighter) -> bool:
    return is_flying(fighter) or "fin" in parts_of(fighter)


def basic_move(state: State, fighter: Fighter, waived: Container[str] = ()) -> int:
    """Before load, wounds and conditions."""

    def counts(id: str) -> bool:
        return id not in waived and id not in state.rules_off

    move = fighter.sheet.move
    if is_flying(fighter) and counts(AIR_MOVE.id):
        move = int(AIR_MOVE[state].times * fighter.sheet.speed)
    elif fighter.crippled and (lost := legs_lost(fighter)) and not is_lame(fighter) and counts(LEGS.id):
        legs, numbers = legs_of(fighter), LEGS[state]
        each = numbers.of_four if legs <= 4 else numbers.of_six if legs <= 6 else numbers.of_more
        kept = numbers.on_three if legs > 4 and legs - lost == 3 else 100 - each * lost
        move = max(min(1, move), move * kept // 100)
    if "tail" in fighter.crippled and _steers_by_tail(fighter) and counts(BALANCE.id):
        move //= 2
    return move


def lost_balance(state: State, fighter: Fighter) -> Iterator[Modifier]:
    if "tail" in fighter.crippled:
        yield BALANCE(-BALANCE[state]["steering" if _steers_by_tail(fighter) else "tail"], "crippled tail")
    if has_lost(fighter, "fin"):
        yield BALANCE(-BALANCE[state].fin, "crippled fin")


def is_useless(fighter: Fighter, item: Item) -> bool:
    """Whether it is a natural weapon that is named for a crippled tail, or for wings that both are."""
    words = slug(item.gear.name).replace("(", "").replace(")", "").split("-") if fighter.crippled else ()
    lost = {"tail": ("tail",), "wing": ("right-wing", "left-wing"), "wings": ("right-wing", "left-wing")}
    return item.gear.natural and any(
        all(part in fighter.crippled for part in lost[word]) for word in words if word in lost
    )
