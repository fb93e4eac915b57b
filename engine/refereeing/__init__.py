"""Acts on the record itself. Importing a file adds its verbs."""

from fightlog.engine.refereeing import called_dice, disputes, history, resuming, rulings  # noqa: F401
