"""Who is who from one version of a fight to another, whatever a ruling has renamed them."""

from collections.abc import Iterable

from fightlog.events.frozenmap import EMPTY, FrozenMap

# For each name, the entry that first declared the fighter, and their place in its crowd.
Roster = FrozenMap[str, tuple[int, int]]

NOBODY: Roster = EMPTY


def joined(roster: Roster, names: Iterable[str], entry: int) -> Roster:
    """With those of the names that are new, who came in with that entry."""
    new = [name for name in names if name not in roster]
    return FrozenMap({**roster, **{name: (entry, place) for place, name in enumerate(new)}})


def renamed(then: Roster, now: Roster) -> dict[str, str]:
    """The names that have changed. Someone who is gone keeps theirs, unless it has passed to another."""
    if then == now:
        return {}
    name_of = {fighter: name for name, fighter in now.items()}
    changed = {name: name_of[who] for name, who in then.items() if name_of.get(who, name) != name}
    passed_on = (name for name in changed.values() if name in then and name not in changed)
    return changed | {name: f"{name} (no longer in the fight)" for name in passed_on}
