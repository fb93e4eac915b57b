"""The files that a line can name: character sheets, equipment libraries and earlier logs."""

from pathlib import Path

from fightlog.engine.errors import Invalid, Unreadable
from fightlog.engine.history.forgery import suspecting
from fightlog.engine.notation import names
from fightlog.engine.notation.admitting import reads_files
from fightlog.engine.notation.tokens import quote
from fightlog.engine.rules.setup.carrying_over import carried_over
from fightlog.events.sheet import Character, Library
from fightlog.events.store.sqlite import is_sqlite
from fightlog.events.words import slug
from fightlog.projections.timeline import Timeline, timeline_in


@reads_files
def read_named_file(folder: Path, name: str, who: str) -> Character | Library:
    from fightlog.engine.formats.sheets import read_file

    path = folder / name
    if not is_sqlite(path):
        return read_file(path)
    if not who:
        raise Unreadable(f"{name} is a log, not an equipment library.")
    return character_in(timeline_in(path), who, name)


def character_in(timeline: Timeline, who: str, name: str) -> Character:
    """A fighter as the log of that name left them."""
    from fightlog.engine.notation.sheet_limits import excess_in

    state = timeline.state
    known = names.known_fighter(state, who)
    if known is None and any(fighter.side == slug(who) for fighter in state.fighters.values()):
        raise Invalid(f"{who} is a side in {name}.", nearest=f"include {quote(name)} side={quote(who)}")
    if known is None:
        raise Invalid.unknown(f"fighter in {name} called", who, state.fighters)
    if state.fighters[known].status == "dead":
        raise Unreadable(f"{known} is dead in {name}, and cannot be carried over.")
    events = (event for number in timeline.live[1:] for event in timeline.entry(number).events)
    with suspecting(timeline):
        character = carried_over(state, state.fighters[known], events)
    if excess := excess_in(character):
        raise Unreadable(f"{known} cannot be carried over from {name}: the sheet {excess}.")
    return character
