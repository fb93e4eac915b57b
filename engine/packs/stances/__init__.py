"""Stances, stamina and Initiative, switched on with `set stances on`."""
