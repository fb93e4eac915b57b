"""Putting a weapon away."""

from fightlog.engine.commands.readiness import FastSheathe, Sheathe
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Rule, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.letting_go import end_holds_on, lose
from fightlog.engine.rules.basics.traits import covers
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.readiness import fast_draw, grips
from fightlog.engine.rules.turns.taking_turns import spend_turn, take_free_action, take_maneuver
from fightlog.events.weapons import SheathingBegun, WeaponSheathed
from fightlog.projections.state import Fighter, Item

TIME = rule(
    "sheathe.time", "Sheathing takes two Readies, with no other maneuver between.", "MA103", "reading"
)
REVERSED = rule("sheathe.reversed", "From a Reversed Grip, sheathing takes one Ready.", "MA103")
FAST = rule(
    "sheathe.fast", "With Quick-Sheathe, a Fast-Draw roll stands in for the last Ready.", "MA103", "reading"
)


def is_half_done(fighter: Fighter, item: Item) -> bool:
    """Whether the fighter's latest maneuver began it, and it has been in hand since."""
    now = fighter.turn
    latest = now if now.maneuver else fighter.last
    redrawn = not now.maneuver and item.id in now.readied
    return latest.sheathing == item.id and ("stow", item.id) not in latest.free and not redrawn


def _stow(r: Referee, who: str, item: Item, rule: Rule) -> None:
    take_free_action(r, who, "stow", item.id)
    r.emit(WeaponSheathed(who, item.id, rule=rule.id))
    end_holds_on(r, item)


def _to_sheathe(r: Referee, who: str, name: str) -> Item:
    item = wielding.in_hand(r, who, name)
    wielding.check_not_held_fast(r, item, TIME)
    return item


@handles(Sheathe)
def sheathe(r: Referee, command: Sheathe) -> None:
    who, item = command.who, _to_sheathe(r, command.who, command.item)
    half_done, walk = is_half_done(r[who], item), walking.step_for(r, command)
    take_maneuver(r, who, "ready")
    quick = item.grip == "reversed" and r.applies(REVERSED)
    if half_done or quick or not r.applies(TIME):
        _stow(r, who, item, REVERSED if quick and not half_done else TIME)
    else:
        if item.grip == "defensive" and item.state == "ready":
            grips.make_ready(r, who, item, grips.holding(r, who, item, None, "regular", None), TIME)
        r.emit(SheathingBegun(who, item.id, rule=TIME.id))
    perform(r, who, *walk)


@handles(FastSheathe)
def fast_sheathe(r: Referee, command: FastSheathe) -> None:
    who, item = command.who, _to_sheathe(r, command.who, command.item)
    fighter, hands = r[who], item.hands or "main"
    if not covers(r.state, fighter, "quick-sheathe", item):
        r.refuse(FAST, f"{who} needs the Quick-Sheathe perk for the {item.title}.")
    if item.grip != "reversed" and not is_half_done(fighter, item):
        r.refuse(FAST, "The roll replaces only the last Ready. Reverse the grip or start to sheathe first.")
    score = fast_draw.skill_for(r, fighter, item, hands).plus(fast_draw.position(r.state, fighter, hands))
    rolled = r.roll(who, "fast-draw", score, FAST, optional=True)
    if rolled.succeeded:
        _stow(r, who, item, FAST)
        return
    if rolled.critical:
        lose(r, who, item, "fumbled", FAST)
    spend_turn(r, who, FAST.id)
