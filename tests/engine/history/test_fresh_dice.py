"""After a ruling no new roll copies an old one, and `verify` tells honest dice from forged."""

import pytest

from fightlog.engine import Fight
from fightlog.engine.dice import generate
from fightlog.engine.history.verify import check_dice, verify
from fightlog.engine.kernel.referee import Ask
from fightlog.events import Roll
from fightlog.events.copying import but
from fightlog.events.store.codec import pack_events
from fightlog.events.store.sqlite import SqliteLog
from fightlog.projections.reports.luck import luck_in

from support.freezing import LOGS
from support.rulings_table import duel
from support.simulation.invariants import check_no_roll_is_a_copy, check_verifies, serials_in

HIT, MISS = "Aiko attack Bram mode=swing hit=12", "Aiko attack Bram mode=swing hit=15"
DODGE = ("Bram dodge damage=3", "Bram pass")
# So that no lucky dodge costs Aiko her sword, whatever the seed.
STURDY = "set option critical-tables off"
OLD_RULINGS = sorted(LOGS.glob("rules-1-*.fightlog"))


def dodges(fight):
    return [n for entry in fight.live() for *key, n in serials_in(fight, entry) if key == ["Bram", "defense"]]


def rolls(entry):
    return [(roll.purpose, roll.total) for roll in entry.events if isinstance(roll, Roll)]


def two_dodges(seed=1):
    """The attacks are #10 and #13."""
    return duel(f"seed {seed}", STURDY, HIT, *DODGE, HIT, *DODGE)


@pytest.mark.parametrize(
    ("ruling", "serials"),
    [
        (["overrule 10 modifier=-5"], [1, 2]),
        (["overrule 13 modifier=-5"], [0, 2]),
        (["omit 11", DODGE[0], "resume"], [2, 1, 3]),
        (['insert 10 "gm damage Bram 1 cr dodge"'], [2, 0, 1, 3]),
        (["overrule 14 defense=6"], [0, 2]),
        (['fix 13 "Aiko pass"', "overrule 10 modifier=-5"], [2]),
    ],
)
def test_a_ruling_never_gives_a_serial_back(ruling, serials):
    fight = two_dodges()
    for line in (*ruling, HIT, DODGE[0]):
        fight.declare(line)
    assert dodges(fight) == serials
    check_verifies(fight)


def test_a_new_decision_takes_no_serial_that_is_queued():
    fight = duel("seed 1", STURDY, MISS, "Bram pass", HIT, *DODGE)
    for line in ("overrule 10 modifier=3", DODGE[0], "resume", HIT, DODGE[0]):
        fight.declare(line)
    assert dodges(fight) == [1, 0, 2]
    check_verifies(fight)


def test_the_next_dodge_equals_the_last_no_more_often_than_chance():
    alike = 0
    for seed in range(60):
        fight = two_dodges(seed)
        last = rolls(fight.entry(14))[0]
        fight.declare("overrule 10 modifier=-5")
        fight.declare(HIT)
        alike += rolls(fight.declare(DODGE[0]))[0] == last
    assert alike < 15


def test_undoing_and_declaring_again_gives_the_same_roll_after_a_ruling_too():
    fight = two_dodges()
    second = rolls(fight.entry(14))[0]
    fight.declare("overrule 10 modifier=-5")
    fight.declare(HIT)
    third = rolls(fight.declare(DODGE[0]))[0]
    fight.undo()
    fight.declare("Bram check HT")
    assert rolls(fight.declare(DODGE[0]))[0] == third
    fight.declare("undo to=13")
    assert rolls(fight.declare(DODGE[0]))[0] == second
    assert dodges(fight) == [1]
    check_verifies(fight)


def test_dice_go_with_a_fighter_to_a_new_name():
    fight = two_dodges()
    before = [rolls(entry) for entry in fight.live()]
    fight.declare('fix 2 "fighter Bran HP=20 side=blue"')
    assert [rolls(entry) for entry in fight.live()] == before
    fight.declare("overrule 10 modifier=-5")
    fight.declare("Aiko attack Bran mode=swing hit=12")
    assert ("Bran", "defense", 2) in serials_in(fight, fight.declare("Bran dodge damage=3"))
    check_verifies(fight)


@pytest.mark.parametrize("seed", range(12))
def test_a_miss_that_comes_to_hit_is_no_forgery_and_each_die_counts_once(seed):
    fight = duel(f"seed {seed}", STURDY, HIT, *DODGE, HIT, *DODGE, MISS)
    fight.declare("overrule 10 modifier=-5")
    fight.declare('insert 16 "Bram defend-with dodge"')
    fight.declare('fix 3 "Aiko skill Broadsword 15"')
    assert dodges(fight) == [1, 2]
    check_verifies(fight)
    counted = {(each.who, each.source, each.kind): each.rolls for each in luck_in(fight.timeline)}
    dealt = {each for entry in fight.entries() for each in serials_in(fight, entry) if each[0] == "Bram"}
    assert counted["Bram", "engine", "success"] == len(dealt) >= 3


def forged(fight, number, change, path):
    records, previous = [], bytes(32)
    for entry in fight.entries():
        events = [change(e) if entry.number == number and isinstance(e, Roll) else e for e in entry.events]
        records.append(entry.record._replace(events=pack_events(events)).sealed(previous))
        previous = records[-1].hash
    SqliteLog.create(path, records)
    return [finding.entry for finding in verify(path).dice.wrong]


def another_total(roll):
    return but(roll, total=roll.total % 16 + 3) if roll.purpose == "defense" else roll


def with_serial(serial):
    """The seed does give this total, for a serial that the forger chose."""
    total = generate("1", Ask("Bram", "defense", "", serial, False))
    return lambda roll: but(roll, serial=serial, total=total) if roll.purpose == "defense" else roll


@pytest.mark.parametrize(
    ("which", "change"),
    [(0, another_total), (1, another_total), (0, with_serial(7)), (1, with_serial(7)), (1, with_serial(1))],
)
def test_a_forged_roll_is_caught_whether_it_claims_to_be_reused_or_new(which, change, tmp_path):
    fight = two_dodges()
    for line in ("overrule 10 modifier=-5", HIT, DODGE[0]):
        fight.declare(line)
    number = [entry.number for entry in fight.live() if entry.line == DODGE[0]][which]
    assert forged(fight, number, change, tmp_path / "log") == [number]


def test_logs_from_before_rolls_stated_their_serials_verify_and_play_on_afresh(tmp_path):
    assert OLD_RULINGS
    for log in OLD_RULINGS:
        assert verify(log).passes(strict=True)
        with Fight.open(log, read_only=True) as old:
            old.save_as(tmp_path / log.name)
            number = max(e.number for e in old.live() if e.replaces and "defense" in dict(rolls(e)))
            assert forged(old, number, another_total, tmp_path / f"forged-{log.name}") == [number]
        with Fight.open(tmp_path / log.name) as fight:
            assert ("Bram", "defense", 2) in serials_in(fight, fight.declare(HIT))
            fight.declare("overrule 11 modifier=-6")
            assert check_dice(fight.timeline).wrong == ()


def test_a_die_left_over_is_used_once():
    fight = duel("seed 1", STURDY, "Aiko attack Bram mode=swing all-out=double hit=15 hit=12")
    for line in ("Bram dodge damage=3", "overrule 10 modifier=3", "Bram dodge damage=3", "resume"):
        fight.declare(line)
    assert sorted(dodges(fight)) == [0, 1]
    check_no_roll_is_a_copy(fight)
    check_verifies(fight)
