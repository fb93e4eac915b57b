"""Who is reading, and so what may be shown."""

import re

from attrs import frozen

from fightlog.events import history as ev
from fightlog.events.setup import FightBegan, FighterJoined, ItemsPlaced, SettingChanged, TerrainLaid
from fightlog.events.shapes import FighterEvent
from fightlog.events.store.entry import Entry
from fightlog.events.words import slug
from fightlog.projections.state import State

__all__ = ["GM", "View", "is_seeding", "printable", "shown_line"]

# Controls apart from tab and newline, line separators, bidi controls, and unencodable surrogates.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_ANNOUNCED = (
    *(FightBegan, ItemsPlaced, SettingChanged, TerrainLaid),
    *(ev.Marked, ev.Undone, ev.Redone, ev.Branched, ev.Switched, ev.Disputed, ev.Upheld),
)


@frozen
class View:
    """The GM's view, or with a `side` a player's, which leaves out other sides' numbers and secrets."""

    side: str | None = None

    def knows(self, state: State, who: str) -> bool:
        """Whether the reader may see this fighter's numbers."""
        fighter = state.fighters.get(who)
        return self.side is None or (fighter is not None and fighter.side == slug(self.side))


GM = View()


def is_seeding(entry: Entry) -> bool:
    """Whether it declares `seed`. Any other entry holds a seed only because it was the first to roll."""
    return entry.parent is None and all(isinstance(event, ev.SeedSet) for event in entry.events)


def shown_line(entry: Entry, before: State, view: View = GM) -> str:
    """The line as it was typed, or nothing where the reader may not see it."""
    if is_seeding(entry):
        return ""
    return entry.line if view.side is None or _is_open_to(entry, before, view, view.side) else ""


def _is_open_to(entry: Entry, before: State, view: View, side: str) -> bool:
    """Any line can hold a secret, so a player sees only those known to be theirs or everyone's."""
    if entry.parent is not None and (who := getattr(entry.command, "who", "")):
        return view.knows(before, who)
    if any(isinstance(event, _ANNOUNCED) for event in entry.events):
        return True
    if joined := [event for event in entry.events if isinstance(event, FighterJoined)]:
        return all(event.side == slug(side) for event in joined)
    concerned = {event.who for event in entry.events if isinstance(event, FighterEvent)}
    return bool(concerned) and all(view.knows(before, who) for who in concerned)


def printable(text: str) -> str:
    """The text with a visible mark in place of anything that could drive a terminal or reorder a line."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)
