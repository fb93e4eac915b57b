"""`odds`: the chances of a declaration. It never creates or changes a log."""

from fractions import Fraction
from pathlib import Path

import click
from attrs import asdict

from fightlog.engine.cli import failures
from fightlog.engine.cli.console import Toned, say, say_json
from fightlog.engine.cli.parameters import json_option, log_argument
from fightlog.engine.errors import Invalid
from fightlog.engine.fight import Fight
from fightlog.engine.queries import odds as reckoning
from fightlog.events.errors import FightlogError


@click.command()
@log_argument
@click.argument("words", metavar="DECLARATION", nargs=-1, required=True)
@click.option("--by", metavar="NAME", help="As the player of that fighter, who sees only their own rolls.")
@json_option
@click.pass_context
def odds(ctx: click.Context, log: Path, words: tuple[str, ...], by: str | None, as_json: bool) -> None:
    """The chances of a declaration, without rolling or recording anything."""
    line = " ".join(words)
    with Fight.open(log, read_only=True) as fight:
        try:
            if as_json:
                say_json(asdict(reckoning.odds(fight, line, by), value_serializer=_as_json))
            else:
                say_odds(fight, line, by)
        except FightlogError as error:
            if as_json:
                say_json({"error": failures.as_json(error, line)})
            ctx.exit(failures.report(error, line))


def say_odds(fight: Fight, line: str, by: str | None) -> None:
    if not line.strip():
        raise Invalid("Give a declaration, as in: odds Aiko attack Bram.")
    for index, text in enumerate(reckoning.odds_lines(reckoning.odds(fight, line, by))):
        say(Toned(text, "plain" if index else "strong"))


def _as_json(record: object, field: object, value: object) -> object:
    return {"value": float(value), "exact": str(value)} if isinstance(value, Fraction) else value
