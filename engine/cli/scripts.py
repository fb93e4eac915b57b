"""`run` and `test`: playing scripts."""

import os
from collections import Counter
from pathlib import Path

import click

from fightlog.engine.cli import failures
from fightlog.engine.cli.console import Toned, say
from fightlog.engine.cli.parameters import FILE
from fightlog.engine.cli.status import say_question_after_ruling
from fightlog.engine.cli.story import results_of, say_entry
from fightlog.engine.fight import Fight
from fightlog.engine.formats.scripts.coverage import Coverage
from fightlog.engine.formats.scripts.fixtures import EventsDiffer, check_fixture, find_fixtures
from fightlog.engine.formats.scripts.script import Played, ScriptError, play_file
from fightlog.events.errors import FightlogError, LogError
from fightlog.events.progress import tracked
from fightlog.projections.narration.sentences import counted
from fightlog.projections.visibility.view import GM

_RESULTS = {"matched": "passed", "unrecorded": "passed with no recorded events", "recorded": "recorded"}


@click.command()
@click.argument("script", type=FILE)
@click.option("--log", type=FILE, metavar="LOG", help="Keep the fight in a new log. It never overwrites one.")
@click.pass_context
def run(ctx: click.Context, script: Path, log: Path | None) -> None:
    """Play a script, in memory unless a new log is named."""
    if log is not None:
        _check_new(log)
    fight, code = Fight(), failures.INTERRUPTED
    try:
        for played in play_file(fight, script):
            say_played(fight, played)
        code = 0
    except ScriptError as error:
        code = report_on(error, script)
    finally:
        if log is not None and fight.last:
            fight.save_as(log)
            kept = counted(fight.last, "entry")
            say(f"Kept {kept} in {log}", ", played before it stopped." if code else ".", err=bool(code))
    ctx.exit(code)


@click.command()
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1, required=True)
@click.option("--update", is_flag=True, help="Record the events afresh, where the expectations hold.")
@click.option("--coverage", is_flag=True, help="Also list the rules and numbers that no fixture touched.")
@click.pass_context
def test(ctx: click.Context, paths: tuple[Path, ...], update: bool, coverage: bool) -> None:
    """Check scripts against their expectations and recorded events.

    The events of NAME.fight are in NAME.events beside it. Folders are searched to any depth.
    """
    scripts = dict.fromkeys(script for path in paths for script in find_fixtures(path))
    results: Counter[str] = Counter()
    code, covered = 0, Coverage()
    check = covered.check if coverage else check_fixture
    for script in tracked(scripts, len(scripts), "Playing scripts"):
        try:
            result = check(script, update)
        except Exception as error:  # one broken script must not hide the rest
            results["failed"] += 1
            code = max(code, report_on(error, script))
            continue
        results[_RESULTS[result]] += 1
        if result == "recorded":
            say(f"Recorded {script.with_suffix('.events')}")
    if coverage:
        _say_untouched(covered)
    tally = ", ".join(f"{count} {result}" for result, count in results.items())
    say(Toned(f"{counted(len(scripts), 'script')}: {tally}.", "bad" if code else "good"))
    ctx.exit(code)


def _say_untouched(covered: Coverage) -> None:
    rules, numbers = covered.rules(), covered.numbers()
    for kind, touched in (("Rules", rules), ("Numbers", numbers)):
        missed = [name for name, scripts in touched.items() if not scripts]
        count = f"{kind}: {len(touched) - len(missed)} of {len(touched)} touched."
        say(count, " No fixture that passed touched these:" if missed else "")
        for name in missed:
            say(f"  {name}")


def say_played(fight: Fight, played: Played) -> None:
    if played.entry:
        for entry in results_of(fight, played.entry):
            say_entry(fight, entry, GM)
        say_question_after_ruling(fight, played.entry)
    elif played.refusal:
        say(Toned(f"     > {played.line.strip()}", "faint"))
        say("     ", Toned(f"Refused: {played.refusal}", "warning"))


def _check_new(log: Path) -> None:
    if os.path.lexists(log):
        raise LogError(f"{log} already exists, and run never overwrites. Name a new log.")
    if not log.parent.is_dir():
        raise LogError(f"There is no folder {log.parent} to put the log in.")


def report_on(error: Exception, script: Path) -> int:
    if isinstance(error, ScriptError):
        return failures.report(error.cause, error.line, f"{script}:{error.line_number}")
    if isinstance(error, EventsDiffer):
        first, *lines = str(error).split("\n")
        say(f"{script}: ", Toned("Failed: ", "bad"), first, err=True)
        for line in lines:
            say(
                "  ",
                Toned(line, "bad" if line[0] == "-" else "good" if line[0] == "+" else "plain"),
                err=True,
            )
        return failures.FAILED
    # An error about a file names the file itself.
    return failures.report(error, where="" if isinstance(error, FightlogError) else str(script))
