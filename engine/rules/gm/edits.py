"""What is recorded when the GM sets each value by hand."""

from collections.abc import Callable
from typing import Any

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import THE_VERB, rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.battlefield import head_of, is_wall, shift, wall_at
from fightlog.engine.rules.basics.letting_go import end_holds_on, shatter
from fightlog.engine.rules.bodies.flight import MAX_HEIGHT
from fightlog.engine.rules.injury import crippling, locations
from fightlog.engine.rules.movement.walking import NO_MAP
from fightlog.engine.rules.readiness import grips, skill_in_use
from fightlog.engine.rules.turns.taking_turns import start_turn
from fightlog.events import weapons
from fightlog.events import wounds as harm
from fightlog.events.combat import HoldEnded
from fightlog.events.copying import but
from fightlog.events.flight import HeightChanged
from fightlog.events.frames import Action
from fightlog.events.setup import ItemRefitted, SheetAmended, SideChanged
from fightlog.events.sight import HidingChanged
from fightlog.events.turns import ActionAbandoned, RoundStarted, TurnEnded
from fightlog.events.words import Grip, Hands, Hex, slug
from fightlog.projections.state import Fighter, Item, State

MAX_SIDE = 80

EDIT = rule(
    "gm.set",
    "The GM can set a value by hand. FP, and HP raised with `+=`, stop at full. "
    "No rule follows from it, and the audit lists it.",
    standing="house",
    fixed=THE_VERB,
)


def set_hp(r: Referee, fighter: Fighter, hp: int) -> None:
    who, lost = fighter.name, fighter.hp - hp
    r.emit(harm.Injured(who, lost, rule=EDIT.id) if lost > 0 else harm.Healed(who, -lost, rule=EDIT.id))


def set_fp(r: Referee, fighter: Fighter, fp: int) -> None:
    who, lost = fighter.name, fighter.fp - min(fp, fighter.sheet.fp)
    r.emit(
        harm.FatigueSpent(who, lost, rule=EDIT.id)
        if lost > 0
        else harm.FatigueRestored(who, -lost, rule=EDIT.id)
    )


def set_shock(r: Referee, fighter: Fighter, shock: int) -> None:
    if not 0 <= shock <= 8:
        r.stop(EDIT, "Shock runs from 0 to 4, or to 8 when doubled.")
    r.emit(harm.ShockSuffered(fighter.name, shock, now=r.state.turn == fighter.name, rule=EDIT.id))


def set_at(r: Referee, fighter: Fighter, at: Hex) -> None:
    if (fighter.at is None and r.state.begun) or is_wall(r.state, at):
        r.stop(NO_MAP, wall_at(r.state, at) if is_wall(r.state, at) else "This fight has no map.")
    shift(r, fighter.name, at, EDIT.id)


def set_side(r: Referee, fighter: Fighter, name: str) -> None:
    if not slug(name) or len(name) > MAX_SIDE:
        r.stop(EDIT, f"A side's name has 1 to {MAX_SIDE} characters, and not only dashes.")
    if r.stack:
        r.stop(EDIT, "A side can change only while nothing is pending.")
    r.emit(SideChanged(fighter.name, slug(name), rule=EDIT.id))


def set_hidden(r: Referee, fighter: Fighter, yes: bool) -> None:
    if yes and r.stack:
        r.stop(EDIT, "A fighter can be hidden only while nothing is pending.")
    if yes and any(fighter.name in (hold.holder, hold.victim) for hold in r.state.holds):
        r.stop(EDIT, f"{fighter.name} cannot be hidden while in a hold.")
    r.emit(HidingChanged(fighter.name, yes, rule=EDIT.id))


def set_height(r: Referee, fighter: Fighter, yards: int) -> None:
    if not 0 <= yards <= MAX_HEIGHT:
        r.stop(EDIT, f"A height is 0 to {MAX_HEIGHT:,} yards.")
    r.emit(HeightChanged(fighter.name, yards, rule=EDIT.id))


def set_crippled(r: Referee, fighter: Fighter, text: str) -> None:
    parts = [] if slug(text) == "none" else [slug(part) for part in text.split(",")]
    known = [
        part
        for part in locations.BODY_PARTS
        if locations.crippling_injury(r.state, fighter, locations.part_of(part))
        and locations.places(fighter, part) == [part]
    ]
    if not set(parts) <= set(known):
        r.stop(EDIT, f"That is none, or any of: {','.join(known)}.")
    r.emit(
        *(
            harm.LimbRecovered(fighter.name, part, rule=EDIT.id)
            for part in fighter.crippled
            if part not in parts
        )
    )
    for part in parts:
        crippling.cripple(r, fighter.name, part, EDIT)


def set_condition(name: str, r: Referee, fighter: Fighter, yes: bool) -> None:
    who = fighter.name
    r.emit((harm.ConditionGained if yes else harm.ConditionEnded)(who, name, rule=EDIT.id))
    if name == "surprised":
        r.emit((harm.ConditionGained if yes else harm.ConditionEnded)(who, "stunned", rule=EDIT.id))
    if name == "grappled" and not yes:
        r.emit(*(HoldEnded(hold.holder, who, rule=EDIT.id) for hold in r.state.holds if hold.victim == who))


def set_state(r: Referee, item: Item, state: str) -> None:
    who = item.owner or ""
    if item.gear.natural or state == "stuck":
        r.stop(
            EDIT,
            "Only a blow makes a weapon stuck." if state == "stuck" else f"The {item.title} is always ready.",
        )
    if state in ("ready", "unready"):
        held = grips.holding(r, who, item, None, None, None)
        wielding.check_hands(r, who, [item], held.hands)
        if state == "ready" or not item.hands:
            grips.make_ready(r, who, item, held, EDIT)
        if state == "unready":
            r.emit(weapons.WeaponUnreadied(who, item.id, rule=EDIT.id))
    elif state == "broken":
        shatter(r, who, item, EDIT)
    else:
        lost = weapons.WeaponLost(who, item.id, "dropped", head_of(r[who]), rule=EDIT.id)
        r.emit(lost if state == "dropped" else weapons.WeaponSheathed(who, item.id, rule=EDIT.id))
        end_holds_on(r, item)


def regrip(
    r: Referee, item: Item, hands: Hands | None = None, grip: Grip | None = None, reach: int | None = None
) -> None:
    who = item.owner or ""
    if item.state != "ready" or not item.hands:
        r.stop(EDIT, f"The {item.title} is {item.state}. Set its state to ready first.")
    held = grips.holding(r, who, item, hands, grip, reach)
    wielding.check_hands(r, who, [item], held.hands)
    grips.make_ready(r, who, item, held, EDIT)


def set_skill(r: Referee, item: Item, name: str) -> None:
    skill = next((mode.skill for mode in wielding.modes_of(item) if slug(mode.skill) == slug(name)), None)
    if skill is None or not item.hands:
        r.stop(skill_in_use.SWITCH, f"The {item.title} is not in hand, or has no {name} mode.")
    r.emit(weapons.SkillSwitched(item.owner or "", item.id, skill, rule=EDIT.id))


def set_loaded(r: Referee, item: Item, shots: int) -> None:
    r.emit(weapons.WeaponLoaded(item.owner or "", item.id, max(0, shots), rule=EDIT.id))


def working_back(
    field: str, read: Callable[[State, Fighter], int]
) -> Callable[[Referee, Fighter, int], None]:
    """Move and Dodge follow from the sheet, so find the figure there that gives the value now."""

    def set(r: Referee, fighter: Fighter, wanted: int) -> None:
        for figure in range(0 if field == "move" else -100, 400):
            sheet = but(fighter.sheet, **dict[str, Any]({field: figure}))
            if read(r.state, but(fighter, sheet=sheet)) == wanted:
                r.emit(SheetAmended(fighter.name, sheet, rule=EDIT.id))
                return
        r.stop(EDIT, f"No figure on {fighter.name}'s sheet gives {wanted}.")

    return set


def set_parry(
    read: Callable[[State, Fighter, Item], int | None], r: Referee, item: Item, wanted: int
) -> None:
    now = read(r.state, r[item.owner or ""], item)
    if now is None or item.id in wielding.LIMB_ITEMS:
        r.stop(EDIT, f"The {item.title} has no Parry to change now.")
    modes = [
        mode if mode.parry is None else but(mode, parry=max(-99, min(99, mode.parry + wanted - now)))
        for mode in item.gear.modes
    ]
    r.emit(ItemRefitted(item.owner or "", item.id, but(item.gear, modes=tuple(modes)), rule=EDIT.id))


def set_turn(r: Referee, _: None, name: str) -> None:
    who = next((f.name for f in r.state.fighters.values() if slug(f.name) == slug(name)), None)
    if r.state.turn is None or r.stack or who is None or r[who].status != "fighting":
        r.stop(EDIT, "The turn can go to someone who is fighting, while play is on and nothing is pending.")
    r.emit(TurnEnded(r.state.turn, rule=EDIT.id))
    start_turn(r, who)


def set_round(r: Referee, _: None, number: int) -> None:
    if not r.state.begun or number < 1:
        r.stop(EDIT, "Rounds count from 1, once the fight has begun.")
    r.emit(RoundStarted(number, rule=EDIT.id))


def set_pending(r: Referee, _: None, name: str) -> None:
    if slug(name) != "none" or not r.stack:
        r.stop(EDIT, "A pending decision can only be set to none, which calls off the action behind it.")
    actors = dict.fromkeys(frame.who for frame in r.stack if isinstance(frame, Action))
    r.emit(*(ActionAbandoned(who, "The GM called it off.", rule=EDIT.id) for who in actors))
    r.stack.clear()
