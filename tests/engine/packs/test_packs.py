"""Packs from outside. This process never loads one, so to it the manual's example is missing."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fightlog.engine import Fight, PackError, PackWarning, Refused
from fightlog.engine.cli import main
from fightlog.engine.web.seats import Seat, Seats
from fightlog.engine.web.table import Table
from fightlog.projections.visibility.view import GM, View

from support.installing import example
from support.playing import played

MORE = """Aiko taunt Bram jeer=9 modifier=1 reason=loud
overrule 6 modifier=2 reason=witty
Bram attack Aiko with=kick hit=3 critical=10 damage=3 waive=taunts/sting
"""


def run(*arguments, cwd=None, **env):
    command = [sys.executable, "-m", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env={**os.environ, **env}, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def cli(*arguments, lines=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=lines)


@pytest.mark.parametrize("checks", ["with_taunts.py", "with_installed.py"])
def test_in_a_process_with_packs(checks):
    assert "passed" in run("pytest", "-q", "-p", "no:cacheprovider", Path(__file__).with_name(checks))


@pytest.fixture(scope="module")
def with_pack(tmp_path_factory):
    """Runs fightlog where the example has been built into a wheel and installed."""
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    (source / "pyproject.toml").write_text(example("toml"), "utf-8")
    (source / "taunts.py").write_text(example("python"), "utf-8")
    run("pip", "install", "--no-index", "--no-build-isolation", "--no-compile", "--target", site, source)
    path = os.pathsep.join([str(site), *sys.path])
    return lambda *arguments: run("fightlog.engine.cli", *arguments, cwd=site, PYTHONPATH=path)


@pytest.fixture(scope="module")
def log(with_pack, tmp_path_factory):
    script = tmp_path_factory.mktemp("played") / "duel.fight"
    script.write_text(example("fight") + MORE, "utf-8")
    assert "Bram is stung." in with_pack("run", script, "--log", script.with_suffix(".fightlog"))
    return script.with_suffix(".fightlog")


def test_a_log_loads_its_pack(with_pack, log):
    assert "Drift: none." in with_pack("verify", log, "--strict")


def test_a_house_rule_loads_the_pack_that_it_names(with_pack, log, tmp_path):
    rules, kept = tmp_path / "rules.fight", tmp_path / "kept.fightlog"
    rules.write_text("house taunts/sting penalty=1\n", "utf-8")
    assert json.loads(with_pack("impact", rules, log, "--json"))["changed"] == 1
    with_pack("run", rules, "--log", kept)
    assert "Drift: none." in with_pack("verify", kept)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("show", "Aiko"),
        ("replay --all", "What the pack taunts recorded here is passed over."),
        ("replay --who Aiko --json", "taunts/stung.1"),
        ("why 6", "a taunt"),
        ("why Aiko.hp", "Aiko.hp"),
        ("audit", "loud"),
        ("branches", "main"),
        ("export --as jsonl", '["taunts/stung.1", {"who": "Bram", "rule": "taunts/sting"}]'),
        ("export --as markdown --for blue", "passed over"),
        ("export --as html", "passed over"),
        ("export --as discord", "passed over"),
    ],
)
def test_a_log_is_read_without_its_pack_and_says_so(log, arguments, said):
    command, *rest = arguments.split()
    done = cli(command, log, *rest)
    assert done.exit_code == 0, done.output
    assert said in done.stdout
    assert done.stderr.count("Warning: The pack taunts is not installed.") == 1


def test_a_script_exported_without_the_pack_plays_with_it(with_pack, log, tmp_path):
    script, again = tmp_path / "again.fight", tmp_path / "again.fightlog"
    assert cli("export", log, "--as", "script", "-o", script).exit_code == 0
    with_pack("run", script, "--log", again)
    with pytest.warns(PackWarning), Fight.open(log) as first, Fight.open(again) as second:
        assert first.state == second.state


@pytest.mark.parametrize("line", ["Aiko pass", "Aiko taunt Bram", "undo"])
def test_declaring_without_the_pack_is_refused_by_name(log, line):
    before = log.read_bytes()
    with pytest.warns(PackWarning, match="taunts"), Fight.open(log) as fight:
        assert fight.options() == []
        with pytest.raises(PackError, match="The pack taunts is not installed"):
            fight.declare(line)
    for done in (cli("do", log, line), cli("play", log, lines=line), cli("odds", log, line)):
        assert done.exit_code == 2
        assert "cannot go on without taunts" in done.stderr
    assert log.read_bytes() == before


def test_the_page_says_why_it_has_no_controls(log):
    with pytest.warns(PackWarning), Fight.open(log) as fight:
        table = Table(fight, Seats(""))
        for seat in (Seat(None, GM), Seat("Bram", View("blue"))):
            assert "taunts is not installed" in table.overview(seat)["moment"]["question"]
            assert table.controls(seat, "", {}, None)["controls"] == []
            rows = str(table.rows(seat, range(99), range(99)))
            assert ("jeer=8" in rows) == (seat.fighter is None)


def test_verify_says_what_it_could_not_check(log):
    found = json.loads(cli("verify", log, "--json").stdout)
    # Every entry but the ruling itself is one of play.
    assert (found["ok"], found["undecided"]) == (True, found["entries"] - 1)
    assert "could not be checked for drift" in cli("verify", log).stdout
    assert cli("verify", log, "--strict").exit_code == 1


def test_pack_stances_is_set_stances_on():
    duel = ("seed 1", "fighter Aiko", "begin")
    assert played("pack stances", *duel).state == played("set stances on", *duel).state
    with pytest.raises(Refused, match="before `begin`"):
        played(*duel, "pack stances")


def test_a_fighter_called_pack_keeps_their_lines():
    assert played("fighter Pack", "fighter Bram", "begin", "Pack pass").last == 4
