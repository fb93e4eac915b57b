"""`show`, `replay` and `why`. They never create or change a log."""

from pathlib import Path

import click
from attrs import asdict

from fightlog.engine.cli.console import say, say_json
from fightlog.engine.cli.parameters import json_option, log_argument
from fightlog.engine.cli.past import say_trace
from fightlog.engine.cli.status import say_status, status_json
from fightlog.engine.cli.story import chosen_entries, fate_of, ruling_on, say_entry, say_ruling
from fightlog.engine.fight import Fight
from fightlog.engine.queries import past
from fightlog.engine.queries.entries import entry_json
from fightlog.projections.visibility.view import GM


@click.command()
@log_argument
@click.option("--at", metavar="ENTRY", help="Just after that entry: a number or a mark.")
@json_option
def show(log: Path, at: str | None, as_json: bool) -> None:
    """The state of the fight, now or then."""
    with Fight.open(log, read_only=True) as fight:
        if as_json:
            say_json(status_json(fight, at, GM))
        else:
            say_status(fight, at)


@click.command()
@log_argument
@click.option(
    "--all", "everything", is_flag=True, help="Include what was undone, replaced or is on another branch."
)
@click.option("--round", type=click.IntRange(min=0), metavar="N", help="Only that round; 0 is the setup.")
@click.option("--who", metavar="NAME", help="Only what that fighter did or suffered.")
@json_option
def replay(log: Path, everything: bool, round: int | None, who: str | None, as_json: bool) -> None:
    """The story of the fight, with entry numbers."""
    with Fight.open(log, read_only=True) as fight:
        entries = list(chosen_entries(fight, everything=everything, round=round, who=who))
        if as_json:
            say_json([entry_json(fight, entry, GM) for entry in entries])
            return
        for entry in entries:
            say_entry(fight, entry, GM, reports=everything)
        if not entries:
            say("Nothing has happened yet." if round is None and who is None else "No entry matches.")


@click.command()
@log_argument
@click.argument("entry", metavar="ENTRY|PATH")
@json_option
def why(log: Path, entry: str, as_json: bool) -> None:
    """A ruling, modifier by modifier, or how a value came to be.

    ENTRY is a number or a mark. PATH is a value, such as Aiko.hp or Aiko.glaive.state.
    """
    with Fight.open(log, read_only=True) as fight:
        is_path = past.is_path(fight, entry)
        if as_json and is_path:
            say_json(asdict(past.trace(fight, entry)))
        elif as_json:
            found = fight.entry(entry)
            say_json({**asdict(ruling_on(fight, found)), "fate": fate_of(fight, found)})
        elif is_path:
            say_trace(fight, entry)
        else:
            say_ruling(fight, fight.entry(entry))
