"""What a page needs to mend the past: which version of an entry stands, and what a ruling can start from."""

from typing import Any

from fightlog.engine.commands.base import Declaration, less_totals
from fightlog.engine.commands.setup import sheet_in
from fightlog.engine.errors import Refused
from fightlog.engine.history.stops import stop_of
from fightlog.engine.kernel.rulebook import RULES
from fightlog.engine.notation import write
from fightlog.engine.queries.readable import Readable, drafter_of
from fightlog.events import history as ev
from fightlog.events.store.entry import Entry
from fightlog.projections.timeline import Timeline, act_in
from fightlog.projections.visibility.entries import seen_fate
from fightlog.projections.visibility.view import View


def stands_for(timeline: Timeline, entry: Entry) -> int | None:
    """The live version of an entry of play, or of the one that a dispute or a ruling is about."""
    event, number = act_in(entry), entry.number
    if isinstance(event, ev.Inserted):
        number = next(iter(timeline.decided_by(number)), 0)
    elif isinstance(event, ev.Disputed | ev.Upheld | ev.Mending):
        number = event.entry
    return timeline.live_version(number) if number and timeline.entry(number).parent is not None else None


def looked_at(timeline: Timeline, at: int, view: View) -> dict[str, Any]:
    """Whether the state after an entry is still part of the fight. Outside play, that is up to its head."""
    number = at if timeline.fate(at) else timeline.head_after(at)
    if not number or not timeline.fate(number):
        return {}
    stands = stands_for(timeline, timeline.entry(number))
    return {"entry": number, "fate": seen_fate(timeline.fate(number), view), "stands": stands}


def without_dice(entry: Entry) -> str:
    """The line to start a new declaration from. Its dice come back by themselves."""
    command = entry.command
    if not isinstance(command, Declaration) or sheet_in(command) or not (command.roll or command.called):
        return entry.line
    return write(less_totals(command))


def waivable(fight: Readable) -> list[str]:
    """The rules that a stopped replay is refused by, if waiving them is enough to let it through."""
    stop = stop_of(drafter_of(fight))
    rules = list(dict.fromkeys(stop.refusal.rules)) if stop and isinstance(stop.refusal, Refused) else []
    return rules if all(id in RULES and RULES[id].waivable for id in rules) else []
