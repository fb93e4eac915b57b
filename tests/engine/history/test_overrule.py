"""Disputes, overrules and branches, and how they are told. The situations of play are in fixtures/rulings."""

import re
import shlex
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightlog.engine import DiceNeeded, Fight, Invalid, Refused
from fightlog.engine.history.verify import check_dice, find_drift
from fightlog.engine.queries import past
from fightlog.engine.rules.injury import wounds
from fightlog.events.history import Difference
from fightlog.events.rolls import Roll
from fightlog.projections.narration import tell
from fightlog.projections.reports.audit import audit_of
from fightlog.projections.reports.live_story import live_story
from fightlog.projections.visibility.entries import SeenEntry
from fightlog.projections.visibility.view import GM, View

from support.paths import DOCS
from support.playing import as_json, fightlog
from support.rulings_table import EXCHANGE, duel, saved
from support.simulation import tables
from support.simulation.player import Player

DARKNESS = "overrule 8 modifier=-2 reason=darkness"
seeds = st.integers(0, 2**32)


def told(fight, entry, view=GM):
    before = fight.timeline.state_before(entry)
    return "\n".join([SeenEntry(entry, before, view).line, *tell(entry, before, view)])


def at_random(seed, lines=25):
    rng = Random(seed)
    player = Player(rng, tables.set_up(Fight(), rng))
    list(player.play(lines))
    return rng, player, player.fight


def random_ruling(rng, player):
    entry = rng.choice(player.fight.timeline.live[1:][-15:])
    change = rng.choice(("modifier=-6", "modifier=6", "roll=4", "roll=17", "roll=9", "defense=16 hit=8"))
    return f"overrule {entry} {change} reason=test"


@settings(max_examples=12)
@given(seeds)
def test_an_overrule_that_changes_nothing_gives_an_equal_state(seed):
    rng, _, fight = at_random(seed)
    before, entry = fight.state, rng.choice(list(fight.live()))
    _, report = fight.declare(f"overrule {entry.number} modifier={entry.command.modifier}").events
    assert fight.state == before
    assert (report.rolls, report.differences, report.skipped, report.queued, report.thrown) == ((),) * 5


@settings(max_examples=12)
@given(seeds)
def test_undo_takes_back_a_whole_overrule_and_redo_brings_it_back(seed):
    rng, player, fight = at_random(seed)
    for _ in range(3):
        before = fight.state, fight.timeline.queue
        if player.try_line(random_ruling(rng, player)):
            after = fight.state, fight.timeline.queue
            fight.undo()
            assert (fight.state, fight.timeline.queue) == before
            fight.redo()
            assert (fight.state, fight.timeline.queue) == after


@settings(max_examples=10)
@given(seeds)
def test_no_refereeing_changes_a_stored_entry_or_the_state_after_it(seed):
    rng, player, fight = at_random(seed, 15)
    kept = {}
    for _ in range(30):
        kept |= {
            e.number: (e.record, fight.state_at(e.number)) for e in fight.entries() if e.number not in kept
        }
        last = fight.last
        lines = (random_ruling(rng, player), "resume", player.line_of_refereeing(), player.line_of_play())
        if not player.try_line(rng.choice(lines)):
            assert fight.last == last
        if not fight.state.begun:
            break
    assert kept == {number: (fight.entry(number).record, fight.state_at(number)) for number in kept}
    assert fight.replay() == fight.state
    assert not check_dice(fight.timeline).wrong
    assert not list(find_drift(fight.timeline))
    assert [entry for entry in live_story(fight.timeline) if entry.parent is not None] == list(fight.live())
    assert all(each.text for each in audit_of(fight.timeline).interventions)


def test_the_report_says_what_changed():
    fight = duel(*EXCHANGE)
    report = told(fight, fight.declare(DARKNESS))
    assert "Aiko's roll for Broadsword goes from success (13 against 14) to failure (13 against 12)" in report
    assert "Bram's roll for Broadsword goes from failure (13 against 10) to success (13 against 14)" in report
    assert "Skipped: #9 Bram dodge roll=12,4" in report
    assert "Bram: hp is 20, not 11; shock is 0, not 4." in report


def test_a_player_hears_nothing_of_another_sides_numbers():
    fight = duel("Aiko attack Bram mode=swing roll=15", "Bram attack Aiko mode=swing roll=16")
    ruling = fight.declare("overrule 8 modifier=1 reason=uphill")
    assert "Queued: #9 Bram attack Aiko mode=swing roll=16" in told(fight, ruling)
    assert "15 against 15" in told(fight, ruling, View("red"))
    assert "16" not in told(fight, ruling, View("red"))
    for_blue = told(fight, ruling, View("blue"))
    assert "The GM overrules #8: uphill." in for_blue
    assert not re.search(r"14|15|Broadsword|modifier", for_blue)


def test_a_preview_stores_nothing_and_rolls_nothing():
    fight = duel("Aiko attack Bram mode=swing roll=13", "Bram dodge roll=5")
    preview = fight.declare("overrule 9 modifier=-4 preview")
    assert (preview.number, fight.last, fight.timeline.seed) == (0, 9, None)
    assert "#9 needs a new roll" in told(fight, preview)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("overrule 8", Invalid),
        ("overrule 8 roll=19", Invalid),
        ('overrule 8 instead="Aiko atack Bram"', Invalid),
        ('overrule 8 instead="Bram pass"', Refused),
        ("overrule 0 modifier=1", Refused),
        ("overrule 11 modifier=1", Refused),
        ("uphold 99", Refused),
    ],
)
def test_a_bad_ruling_leaves_the_log_as_it_was(line, error):
    fight = duel(*EXCHANGE, "mark here")
    with pytest.raises(error):
        fight.declare(line)
    assert fight.last == 11


def test_a_player_can_dispute_but_not_rule():
    fight = duel(*EXCHANGE)
    assert fight.declare("dispute 8 reason=dark", by="Bram").events[0].by == "Bram"
    for line in (DARKNESS, "uphold 8", "dispute 8 by=Aiko", "branch mine"):
        with pytest.raises(Refused) as refusal:
            fight.declare(line, by="Bram")
        assert refusal.value.rules == ("log.player",)


def test_resume_asks_for_each_table_die_in_turn():
    fight = duel("set dice table", "Aiko attack Bram mode=swing roll=13", "Bram dodge roll=5")
    fight.declare('overrule 9 instead="Aiko attack Bram mode=swing location=skull modifier=7"')
    fight.declare('fix 2 "fighter Bram HP=20 Speed=1 side=blue"')
    assert fight.timeline.queue
    line = "resume"
    for purpose, total in (("damage", 5), ("knockdown", 6)):
        with pytest.raises(DiceNeeded) as needed:
            fight.declare(line)
        assert needed.value.purpose == purpose
        line += f" {needed.value.answer(total)}"
    fight.declare(line)
    assert (fight.timeline.queue, fight.get("Bram.hp")) == ((), 8)


def test_a_groups_answer_is_replayed_or_skipped_like_any_other():
    fight = duel("fighter Bran side=blue", EXCHANGE[0], "Bra* dodge roll=12,4")
    fight.declare("overrule 9 modifier=1")
    assert (fight.timeline.queue, fight.get("Bram.hp")) == ((), 11)
    fight.declare("overrule 9 modifier=-2")
    assert (fight.timeline.queue, fight.get("Bram.hp")) == ((), 20)


def test_the_pending_question_follows_a_ruling_in_a_pipe(tmp_path):
    output = fightlog("play", saved(duel(*EXCHANGE), tmp_path), input=f"{DARKNESS}\n").output
    assert output.endswith("Aiko must answer Bram's hit: dodge, parry or take.\n")


def test_resume_can_waive_what_stopped_the_replay():
    fight = duel("Aiko attack Bram mode=swing location=skull roll=15")
    fight.declare('fix 3 "Aiko skill Broadsword 9"')
    assert "roll.minimum" in fight.entry(9).events[1].stopped
    fight.declare("resume waive=roll.minimum")
    assert not fight.timeline.queue


def test_a_dispute_is_settled_only_while_its_overrule_stands():
    fight = duel(*EXCHANGE, "dispute 8 by=Bram", DARKNESS)
    assert not fight.timeline.open_disputes()
    fight.declare('fix 5 "Bram skill Broadsword 13"')
    assert not fight.timeline.open_disputes()
    fight.undo(2)
    fight.declare('fix 5 "Bram skill Broadsword 13"')
    assert list(fight.timeline.open_disputes()) == [11]
    fight.declare("uphold 11")
    assert not fight.timeline.open_disputes()


def test_drift_is_reported_apart_from_the_ruling(monkeypatch):
    fight = duel(*EXCHANGE[:2], "Bram posture kneeling")
    monkeypatch.setattr(wounds.SHOCK.defaults, "most", 2)
    ruling = fight.declare('fix 8 "Aiko attack Bram mode=swing hit=12"')
    assert ruling.events[1].drifted == (9,)
    assert ruling.events[1].drift == (Difference("Bram", "shock", "4", "2"),)
    assert ruling.events[1].differences == ()
    assert "From today's rules alone: Bram: shock is 2, not 4." in told(fight, ruling)


def test_the_live_story_has_rulings_beside_their_entries(tmp_path):
    undone = ("overrule 10 modifier=1", "undo")
    log = saved(duel(*EXCHANGE, *undone, "dispute 8 by=Bram", DARKNESS), tmp_path)
    assert [entry["number"] for entry in as_json("replay", log)][7:] == [16, 14, 15, 17]
    assert "Skipped" not in fightlog("replay", log).output
    fates = {entry["number"]: entry["fate"] for entry in as_json("replay", log, "--all") if entry["fate"]}
    assert fates == {
        8: "replaced by #16",
        9: "skipped by #15",
        10: "replaced by #17",
        11: "undone",
        12: "undone",
    }
    assert "it is replaced by #16" in fightlog("why", log, 8).output
    assert "Skipped: #9" in fightlog("why", log, 15).output


def test_show_lists_the_open_business(tmp_path):
    lines = ("Aiko attack Bram mode=swing roll=15", "Bram pass", "branch uphill", "dispute 9 reason=asleep")
    log = saved(duel(*lines, "overrule 8 modifier=1"), tmp_path)
    shown = fightlog("show", log).output
    for text in (
        "On the branch uphill",
        "disputes #9: asleep",
        "Queued for resume: #9 Bram pass",
        "Bram must",
    ):
        assert text in shown
    data = as_json("show", log)
    assert (data["branch"], data["queue"], data["disputes"][0]["entry"]) == ("uphill", [9], 9)


def test_two_branches_are_listed_and_compared(tmp_path):
    log = saved(duel(*EXCHANGE[:2], "branch lucky from=8", "Bram dodge roll=5", "mark safe"), tmp_path)
    listed = [
        (each["name"], each["live"], each["head"], each["parts_after"]) for each in as_json("branches", log)
    ]
    assert listed == [("main", False, 9, 8), ("lucky", True, 11, None)]
    found = as_json("diff", log, "main", "lucky")
    assert (found["shared"], found["a"]["own"]) == (8, [{"entry": 9, "line": EXCHANGE[1]}])
    assert {"who": "Bram", "path": "hp", "before": "11", "after": "20"} in found["differences"]
    assert as_json("diff", log, 9, "safe")["differences"] == found["differences"]
    assert "(on the branch main)" in fightlog("replay", log, "--all").output
    assert 'Did you mean "lucky"' in fightlog("diff", log, "main", "luky", code=2).output


def test_a_changed_sheet_is_a_difference():
    fight = duel('fix 2 "fighter Bram HP=20 ST=12 side=blue"')
    assert fight.entry(8).events[1].differences == (Difference("Bram", "sheet st", "10", "12"),)


def test_why_names_the_entry_and_rule_behind_a_value(tmp_path):
    fight = duel(*EXCHANGE[:2], "gm set Bram.hp 1", "undo", "gm set Bram.hp +=2", "Bram drop broadsword")
    changes = past.trace(fight, "bram.HP").changes
    assert [(change.entry, change.after) for change in changes] == [(2, "20"), (9, "11"), (12, "13")]
    assert changes[-1].rule == "gm.set"
    log = saved(fight, tmp_path)
    assert (
        "Bram.broadsword.state is dropped, since #13, by the rule"
        in fightlog("why", log, "Bram.broadsword.state").output
    )
    assert as_json("why", log, "turn")["value"] == "Bram"
    assert "20 -> 11" in fightlog("play", log, input="why Bram.hp\n").output
    assert 'Did you mean "posture"' in fightlog("why", log, "Bram.postur", code=2).output


def test_the_walk_through_in_the_docs_runs_as_shown(tmp_path, monkeypatch):
    page = (DOCS / "disputes.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    Path("cellar.fight").write_text(re.search(r"```fight\n(.*?)```", page, re.S)[1])
    transcript = "".join(re.findall(r"```console\n(.*?)```", page, re.S))
    runs = transcript.split("$ fightlog ")[1:]
    assert len(runs) > 5
    for run in runs:
        command, shown = run.split("\n", 1)
        pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
        assert re.fullmatch(pattern, fightlog(*shlex.split(command)).output, re.S), command


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("weapon Club skill=Broadsword damage=sw+1", "damage=3"),
        ("condition dazzled attack=-2", "hit=8"),
        ("condition dazzled attack=-2", "Aiko.hit=8"),
        ("fighter Cato", "initiative=4"),
    ],
)
def test_a_total_that_the_line_would_read_as_its_own_option_is_turned_down(line, total):
    fight = duel(line)
    for ruling in (f"overrule 8 {total}", f'insert 8 "{line}" {total}'.replace("Cato", "Dara")):
        with pytest.raises(Invalid, match="is not the total of a roll"):
            fight.declare(f"{ruling} reason=slip")
    assert fight.last == 8


def test_a_line_of_several_fighters_is_overruled_with_a_total_for_one():
    fight = duel("Aiko,Bram check HT roll=9,10")
    fight.declare("overrule 8 Bram.check=17 reason=misread")
    rolls = [event for event in [*fight.live()][-1].events if isinstance(event, Roll)]
    assert [(roll.who, roll.total) for roll in rolls] == [("Aiko", 9), ("Bram", 17)]
