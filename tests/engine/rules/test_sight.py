"""What a script cannot say of cover, surprise and Luck: seats, views, rulings and the audit."""

import pytest

from fightlog.engine import Fight, Invalid, Refused
from fightlog.events import LuckUsed
from fightlog.projections.narration import tell
from fightlog.projections.reports.audit import audit_of
from fightlog.projections.reports.summary import summarize
from fightlog.projections.visibility.view import GM, View

SETUP = (
    "fighter Aiko side=red DX=12 Speed=7",
    "fighter Orc side=blue DX=12",
    "Aiko trait Luck",
    "Aiko skill Bow 14",
    "Aiko hold bow loaded",
    "begin",
)


def fight_after(*lines):
    fight = Fight()
    for line in (*SETUP, *lines):
        fight.declare(line)
    return fight


def told(fight, view):
    entry = fight.entry(fight.last)
    return " ".join(tell(entry, fight.timeline.state_before(entry), view))


def notes(fight, view):
    return [fighter.notes for fighter in summarize(fight.state, view).fighters]


def luck_in(entry):
    return next(event for event in entry.events if isinstance(event, LuckUsed))


def test_a_player_calls_on_luck_and_only_their_side_knows_until_it_is_used():
    fight = fight_after()
    fight.declare("Aiko luck", by="Aiko")
    assert "Luck" not in told(fight, View("blue"))
    assert (notes(fight, View("red")), notes(fight, View("blue"))) == ([("Luck called",), ()], [(), ()])
    fight.declare("Aiko shoot Orc hit=15 hit=9 hit=16")
    assert "keeps 9 of 15, 9, 16" in told(fight, View("red"))
    assert "uses Luck" in told(fight, View("blue"))
    assert "15" not in told(fight, View("blue"))
    assert (notes(fight, View("red")), notes(fight, View("blue"))) == ([("Luck in 60 min",), ()], [(), ()])
    assert "keeps 9 of 15, 9, 16" in repr(audit_of(fight.timeline))


@pytest.mark.parametrize("line", ["play-time 60", "cover Aiko hides=leg", "surprise Orc"])
def test_time_cover_and_surprise_are_the_gms(line):
    with pytest.raises(Refused) as refusal:
        fight_after().declare(line, by="Aiko")
    assert "log.player" in refusal.value.rules


def test_a_ruling_keeps_all_three_of_the_engines_throws_and_undo_gives_luck_back():
    fight = fight_after("Aiko luck")
    first = fight.declare("Aiko shoot Orc")
    fight.undo()
    assert notes(fight, GM)[0] == ("Luck called",)
    fight.redo()
    fight.declare(f"overrule {first.number} modifier=-1")
    assert fight.last > first.number
    assert luck_in(fight.entry(fight.last)).totals == luck_in(first).totals


def test_a_foe_sees_cover_but_not_its_dr():
    fight = fight_after(
        "cover Orc hides=torso dr=3", "Aiko shoot Orc through-cover hit=9", "Orc take damage=5"
    )
    assert "stops 3 of 5" in told(fight, GM)
    assert "strikes Orc's cover" in told(fight, View("red"))
    assert notes(fight, View("red"))[1] == ("in cover",)


def test_a_miss_that_strikes_a_bystander_is_told_as_a_miss():
    fight = Fight()
    for line in (
        *("fighter Aiko Speed=7 at=0,0 facing=s", "fighter Bram at=0,1 facing=s", "fighter Orc at=0,2"),
        *("Aiko skill Bow 14", "Aiko hold bow loaded", "begin", "Aiko shoot Orc hit=14 hit=8 damage=1"),
    ):
        fight.declare(line)
    assert fight.get("Bram.hp") == 8
    assert "a miss." in told(fight, GM)
    assert "rolls for the stray shot: 8 against 9" in told(fight, GM)


@pytest.mark.parametrize(
    "line",
    [
        "cover Orc hides=lgs",
        "cover Orc hides=leg half=leg",
        "set darkness 11",
        "surprise Orc leaders=Aiko",
        "Orc luck",
        "Aiko luck defense foe=Orc",
        "play-time 0",
    ],
)
def test_a_bad_line_changes_nothing(line):
    fight = fight_after()
    before = fight.state
    with pytest.raises((Invalid, Refused)):
        fight.declare(line)
    assert fight.state == before
