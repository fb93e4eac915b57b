"""Every rule of the game, a file to a subject. Importing a file adds its rules, settings and verbs."""

from fightlog.engine.rules import (  # noqa: F401
    attack,
    close_combat,
    defense,
    equipment,
    fast_draw,
    feints,
    maneuvers,
    postures,
    ready,
    setup,
    sheathing,
    skills,
    values,
    waits,
)
