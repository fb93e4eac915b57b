"""The files that a line can name: character sheets, equipment libraries and earlier logs."""

from contextlib import closing
from pathlib import Path
from typing import cast

from fightlog.engine.commands.quoting import quote
from fightlog.engine.errors import Invalid, Unreadable
from fightlog.engine.formats.pictures import read_portrait
from fightlog.engine.history.forgery import suspecting
from fightlog.engine.notation import names
from fightlog.engine.notation.admitting import AS_MAP, AS_PORTRAIT, Found, reads_files
from fightlog.engine.rules.setup.carrying_over import carried_over
from fightlog.events.copying import but
from fightlog.events.pictures import Picture
from fightlog.events.sheet import Character
from fightlog.events.store.pictures import sound_picture
from fightlog.events.store.sqlite import SqliteLog, is_sqlite
from fightlog.events.words import slug
from fightlog.projections.timeline import Timeline, timeline_in


@reads_files
def read_named_file(folder: Path, name: str, who: str) -> Found:
    from fightlog.engine.formats.maps import read_map
    from fightlog.engine.formats.sheets import read_file
    from fightlog.engine.formats.sheets.text import read_limited

    path = folder / name
    if read := {AS_PORTRAIT: read_portrait, AS_MAP: read_map}.get(who):
        # Reading a log as a plain file would drop this process's lock on it.
        return cast(Found, read(b"" if is_sqlite(path) else read_limited(path), name))
    if not is_sqlite(path):
        return read_file(path)
    if not who:
        raise Unreadable(f"{name} is a log, not an equipment library.")
    return character_in(timeline_in(path), who, name, path)


def character_in(timeline: Timeline, who: str, name: str, path: Path) -> Character:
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
    return but(character, portrait=_picture_in(path, state.fighters[known].portrait))


def _picture_in(path: Path, picture: Picture | None) -> Picture | None:
    if picture is None:
        return None
    with closing(SqliteLog(path, read_only=True)) as log:
        data = sound_picture(log, picture.sha256)
    return Picture.of(data, picture.width, picture.height) if data else None
