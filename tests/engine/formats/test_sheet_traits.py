"""Traits as sheets spell them count in a fight, and whoever gives one is told when it does not."""

import json

import pytest

from fightlog.engine import Fight
from fightlog.engine.formats.sheets import read_file
from fightlog.engine.queries.reference import inert_traits
from fightlog.projections.narration.left_out import occasion, ranked

from support.paths import SAMPLES


@pytest.mark.parametrize(
    ("sheet", "blow", "injury"),
    [
        ("v4-2022-09-skeleton", "4 cr", 4),
        ("v2-2022-07-draug", "30 tox", 0),
        ("v5-2026-08-orc-soldier-common", "30 tox", 0),
    ],
)
def test_a_sample_sheets_trait_changes_a_wound(sheet, blow, injury):
    folder = SAMPLES / "characters"
    if not folder.exists():
        pytest.skip("There are no sample sheets.")
    fight = Fight()
    fight.declare(f"fighter Foe from={sheet}.gcs", folder=folder)
    fight.declare(f"gm damage Foe {blow}")
    foe = fight.state.fighters["Foe"]
    assert foe.sheet.hp - foe.hp == injury


def test_a_limit_is_listed_and_a_bane_is_not_called_useless(tmp_path):
    traits = [
        {"name": "Injury Tolerance (Damage Reduction)", "levels": 3, "modifiers": [{"name": "Limited"}]},
        {"name": "Vulnerability", "modifiers": [{"name": "Silver"}, {"name": "Wounding x3"}]},
        {"name": "Constriction Attack", "weapons": [{"damage": {"type": "cr", "st": "thr"}, "reach": "C"}]},
    ]
    attributes = [{"attr_id": name, "calc": {"value": 10}} for name in ("st", "dx", "iq", "ht")]
    path = tmp_path / "wolf.gcs"
    path.write_text(
        json.dumps({"version": 5, "profile": {"name": "Wolf"}, "attributes": attributes, "traits": traits})
    )
    wolf = read_file(path)
    assert wolf.traits["Injury Tolerance (Damage Reduction)"] == 3
    assert "Constriction Attack" in wolf.traits
    assert list(ranked(None, (), {name: name for name in inert_traits(wolf)})) == [
        "Of no effect here: Limit on Damage Reduction (Limited).",
        "Only on a blow with `bane`: Vulnerability (Silver; Wounding x3).",
    ]


@pytest.mark.parametrize(
    ("trait", "when"),
    [
        ("Rapid Healing", "in a rest"),
        ("Immunity (Mind Control)", "against a condition of that name"),
        ("Achilles' Heel (Sword blow)", "on a blow with `bane`"),
        ("Regeneration (Fast; not vs. silver)", "in part, and the rest on a blow with `bane`"),
        ("Regeneration (Fast; in moonlight)", ""),
        ("Fit (at night)", ""),
    ],
)
def test_a_trait_that_is_not_wholly_read_says_when_it_counts(trait, when):
    assert occasion(trait) == when
