"""Folds over the events: the combat state, and the function that makes it."""

from fightlog.projections.folds import evolve
from fightlog.projections.state import Fighter, Item, State

__all__ = ["Fighter", "Item", "State", "evolve"]
