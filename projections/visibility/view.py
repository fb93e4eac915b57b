"""Who is reading, and so what may be shown."""

import re

from fightlog.events.freezing import frozen
from fightlog.events.words import slug
from fightlog.projections.state import State

__all__ = ["GM", "View", "printable"]

# Controls apart from tab and newline, line separators, bidi controls, and unencodable surrogates.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


@frozen
class View:
    """The GM's view, or with a `side` a player's, which leaves out other sides' numbers and secrets."""

    side: str | None = None

    def owns(self, state: State, who: str) -> bool:
        """Whether the reader may know all about this fighter. Only the boundary asks."""
        fighter = state.fighters.get(who)
        return self.side is None or (fighter is not None and fighter.side == slug(self.side))


GM = View()


def printable(text: str) -> str:
    """The text with a visible mark in place of anything that could drive a terminal or reorder a line."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)
