"""Acts on the record itself. Importing a file adds its verbs."""

from fightlog.engine.refereeing import history, rulings  # noqa: F401
