"""`export`: the fight as a file of another kind. It never creates or changes the log that it reads."""

import sys
from pathlib import Path

import click

from fightlog.engine.cli.console import Toned, say
from fightlog.engine.cli.failures import FAILED
from fightlog.engine.cli.parameters import FILE, log_argument
from fightlog.engine.fight import Fight
from fightlog.engine.formats import export as exports


@click.command()
@log_argument
@click.option("--as", "format", required=True, type=click.Choice(list(exports.FORMATS), case_sensitive=False))
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write it there. A log is never overwritten.")
@click.option("--round", type=click.IntRange(min=0), metavar="N", help="Only that round; 0 is the setup.")
@click.option("--since", metavar="ENTRY", help="Only what came after that entry: a number or a mark.")
@click.option("--for", "side", metavar="SIDE", help="Leave out other sides' numbers and Waits.")
@click.option("--about", metavar="ENTRY", help="For a fixture: only what that one ruling needs.")
@click.pass_context
def export(
    ctx: click.Context,
    log: Path,
    format: str,
    output: Path | None,
    round: int | None,
    since: str | None,
    side: str | None,
    about: str | None,
) -> None:
    """The fight as a script, a fixture, JSON or a post.

    A log, script or fixture is the GM's: it holds the whole fight, and the seed. The other formats never
    hold the seed, and take --round, --since and --for.
    """
    chosen, output = exports.FORMATS[format], None if output == Path("-") else output
    for option, value in (("--round", round), ("--since", since), ("--for", side)):
        if value is not None and not chosen.told:
            ctx.fail(f"{option} does not go with --as {format}, which is the GM's copy of the whole fight.")
    if about is not None and format != "fixture":
        ctx.fail("--about goes only with --as fixture.")
    if chosen.render is None and output is None:
        ctx.fail(f"--as {format} needs -o FILE.")
    with Fight.open(log, read_only=True) as fight:
        text, warning = exports.export(
            fight, format, output, round=round, since=since, side=side, about=about
        )
    if output is None:
        _print(text)
    if warning:
        say(Toned("Warning: ", "warning"), warning, err=True)
        ctx.exit(FAILED)


def _print(text: str) -> None:
    """A file or pipe gets UTF-8 whatever the console's encoding, or a name could lose its letters."""
    if hasattr(sys.stdout, "reconfigure") and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    for line in text.split("\n")[:-1]:
        say(line)
