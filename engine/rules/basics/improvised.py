"""A bow in one hand, as a club."""

from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import armory
from fightlog.events.gear import Mode, Quality
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Item, State

BOW_CLUB = rule(
    "weapon.bow-club",
    "A bow readied in one hand swings or thrusts, crushing, at reach 1: with Broadsword, "
    "or as a baton with Shortsword at -{penalty}, when it breaks as a cheap weapon does.",
    "B404",
    "house",
    penalty=Number(2),
)


def clumsiness(state: State, item: Item, mode: Mode) -> tuple[Modifier, ...]:
    if not (armory.is_bow(item.gear) and mode in armory.BATON):
        return ()
    return (BOW_CLUB(-BOW_CLUB[state].penalty, "a bow as a baton"),)


def quality_of(item: Item, waived: tuple[str, ...]) -> Quality:
    """For breakage."""
    as_baton = item.skill == armory.BATON[0].skill and armory.is_bow(item.gear)
    return "cheap" if as_baton and BOW_CLUB.id not in waived else item.gear.quality
