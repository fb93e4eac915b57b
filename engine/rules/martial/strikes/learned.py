"""Whether a technique on a sheet does anything in this fight."""

from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics.armory import family
from fightlog.engine.rules.basics.technique_levels import LEARNABLE
from fightlog.engine.rules.martial.strikes import targeted
from fightlog.events.words import slug
from fightlog.projections.state import State


def has_effect(state: State, name: str) -> bool:
    title = family(name)
    if title in targeted.TITLES:
        return targeted.read(slug(name)) is not None
    return title in LEARNABLE or title in techniques.known(state)
