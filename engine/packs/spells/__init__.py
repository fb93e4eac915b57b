"""Spells in a fight. The pack keeps the books, and the GM says what a spell does. See docs/spells.md."""

from fightlog.engine.packs.spells import (
    blocking,
    casting,
    distraction,
    learning,
    melee,
    missiles,
    offers,
    recovery,
    sheets,
    showing,
    upkeep,
)

__all__ = [
    "blocking",
    "casting",
    "distraction",
    "learning",
    "melee",
    "missiles",
    "offers",
    "recovery",
    "sheets",
    "showing",
    "upkeep",
]
