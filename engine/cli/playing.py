"""`play`: lines from a keyboard or a pipe, handed to a session."""

import os
import sys
from pathlib import Path

import click

from fightlog.engine.cli.console import say
from fightlog.engine.cli.keyboard import Keyboard
from fightlog.engine.cli.parameters import log_argument
from fightlog.engine.cli.pipe import Pipe
from fightlog.engine.cli.status import say_status
from fightlog.engine.fight import Fight


@click.command()
@log_argument
@click.pass_context
def play(ctx: click.Context, log: Path) -> None:
    """Run a fight at a prompt, or from piped lines. The log is created if needed."""
    is_new = not os.path.lexists(log)
    with Fight.open(log, create=True) as fight:
        if is_new:
            say(f"Started a new log, {log}.")
        else:
            say_status(fight)
        if sys.stdin is not None and sys.stdin.isatty():
            _keyboard(fight).run()
        else:
            ctx.exit(Pipe(fight, sys.stdin.buffer if sys.stdin else ()).run())


def _keyboard(fight: Fight) -> Keyboard:
    """Output that goes to a file or a pipe has no room for a status line."""
    if not sys.stdout.isatty():
        return Keyboard(fight)
    from fightlog.engine.cli.prompt import Prompt

    return Prompt(fight)
