"""The audit: who stepped in, and how the dice have run."""

from math import comb

import pytest

from fightlog.projections.reports.audit import audit_of

from support.playing import as_json, fightlog
from support.rulings_table import EXCHANGE, duel, saved


def listed(fight):
    return [(each.entry, each.kind) for each in audit_of(fight.timeline).interventions]


def counts(fight):
    return {(luck.who, luck.source, luck.kind): luck.rolls for luck in audit_of(fight.timeline).luck}


def test_plain_play_has_nothing_to_list():
    assert listed(duel(*EXCHANGE, "mark here")) == []


def test_every_kind_of_stepping_in_is_listed():
    kinds = {
        "gm set Bram.fp 8": "edit",
        "set cinematic on": "setting",
        "seed secret-word": "seed",
        "Aiko attack Bram mode=swing roll=15 modifier=-1": "modifier",
        "Bram posture kneeling waive=turn.maneuver": "waiver",
        "undo": "undo",
        "redo": "redo",
        "dispute 11 by=Aiko": "dispute",
        "uphold 11": "uphold",
        "branch other": "branch",
        "switch main": "switch",
        'fix 12 "Bram pass"': "correction",
    }
    assert listed(duel(*kinds)) == list(enumerate(kinds.values(), 8))


def test_a_replay_does_not_list_again_what_it_carries_over():
    fight = duel(EXCHANGE[0], "gm set Bram.fp 8", "Bram dodge roll=5 modifier=1", "overrule 8 modifier=-1")
    assert listed(fight) == [(9, "edit"), (10, "modifier"), (11, "overrule"), (12, "modifier")]


@pytest.mark.parametrize("line", ["undo 2", "undo to=7", "branch again from=7"])
def test_going_back_shows_the_rolls_that_had_been_seen(line):
    (going_back,) = audit_of(duel(*EXCHANGE[:2], line).timeline).interventions
    assert going_back.seen == (
        "#8 Aiko, Broadsword: 13 against 14, success (table dice)",
        "#9 Bram, Dodge: 12 against 8, failure (table dice)",
        "#9 Aiko, 1d+2 cut damage: 6 (table dice)",
    )


def test_a_dispute_comes_with_its_author_and_outcome():
    fight = duel(*EXCHANGE)
    fight.declare("dispute 8 reason=dark", by="Bram")
    outcomes = []
    for line in ("mark open", "overrule 8 modifier=-2", "undo", "uphold 8"):
        fight.declare(line)
        dispute = audit_of(fight.timeline).interventions[0]
        outcomes += dispute.details
    assert (dispute.author, dispute.time) == ("Bram", fight.entry(11).time)
    assert outcomes == [
        "Still open.",
        "Overruled in #13.",
        "Still open.",
        "Upheld in #17: the ruling stands.",
    ]


def test_the_seed_is_never_shown(tmp_path):
    log = saved(duel("seed secret-word", "Aiko attack Bram mode=swing", "seed"), tmp_path)
    assert [each["kind"] for each in as_json("audit", log)["interventions"]] == ["seed", "seed"]
    assert "secret" not in fightlog("audit", log).output + fightlog("audit", log, "--json").output


def test_a_roll_that_a_ruling_reuses_counts_once():
    fight = duel(*EXCHANGE)
    before = counts(fight)
    fight.declare("overrule 8 modifier=-1")
    assert counts(fight) == before
    fight.declare("overrule 8 roll=12")
    assert counts(fight) == before | {("Aiko", "table", "success"): 2}


def test_dice_left_over_from_a_ruling_count_once():
    fight = duel(
        "Aiko attack Bram mode=swing modifier=1 roll=5,10,4", "overrule 8 modifier=0", "Bram dodge roll=12"
    )
    assert fight.get("Bram.hp") == 11
    assert counts(fight)["Aiko", "table", "damage"] == 1


def test_an_undone_roll_counts_but_the_engine_repeating_it_does_not():
    engine, table = "Aiko attack Bram mode=swing modifier=-11", "Aiko attack Bram mode=swing roll=15"
    found = counts(duel("seed 1", engine, "undo", engine, "undo", table, "undo", table))
    assert (found["Aiko", "engine", "success"], found["Aiko", "table", "success"]) == (1, 2)


def test_lucky_dice_are_held_against_fair_ones(tmp_path):
    fight = duel(*["Aiko attack Bram mode=swing roll=8", "undo"] * 6)
    (luck,) = audit_of(fight.timeline).luck
    # The ways for 18 dice to total 48 or less, by inclusion and exclusion. As many total 78 or more.
    ways = sum((-1) ** k * comb(18, k) * comb(48 - 6 * k, 18) for k in range(6))
    assert (luck.rolls, luck.mean, luck.fair) == (6, 8, 10.5)
    assert luck.chance == pytest.approx(2 * ways / 6**18, abs=0.002)
    assert "of the time" in fightlog("audit", saved(fight, tmp_path)).output
