"""A duel to rule on, and the command line to look at it with."""

import json

from click.testing import CliRunner

from fightlog.engine import Fight
from fightlog.engine.cli import main

SETUP = """\
fighter Aiko ST=11 DX=13 HT=12 side=red
fighter Bram HP=20 side=blue
Aiko skill Broadsword 14
Aiko hold broadsword
Bram skill Broadsword 14
Bram hold broadsword
begin
"""
# Entries 8 to 10. Bram takes 9, and misses for the shock.
EXCHANGE = (
    "Aiko attack Bram mode=swing roll=13",
    "Bram dodge roll=12,4",
    "Bram attack Aiko mode=swing roll=13",
)


def duel(*lines):
    fight = Fight()
    for line in (*SETUP.splitlines(), *lines):
        fight.declare(line)
    return fight


def saved(fight, folder):
    path = folder / "duel.fightlog"
    fight.save_as(path)
    return path


def fightlog(*args, code=0, **options):
    result = CliRunner().invoke(main, list(map(str, args)), **options)
    assert result.exit_code == code, result.output
    return result.output


def as_json(*args, code=0):
    return json.loads(fightlog(*args, "--json", code=code))
