"""What every format is given, and what it gives back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.history.drafter import number_of
from fightlog.engine.queries.entries import round_of
from fightlog.events.freezing import frozen
from fightlog.events.progress import tracked
from fightlog.events.store.entry import Entry
from fightlog.events.words import slug
from fightlog.projections.reports.live_story import subject_of
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.view import View


class Exported(NamedTuple):
    """A `warning` says how the text falls short of the fight."""

    text: str
    warning: str = ""


@frozen
class Selection:
    """Which entries to tell, and to whom. `since` is the last entry that the reader has already."""

    round: int | None
    since: int
    view: View

    def among(self, fight: Fight, entries: Iterable[Entry]) -> Iterator[Entry]:
        """A dispute or verdict belongs to the round of the entry that it is about."""
        for entry in tracked(entries, fight.last, "Exporting"):
            if entry.number <= self.since:
                continue
            if self.round is None or self.round == round_of(
                fight, subject_of(fight.timeline, entry), self.view
            ):
                yield entry


def standing(fight: Fight) -> Iterator[Entry]:
    """In the log's order, without what was undone, replaced or tried on another branch."""
    return (entry for entry in fight.entries() if not fight.timeline.fate(entry.number))


def select(fight: Fight, round: int | None, since: int | str | None, side: str | None) -> Selection:
    sides = dict.fromkeys(fighter.side for fighter in fight.state.fighters.values())
    if side is not None and slug(side) not in sides:
        raise Invalid.unknown("side", side, sides)
    view = View(side)
    latest = seen_state(fight.state, view).round
    # An undone round is still in the log.
    if (
        round is not None
        and round > latest
        and all(round_of(fight, each, view) != round for each in fight.entries())
    ):
        raise Invalid(f"There is no round {round}. The fight is in round {latest}.")
    return Selection(round, 0 if since is None else number_of(fight.timeline, since), view)
