"""Words that name several fighters at once: `all`, a side, or `Orc*`."""

from fightlog.events.words import slug
from fightlog.projections.state import State


def members(state: State, word: str) -> list[str]:
    """Empty if the word names no group. Whoever asks must let a fighter's own name come first."""
    if word.endswith("*"):
        return [name for name in state.fighters if slug(name).startswith(slug(word[:-1]))]
    return [name for name, fighter in state.fighters.items() if slug(word) in ("all", fighter.side)]


def words(state: State) -> list[str]:
    """Each side that no fighter's name hides, and `all`."""
    taken = set(map(slug, state.fighters))
    sides = (fighter.side for fighter in state.fighters.values() if fighter.side not in taken)
    return list(dict.fromkeys([*sides, "all"]))
