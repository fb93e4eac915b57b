"""Mana, what skill saves in energy and time, and paying."""

import math

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK
from fightlog.engine.packs.spells.events import EnergyPaid, EnergyReturned
from fightlog.engine.packs.spells.spell import Spell

MANA = PACK.rule(
    "spells/mana",
    "No mana allows no spells, and low mana is -{low} to skill. A Non-Mage needs high mana. In very high "
    "mana, FP come back next turn and every failure is critical.",
    "B235",
    low=api.Number(5),
)
LEVEL = PACK.setting(
    "mana", "normal", "The mana of the place.", ("none", "low", "normal", "high", "very-high"), of=MANA
)
DISCOUNT = PACK.rule(
    "spells/discount",
    "Skill {skill} takes 1 off the energy to cast or maintain, and so does each {step} more.",
    "B237",
    skill=api.Number(15),
    step=api.Number(5, 1),
)
TIME = PACK.rule(
    "spells/time",
    "Concentrate for each second of casting. It takes {times} times as long at skill {slow} or less, half as "
    "long at {fast}, and half again for each {step} more.",
    "B237",
    times=api.Number(2, 1),
    slow=api.Number(9),
    fast=api.Number(20),
    step=api.Number(5, 1),
)
COST = PACK.rule(
    "spells/cost",
    "A success costs the energy, and a critical one nothing. A failure costs {failure}; all of it if "
    "critical, or if the spell seeks information. An Energy Reserve pays first, then FP.",
    "B236",
    failure=api.Number(1),
)
AFFORD = PACK.rule("spells/afford", "A caster must have the energy that a spell costs.", "B236", "reading")

PACK.traits("magery", "energy-reserve", "magic-resistance", "non-mage")


def mana(r: api.Referee) -> str:
    return LEVEL.of(r.state) if r.applies(MANA) else "high"


def low_mana(state: api.State) -> api.Modifier:
    return MANA(-MANA[state].low if LEVEL.of(state) == "low" else 0, "low mana")


def check_mana(r: api.Referee, who: str) -> None:
    if mana(r) == "none":
        r.refuse(MANA, "There is no mana here.")
    elif mana(r) in ("low", "normal") and api.trait_level(r.state, r[who], "non-mage"):
        r.refuse(MANA, f"{who} is no mage, and the mana here is only {mana(r)}.")


def magery(state: api.State, who: str) -> int:
    return api.trait_level(state, state.fighters[who], "magery")


def _base_skill(r: api.Referee, spell: Spell) -> int:
    return spell.level + (low_mana(r.state).value if r.applies(MANA) else 0)


def discounted(r: api.Referee, spell: Spell, energy: int) -> int:
    numbers = DISCOUNT[r.state]
    saved = max(0, (_base_skill(r, spell) - numbers.skill) // numbers.step + 1)
    return max(0, energy - saved) if r.applies(DISCOUNT) else energy


def hastened(r: api.Referee, spell: Spell, seconds: int) -> int:
    skill, numbers = _base_skill(r, spell), TIME[r.state]
    if skill <= numbers.slow:
        return max(1, seconds) * numbers.times
    return max(1, math.ceil(seconds / (1 << max(0, (skill - numbers.fast) // numbers.step + 1))))


def full_reserve(state: api.State, fighter: api.Fighter) -> int:
    return api.trait_level(state, fighter, "energy-reserve")


def reserve(state: api.State, fighter: api.Fighter) -> int:
    return max(0, full_reserve(state, fighter) - PACK[state][fighter.name].drained)


def can_pay(r: api.Referee, who: str, energy: int) -> bool:
    return energy <= reserve(r.state, r[who]) + max(0, r[who].fp) or not r.applies(COST)


def check_can_pay(r: api.Referee, who: str, what: str, energy: int, hp: int = 0) -> None:
    if hp > energy:
        r.stop(COST, f"{what} costs {energy} energy, so hp={hp} is too much.")
    if not can_pay(r, who, energy - hp):
        has = f"{r[who].fp} FP"
        has += f" and {reserve(r.state, r[who])} in reserve" if full_reserve(r.state, r[who]) else ""
        r.refuse(AFFORD, f"{what} costs {energy} energy, and {who} has {has}{f', with hp={hp}' * (hp > 0)}.")


def pay(r: api.Referee, who: str, energy: int, hp: int = 0) -> None:
    """Up to `hp` of it is paid in HP."""
    if not energy or not r.applies(COST):
        return
    hp = min(hp, energy)
    stored = min(energy - hp, reserve(r.state, r[who]))
    fp = energy - hp - stored
    r.emit(EnergyPaid(who, stored, fp, hp, mana(r) == "very-high", rule=COST.id))
    api.tire(r, who, fp, COST)
    api.injure(r, who, hp, COST)


@PACK.after(api.events.TurnStarted, place=-1)
def return_energy(r: api.Referee, started: api.events.TurnStarted) -> None:
    if fp := PACK[r.state][started.who].returning:
        r.emit(EnergyReturned(started.who))
        api.refresh(r, started.who, fp, MANA)
