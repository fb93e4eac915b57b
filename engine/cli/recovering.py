"""`recover`: save what is sound of a damaged log. It never changes the log that it reads."""

from pathlib import Path

import click
from attrs import asdict

from fightlog.engine.cli.console import Toned, say, say_json
from fightlog.engine.cli.parameters import FILE, json_option, log_argument
from fightlog.engine.history import recover as recovering
from fightlog.projections.narration.sentences import counted


@click.command()
@log_argument
@click.option("-o", "--output", type=FILE, metavar="NEW", required=True, help="A new log to save it in.")
@json_option
def recover(log: Path, output: Path, as_json: bool) -> None:
    """Save what is sound of a damaged log, in a new one."""
    found = recovering.recover(log, output)
    if as_json:
        say_json(asdict(found, filter=lambda _, value: value != ()))
        return
    say(f"Saved: {counted(found.saved, 'entry')} in {output}. The last is #{found.saved}.")
    say("Head:  ", Toned(found.head, "strong"))
    for number in found.without_picture:
        say(Toned(f"Lost:  the picture of #{number}. Give its file again to bring it back.", "warning"))
    first = found.saved + 1
    if not found.lost:
        say(f"Lost:  nothing {'else ' * bool(found.without_picture)}that the file shows any trace of.")
        return
    span = f"#{first}" if found.lost == 1 else f"#{first} to #{found.saved + found.lost}"
    say(Toned(f"Lost:  {counted(found.lost, 'entry')}, {span}.", "warning"))
    if found.unfinished:
        say(f"       #{first} is a ruling, left out because part of its replay is lost. Declare it again.")
