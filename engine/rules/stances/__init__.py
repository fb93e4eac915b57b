"""Stances, stamina and Initiative: a layer of rules, switched on with `set stances on`.

Nothing beneath imports it. It attaches at the points in `hooks`, and adds to the tables of verbs,
steps, reactions, paths and offers.
"""

from fightlog.engine.rules.stances import (  # noqa: F401
    changes,
    costs,
    dash,
    edits,
    mobility,
    offers,
    phases,
    precaution,
    rest,
    retreat,
    running_shot,
    rush,
    sheet,
)
