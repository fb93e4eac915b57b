"""Spells in a fight. The pack keeps the books, and the GM says what a spell does. See docs/spells.md."""

from fightlog.engine.packs.spells import casting, distraction, learning, offers, recovery, showing, upkeep

__all__ = ["casting", "distraction", "learning", "offers", "recovery", "showing", "upkeep"]
