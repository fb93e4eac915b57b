"""Pictures for a seat."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from fightlog.engine.fight import Fight
from fightlog.engine.web.seats import Seat
from fightlog.events.pictures import MEDIA_TYPE
from fightlog.projections.visibility.pictures import pictures_shown
from fightlog.projections.visibility.states import seen_state

# The address has the hash, so what it gives never changes. It is kept for that seat alone.
_CACHED = {"cache-control": "private, max-age=31536000, immutable", "vary": "authorization"}


def picture(fight: Fight, seat: Seat, sha256: str, at: int | None) -> Response:
    """A player gets one that they can see now, or could just after the entry `at`."""
    states = [fight.state, *([] if at is None else [fight.state_at(at)])]
    shown = (each.sha256 for state in states for each in pictures_shown(seen_state(state, seat.view)))
    data = fight.picture(sha256) if seat.fighter is None or sha256 in shown else None
    if data is None:
        raise HTTPException(404, "There is no such picture.")
    return Response(data, media_type=MEDIA_TYPE, headers=_CACHED)
