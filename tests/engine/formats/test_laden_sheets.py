"""What a sheet has saved of encumbrance and of unarmed skill is counted once."""

import json

import pytest

from fightlog.engine import Fight
from fightlog.events import DiceRolled, SuccessRolled


def weapon(usage, skill, guard, **calc):
    return {
        "usage": usage,
        "damage": {"type": "cr", "st": "thr", "base": "-1"},
        "reach": "C,1",
        "parry": guard,
        "defaults": [{"type": "skill", "name": skill}],
        "calc": calc,
    }


def laden(tmp_path, foil_level=14, foil_parry=10):
    """ST 10 and DX 10 under 45 lb, which is -2. With no load, Karate and Smallsword are 14."""
    karate = {"type": "skill", "name": "Karate", "modifier": -1}
    punch = weapon("Punch", "Karate", "0", level=12, parry="9", damage="1d-1 cr")
    foil = weapon("Thrust", "Smallsword", "0F", level=foil_level, parry=f"{foil_parry}F")
    values = {"st": 10, "dx": 10, "iq": 10, "ht": 10}
    document = {
        "version": 5,
        "profile": {"name": "Aiko"},
        "attributes": [{"attr_id": key, "calc": {"value": value}} for key, value in values.items()],
        "traits": [{"name": "Natural Attacks", "weapons": [punch]}, {"name": "Trained by a Master"}],
        "skills": [
            {"name": "Karate", "encumbrance_penalty_multiplier": 1, "calc": {"level": 12}},
            {"name": "Uppercut", "default": karate, "calc": {"level": 12}},
            {"name": "Smallsword", "calc": {"level": 14}},
            {"name": "Power Blow", "calc": {"level": 24}},
        ],
        "equipment": [
            {"description": "Pack", "quantity": 1, "weight": "44 lb", "equipped": True},
            {"description": "Foil", "quantity": 1, "weight": "1 lb", "equipped": True, "weapons": [foil]},
        ],
    }
    (tmp_path / "aiko.gcs").write_text(json.dumps(document))
    fight = Fight()
    fight.declare("fighter Aiko from=aiko.gcs speed=7", folder=tmp_path)
    for line in (
        "fighter Bram",
        "Bram skill Broadsword 12",
        "Bram hold broadsword",
        "Aiko hold foil",
        "begin",
    ):
        fight.declare(line)
    return fight


def target(fight, line):
    return next(event.target for event in fight.declare(line).events if isinstance(event, SuccessRolled))


@pytest.mark.parametrize("blow", ["with=punch", "technique=uppercut"])
def test_karate_is_rolled_as_saved_and_rises_without_the_load(tmp_path, blow):
    fight = laden(tmp_path)
    assert target(fight, f"Aiko attack Bram {blow} hit=15") == 12
    fight.declare("undo")
    assert target(fight, f"Aiko attack Bram {blow} hit=15 waive=body.encumbrance") == 14


@pytest.mark.parametrize(("level", "parry"), [(14, 10), (14, 8), (12, 8)])
def test_a_fencing_weapon_loses_the_load_once_whatever_was_saved(tmp_path, level, parry):
    fight = laden(tmp_path, level, parry)
    assert target(fight, "Aiko attack Bram with=foil hit=15") == 12
    fight.declare("Bram attack Aiko mode=thrust hit=9")
    assert target(fight, "Aiko parry with=foil defense=7") == 8


@pytest.mark.parametrize(("power", "dice", "adds"), [("", 1, -1), ("power-blow check=9", 2, 2)])
def test_karate_adds_once_to_each_die(tmp_path, power, dice, adds):
    fight = laden(tmp_path)
    fight.declare(f"Aiko attack Bram with=punch hit=9 {power}")
    rolled = next(event for event in fight.declare("Bram take").events if isinstance(event, DiceRolled))
    assert (rolled.dice, sum(each.value for each in rolled.modifiers)) == (dice, adds)
