"""The ways into a fight: declarations, a script and the command line."""

import json

from click.testing import CliRunner

from fightlog.engine import Fight
from fightlog.engine.cli import main
from fightlog.engine.formats.scripts.script import Script

from support.paths import SHEETS


def played(*lines, log=None, folder=SHEETS):
    fight = Fight()
    for line in lines:
        fight.declare(line, folder=folder)
    if log:
        fight.save_as(log)
    return fight


def scripted(text, fight=None, folder=SHEETS):
    """Unlike `played`, it takes comments and expectations."""
    script = Script(fight or Fight(), folder)
    for line in text.splitlines():
        script.feed(line)
    script.finish()
    return script.fight


def fightlog(*args, code=0, charset="utf-8", **options):
    """With `code=None`, any exit code will do."""
    result = CliRunner(charset=charset).invoke(main, list(map(str, args)), **options)
    assert code in (None, result.exit_code), result.output
    assert code is None or "Traceback" not in result.output
    return result


def as_json(*args, code=0):
    return json.loads(fightlog(*args, "--json", code=code).stdout)
