"""What is said of a sheet: differences from its figures, what is lost, and in which order."""

import json

import pytest

from fightlog.engine import Fight
from fightlog.engine.formats.sheets import checked, read_bytes, read_file
from fightlog.engine.formats.sheets.reading import Reading, Saved, SavedMode
from fightlog.events import AttackNoted
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.gear import Damage, Gear, Mode
from fightlog.events.sheet import Character, Kit, Sheet
from fightlog.projections.narration.left_out import ranked

from support.paths import SHEETS

STING = {"usage": "Sting", "reach": "C,1", "damage": {"type": "imp", "base": "1d"}, "calc": {"level": 12}}


def maren(*traits):
    document = json.loads((SHEETS / "maren.gcs").read_bytes())
    document["traits"] += traits
    return document


def read(document):
    return read_bytes(json.dumps(document).encode(), "test.gcs")


def test_a_reading_from_no_file_has_its_differences_listed_and_its_traits_sorted():
    swing = Mode("swing", "Axe/Mace", Damage(dice=1))
    traits = FrozenMap({"Language: Norse": 1, "Hums": 1, "Catfall": 1})
    ines = Character(
        "Ines", Sheet(), FrozenMap({"Axe/Mace": 12}), traits, kit=(Kit(Gear("Club", modes=(swing,))),)
    )
    modes = (SavedMode("Club", swing, level=13), SavedMode("Sling", swing, level=9))
    saved = Saved(modes, dodge=9, move=5, dr=FrozenMap({"skull": 2, "torso": 1}))
    found = checked(Reading(ines, saved, FrozenMap({"Hums": ("Quirk",)})), "ines")
    assert list(ranked(found, (), {name: name for name in traits})) == [
        "Dodge is 8 in play, and 9 on the sheet.",
        "Skill is 12 in play, and 13 on the sheet: Club (swing).",
        "Skill is none in play, and 9 on the sheet: Sling (swing).",
        "DR is 0 in play, and 1 on the sheet: torso.",
        "Of no effect here: Catfall.",
        "Not for a fight: 1 language and 1 quirk.",
    ]


def test_a_skull_with_no_brain_is_compared_as_it_is_played():
    assert "DR is 5 in play, and 2 on the sheet: skull." in read_file(SHEETS / "clay-sentry.gcs").cautions


@pytest.mark.parametrize(
    ("trait", "said"),
    [
        ({"name": "Zap", "weapons": ["x"]}, "the weapons of Zap"),
        ({"name": "Hard to Kill", "levels": "lots"}, "the levels of Hard to Kill"),
        (5, "1 in traits"),
        (
            {"name": "Tail", "weapons": [STING], "modifiers": [{"name": "Takes Recharge"}]},
            "Tail (Takes Recharge)",
        ),
        ({"name": "Tail", "weapons": [STING | {"usage_notes": "Only at night"}]}, "Tail (Only at night)"),
    ],
)
def test_what_a_trait_loses_is_said_and_the_rest_loads(trait, said):
    plain, odd = read(maren()), read(maren(trait))
    (note,) = set(odd.cautions) - set(plain.cautions)
    assert said in note
    assert (odd.skills, odd.armor, odd.kit[0]) == (plain.skills, plain.armor, plain.kit[0])


@pytest.mark.parametrize("body", ["blob", {"locations": "x"}, {"locations": [1]}])
def test_an_odd_body_is_reported(body):
    document = maren()
    document["settings"]["body_type"] = body
    assert "Parts that cannot be read: some or all of the body's table." in read(document).cautions


def test_an_unread_note_comes_with_a_line_that_applies_it(tmp_path):
    sting = STING | {"usage_notes": "Follow-Up: 2d tox if the victim has lied today"}
    (tmp_path / "a.gcs").write_text(json.dumps(maren({"name": "Tail", "weapons": [sting]})))
    fight = Fight()
    for line in ("fighter A from=a.gcs", "fighter B Speed=0 HP=40", "begin", "A attack B with=tail roll=9"):
        fight.declare(line, folder=tmp_path)
    (noted,) = (event for event in fight.declare("B take damage=1").events if isinstance(event, AttackNoted))
    before = fight.get("B.hp")
    fight.declare(f"{noted.line} damage=7")
    assert fight.get("B.hp") == before - 7
