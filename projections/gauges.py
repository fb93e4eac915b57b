"""What packs show of a fighter, in the status table and on the cards alike."""

from collections.abc import Callable, Iterable

from fightlog.events.freezing import frozen
from fightlog.events.registry import Registry
from fightlog.projections.state import Fighter, State, in_play


@frozen
class Gauge:
    """A figure under a short `label`, which `title` spells out. With `full` it is a pool."""

    label: str
    title: str
    now: int | None
    full: int | None = None


# A string is a few words on how the fighter is, such as `in Passive`.
Display = Callable[[State, Fighter], Iterable[Gauge | str]]

DISPLAYS: Registry[str, Display] = Registry("display of")


def displayed(state: State, fighter: Fighter) -> list[Gauge | str]:
    return [each for _, show in sorted(in_play(DISPLAYS, state).items()) for each in show(state, fighter)]
