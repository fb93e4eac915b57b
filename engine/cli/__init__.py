"""The `fightlog` command. Each subcommand's module is imported only when it is called."""

import atexit
import gc
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from fightlog.engine.cli import progress
from fightlog.engine.cli.failures import INTERRUPTED, report, say_warning
from fightlog.engine.cli.parameters import LOG
from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.history.forgery import blame_log
from fightlog.events.errors import FightlogError, PackWarning
from fightlog.projections.visibility.view import printable

__all__ = ["main"]

# Each command, in the order that help lists them, and the module that defines it under the same name.
COMMANDS = {
    "demo": "demo",
    "play": "playing",
    "do": "doing",
    "serve": "serving",
    "run": "scripts",
    "test": "scripts",
    "show": "showing",
    "replay": "showing",
    "why": "showing",
    "odds": "chances",
    "branches": "past",
    "diff": "past",
    "audit": "checking",
    "verify": "checking",
    "impact": "impact",
    "recover": "recovering",
    "export": "exporting",
    "sheet": "sheets",
    "rules": "rule_index",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(str(Invalid.unknown("command", cmd_name, COMMANDS)))
        command: click.Command = getattr(import_module(f"{__name__}.{COMMANDS[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            raise click.UsageError(printable(error.format_message()), error.ctx) from None
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except (click.ClickException, click.Abort, click.exceptions.Exit, FightlogError, OSError):
            raise
        except Exception as error:
            if log := ctx.meta.get(LOG):
                with Fight.open(log, read_only=True) as fight:
                    blame_log(fight.timeline, error)
            raise

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """As a process of its own. Events and states hold no cycles, so looking for them is time lost."""
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        return self.main(*args, **kwargs)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Whatever goes wrong ends here, as a message and an exit code."""
        try:
            with progress.shown(), warnings.catch_warnings(action="always", category=PackWarning):
                warnings.showwarning = say_warning
                return super().main(*args, **kwargs)
        except Exception as error:
            sys.exit(report(error))


@click.group(cls=Commands, name="fightlog", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fightlog", message="fightlog %(version)s")
def main() -> None:
    """Keep the books of a GURPS fight, in a log that can be undone, replayed and questioned.

    Start with `fightlog demo`.
    """
