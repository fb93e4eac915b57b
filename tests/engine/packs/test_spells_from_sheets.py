"""A sheet's spells reach the pack, however late it is switched on, and a cast is an entry like any other."""

import json

import pytest

from fightlog.engine import Fight
from fightlog.engine.formats.sheets import read_bytes
from fightlog.engine.packs.spells.book import PACK
from fightlog.events import HitLanded, SheetPartLeftOut
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.view import View

from support.paths import ROOT
from support.playing import fightlog

YSOLDE = ROOT / "fixtures" / "missile-spells" / "ysolde.gcs"
START = ("fighter Orc HP=40", "begin")


def played(*lines):
    fight = Fight()
    for line in lines:
        fight.declare(line)
    return fight


def casting(*lines):
    return played("pack spells", f'fighter Ysolde from="{YSOLDE}"', *START, *lines)


def test_inserting_the_pack_brings_in_the_spells_with_the_sheet_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "y.gcs").write_bytes(YSOLDE.read_bytes())
    played("fighter Ysolde from=y.gcs", *START).save_as("a.fightlog")
    (tmp_path / "y.gcs").unlink()
    assert 'insert 1 "pack spells"' in " ".join(fightlog("replay", "a.fightlog").output.split())
    with Fight.open("a.fightlog") as fight:
        fight.declare('insert 1 "pack spells"')
        fight.declare("Ysolde cast Ember energy=2 roll=10")
        assert (fight.get("Ysolde.spell-held"), fight.get("Ysolde.energy-reserve")) == ("ember", 1)
        assert not [e for entry in fight.live() for e in entry.events if isinstance(e, SheetPartLeftOut)]
    assert "none, not absent" not in fightlog("replay", "a.fightlog", "--all").output


def test_an_exported_script_spells_out_the_sheets_spells(tmp_path):
    log, script = tmp_path / "a.fightlog", tmp_path / "a.fight"
    casting("Ysolde cast Sunburst energy=4 roll=10").save_as(log)
    fightlog("export", str(log), "--as", "script", "-o", str(script))
    assert "from=" not in script.read_text(encoding="utf-8")
    assert "2d burn ex" in fightlog("run", str(script)).output


def test_a_sheet_lists_its_spells():
    assert "Drowse 13: class Regular, cost 3" in fightlog("sheet", str(YSOLDE)).output


@pytest.mark.parametrize(
    ("trait", "power"),
    [
        ({"name": "Magery"}, ("Magery", 0)),
        ({"name": "Magery 3"}, ("Magery", 3)),
        ({"name": "Improved Magic Resistance", "levels": 2}, ("Magic Resistance", 2)),
    ],
)
def test_a_power_has_its_plain_name_and_true_level(trait, power):
    document = json.loads(YSOLDE.read_bytes()) | {"traits": [trait], "spells": []}
    character = read_bytes(json.dumps(document).encode(), "y.gcs")
    assert [(row.name, row.level) for row in character.rows] == [power]
    assert not character.left_out


def test_a_reserve_that_is_an_attribute_comes_as_it_was_left(tmp_path):
    document = json.loads(YSOLDE.read_bytes())
    document["attributes"].append({"attr_id": "er", "calc": {"value": 8, "current": 5}})
    (tmp_path / "y.gcs").write_text(json.dumps(document), encoding="utf-8")
    fight = played("pack spells", f'fighter Ysolde from="{tmp_path / "y.gcs"}"')
    assert fight.get("Ysolde.energy-reserve") == 5


def test_a_cast_is_undone_disputed_and_overruled():
    fight = casting("Ysolde cast Ember energy=2 roll=14")
    entry = fight.last
    fight.undo()
    assert (fight.get("Ysolde.spell-held"), fight.get("Ysolde.energy-reserve")) == (None, 3)
    fight.redo()
    fight.declare(f'dispute {entry} reason="She was drunk"')
    fight.declare(f"overrule {entry} modifier=-1")
    assert (fight.get("Ysolde.spell-held"), fight.get("Ysolde.energy-reserve")) == (None, 2)
    assert not fight.state.fighters["Ysolde"].items


def test_a_blocking_spell_is_offered_and_can_be_overruled():
    fight = casting("Ysolde pass", "Orc attack Ysolde hit=9")
    assert "Ysolde ward Sidestep" in [option.line for option in fight.options()]
    fight.declare("Ysolde cast Sidestep roll=13")
    assert not any(isinstance(event, HitLanded) for event in fight.entry(fight.last).events)
    fight.declare(f"overrule {fight.last} modifier=-1")
    assert any(isinstance(event, HitLanded) for entry in fight.live() for event in entry.events)


def test_spells_and_a_drained_reserve_go_into_the_next_fight(tmp_path):
    first = casting("Ysolde cast Sunburst energy=2 roll=10")
    first.save_as(tmp_path / "a.fightlog")
    second = played("pack spells", f'fighter Ysolde from="{tmp_path / "a.fightlog"}"')
    assert PACK[second.state]["Ysolde"].spells == PACK[first.state]["Ysolde"].spells
    assert second.get("Ysolde.energy-reserve") == 1
    assert not second.state.fighters["Ysolde"].items


def test_at_the_prompt_a_bare_cast_answers_the_hit(tmp_path):
    casting("Ysolde pass", "Orc attack Ysolde hit=9").save_as(tmp_path / "a.fightlog")
    told = fightlog("play", tmp_path / "a.fightlog", input="cast sidestep roll=9\n").output
    assert "Ysolde escapes Orc's attack" in told


def test_another_side_does_not_see_what_missile_is_held():
    state = casting("Ysolde cast Ember energy=2 roll=10").state
    assert "Ember" not in repr(seen_state(state, View("orc")))


@pytest.mark.parametrize("line", ["Ysolde aim Orc", "Ysolde throw Ember Orc hit=9"])
def test_another_side_sees_it_aimed_or_thrown(line):
    state = casting("Ysolde cast Ember roll=10", "Orc pass", line).state
    assert seen_state(state, View("orc")).items["ember"].title == "Ember"
