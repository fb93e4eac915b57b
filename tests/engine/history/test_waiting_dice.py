"""A replay that stopped for a die, and a declaration that has called for one."""

import subprocess
import sys

import pytest

from fightlog.engine import Conflict, DiceNeeded, Fight, Refused
from fightlog.engine.cli import doing
from fightlog.engine.formats.export import export
from fightlog.engine.history.forgery import first_forged
from fightlog.engine.history.recover import recover
from fightlog.engine.queries.screen import question_for
from fightlog.events.store.sqlite import SqliteLog
from fightlog.projections.narration import tell
from fightlog.projections.reports.audit import audit_of
from fightlog.projections.visibility.view import GM, View

from support.playing import as_json, fightlog
from support.rulings_table import duel, saved

PARRIED = ("set dice table", "Aiko attack Bram mode=swing hit=9", "Bram parry defense=9")
HIT = PARRIED[:2]


@pytest.mark.parametrize("ruling", ["overrule 10 modifier=-4", 'fix 5 "Bram skill Broadsword 6"'])
def test_a_replay_that_needs_a_die_asks_for_just_that(ruling, tmp_path):
    fight = duel(*PARRIED, ruling)
    for line, by in (("Bram dodge defense=3", None), ("Bram take damage=3", "Bram"), ("Bram leave", "Bram")):
        with pytest.raises(Refused) as refusal:
            fight.declare(line, by=by)
        assert refusal.value.rules == ("log.resume",)
    assert fight.options() == []
    log = saved(fight, tmp_path)
    for shown in (
        fightlog("show", log).output,
        fightlog("do", log, "note so").output,
        export(fight, "markdown").text,
    ):
        assert "Aiko rolls 1d+2 cut damage" in shown
        assert "must answer" not in shown
    assert as_json("show", log)["stopped"]["needs"] == "die"
    assert "1d+2" in question_for(fight, View("red"))
    assert "1d+2" not in question_for(fight, View("blue"))
    fight.declare("roll 6", by="Aiko")
    assert (fight.get("Bram.hp"), fight.timeline.queue) == (11, ())


def test_a_decision_that_is_new_or_no_longer_stands_can_be_made():
    fight = duel(*HIT, "Bram parry with=broadsword defense=9", 'fix 6 "Bram carry broadsword"')
    assert "#10 no longer stands" in question_for(fight, GM)
    fight.declare("Bram dodge defense=5", by="Bram")
    assert "Go on with `resume`" in question_for(fight, GM)


def test_a_preview_that_stops_early_lists_its_rolls_and_does_not_call_that_the_end():
    fight = duel(*PARRIED, "Bram pass", "gm damage Bram 3 cr")
    story = " ".join(tell(fight.declare("overrule 10 modifier=-4 preview"), fight.state, GM))
    assert "goes from success (9 against 10) to failure (9 against 6)" in story
    assert story.index("only where the replay stopped") < story.index("hp is 20, not 17")


def test_declare_still_raises_for_a_die_and_appends_nothing():
    fight = duel(*HIT)
    with pytest.raises(DiceNeeded):
        fight.declare("Bram dodge")
    assert fight.last == 9


def test_a_called_line_keeps_each_total_through_a_restart_and_other_peoples_asides(tmp_path):
    log = saved(duel(*HIT), tmp_path)
    fightlog("do", log, "--by", "Bram", 'call "Bram dodge"', "roll 15")
    fightlog("do", log, "--by", "Aiko", "note ha", "dispute 9")
    assert "log.called" in fightlog("do", log, "--by", "Bram", "Bram parry defense=3", code=1).output
    assert "someone else's" in fightlog("do", log, "--by", "Bram", "roll 3", code=1).output
    assert "cannot roll 9" in fightlog("do", log, "--by", "Aiko", "roll 9", code=2).output
    fightlog("do", log, "--by", "Aiko", "roll 6")
    with Fight.open(log) as fight:
        last = fight.entry(fight.last)
        assert (last.line, last.author) == ("Bram dodge Bram.defense=15 Aiko.damage=6", "Bram")
        assert (fight.get("Bram.hp"), fight.timeline.called) == (11, None)
        assert first_forged(fight.timeline) is None
    assert as_json("verify", log, "--strict")["ok"]


@pytest.mark.parametrize("first_die", [["roll 15"], []], ids=["the table's", "the engine's"])
def test_after_any_die_only_the_gm_withdraws_and_the_audit_shows_it(first_die):
    fight = duel(
        "seed 1", *HIT, "gm effect Bram -9 mud", *([] if first_die else ["set dice engine side=blue"])
    )
    for line in ('call "Bram dodge"', *first_die):
        fight.declare(line, by="Bram")
    with pytest.raises(Refused, match="only the GM"):
        fight.declare("withdraw", by="Bram")
    fight.declare("withdraw reason=misclick")
    withdrawal = audit_of(fight.timeline).interventions[-1]
    assert (withdrawal.kind, withdrawal.seen[0].startswith("Bram, defense: ")) == ("withdrawal", True)


def test_before_any_die_a_player_can_withdraw_their_own_line():
    fight = duel(*HIT)
    fight.declare('call "Bram dodge"', by="Bram")
    with pytest.raises(Refused, match="someone else's"):
        fight.declare("withdraw", by="Aiko")
    fight.declare("withdraw", by="Bram")
    fight.declare("Bram parry defense=5", by="Bram")


@pytest.mark.parametrize(
    "line", ['call "undo"', 'call "Aiko pass"', 'call "Bram dodge modifier=9"', "roll 3 by=Aiko"]
)
def test_calling_gives_a_player_nothing_that_is_not_theirs(line):
    with pytest.raises(Refused) as refusal:
        duel(*HIT).declare(line, by="Bram")
    assert refusal.value.rules == ("log.player",)


@pytest.mark.parametrize("line", ["undo", "undo 2", "branch other", "overrule 9 modifier=-9"])
def test_the_gm_who_moves_the_ground_withdraws_the_line_openly(line):
    fight = duel(*HIT, 'call "Bram dodge"', "roll 15", "overrule 9 modifier=1 preview", line)
    assert fight.timeline.called is None
    seen = [each.seen for each in audit_of(fight.timeline).interventions if each.kind == "withdrawal"]
    assert seen == [("Bram, defense: 15 (table dice)",)]


@pytest.mark.parametrize(
    ("lines", "whole"), [(('call "Bram dodge"', "roll 5"), 10), (('insert 9 "note early"',), 9)]
)
def test_recover_keeps_no_half_of_a_declaration(lines, whole, tmp_path):
    SqliteLog.create(tmp_path / "cut", [entry.record for entry in duel(*HIT, *lines).entries()][:-1])
    assert recover(tmp_path / "cut", tmp_path / "new").saved == whole


def test_lines_sent_at_once_all_land(tmp_path):
    log = saved(duel(), tmp_path)
    command = [sys.executable, "-m", "fightlog.engine.cli", "do", log, "--by", "Bram"]
    runs = [subprocess.Popen([*command, f"note {n}"], stdout=subprocess.DEVNULL) for n in range(6)]
    assert [run.wait() for run in runs] == [0] * 6
    assert as_json("show", log)["entry"] == 13


@pytest.mark.parametrize(
    ("line", "after", "lands"),
    [
        ("Bram check DX", None, True),
        ("dispute 3", None, True),
        ("Bram check DX", 7, False),
        ("undo", None, False),
        ("omit 3", None, False),
        ("overrule 3 modifier=1", None, False),
    ],
)
def test_a_line_that_was_beaten_to_the_log_is_decided_again_unless_it_counted_on_it(
    line, after, lands, tmp_path
):
    log = saved(duel(), tmp_path)
    with Fight.open(log) as fight:
        fightlog("do", log, "note first")
        _, _, error = doing._declare(fight, (line,), None, after)
        assert (fight.last, type(error)) == ((9, type(None)) if lands else (8, Conflict))


def test_after_names_the_entry_that_must_be_last(tmp_path):
    log = saved(duel(), tmp_path)
    fightlog("do", log, "--after", 7, "note one", "note two")
    assert "moved on from #7 to #9" in fightlog("do", log, "--after", 7, "note late", code=1).output
