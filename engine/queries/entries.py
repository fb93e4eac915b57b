"""What every front end and export says of an entry: its round, and the entry as JSON."""

from typing import Any

from fightlog.engine.queries.readable import Readable
from fightlog.events.history import SeedSet
from fightlog.events.store.codec import to_data
from fightlog.events.store.entry import Entry
from fightlog.events.turns import FreeActionTaken, ManeuverTaken, RoundStarted
from fightlog.events.weapons import DrawAttempted
from fightlog.projections.narration import tell
from fightlog.projections.visibility.entries import SeenEntry, seen_fate
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.view import GM, View


def entry_json(fight: Readable, entry: Entry, view: View) -> dict[str, Any]:
    """Events hold every side's numbers, so only the GM gets them. Nobody gets the seed."""
    before = fight.timeline.state_before(entry)
    seen = SeenEntry(entry, before, view)
    data: dict[str, Any] = {
        "number": entry.number,
        "time": entry.time.isoformat(),
        "author": seen.author,
        "round": round_of(fight, entry, view),
        "live": not fight.timeline.fate(entry.number),
        "fate": seen_fate(fight.timeline.fate(entry.number), view),
        "replaces": entry.replaces,
        "line": seen.line,
        "story": tell(entry, before, view),
    }
    if view == GM:
        data["events"] = [to_data(event) for event in entry.events if not isinstance(event, SeedSet)]
    return data


def round_of(fight: Readable, entry: Entry, view: View) -> int:
    """The round it acts in. A declaration may end the last turn of one round and act in the next."""
    state = fight.timeline.state_before(entry)
    before = current = seen_state(state, view).round
    for event in SeenEntry(entry, state, view).events:
        if isinstance(event, RoundStarted):
            current = event.round
        elif isinstance(event, ManeuverTaken | FreeActionTaken | DrawAttempted):
            return current
    return before or current
