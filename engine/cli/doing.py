"""`do`: declare lines and exit, for bots and play by post."""

from pathlib import Path

import click

from fightlog.engine.cli import failures
from fightlog.engine.cli.console import Toned, say, say_json
from fightlog.engine.cli.parameters import json_option, log_argument
from fightlog.engine.cli.status import status_json
from fightlog.engine.cli.story import fighter_named, results_of, say_entry
from fightlog.engine.errors import Ambiguous, DiceNeeded, Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.notation import is_blank, parse
from fightlog.engine.queries.entries import entry_json
from fightlog.engine.queries.screen import question_for, screened, view_of
from fightlog.events.errors import Conflict, FightlogError
from fightlog.events.store.entry import Entry


@click.command()
@log_argument
@click.argument("lines", metavar="LINE...", nargs=-1, required=True)
@click.option("--by", metavar="NAME", help="As the player of that fighter, who sees what their side knows.")
@click.option(
    "--after", metavar="N", type=click.IntRange(0), help="Only if entry N is still the last in the log."
)
@json_option
@click.pass_context
def do(
    ctx: click.Context, log: Path, lines: tuple[str, ...], by: str | None, after: int | None, as_json: bool
) -> None:
    """Declare lines and exit.

    Put each LINE in quotes. It stops at the first that fails or needs a die, and keeps those before.
    """
    try:
        fight = ctx.with_resource(Fight.open(log))
        player = None if by is None else fighter_named(fight, by)
    except FightlogError as unusable:
        if as_json:
            say_json({"entries": [], "error": failures.as_json(unusable, ""), "state": None})
        raise
    view = view_of(fight.state, player)
    entries, line, error = _declare(fight, lines, player, after)
    question = question_for(fight, view)
    if as_json:
        say_json(
            {
                "entries": [entry_json(fight, entry, view) for entry in entries],
                "error": failures.as_json(error, line) if error else None,
                "state": status_json(fight, None, view),
            }
        )
    elif entries:
        for entry in entries:
            say_entry(fight, entry, view, echo=False)
        if question:
            say(Toned(question, "strong"))
    if isinstance(error, DiceNeeded) and not error.purpose:
        say(Toned("Dice needed: ", "warning"), str(error), err=True)
        ctx.exit(failures.exit_code(error))
    if error:
        code = failures.report(error, line)
        if isinstance(error, Invalid) and len(lines) > 1 and all(len(each.split()) < 2 for each in lines):
            say("Each argument is a line of its own. Put quotes around a whole declaration.", err=True)
        ctx.exit(code)


def _declare(
    fight: Fight, lines: tuple[str, ...], player: str | None, after: int | None
) -> tuple[list[Entry], str, FightlogError | None]:
    """The entries made, then the line that failed and why, if one did."""
    # A bot passes a whole message as one argument.
    declarations = [line for text in lines for line in text.splitlines() if not is_blank(line)]
    if not declarations:
        return [], "", Invalid("There is nothing to declare.")
    entries: list[Entry] = []
    for line in declarations:
        try:
            entry = _declare_one(fight, line, player, after)
        except FightlogError as error:
            return entries, line, error
        entries += results_of(fight, entry)
        after = None if after is None else fight.last
    return entries, "", None


def _declare_one(fight: Fight, line: str, player: str | None, after: int | None) -> Entry:
    """A line that was beaten to the log is decided again. Each conflict is another's success, so it ends."""
    while True:
        try:
            with screened(fight, line, player):
                return fight.declare(line, after=after, by=player, folder=None if player else Path())
        except Conflict:
            if after is not None or _needs_latest(fight, line):
                raise


def _needs_latest(fight: Fight, line: str) -> bool:
    try:
        return getattr(parse(line, fight.state), "needs_latest", False)
    except (Invalid, Ambiguous):
        return False
