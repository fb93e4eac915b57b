"""What a rules author has: coverage, a fixture about one ruling, and the pytest plugin."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from fightlog.engine import Fight, Invalid, check_fixture
from fightlog.engine.cli import exporting, scripts
from fightlog.engine.formats.export import about, export
from fightlog.engine.formats.scripts.fixtures import play_fixture
from fightlog.engine.formats.scripts.script import play_file
from fightlog.events import AttackMade, DefenseMade, Injured, SuccessRolled

from support.paths import EXAMPLES

DUEL = ["fighter Aiko DX=12", "fighter Bram HP=14", "begin"]
KICK = "\n".join([*DUEL, "Aiko attack Bram with=kick hit=9", "expect target 10", ""])


def fight_of(*lines):
    fight = Fight()
    for line in lines:
        fight.declare(line)
    return fight


def ruling(entry):
    rolls = [event for event in entry.events if isinstance(event, SuccessRolled)]
    wounds = [event for event in entry.events if isinstance(event, Injured)]
    return [(e.who, e.total, e.target, e.modifiers, e.outcome) for e in rolls], wounds


def lines_about(fight, entry, folder):
    """Once they have been seen to give the same ruling."""
    path = folder / "ruling.fight"
    lines = export(fight, "fixture", path, about=entry.number).text.splitlines()
    assert check_fixture(path) == "matched"
    assert ruling([each.entry for each in play_fixture(path) if each.entry][-1]) == ruling(entry)
    assert lines[-1].startswith("expect")
    return lines


def test_coverage_lists_what_no_passing_fixture_touched(tmp_path):
    (tmp_path / "kick.fight").write_text(KICK)
    (tmp_path / "fails.fight").write_text(KICK + "Bram take damage=3\nexpect Bram.hp 1\n")
    result = CliRunner().invoke(scripts.test, [str(tmp_path), "--coverage"])
    listed = {line.strip() for line in result.stdout.splitlines()}
    assert result.exit_code == 1
    assert {"attack.slam", "attack.slam per_die", "injury.wounding"} <= listed
    assert not {"attack.roll", "attack.unarmed kick"} & listed


def test_every_attack_and_defense_of_an_evening_makes_a_short_fixture(tmp_path):
    fight = Fight()
    list(play_file(fight, EXAMPLES / "evening.fight"))
    blows = [e for e in fight.entries() if any(isinstance(v, AttackMade | DefenseMade) for v in e.events)]
    assert len(blows) > 15
    assert max(len(lines_about(fight, entry, tmp_path)) for entry in blows) <= 20


def test_a_weapon_of_the_table_s_own_keeps_its_damage(tmp_path):
    club = "Aiko weapon cosh skill=Brawling damage=1d+1 type=cr reach=C,1"
    fight = fight_of(*DUEL, club, "Aiko hold cosh", "Aiko attack Bram hit=7", "Bram take damage=3")
    assert "expect Bram.hp 11" in lines_about(fight, fight.entry(fight.last), tmp_path)


def test_what_cannot_be_set_by_hand_is_brought_from_long_before(tmp_path):
    waiting = ["Aiko all-out-defense dodge", "Bram all-out-defense dodge"] * 300
    grab = ["Aiko grapple Bram hit=9", "Bram take", "Bram all-out-defense dodge"]
    fight = fight_of(*DUEL, *grab, *waiting, "Aiko pass", "Bram attack Aiko hit=12")
    lines = lines_about(fight, fight.entry(fight.last), tmp_path)
    assert len(lines) <= 12
    assert any("grapple" in line for line in lines)


def test_a_search_that_runs_out_says_so_and_still_gives_the_ruling(tmp_path, monkeypatch):
    monkeypatch.setattr(about, "MOST_WORK", 0)
    fight = fight_of(*DUEL, "Aiko pass", "Bram attack Aiko hit=12")
    assert "reached its limit" in lines_about(fight, fight.entry(fight.last), tmp_path)[1]


def test_about_takes_a_dispute_and_turns_down_what_is_no_ruling(tmp_path):
    fight = fight_of(*DUEL, "Aiko attack Bram hit=15", 'dispute 4 reason="too high"', "mark here")
    assert export(fight, "fixture", about=5) == export(fight, "fixture", about=4)
    for format, entry, why in (
        ("fixture", 6, "holds no ruling"),
        ("fixture", 9, "no entry"),
        ("html", 4, "Only"),
    ):
        with pytest.raises(Invalid, match=why):
            export(fight, format, about=entry)
    fight.save_as(log := tmp_path / "a.fightlog")
    told = CliRunner().invoke(exporting.export, [str(log), "--as", "fixture", "--about", "here"])
    assert "expect target 12" in told.stdout


@pytest.mark.parametrize(
    ("flags", "tally"),
    [
        ([], " 1 passed"),
        (["--fightlog"], "1 failed, 2 passed"),
        (["-o", "fightlog=true"], "1 failed, 2 passed"),
    ],
)
def test_pytest_collects_scripts_only_when_asked(tmp_path, flags, tally):
    (tmp_path / "good.fight").write_text(KICK)
    (tmp_path / "wrong.fight").write_text(KICK.replace("target 10", "target 11"))
    light = "import sys\nloaded = 'fightlog.engine' in sys.modules\ndef test_it(): assert not loaded\n"
    (tmp_path / "test_light.py").write_text(light)
    command = [sys.executable, "-m", "pytest", *flags]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert tally in told
    assert ("line 5: Expected the targets 11, but they were 10." in told) == bool(flags)
    assert "Traceback" not in told
