"""Parts of the body that the attacker's position, or a shield, keeps out of the way."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.attack.attack_options import RANGED
from fightlog.engine.rules.basics.fighters import each_hand, side_of
from fightlog.engine.rules.injury import locations
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State

EYE = rule("hit.eye-from-behind", "An eye cannot be aimed at from behind.", "B399")
SHIELD_ARM = rule("hit.shield-arm", "A shield doubles the penalty to hit its arm and hand.", "B399")


def _is_aimed_blow(attempt: Attempt) -> bool:
    holds = attempt.technique and attempt.technique.hold
    return attempt.strike.kind in ("melee", *RANGED) and not (attempt.at_item or holds)


@hooks.CHECKED.attach()
def check_eye_is_in_view(r: Referee, attempt: Attempt) -> None:
    if locations.part_of(attempt.strike.location) == "eye" and attempt.arc == "back":
        r.refuse(EYE, f"{attempt.target.name}'s eyes cannot be aimed at from behind.")


@hooks.TO_HIT.attach()
def behind_a_shield(state: State, attempt: Attempt) -> Iterator[Modifier]:
    target, part = attempt.target, locations.part_of(attempt.strike.location)
    if part not in ("arm", "hand") or not _is_aimed_blow(attempt):
        return
    shields = [item for item in state.held_by(target) if item.gear.db]
    covered = {f"{side_of(target, hand)}-{part}" for item in shields for hand in each_hand(item.hands)}
    if locations.with_side(target, attempt.strike.location) in covered:
        yield SHIELD_ARM(locations.to_hit(state, part), f"the shield {part}")
