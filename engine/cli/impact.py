"""`impact`: what house rules would have done to fights already played. It writes nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from attrs import asdict

from fightlog.engine.cli.console import Toned, say, say_json
from fightlog.engine.cli.parameters import FILE, json_option
from fightlog.engine.cli.scripts import report_on
from fightlog.engine.dice import GENERATOR
from fightlog.engine.errors import Unreadable
from fightlog.engine.fight import Fight
from fightlog.engine.formats.scripts.fixtures import SEED
from fightlog.engine.formats.scripts.script import ScriptError, play_file
from fightlog.engine.history.forgery import suspecting
from fightlog.engine.history.impact import Change, can_be_tried, impact_on
from fightlog.events.history import SeedSet
from fightlog.events.progress import tracked
from fightlog.events.shapes import Event
from fightlog.projections.narration.sentences import counted
from fightlog.projections.timeline import Timeline, timeline_in

_SUFFIXES = (".fight", ".fightlog")
_LOG_HEADER = b"SQLite format 3"


@click.command()
@click.argument("rules", type=FILE)
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1, required=True)
@json_option
@click.pass_context
def impact(ctx: click.Context, rules: Path, paths: tuple[Path, ...], as_json: bool) -> None:
    """List the rulings that house rules would change.

    RULES is a file of `house` and `set` lines. Each PATH is a log, a script or a folder of them. Every
    entry is decided again from its recorded state and dice, so one change never leads to another.
    """
    try:
        tried, passed_over = _rules_in(rules)
    except ScriptError as error:
        ctx.exit(report_on(error, rules))
    for line in passed_over:
        say(Toned(f"{rules}: not tried on past entries: {line}", "warning"), err=True)
    files = dict.fromkeys(file for path in paths for file in _fights_in(path))
    found: list[dict[str, Any]] = []
    failed, entries, code = [], 0, 0
    for file in tracked(files, len(files), "Deciding fights again"):
        try:
            timeline = _timeline_of(file)
            with suspecting(timeline):
                changes = list(impact_on(timeline, tried))
        except Exception as error:  # one broken file must not hide the rest
            failed.append(str(file))
            code = max(code, report_on(error, file))
            continue
        entries += len(timeline.live) - 1
        found += [{"file": str(file), **asdict(change)} for change in changes]
        if not as_json:
            _say_changes(file, changes)
    fights = len(files) - len(failed)
    if as_json:
        counts = {"changed": len(found), "entries": entries, "fights": fights}
        say_json({**counts, "changes": found, "not_tried": passed_over, "failed": failed})
    else:
        among = f"{counted(entries, 'entry')} in {counted(fights, 'fight')}"
        unread = f" {counted(len(failed), 'file')} could not be played." if failed else ""
        say(Toned(f"{counted(len(found), 'ruling')} would differ, of {among}.{unread}", "strong"))
    ctx.exit(code)


def _rules_in(path: Path) -> tuple[list[Event], list[str]]:
    """The events to try, and the file's other lines."""
    fight = Fight()
    list(play_file(fight, path))
    events: list[Event] = []
    others = []
    for entry in fight.live():
        changes = list(filter(can_be_tried, entry.events))
        events += changes
        others += [] if changes else [entry.line]
    if not events:
        raise Unreadable(f"{path} has no `house` or `set` line to try. The file of rules comes first.")
    return events, others


def _fights_in(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        if not path.exists():
            raise Unreadable(f"{path} does not exist.")
        yield path
        return
    files = sorted(each for each in path.rglob("*") if each.suffix in _SUFFIXES and each.is_file())
    if not files:
        raise Unreadable(f"There is no .fight script or .fightlog log in {path}.")
    yield from files


def _timeline_of(path: Path) -> Timeline:
    """A script that has no `seed` gets the dice that it has as a fixture."""
    if path.is_file():
        with path.open("rb") as file:
            is_log = file.read(len(_LOG_HEADER)) == _LOG_HEADER
        if is_log or path.suffix == ".fightlog":
            return timeline_in(path)
    fight = Fight()
    fight.timeline.seed = SeedSet(SEED, GENERATOR)
    list(play_file(fight, path))
    return fight.timeline


def _say_changes(file: Path, changes: list[Change]) -> None:
    if changes:
        say(Toned(str(file), "strong"))
    for change in changes:
        say(f"  #{change.entry} ", Toned(f"> {change.line.strip()}", "faint"))
        for sentence in change.was:
            say("    ", Toned(f"- {sentence}", "bad"))
        for sentence in change.would_be:
            say("    ", Toned(f"+ {sentence}", "good"))
