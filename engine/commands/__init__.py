"""Typed commands, one class for each verb of the notation."""

from fightlog.engine.commands import combat, improvising, readiness, referee, setup, stances  # noqa: F401  (they define the verbs)
