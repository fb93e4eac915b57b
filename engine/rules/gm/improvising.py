"""Maneuvers that the engine does not know, notes, and the GM's own hand: harm, healing and `gm set`."""

import re

from fightlog.engine.commands.figures import read_plain_damage
from fightlog.engine.commands.improvising import Concentrate, GmDamage, GmHeal, GmSet, Note, Other
from fightlog.engine.commands.recovery import HEALING
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import THE_VERB, rule
from fightlog.engine.kernel.stack import handles, perform
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.defense import defense_scores
from fightlog.engine.rules.gm.edits import EDIT
from fightlog.engine.rules.gm.value_paths import Address, Path, Value
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.injury.healing import room_for_fp, room_for_hp
from fightlog.engine.rules.injury.wounds import Severity, roll_damage, wound
from fightlog.engine.rules.movement import walking
from fightlog.engine.rules.turns.taking_turns import take_maneuver
from fightlog.events.combat import DefenseMade
from fightlog.events.improvising import Improvised, Noted
from fightlog.events.words import Hex
from fightlog.events.wounds import FatigueRestored, Healed

IMPROVISED = rule(
    "turn.improvised",
    "Concentrate, or anything else, spends the maneuver and allows a step.",
    "B366",
    fixed=THE_VERB,
)
DAMAGE = rule(
    "gm.damage",
    "The GM's damage is rolled for each victim and wounds as usual, but knocks nobody back.",
    standing="house",
    fixed=THE_VERB,
)
HEAL = rule(
    "gm.heal",
    "The GM's healing gives back just so many HP or FP, rolled for each, up to full. It wakes nobody.",
    standing="house",
    fixed=THE_VERB,
)


@handles(Concentrate, Other)
def improvise(r: Referee, command: Concentrate) -> None:
    walk = walking.step_for(r, command)
    take_maneuver(r, command.who, "other" if isinstance(command, Other) else "concentrate")
    r.emit(Improvised(command.who, command.what, rule=IMPROVISED.id))
    perform(r, command.who, *walk)


@handles(Note)
def note(r: Referee, command: Note) -> None:
    r.emit(Noted(command.text, command.who))


@handles(GmDamage)
def deal_damage(r: Referee, command: GmDamage) -> None:
    damage = read_plain_damage(command.amount, command.type)
    severity = Severity(dr=(lambda dr: 0) if command.ignore_dr else None)
    for who in command.targets:
        if command.dodge and _dodges(r, who):
            continue
        location = locations.random_location(r, who) if command.location == "random" else command.location
        basic = roll_damage(r, who, damage, rule=DAMAGE) if damage.dice or damage.adds else 0
        wound(r, who, basic, damage, location, severity)


def _dodges(r: Referee, who: str) -> bool:
    def size_up(scratch: Referee) -> None:
        defense_scores.check_can_defend(scratch, scratch[who], None)
        defense_scores.dodge(scratch, scratch[who])

    if not r.allows(size_up):
        return False
    score = defense_scores.dodge(r, r[who])
    r.emit(DefenseMade(who, "dodge", "", rule=DAMAGE.id))
    return r.roll(who, "defense", score, defense_scores.DODGE).succeeded


@handles(GmHeal)
def heal(r: Referee, command: GmHeal) -> None:
    hp, fp = (0, command.hp) if command.fp == "instead" else (command.hp, command.fp)
    if not hp and not fp:
        r.stop(HEAL, "Say how much, as in 4, 1d+1 or fp=3.")
    for who in command.targets:
        if hp:
            r.emit(Healed(who, room_for_hp(r, who, _amount(r, who, hp, "HP")), rule=HEAL.id))
        if fp:
            r.emit(FatigueRestored(who, room_for_fp(r, who, _amount(r, who, fp, "FP")), rule=HEAL.id))


def _amount(r: Referee, who: str, amount: int | str, pool: str) -> int:
    if isinstance(amount, int):
        return amount
    dice = read_plain_damage(amount)
    adds = (HEAL(dice.adds, "its own adds"),)
    return r.amount(who, HEALING, f"{amount} {pool}", HEAL, dice.dice, adds, times=dice.times)


@handles(GmSet)
def gm_set(r: Referee, command: GmSet) -> None:
    for address in Address.each(command.subject, r.state):
        _set(r, address, command.value)


def _set(r: Referee, address: Address, text: str) -> None:
    path, value = address.path, _parsed(address.path, text)
    if path.set is None:
        r.stop(EDIT, f"{address} follows from other things, and cannot be set.")
    subject = (
        wielding.find(r, address.who, address.item) if address.item else r.state.fighters.get(address.who)
    )
    if re.match(r"[+-]=", text) and isinstance(now := address.read(r.state), int) and isinstance(value, int):
        value = min(now + value, max(now, path.full(subject))) if path.full else now + value
    path.set(r, subject, value)


def _parsed(path: Path, text: str) -> Value:
    """The notation has already checked the spelling."""
    if path.kind in ("number", "reach"):
        return int(text.replace("=", "").replace("C", "0"))
    if path.kind == "hex":
        return Hex(*map(int, text.split(",")))
    return text == "yes" if path.kind == "flag" else text
