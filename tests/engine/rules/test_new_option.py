"""An option for any verb is one new file among the rules, with no edit elsewhere."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fightlog.engine import Fight, Invalid
from fightlog.engine.commands import Attack
from fightlog.engine.commands.options import VerbOption
from fightlog.events.frozenmap import FrozenMap

from support.paths import ROOT

OPTIONS = """
from typing import Annotated, Literal

from fightlog.engine.commands.base import Bare, Span
from fightlog.engine.commands.combat import Attack, Dodge
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Score
from fightlog.engine.kernel.rulebook import Number, option, rule
from fightlog.engine.rules.attack.attack_options import AttackOption

TEMPEST = rule("option.tempest", "-{to_hit} to hit a level.", to_hit=Number(3))
LEVELS = AttackOption(
    Attack, "tempest", release=2, kind=Annotated[int, Span(1, 3), Bare(1)], picker="Style", offers=(1, 2),
    setting=option("tempest", TEMPEST, "Tempest"),
)
AttackOption(Attack, "local", release=2, kind=Literal["nectar", "brine"], picker="Flavor")
FEY = VerbOption(Dodge, "fey", release=2, picker="Footwork")


@hooks.TO_HIT.attach()
def stormy(state, attempt):
    yield TEMPEST(-TEMPEST[state].to_hit * (LEVELS.on(attempt.strike) or 0), "Tempest")


@hooks.ROLLING.attach()
def fey(r, who, purpose, score, rule):
    return score.plus([TEMPEST(2, "fey")]) if purpose == "defense" and FEY.of(r.command) else score
"""

PLAY = """
from fightlog.engine import Fight, Invalid, Refused
from fightlog.engine.commands import Attack
from fightlog.engine.notation import parse, write
from fightlog.engine.notation.forms import usage
from fightlog.engine.queries.controls import controls, pickers
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.engine.queries.shortcuts.shorthand import expand
from pytest import raises


def target(line):
    return next(event.target for event in fight.declare(line).events if hasattr(event, "margin"))


def offered(who):
    return {picker.label: picker.words for picker in pickers(fight.state, who)}


fight = Fight.open("new.fightlog", create=True)
for line in ("fighter Aiko DX=16", "fighter Bram", "begin"):
    fight.declare(line)
punch = "Aiko attack Bram with=punch"

for words in ("tempest", "tempest=2", "local=brine tempest=3", 'then="attack tempest"'):
    assert write(parse(f"{punch} {words}", fight.state)) == f"{punch} {words}"
with raises(Invalid):
    fight.declare(f"{punch} tempest=4")
assert "[tempest[=N]]" in usage(Attack)
assert "tempest" in [each.text for each in complete(fight, f"{punch} tem")]
for short, full in {
    "te": "telegraphic", "tem": "tempest", "nec": "location=neck", "nect": "local=nectar",
    "loc=neck": "location=neck", "temp=2": "tempest=2",
}.items():
    assert expand(fight, f"{punch} {short}") == f"{punch} {full}"
assert offered("Aiko")["Style"][-2:] == ("tempest=1", "tempest=2")
assert offered("Aiko")["Flavor"] == ("local=nectar", "local=brine")
picked = controls(fight.state, "Aiko", picked={"attack": ["tempest=2"]})
assert [each.target for each in picked if each.title == "Punch"] == [10]

assert target(f'{punch} all-out=double tempest then="tempest=2" hit=9') == 13
assert "fey" in offered("Bram")["Footwork"]
fight.close()
fight = Fight.open("new.fightlog")
assert list(fight.entries())[-1].command.extras == {"tempest": "1"}
rolled = fight.declare("Bram dodge fey defense=9 hit=9").events
assert [event.target for event in rolled if hasattr(event, "margin")] == [10, 10]
fight.declare("undo 2")

fight.declare('Aiko wait for=attacks do="attack with=punch local=brine"')
fight.declare("Bram attack Aiko with=punch")
assert target("Aiko act tempest hit=9") == 13
fight.declare("undo 3")

fight.declare("set option tempest off")
with raises(Refused, match="tempest is off"):
    fight.declare(f"{punch} tempest")
"""


def test_one_new_file_gives_options_that_work_everywhere(tmp_path):
    for package in ("engine", "events", "projections"):
        shutil.copytree(ROOT / package, tmp_path / "fightlog" / package)
    Path(tmp_path, "fightlog/engine/rules/attack/options/tempest.py").write_text(OPTIONS, "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    Path(tmp_path, "play.py").write_text(PLAY, "utf-8")
    subprocess.run([sys.executable, "play.py"], cwd=tmp_path, env=environment, check=True)


@pytest.mark.parametrize(("key", "release"), [("telegraphic", 2), ("cascade", 2), ("hit", 2), ("tempest", 1)])
def test_a_new_option_needs_a_word_of_its_own_and_its_release(key, release):
    with pytest.raises(ValueError, match=key):
        VerbOption(Attack, key, release)


@pytest.mark.parametrize("key", ["tempest", "telegraphic"])
def test_extras_that_no_rule_added_are_refused(key):
    fight = Fight()
    for line in ("fighter Aiko", "fighter Bram", "begin"):
        fight.declare(line)
    with pytest.raises(Invalid):
        fight.declare(Attack("Aiko", "Bram", with_="punch", extras=FrozenMap({key: "True"})))
