"""Regeneration, in a fight and at rest, and the wounds that it does not mend."""

import re

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.wound import Wound
from fightlog.engine.rules.injury.healing import mend
from fightlog.engine.rules.traits import particulars
from fightlog.events.turns import RoundStarted, TurnStarted
from fightlog.events.wounds import Healed, TraitTallied
from fightlog.projections.state import Fighter

REGENERATION = rule(
    "recovery.regeneration",
    "Regeneration gives 1 HP in {slow} hours (Slow), an hour (Regular), a minute (Fast) or a second "
    "(Very Fast), or {extreme} a second (Extreme), as one's turn starts. With (Very Fast; not vs. fire), "
    "it never mends that damage.",
    "B80",
    slow=Number(12, 1),
    extreme=Number(10),
)

_NAME = "regeneration"
_HOUR = 3600
_SPEEDS = frozenset({"slow", "regular", "fast", "extreme"}) | particulars.SOURCES
_EXCEPTION = re.compile(r"\b(not|except|bane)\b")

particulars.reads(_NAME, known=_SPEEDS, types=True)
# Its whole effect is in a rest.
particulars.reads("unhealing", known=frozenset({"partial"}))


def _kinds(fighter: Fighter) -> str:
    """Each Regeneration as it is written, but for one with words that are no speed and no exception."""
    read = {key: particulars.read(key, _NAME, level) for key, level in fighter.traits.items() if level > 0}
    return " ".join(
        particulars.spelled(key)
        for key, one in read.items()
        if one and (not one.unread(_SPEEDS) or _EXCEPTION.search(key))
    )


def _regenerates(r: Referee, who: str) -> bool:
    # A table's own Regeneration is a condition, which heals by itself.
    has_it = _kinds(r[who]) and _NAME not in r.state.conditions
    return bool(has_it) and r[who].status != "dead" and r.applies(REGENERATION)


def regenerate(r: Referee, who: str, start: int, end: int) -> None:
    """For the time between those two seconds. With no speed named, it is Regular."""
    if not _regenerates(r, who):
        return
    fighter, numbers = r[who], REGENERATION[r.state]
    speeds = {
        "extreme": (numbers.extreme, 1),
        "very-fast": (1, 1),
        "fast": (1, 60),
        "slow": (1, numbers.slow * _HOUR),
    }
    named = _kinds(fighter)
    hp, seconds = next((rate for speed, rate in speeds.items() if speed in named), (1, _HOUR))
    mend(r, who, end * hp // seconds - start * hp // seconds, REGENERATION, fighter.tallies.get(_NAME, 0))


@hooks.after(TurnStarted)
def regenerate_on_turn(r: Referee, started: TurnStarted) -> None:
    if r[started.who].traits and not started.again:
        regenerate(r, started.who, r.state.round - 1, r.state.round)


@hooks.after(RoundStarted)
def regenerate_unconscious(r: Referee, started: RoundStarted) -> None:
    """They have no turn."""
    for who in [f.name for f in r.state.fighters.values() if f.status == "unconscious"]:
        regenerate(r, who, r.state.round - 1, r.state.round)


@hooks.WOUNDED.attach(place=-5)
def sear(r: Referee, wound: Wound) -> Wound:
    fighter = r[wound.who]
    is_lasting = any(one.names(wound.damage, _SPEEDS) for one in particulars.each(fighter, _NAME))
    if is_lasting and _regenerates(r, wound.who):
        total = fighter.tallies.get(_NAME, 0) + wound.injury
        r.emit(TraitTallied(wound.who, _NAME, total, rule=REGENERATION.id))
    return wound


@hooks.after(Healed)
def mend_seared_wounds_last(r: Referee, healed: Healed) -> None:
    fighter = r[healed.who]
    if fighter.tallies.get(_NAME, 0) > (lost := max(0, fighter.sheet.hp - fighter.hp)):
        r.emit(TraitTallied(healed.who, _NAME, lost, rule=REGENERATION.id))
