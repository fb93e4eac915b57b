"""Cover: what it hides from ranged attacks, and what gets through it."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.sight import Cover
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.attack.attack_options import RANGED, AttackOption
from fightlog.engine.rules.injury import locations
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.sight import CoverLeft, CoverStruck, CoverTaken
from fightlog.events.turns import Moved
from fightlog.projections.state import Fighter, State

COVER = rule(
    "sight.cover",
    "A ranged attack aims at what cover shows, at -{half} if that is half hidden; or at random, when a half "
    "hidden part is covered on {covered} or more on 1d; or `through-cover`, at -{through} and against its "
    "DR. Cover with no dr= stops everything. Moving leaves it.",
    "B407",
    half=Number(2),
    covered=Number(4, 1, 7),
    through=Number(2),
)
_THROUGH = AttackOption(Attack, "through-cover", release=2)
# A part that is not named fares as the one that it belongs to.
_WITHIN = {"vitals": "torso", "eye": "face", "hand": "arm", "foot": "leg", "weapon": "hand"}
_ALL_ELSE = "all-else"


@handles(Cover)
def take_cover(r: Referee, command: Cover) -> None:
    named = (*command.hides, *command.shows, *command.half)
    if len(set(named)) < len(named):
        r.stop(COVER, "Name each part once: it is hidden, half hidden or showing.")
    rest = command.shows or (command.dr is not None and not named)
    hides = (*command.hides, *([_ALL_ELSE] if rest else []))
    for who in command.targets:
        if hides or command.half:
            r.emit(CoverTaken(who, hides, command.half, command.shows, command.dr, rule=COVER.id))
        else:
            r.emit(CoverLeft(who, rule=COVER.id))


def _state_of(fighter: Fighter, location: str) -> str:
    """`hidden`, `half` or `showing`."""
    cover = fighter.cover
    if cover is None:
        return "showing"
    location = locations.with_side(fighter, location)
    part = locations.part_of(location)
    whole = _WITHIN.get(part, part)
    for name in (location, part, location.replace(part, whole), whole, _WITHIN.get(whole), _ALL_ELSE):
        for how, parts in (("hidden", cover.hides), ("half", cover.half), ("showing", cover.shows)):
            if name in parts:
                return how
    return "showing"


@hooks.CHECKED.attach(place=50)
def check_it_shows(r: Referee, attempt: Attempt) -> None:
    target, strike = attempt.target, attempt.strike
    if _THROUGH.on(strike):
        if not (target.cover and strike.kind in RANGED):
            r.refuse(COVER, "through-cover is for a ranged attack on someone who has cover.")
    elif (
        strike.kind in RANGED
        and strike.location != "random"
        and _state_of(target, strike.location) == "hidden"
    ):
        ways = "Aim at what shows, or give location=random or through-cover."
        r.refuse(COVER, f"Cover hides {target.name}'s {strike.location}. {ways}")


@hooks.TO_HIT.attach(place=51)
def around_or_through(state: State, attempt: Attempt) -> Iterator[Modifier]:
    strike = attempt.strike
    if attempt.target.cover and strike.kind in RANGED:
        if _THROUGH.on(strike):
            yield COVER(-COVER[state].through, "through cover")
        elif strike.location != "random" and _state_of(attempt.target, strike.location) == "half":
            yield COVER(-COVER[state].half, "half hidden")


@hooks.SCREENING.attach()
def meet_the_cover(r: Referee, hit: Hit, basic: int) -> int:
    target, strike = r[hit.strike.target], hit.strike
    if target.cover is None or strike.kind not in RANGED or not r.applies(COVER):
        return basic
    how = _state_of(target, hit.location)
    if how == "half" and not _THROUGH.on(strike):
        by_chance = strike.location != hit.location or "stray" in hit.nature
        if not by_chance or r.amount(hit.attacker, "cover", "cover", COVER, 1) < COVER[r.state].covered:
            return basic
    if how == "showing":
        return basic
    dr = target.cover.dr
    stopped = basic if dr is None else min(basic, int(dr / hit.damage.divisor))
    r.emit(CoverStruck(target.name, stopped, basic - stopped, rule=COVER.id))
    return basic - stopped


@hooks.LEAVING.attach(place=50)
def leave_cover(r: Referee, who: str) -> None:
    if r[who].cover:
        r.impose(CoverLeft(who, rule=COVER.id))


@hooks.after(Moved)
def leave_cover_with_no_map(r: Referee, event: Moved) -> None:
    if event.yards:
        leave_cover(r, event.who)
