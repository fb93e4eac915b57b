"""Which rules a line brings into play."""

from fightlog.engine import Refused
from fightlog.engine.commands.base import OnTheRecord
from fightlog.engine.formats.scripts.coverage import reading_through
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.referee import Total
from fightlog.engine.kernel.rulebook import SETTINGS
from fightlog.engine.rules.gm.house_rules import HOUSE
from fightlog.events import Roll
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.house import HouseNumberDropped, HouseNumberSet, HouseRuleSwitched

from support.simulation.player import TURNED_DOWN


def declare(fight, line, **how):
    """The entry or None, and the rules that it cited, was refused by, or read a number of.

    Waiving a rule or switching it does not count, or chance would soon name them all.
    """
    last, rules = fight.last, set()

    def note(number, value):
        rules.add(number.split()[0])
        return value

    try:
        with reading_through(note):
            entry = fight.declare(line, **how)
    except Refused as refusal:
        return None, rules | set(refusal.rules)
    except TURNED_DOWN:
        return None, set()
    for event in (event for stored in fight.timeline.entries[last:] for event in stored.events):
        by_the_house = isinstance(event, HouseNumberSet | HouseNumberDropped | HouseRuleSwitched)
        rules.add(HOUSE.id if by_the_house else event.rule)
        if isinstance(event, Roll):
            rules.update(modifier.rule for modifier in event.modifiers)
    return entry, rules - {""}


def unspoken(fight, entry, rules):
    """Those of the rules without which the entry would have gone otherwise. Some rules are never cited."""
    if not (rules and entry and entry.number) or isinstance(entry.command, OnTheRecord):
        return set()
    state = fight.timeline.state_before(entry)

    def without(off):
        options = {
            name: "off" for name, each in SETTINGS.items() if each.rule in off and "off" in each.choices
        }
        settings = FrozenMap({**state.settings, **options})
        changed = but(state, rules_off=(*state.rules_off, *off), settings=settings)
        try:
            return decide(changed, entry.command, _SameDice(entry))[0]
        except TURNED_DOWN:
            return None

    if (events := without(sorted(rules))) == list(entry.events) or events == (as_it_is := without(())):
        return set()
    return {id for id in rules if without([id]) != as_it_is}


class _SameDice:
    def __init__(self, entry):
        rolls = (event for event in entry.events if isinstance(event, Roll))
        self.totals = (Total(roll.total, roll.source, roll.serial) for roll in rolls)

    def roll(self, ask):
        return next(self.totals, Total(ask.dice))
