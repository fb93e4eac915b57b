"""A fight as a file of another kind: to run again, to feed to a program, or to post."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.formats.export import about as ruling
from fightlog.engine.formats.export import discord, files, fixture, html, jsonl, markdown, script
from fightlog.engine.formats.export.selection import Exported, Selection, select
from fightlog.engine.history.forgery import suspecting
from fightlog.events.freezing import frozen

__all__ = ["FORMATS", "Exported", "export"]


@frozen
class Format:
    """With no `render`, the format is the log itself. One that is `told` takes a selection, and no seed."""

    render: Callable[[Fight, Selection], Exported] | None
    told: bool = False
    save: Callable[[Path, str], None] = files.save


FORMATS = {
    "log": Format(None),
    "script": Format(script.render),
    "fixture": Format(fixture.render, save=fixture.save),
    "jsonl": Format(jsonl.render, told=True),
    "markdown": Format(markdown.render, told=True),
    "html": Format(html.render, told=True),
    "discord": Format(discord.render, told=True),
}


def export(
    fight: Fight,
    format: str,
    to: str | PathLike[str] | None = None,
    *,
    round: int | None = None,
    since: int | str | None = None,
    side: str | None = None,
    about: int | str | None = None,
) -> Exported:
    """The fight in that format, also written to the file `to` if one is given. No log is overwritten.

    A fixture that is `about` an entry holds only what that ruling needs.
    """
    if format not in FORMATS:
        raise Invalid.unknown("format", format, FORMATS)
    chosen = FORMATS[format]
    if about is not None and format != "fixture":
        raise Invalid("Only a fixture can be about one entry.")
    if not chosen.told and (round, since, side) != (None, None, None):
        told = ", ".join(name for name, each in FORMATS.items() if each.told)
        raise Invalid(f"A {format} is the whole fight. Only these take a round, entry or side: {told}.")
    if to is not None and chosen.told and Path(to).suffix in (".fight", ".gcs", ".eqp"):
        raise Invalid(f"{to} is named like a script or a sheet, so {format} is not written over it.")
    if chosen.render is None:
        if to is None:
            raise Invalid("A log is not text, so it needs a file to go to.")
        fight.save_as(to)
        return Exported("")
    with suspecting(fight.timeline):
        if about is None:
            exported = chosen.render(fight, select(fight, round, since, side))
        else:
            exported = ruling.render(fight, about)
    if to is not None:
        chosen.save(Path(to), exported.text)
    return exported
