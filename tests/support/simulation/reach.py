"""Which rules a line brings into play."""

from fightlog.engine import Refused
from fightlog.engine.formats.scripts.coverage import reading_through
from fightlog.events import Roll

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
        rules.add(event.rule)
        if isinstance(event, Roll):
            rules.update(modifier.rule for modifier in event.modifiers)
    return entry, rules - {""}
