"""What a script cannot say of techniques: what is offered, how it is abbreviated, and what is reported."""

import pytest

from fightlog.engine import Fight
from fightlog.engine.formats.sheets import read_file
from fightlog.engine.queries import reference
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.engine.queries.shortcuts.shorthand import expand

from support.paths import FIXTURES

MEI = FIXTURES / "strikes" / "mei.gcs"


@pytest.fixture
def fight():
    fight = Fight()
    for line in ("fighter Aiko DX=12", "fighter Bram", "Aiko skill Karate 14", "Aiko skill Axe-Kick 12"):
        fight.declare(line)
    for line in ("Aiko skill Uppercut 14", "Aiko skill Stamp-Kick 14", "begin"):
        fight.declare(line)
    return fight


def test_a_learned_strike_is_offered_in_each_form_that_is_legal(fight):
    assert [line for line in fight.options() if "technique=" in line and "sweep" not in line] == [
        "Aiko attack Bram technique=axe-kick committed",
        "Aiko attack Bram technique=axe-kick all-out",
        "Aiko attack Bram technique=uppercut",
    ]


def test_completion_puts_them_first(fight):
    found = [each.text for each in complete(fight, "Aiko attack Bram technique=")]
    assert found[:2] == ["technique=axe-kick", "technique=uppercut"]


@pytest.mark.parametrize(
    ("short", "meant"),
    [("k", "with=kick"), ("kn", "technique=knee-strike"), ("technique=j", "technique=jump-kick")],
)
def test_a_short_form_means_a_strike_only_if_it_means_nothing_older(fight, short, meant):
    assert expand(fight, f"Aiko att Bram {short}").endswith(meant)


def test_a_sheet_names_each_techniques_skill_and_those_with_no_effect():
    mei = read_file(MEI)
    assert mei.techniques["Back Kick"] == "Karate"
    assert [note for note in reference.left_out(mei) if "technique" in note] == [
        "The technique Scaling has no effect, except in a `check`."
    ]
