"""Shells of many pellets."""

from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.injury.wounds import Severity
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.gear import Ranged

SHOTGUN = rule(
    "ranged.shotgun",
    "Each pellet is a shot, at Recoil 1. Within 1/{near} of 1/2D a shell is one shot, and its damage and the "
    "DR that it meets are multiplied by 1/{share} of its pellets.",
    "B409",
    near=Number(10, 1),
    share=Number(2, 1),
)


def _is_near(r: Referee, ranged: Ranged, yards: int) -> bool:
    return yards * SHOTGUN[r.state].near <= ranged.half


def spread(r: Referee, ranged: Ranged, yards: int) -> int:
    """The shots that one shell counts as."""
    return (
        ranged.pellets if ranged.pellets > 1 and r.applies(SHOTGUN) and not _is_near(r, ranged, yards) else 1
    )


def clump(r: Referee, ranged: Ranged, yards: int) -> int:
    """What damage and DR are multiplied by."""
    if ranged.pellets > 1 and r.applies(SHOTGUN) and _is_near(r, ranged, yards):
        return max(1, ranged.pellets // SHOTGUN[r.state].share)
    return 1


def against_a_clump(hit: Hit, severity: Severity) -> Severity:
    if hit.dr_times == 1:
        return severity
    return but(severity, dr=lambda dr: (severity.dr or int)(dr * hit.dr_times))
