"""Where a strike can land, and what its place or its limb adds to it."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics.armory import LIMBS
from fightlog.engine.rules.basics.battlefield import arc_to
from fightlog.engine.rules.basics.fighters import LYING, hold_between
from fightlog.engine.rules.injury import locations
from fightlog.events.rolls import Modifier
from fightlog.events.setup import Technique
from fightlog.projections.state import State

NEEDS = rule(
    "technique.needs",
    "Elbow Strike and Back Kick need a foe to the side or behind, and are no Wild Swing. Stamp Kick needs a "
    "lying foe, or a foot or leg. Uppercut needs the upper body of a standing foe.",
    "B230",
    standing="reading",
)
AIMED = rule("technique.aimed", "Elbow Strike and Back Kick are harder still at a chosen location.", "B230")
HELD = rule(
    "technique.held",
    "A foe whom you hold defends worse against a Knee Strike. From the front, the groin is at no penalty.",
    "B232",
)
HEAD_BUTT = rule(
    "technique.head-butt",
    "Head Butt can be tried untrained, from DX and for less damage. Armor worn on the skull adds to it.",
    "MA74",
)

_LOWER_BODY = ("groin", "leg", "foot")


def check_terms(r: Referee, form: Technique) -> None:
    """A `technique` line's term that could never count is refused."""
    needs = (
        ("untrained-adds", form.untrained_adds, "untrained=", form.untrained is not None),
        ("untrained", form.untrained is not None, "skills=", form.skills),
        ("limb", form.limb, "weapon=punch or weapon=kick", form.weapon in LIMBS),
        ("fragile", form.fragile, "weapon=punch or weapon=kick", form.weapon in LIMBS),
    )
    for term, is_said, needed, is_met in needs:
        if is_said and not is_met:
            r.stop(techniques.LEVEL, f"{term} needs {needed}.")


@hooks.CHECKING.attach()
def check_needs(r: Referee, attempt: Attempt) -> None:
    form, strike = attempt.technique, attempt.strike
    if form is None:
        return
    if strike.kind != "melee" and (form.limb or form.needs or form.jars or form.spinning or form.fragile):
        r.refuse(techniques.MANEUVER, f"{form.name} is a blow, and goes with `attack`, not `{strike.kind}`.")
    if form.needs and (unmet := _unmet(form, attempt)):
        r.refuse(NEEDS, f"{form.name} needs {unmet}.")


def _unmet(form: Technique, attempt: Attempt) -> str:
    fighter, foe, location = attempt.attacker, attempt.target, attempt.strike.location
    part = locations.part_of(location)
    if form.needs == "behind":
        in_front = fighter.at is not None and arc_to(fighter, foe) == "front"
        return f"a foe behind {fighter.name}, and {foe.name} is in front" if in_front else ""
    if form.needs == "underfoot":
        is_low = foe.posture in LYING or part in ("leg", "foot")
        return "" if is_low else f"a lying foe, or location=foot or leg, and {foe.name} is {foe.posture}"
    if foe.posture not in ("standing", "crouching"):
        return f"a standing foe, and {foe.name} is {foe.posture}"
    return f"the upper body, not location={location}" if part in (*_LOWER_BODY, "random") else ""


@hooks.REACHING.attach(place=-10)
def up_close(state: State, attempt: Attempt, yards: tuple[int, ...]) -> tuple[int, ...]:
    return (0,) if attempt.technique and attempt.technique.close else yards


@hooks.TO_HIT.attach()
def awkward_aim(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if attempt.technique and attempt.strike.location not in ("torso", "random"):
        yield AIMED(attempt.technique.aimed, f"aiming {attempt.technique.name}")


def _is_held(state: State, attempt: Attempt) -> bool:
    hold = hold_between(state, attempt.attacker.name, attempt.target.name)
    return hold is not None and not hold.item


@hooks.AIMING.attach()
def exposed_part(state: State, attempt: Attempt, part: str) -> Iterator[Modifier]:
    form = attempt.technique
    if (
        form
        and locations.part_of(form.exposed) == part
        and attempt.arc == "front"
        and _is_held(state, attempt)
    ):
        penalty = locations.to_hit(state, part)
        yield locations.LOCATION(penalty, part)
        yield HELD(0 if locations.LOCATION.id in attempt.waived else -penalty, "held from the front")


@hooks.TO_FOES_DEFENSE.attach()
def held_fast(state: State, attempt: Attempt) -> Iterator[Modifier]:
    if attempt.technique and attempt.technique.held and _is_held(state, attempt):
        yield HELD(attempt.technique.held, f"held for a {attempt.technique.name}")


@hooks.TO_DAMAGE.attach()
def helm_and_training(state: State, attempt: Attempt, dice: int) -> Iterator[Modifier]:
    fighter, form = attempt.attacker, attempt.technique
    if form and techniques.is_untrained(fighter, form):
        yield HEAD_BUTT(form.untrained_adds, "untrained")
    if form and form.helm and any(each.location == "skull" and each.dr > 0 for each in fighter.armor):
        yield HEAD_BUTT(form.helm, "helm")
