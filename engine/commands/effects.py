"""What a hit carries, as both the notation and the notes on character sheets spell it."""

import re
from typing import get_args

from fightlog.engine.commands.figures import read_plain_damage, read_resistance
from fightlog.events.copying import but
from fightlog.events.gear import CarriedEffect, DamageType

MAX_SECONDS = 100_000
MAX_CYCLES = 1_000

TYPES: dict[str, DamageType] = {name: name for name in get_args(DamageType)} | {
    "toxic": "tox",
    "poison": "tox",
    "burning": "burn",
    "corrosion": "cor",
    "fatigue": "fat",
    "fp": "fat",
    "crushing": "cr",
    "cutting": "cut",
    "impaling": "imp",
    "piercing": "pi",
}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}

DICE = r"(?:\d{1,3}d6?(?:[+-]\d{1,4})?|\d{1,4})(?:[x×]\d{1,3})?(?:\([\d.∞]{1,6}\))?"
TYPE = rf"(?:{'|'.join(map(re.escape, sorted(TYPES, key=len, reverse=True)))})(?![a-z])"
ROLL = r"(?:HT|ST|DX|IQ|Will|Per)(?: ?[+-] ?\d{1,2})?\b"
RESISTED = rf"(?:resist(?:ed)? (?:by|with|at|on) (?:an? )?(?P<roll>{ROLL})(?: roll)?)"
_TIME = r"(?:\d{1,6} ?)?(?:sec(?:ond)?s?|min(?:ute)?s?|hours?|hrs?|days?|s)\b"
_HARM = re.compile(
    rf"(?P<dice>{DICE}) ?(?:points? (?:of )?)?"
    rf"(?:(?P<type>{TYPE})(?: damage)?|HP\b(?: of [a-z ]{{0,20}}injury(?: from [a-z ]{{1,30}})?)?)",
    re.IGNORECASE,
)
_NAME = re.compile(r"[^\W\d][^,;.()]{0,79}")
_CLAUSES = [
    re.compile(rf"[ ,;]*\(?(?:{clause})\)?", re.IGNORECASE)
    for clause in (
        rf"(?:or )?(?P<milder>{DICE})(?: {TYPE})? (?:with|on) (?:an? )?(?:successful )?(?P<roll>{ROLL}) roll",
        RESISTED,
        rf"(?P<roll>{ROLL})(?: roll)?(?: to resist| resists| negates|(?=[,;)]|$))",
        rf"(?:every|each|per) (?P<interval>{_TIME})",
        r"(?P<interval>hour|da)(?:ly|ily)",
        rf"(?:for )?(?P<cycles>\d{{1,6}}) (?:cycles|times)|for (?P<lasts>{_TIME})",
        rf"(?:after|delay|onset) (?P<delay>{_TIME})",
    )
]


def _seconds(text: str) -> int:
    count = re.match(r"\d*", text)
    digits = count[0] if count else ""
    return int(digits or 1) * _SECONDS[text[len(digits) :].strip()[0].lower()]


def effect_at_start(text: str) -> tuple[CarriedEffect, str]:
    """The effect that the text begins with, and the words that are left. Raises ValueError."""
    if found := _HARM.match(text):
        damage = read_plain_damage(found["dice"], TYPES[(found["type"] or "cr").lower()])
        effect = CarriedEffect(damage, bare=not found["type"])
    elif found := _NAME.match(text):
        effect = CarriedEffect(condition=found[0].strip())
    else:
        raise ValueError(_not_one(text))
    rest, said = text[found.end() :], dict[str, str]()
    while clause := next(filter(None, (each.match(rest) for each in _CLAUSES)), None):
        terms = {key: value for key, value in clause.groupdict().items() if value}
        if terms.keys() & said.keys():
            break
        said, rest = said | terms, rest[clause.end() :]
    return _on_terms(effect, said), rest.strip()


def _on_terms(effect: CarriedEffect, said: dict[str, str]) -> CarriedEffect:
    if "roll" in said:
        attribute, strength = read_resistance(said["roll"])
        effect = but(effect, resisted_by=attribute, resisted_at=strength)
    if "milder" in said and effect.damage:
        effect = but(effect, milder=read_plain_damage(said["milder"], effect.damage.type))
    delay, interval, lasts = (_seconds(said.get(key, "0s")) for key in ("delay", "interval", "lasts"))
    if lasts and not interval and effect.damage:
        raise ValueError('Say how often the damage comes, as in "1d cor every second for 10 seconds".')
    if not effect.damage:
        effect, lasts = but(effect, lasts=lasts), 0
    cycles = int(said.get("cycles", 0)) or (max(1, lasts // interval) if lasts else 0)
    return timed(effect, delay, interval, cycles)


def timed(effect: CarriedEffect, delay: int, interval: int, cycles: int) -> CarriedEffect:
    """With whichever of these are given. No `cycles` with an interval is until it is resisted or ended."""
    effect = but(
        effect,
        delay=delay or effect.delay,
        interval=interval or effect.interval or int(cycles > 1),
        cycles=cycles or effect.cycles,
    )
    if max(effect.delay, effect.interval, effect.lasts) > MAX_SECONDS or effect.cycles > MAX_CYCLES:
        raise ValueError(
            f"An effect has at most {MAX_CYCLES:,} cycles, and times of {MAX_SECONDS:,} seconds."
        )
    if (effect.delay or effect.interval or effect.cycles) and not effect.damage:
        raise ValueError("Only damage takes a delay, an interval or cycles. A `condition` has its own.")
    if effect.milder and (effect.delay or effect.interval):
        raise ValueError("Damage that a roll only lessens comes once, with no delay.")
    return effect


def read_effect(text: str) -> CarriedEffect:
    effect, rest = effect_at_start(text.strip())
    if rest.strip("."):
        raise ValueError(_not_one(text))
    return effect


def _not_one(text: str) -> str:
    return (
        f'"{text}" is not an effect. Write it like "2d tox", "1d cor every second for 10 seconds", '
        '"2d tox, or 1d with a HT roll" or "paralysis (HT-2)". note= takes any words.'
    )
