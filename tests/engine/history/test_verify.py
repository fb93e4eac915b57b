"""`verify`: the chain, a kept hash, the dice and drift."""

import sqlite3
from contextlib import closing

import pytest

from fightlog.engine import Fight
from fightlog.engine.history.verify import find_drift
from fightlog.engine.rules.injury import wounds
from fightlog.events.copying import but
from fightlog.events.rolls import Roll
from fightlog.events.store.codec import pack_events
from fightlog.events.store.sqlite import SqliteLog

from support.playing import as_json, fightlog, played
from support.rulings_table import EXCHANGE, duel, saved


@pytest.fixture
def log(tmp_path):
    return saved(duel(*EXCHANGE), tmp_path)


def alter(log, *statements):
    with closing(sqlite3.connect(log)) as db, db:
        for statement in statements:
            db.execute(statement)


def test_a_sound_log_passes_and_is_left_as_it_was(log):
    before = log.read_bytes()
    with Fight.open(log, read_only=True) as fight:
        assert fight.entry(10).hash in fightlog("verify", log, "--strict").output
    assert log.read_bytes() == before


def test_a_kept_hash_still_passes_after_more_play(log):
    kept = as_json("verify", log)["head"]
    fightlog("do", log, "undo", "mark later")
    assert "is the hash of #10, and 2 entries follow it" in fightlog("verify", log, "--head", kept).output
    assert as_json("verify", log, "--head", kept[:12].upper())["kept"]["entry"] == 10
    for unusable in (kept[:11], "", "not-a-hash-at-all"):
        assert "12 to 64" in fightlog("verify", log, "--head", unusable, code=2).output


def test_only_a_kept_hash_shows_that_the_end_was_cut(log):
    kept = as_json("verify", log)["head"]
    alter(log, "DELETE FROM entries WHERE number = 10", "UPDATE tip SET number = 9")
    assert as_json("verify", log)["ok"]
    assert "No entry has the hash" in fightlog("verify", log, "--head", kept, code=1).output


@pytest.mark.parametrize(
    "damage",
    ["UPDATE entries SET line = 'Aiko pass' WHERE number >= 8", "DELETE FROM entries WHERE number = 8"],
)
def test_damage_fails_and_names_the_first_bad_entry(log, damage):
    alter(log, damage)
    assert "#8" in fightlog("verify", log, code=1).output
    assert as_json("verify", log, code=1)["damage"]["entry"] == 8


def test_what_is_no_log_is_bad_input(tmp_path):
    (tmp_path / "notes.txt").write_text("Aiko attacks. " * 20)
    assert "not a fightlog log" in fightlog("verify", tmp_path / "notes.txt", code=2).output
    assert "no log" in fightlog("verify", tmp_path / "missing", code=2).output
    assert not (tmp_path / "missing").exists()


def test_a_changed_rule_is_drift_and_the_old_log_folds_as_before(log, monkeypatch):
    with Fight.open(log, read_only=True) as fight:
        recorded = fight.state
    monkeypatch.setattr(wounds.SHOCK.defaults, "most", 2)
    assert duel(*EXCHANGE).state != recorded
    with Fight.open(log, read_only=True) as fight:
        assert fight.state == recorded
    assert 9 in [each["entry"] for each in as_json("verify", log)["drift"]]
    assert "#9 its ShockSuffered would have" in fightlog("verify", log, "--strict", code=1).output


def test_engine_dice_pass_through_a_new_seed_and_a_ruling(tmp_path):
    swing = "Aiko attack Bram mode=swing modifier=-11"
    log = saved(duel("seed 1", swing, "seed 2", "overrule 9 modifier=-10"), tmp_path)
    dice = as_json("verify", log)["dice"]
    assert dice["checked"] and not (dice["wrong"] or dice["unchecked"])


def test_a_roll_that_the_seed_does_not_give_fails_though_the_chain_is_whole(tmp_path):
    *earlier, last = duel("seed 1", "Aiko attack Bram mode=swing").entries()
    events = [but(e, total=e.total % 16 + 3) if isinstance(e, Roll) else e for e in last.events]
    changed = last.record._replace(events=pack_events(events)).sealed(earlier[-1].record.hash)
    SqliteLog.create(tmp_path / "log", [*(entry.record for entry in earlier), changed])
    output = fightlog("verify", tmp_path / "log", code=1).output
    assert "Chain: intact" in output
    assert "#9 holds a roll that the engine did not make" in output


@pytest.mark.parametrize("total", ["roll=9", "consciousness=9"])
def test_a_roll_to_stay_conscious_that_came_with_the_turn_before_is_decided_again_alike(total):
    fight = Fight()
    for line in ("fighter A DX=12", "fighter B", "begin", "gm set B.hp 0", "A evaluate B", f"A end {total}"):
        fight.declare(line)
    assert list(find_drift(fight.timeline)) == []
    fight.declare('insert 5 "gm effect A 1 luck"')
    rolls = [event for entry in fight.live() for event in entry.events if isinstance(event, Roll)]
    assert [(roll.who, roll.purpose, roll.total) for roll in rolls] == [("B", "consciousness", 9)]
    assert list(find_drift(fight.timeline)) == []


def test_a_total_spent_on_a_defense_does_not_bring_the_next_roll_to_stay_conscious_forward():
    fight = Fight()
    lines = ("fighter A DX=12", "fighter B", "begin", "gm set B.hp 0", "A pass", "B pass", "A attack B hit=9")
    for line in (*lines, "B dodge consciousness=10 defense=4 critical=10"):
        entry = fight.declare(line)
    assert fight.state.turn == "B"
    assert [roll.purpose for roll in entry.events if isinstance(roll, Roll)].count("consciousness") == 1
    assert list(find_drift(fight.timeline)) == []


@pytest.mark.parametrize("totals", ["roll=9", "hit=9"])
def test_a_ready_with_totals_that_a_wait_interrupts_is_decided_again_alike(totals):
    fight = played(
        "fighter A DX=12 side=red at=0,0 facing=s",
        "fighter B side=blue at=0,2 facing=n",
        "A skill Broadsword 14",
        "A hold broadsword",
        "B carry dagger",
        "begin",
        'A wait for=reach do="attack mode=swing"',
        f"B ready dagger to=0,1 {totals}",
    )
    assert fight.state.pending == "A"
    fight.declare("A act hit=9")
    assert fight.state.pending == "B"
    assert list(find_drift(fight.timeline)) == []
