"""What fixtures cannot say of the spells: secrets, offers, rulings, and costing nothing while off."""

import subprocess
import sys

import pytest

from fightlog.engine import Ambiguous, Refused
from fightlog.engine.packs.spells.spell import Spell, cost_of, seconds_in
from fightlog.engine.queries.controls import controls
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.projections.gauges import displayed
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.view import View

from support.playing import fightlog, played

SETUP = (
    "seed 1",
    "pack spells",
    "fighter Yara DX=12 side=red",
    "fighter Orc side=blue",
    "Yara skill Shield 11",
    "Yara spell Shield 15 cost=2 duration=60 maintain=half",
    'Yara spell "Mind Fog" 14 cost=1-2 time=2 duration=60 resisted-by=HT',
    "begin",
)


def test_the_pack_is_not_imported_until_a_fight_names_it():
    code = (
        "import sys; from fightlog.engine import Fight; fight = Fight(); fight.declare('fighter Yara')\n"
        "for line in ('fighter Orc', 'pack spells'):\n"
        "    fight.declare(line); print('fightlog.engine.packs.spells' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["False", "True"]


def test_a_spell_without_the_pack_is_told_of_it(tmp_path):
    with pytest.raises(Refused, match="pack spells is off") as caught:
        played("fighter Yara", "Yara spell Light 12 cost=1")
    assert caught.value.rules == ("spells/pack",)
    played("fighter Yara", log=(log := tmp_path / "log"))
    # A process of its own has not loaded the pack.
    for line, is_told in (("Yara cast Light", True), ("Yara atack", False)):
        command = [sys.executable, "-m", "fightlog.engine.cli", "do", log, line]
        assert ("`pack spells`" in subprocess.run(command, capture_output=True, text=True).stderr) == is_told


def test_a_name_that_is_a_skill_and_a_spell_is_ambiguous():
    with pytest.raises(Ambiguous) as caught:
        played(*SETUP, "Yara check Shield")
    assert caught.value.choices == ("shield-skill", "shield-spell")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Yara cast Sheild", "Did you mean Shield?"),
        ("Yara cast mind-fog Orc energy=3", "takes 1 to 2 energy, not 3"),
        ("Yara cast mind-fog Orc energy=2", "costs 2 energy, and Yara has 1 FP"),
    ],
)
def test_a_refusal_gives_the_numbers_and_costs_nothing(line, words):
    fight = played(*SETUP, "gm set Yara.fp 1")
    before = fight.state
    with pytest.raises(Refused, match=words):
        fight.declare(line)
    assert fight.state == before


def test_spells_are_offered_and_completed():
    fight = played(*SETUP)
    offered = {line for line in fight.options() if " cast " in line}
    assert offered == {"Yara cast Shield", *(f'Yara cast "Mind Fog" Orc energy={n}' for n in (1, 2))}
    assert [each.target for each in controls(fight.state, "Yara") if each.line == "Yara cast Shield"] == [15]
    assert "mind-fog" in [each.text for each in complete(fight, "Yara cast mi")]
    fight.declare("Yara cast Shield roll=9")
    assert {"Yara maintain Shield Yara", "Yara cancel Shield Yara"} <= set(fight.options())


def test_only_the_casters_side_is_shown_spells():
    state = played(*SETUP, "Yara cast Shield roll=9", "Orc pass", "Yara cast mind-fog Orc").state
    shown = {side: seen_state(state, View(side)) for side in ("red", "blue")}
    assert displayed(shown["red"], state.fighters["Yara"]) == [
        "casting Mind Fog on Orc (1 of 2 s)",
        "Shield (59 s)",
    ]
    assert displayed(shown["blue"], state.fighters["Yara"]) == []


@pytest.mark.parametrize("line", ["cast Shield roll=9", "cast Shield roll=18,10", "cast mind-fog Orc"])
def test_to_another_side_casting_is_any_concentration(line, tmp_path):
    told = []
    for name, declared in (("cast", line), ("think", "concentrate")):
        played(*SETUP, f"Yara {declared}", log=tmp_path / f"{name}.fightlog").close()
        told.append(
            fightlog("export", tmp_path / f"{name}.fightlog", "--as", "markdown", "--for", "blue").output
        )
    assert told[0] == told[1]
    assert "Yara concentrates." in told[0]


def test_a_cast_can_be_overruled_and_undone():
    fight = played(*SETUP, "Yara cast Shield roll=14")
    cast = fight.last
    fight.declare(f"dispute {cast} by=Orc reason=noise")
    fight.declare(f"overrule {cast} modifier=-2 reason=noise")
    assert (fight.get("Yara.spells-on"), fight.get("Yara.fp")) == (0, 9)
    fight.undo()
    assert fight.get("Yara.spells-on") == 1


@pytest.mark.parametrize(
    ("text", "least", "most", "floor"),
    [
        ("3", 3, 3, 0),
        ("1 to 5", 1, 5, 0),
        ("1-Magery", 1, 3, 0),
        ("2-2xMagery#", 2, 6, 0),
        ("1/area, min 2", 1, 1, 2),
    ],
)
def test_costs_are_read_as_sheets_spell_them(text, least, most, floor):
    cost = cost_of(Spell("Any", 12, text), magery=3)
    assert (cost.least, cost.most, cost.floor) == (least, most, floor)


def test_times_are_read_as_sheets_spell_them():
    texts = ("2", "5 secs", "1 min", "1 Hour", "8 hrs", "2d days", "Until scratched")
    assert list(map(seconds_in, texts)) == [2, 5, 60, 3600, 28_800, None, None]
