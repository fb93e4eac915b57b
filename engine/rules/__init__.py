"""Every rule of the game, a file to a subject. Importing a file adds its rules, settings and verbs."""

from fightlog.engine.rules import (  # noqa: F401
    attack,
    checks,
    close_combat,
    defense,
    effects,
    ending,
    equipment,
    fast_draw,
    feints,
    improvising,
    joining,
    maneuvers,
    postures,
    ready,
    setup,
    sheathing,
    skills,
    standing_defense,
    values,
    waits,
)
