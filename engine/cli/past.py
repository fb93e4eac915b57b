"""`branches`, `diff`, and `why` for a value. They never create or change a log."""

from pathlib import Path

import click
from attrs import asdict

from fightlog.engine.cli.console import Toned, say, say_json, say_table
from fightlog.engine.cli.parameters import json_option, log_argument
from fightlog.engine.fight import Fight
from fightlog.engine.queries import past
from fightlog.projections.narration.wording import moment


@click.command()
@log_argument
@json_option
def branches(log: Path, as_json: bool) -> None:
    """The lines of play, with a * at the live one."""
    with Fight.open(log, read_only=True) as fight:
        if as_json:
            say_json([asdict(branch) for branch in past.branches(fight)])
        else:
            say_branches(fight)


@click.command()
@log_argument
@click.argument("a")
@click.argument("b")
@json_option
def diff(log: Path, a: str, b: str, as_json: bool) -> None:
    """How two moments differ. Each is a branch, a mark or an entry."""
    with Fight.open(log, read_only=True) as fight:
        if as_json:
            say_json(asdict(past.compare(fight, a, b)))
        else:
            say_diff(fight, a, b)


def say_branches(fight: Fight) -> None:
    found = past.branches(fight)
    live = next(branch.name for branch in found if branch.live)
    say_table(
        [
            [
                Toned("*" if branch.live else "", "strong"),
                Toned(branch.name, "strong" if branch.live else "plain"),
                f"round {branch.round}" if branch.round else "setting up",
                "" if branch.parts_after is None else f"as {live} up to {moment(branch.parts_after)}",
                Toned(f"#{branch.head} {branch.line}" if branch.head else "", "faint"),
            ]
            for branch in found
        ]
    )


def say_diff(fight: Fight, a: str, b: str) -> None:
    found = past.compare(fight, a, b)
    names = [f"#{name}" if name.isdecimal() else name for name in (a, b)]
    say(f"They are the same up to {moment(found.shared)}.")
    for name, side in zip(names, (found.a, found.b), strict=True):
        if side.own:
            say(Toned(f"Only in {name}:", "strong"))
            say_table([[f"#{each.entry}", each.line] for each in side.own], "  ")
    rows = [[f"{each.who} {each.path}".strip(), each.before, each.after] for each in found.differences]
    if rows:
        say_table([["", *(Toned(name, "strong") for name in names)], *rows])
    else:
        say("No fighter is any different.")


def say_trace(fight: Fight, path: str) -> None:
    found = past.trace(fight, path)
    if not found.changes:
        say(Toned(f"{found.path} is {found.value}, and nothing has changed it.", "strong"))
        return
    last = found.changes[-1]
    rule = f", by the rule {last.rule}" if last.rule else ""
    say(Toned(f"{found.path} is {found.value}, since #{last.entry}{rule}.", "strong"))
    say_table(
        [
            [
                f"#{each.entry}",
                f"{each.before} -> {each.after}",
                each.event,
                each.rule,
                Toned(each.line, "faint"),
            ]
            for each in found.changes
        ],
        "  ",
    )
