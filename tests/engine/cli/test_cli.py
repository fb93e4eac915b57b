"""The commands, as a GM or a bot calls them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fightlog.engine import Fight
from fightlog.engine.cli import COMMANDS

from support.paths import ROOT
from support.playing import as_json, fightlog

MAREN = ROOT / "tests" / "sheets" / "maren.gcs"

SETUP = """\
fighter Aiko ST=11 DX=13 HT=11 side=red
fighter Bram HP=17 side=blue
Aiko skill Broadsword 15
Aiko skill "Fast-Draw (Knife)" 14
Aiko hold broadsword
Aiko carry dagger
Bram carry axe
begin
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def log():
    fight = Fight()
    for line in SETUP.splitlines():
        fight.declare(line)
    fight.save_as("duel.fightlog")
    return "duel.fightlog"


def lines_in(log):
    with Fight.open(log, read_only=True) as fight:
        return [entry.line for entry in fight.entries()]


def script(text):
    Path("duel.fight").write_text(text, "utf-8")
    return "duel.fight"


def test_help_lists_every_command_and_a_typo_gets_the_nearest():
    listed = fightlog("--help").stdout.split("Commands:")[1]
    assert [line.split()[0] for line in listed.strip().splitlines()] == list(COMMANDS)
    assert 'Did you mean "show"?' in fightlog("shw", code=2).stderr
    assert fightlog("--version").stdout.startswith("fightlog 0.")


def test_the_demo_keeps_a_log_that_plays_on_and_never_overwrites_one():
    shown = fightlog("demo").stdout
    assert "> undo" in shown and "fast-draw.off-hand" in shown
    assert 'fightlog do demo.fightlog "Aiko dodge"' in shown
    fightlog("do", "demo.fightlog", "Aiko dodge")
    assert "demo-2.fightlog" in fightlog("demo").stdout
    assert lines_in("demo.fightlog") == [*lines_in("demo-2.fightlog"), "Aiko dodge"]


def test_run_never_overwrites_and_checks_before_it_plays(log):
    before = Path(log).read_bytes()
    result = fightlog("run", script(SETUP), "--log", log, code=2)
    assert "already exists" in result.stderr and result.stdout == ""
    assert Path(log).read_bytes() == before


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [("Bram pass", 1, "[turn.order]"), ("expect Aiko.hp 3", 1, "but it is 11"), ("Aiko fly", 2, "Invalid")],
)
def test_run_keeps_what_was_played_before_a_failing_line(line, code, said):
    result = fightlog("run", script(f"{SETUP}{line}\nAiko pass\n"), "--log", "new.fightlog", code=code)
    assert result.stderr.startswith("duel.fight:9: ") and said in result.stderr
    assert "Kept 8 entries in new.fightlog" in result.stderr
    assert lines_in("new.fightlog") == SETUP.splitlines()


@pytest.mark.parametrize(
    "content",
    [None, b"", b"# only a comment\n", MAREN.read_bytes(), b"Dear diary,\n"],
    ids=["missing", "empty", "comment", "sheet", "prose"],
)
def test_run_creates_no_log_from_what_is_not_a_script(content):
    if content is not None:
        Path("duel.fight").write_bytes(content)
    fightlog("run", "duel.fight", "--log", "new.fightlog", code=2)
    assert not Path("new.fightlog").exists()


def test_test_records_then_compares_and_goes_on_after_a_failure():
    script(SETUP)
    assert "no recorded events" in fightlog("test", ".").stdout
    assert "Recorded duel.events" in fightlog("test", ".", "--update").stdout
    Path("later.fight").write_text(SETUP)
    script(SETUP.replace("HP=17", "HP=16"))
    result = fightlog("test", ".", code=1)
    assert "2 scripts: 1 failed, 1 passed" in result.stdout
    assert "- > fighter Bram HP=17 side=blue\n  + > fighter Bram HP=16 side=blue" in result.stderr


def test_test_fails_when_it_finds_no_script():
    assert "no .fight script" in fightlog("test", ".", code=2).stderr


def test_do_stops_at_the_first_line_that_fails_and_keeps_those_before(log):
    result = fightlog("do", log, "Aiko pass", "Aiko pass", "Bram pass", code=1)
    assert result.stdout.startswith("#9 ") and "[turn.order]" in result.stderr
    assert lines_in(log)[8:] == ["Aiko pass"]


def test_a_mistyped_line_gets_a_caret_and_leaves_the_log_as_it_was(log):
    before = Path(log).read_bytes()
    message, line, caret = fightlog("do", log, "Aiko attack Brem", code=2).stderr.splitlines()
    assert 'Did you mean "Bram"?' in message
    assert line[caret.index("^") :] == "Brem"
    assert Path(log).read_bytes() == before


def test_a_bot_is_told_which_die_is_needed_and_how_to_give_it(log):
    line = "Aiko attack Bram mode=swing"
    reply = as_json("do", log, "set dice table", line, code=1)
    assert [entry["number"] for entry in reply["entries"]] == [9]
    assert (reply["error"]["kind"], reply["error"]["target"]) == ("dice-needed", 15)
    assert as_json("do", log, f"{line} {reply['error']['answer']}9")["state"]["pending"] == "Bram"


def test_a_player_sees_only_their_own_sides_numbers(log):
    fightlog("do", log, "Aiko attack Bram mode=swing hit=9", "Bram take damage=3", "Bram pass")
    reply = as_json("do", log, "Aiko pass", "--by", "aiko")
    aiko, bram = reply["state"]["fighters"]
    assert aiko["hp"] == {"now": 11, "full": 11}
    assert (bram["hp"], bram["stowed"]) == (None, None)
    assert "events" not in reply["entries"][0]
    assert as_json("do", log, "undo", "--by", "Aiko", code=1)["error"]["rules"] == ["log.player"]


def test_a_player_is_not_told_the_target_of_a_foes_roll(log):
    fightlog("do", log, "gm set Bram.hp 0", "Aiko pass", "Bram pass")
    fightlog("do", log, "Bram defend-with dodge", "set dice table")
    error = as_json("do", log, "Aiko attack Bram mode=swing hit=9", "--by", "Aiko", code=1)["error"]
    assert (error["who"], error["target"]) == ("", None)
    assert "against" not in error["message"]


def test_show_gives_the_state_now_or_at_a_mark(log):
    fightlog("do", log, "mark opening", "Aiko attack Bram mode=swing hit=9", "Bram take damage=3")
    shown = fightlog("show", log).stdout
    assert "13/17" in shown and "shock -4 next turn" in shown and "broadsword (ready, main hand)" in shown
    assert as_json("show", log, "--at", "opening")["fighters"][1]["hp"]["now"] == 17
    fightlog("show", log, "--at", "99", code=2)


def test_replay_picks_entries_by_liveness_round_and_fighter(log):
    lines = ["Aiko drop broadsword", "undo", "Aiko pass", "Bram ready axe", "Aiko evaluate Bram"]
    fightlog("do", log, *lines)

    def numbers(*options):
        return [entry["number"] for entry in as_json("replay", log, *options)]

    assert numbers()[8:] == [11, 12, 13]
    assert numbers("--all")[8:] == [9, 10, 11, 12, 13]
    assert numbers("--round", "1") == [8, 11, 12]
    assert numbers("--round", "2") == [13]
    assert numbers("--who", "bram") == [2, 7, 12, 13]
    assert "#9   > Aiko drop broadsword  (undone)" in fightlog("replay", log, "--all").stdout


def test_a_ruling_shows_the_entries_that_it_decided_again_and_a_preview_keeps_none(log):
    fightlog(
        "do",
        log,
        "Aiko attack Bram mode=swing hit=9",
        "Bram dodge defense=5",
        "dispute 9 by=Bram reason=dark",
    )
    assert "Bram disputes #9: dark" in fightlog("show", log).stdout
    ruling = "overrule 9 modifier=-2 reason=dark"
    assert fightlog("do", log, f"{ruling} preview").stdout.startswith("preview ")
    entries = as_json("do", log, ruling)["entries"]
    assert [(entry["number"], entry["replaces"]) for entry in entries] == [(12, None), (13, 9), (14, 10)]
    assert "replaced by #13" in fightlog("why", log, "9").stdout


def test_replay_never_shows_the_seed(log):
    fightlog("do", log, "seed swordfish")
    assert "swordfish" not in fightlog("replay", log).stdout + fightlog("replay", log, "--json").stdout


def test_why_gives_the_working_and_says_if_it_was_undone(log):
    fightlog("do", log, "Aiko fast-draw dagger hands=off roll=12", "undo")
    working = fightlog("why", log, "9").stdout
    assert "-4  off hand" in working and "it is undone" in working
    assert as_json("why", log, "#9")["rolls"][0]["target"] == 10


@pytest.mark.parametrize("command", [["show"], ["replay"], ["why", "1"], ["do", "Aiko pass"], ["play"]])
def test_a_file_that_is_no_sound_log_gets_one_message_and_is_left_alone(log, command):
    for content in (b"", SETUP.encode(), Path(log).read_bytes()[:5000]):
        Path("bad").write_bytes(content)
        result = fightlog(command[0], "bad", *command[1:], code=2)
        assert result.stdout == "" and len(result.stderr.splitlines()) == 1
        assert Path("bad").read_bytes() == content


@pytest.mark.parametrize("command", [["show"], ["replay"], ["why", "1"], ["do", "begin"], ["sheet"]])
def test_a_missing_file_is_not_created(command):
    assert "nowhere" in fightlog(command[0], "nowhere", *command[1:], code=2).stderr
    assert list(Path().iterdir()) == []


def test_piped_play_can_stop_in_the_middle_of_a_defense_and_resume():
    fightlog(
        "play", "new.fightlog", input=f"\ufeff{SETUP}Aiko attack Bram mode=swing hit=9\r\nquit\nBram take\n"
    )
    result = fightlog(
        "play", "new.fightlog", input="Bram take damage=3\nexpect Bram.hp 13\nwhy #9\nhelp take\n"
    )
    assert result.stdout.index("Bram must answer") < result.stdout.index("#10 ")
    assert "15  Broadsword" in result.stdout and "NAME take" in result.stdout


@pytest.mark.parametrize(
    ("lines", "code", "said", "kept"),
    [
        ("Bram pass\n\nAiko pass", 1, "line 1: Refused", 0),
        ("Bram pass\nshow", 1, "line 1: Refused", 0),
        ("Bram pass\nexpect refused\nAiko pass\nexpect round 5", 1, "line 4: Failed", 1),
        ("Aiko pass\nwhy 99\nBram pass", 2, "line 2: Invalid", 1),
        ("set dice table\nAiko attack Bram mode=swing\nBram dodge", 1, "line 2: Dice needed", 1),
        ("set dice table\nAiko attack Bram mode=swing\n19\n9", 2, "cannot roll 19", 1),
        ("set dice table\nAiko attack Bram mode=swing # high\n9\nexpect pending Bram", 0, "", 2),
    ],
)
def test_piped_play_ends_at_the_first_error(log, lines, code, said, kept):
    assert said in fightlog("play", log, input=lines, code=code).stderr
    assert len(lines_in(log)) == 8 + kept


def test_a_sheet_shows_what_is_read_and_what_is_left_out():
    document = json.loads(MAREN.read_bytes())
    document["traits"].append({"name": "Fear of Geese"})
    Path("maren.gcs").write_text(json.dumps(document))
    found = as_json("sheet", "maren.gcs")
    shown = " ".join(fightlog("sheet", "maren.gcs").stdout.split())
    assert found["inert_traits"] == ["Fear of Geese"]
    assert all(
        text in shown.split("Left out")[1] for text in ("no effect here: Fear of Geese", "Tin Whistle")
    )
    for text in (kit["gear"]["name"] for kit in found["kit"]):
        assert text in shown
    assert set(found["jump_inches"]) == {"standing high", "running high", "standing broad", "running broad"}
    assert all(jump["halved"] == jump["full"] // 2 > 0 for jump in found["jump_inches"].values())
    assert as_json("sheet", MAREN.with_name("armory.eqp"))["kind"] == "library"


def test_rules_looks_up_a_rule_a_subject_or_the_settings():
    assert fightlog("rules", "Fast-Draw.Off-Hand").stdout.startswith("fast-draw.off-hand\n")
    assert {line.split(".")[0] for line in fightlog("rules", "grip").stdout.splitlines()} == {"grip"}
    assert "set dice engine" in fightlog("rules", "settings").stdout
    assert 'Did you mean "grip.defensive"?' in fightlog("rules", "grip.defnsive", code=2).stderr


def test_the_rule_index_in_the_docs_is_current():
    page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert page == fightlog("rules", "--markdown").stdout, "Run: fightlog rules --markdown > docs/rules.md"


def test_output_holds_no_control_characters_and_no_color_off_a_terminal(log):
    for args in (["do", log, "Aiko \x1b[2J pass"], ["show", "\x1b[2J\nx"], ["show", log, "\x1b[2J"]):
        result = fightlog(*args, code=2, color=True)
        assert "\x1b" not in result.output and "\nx" not in result.output
    assert "\x1b" not in fightlog("show", log, color=True).stdout


def test_a_console_without_daggers_gets_asterisks():
    lines = "weapon maul mode=swing skill=Axe/Mace damage=sw+4 type=cr reach=1 ST=13‡\nfighter Zoë ST=9 # †\n"
    shown = fightlog("run", script(lines), charset="ascii").stdout
    assert "ST=13**" in shown and "fighter Zoe ST=9 # *" in shown


def test_a_fault_of_our_own_and_ctrl_c_give_no_traceback(log, monkeypatch):
    for error, code in ((ZeroDivisionError("oops"), 70), (KeyboardInterrupt(), 130)):

        def fail(*args, error=error, **kwargs):
            raise error

        monkeypatch.delenv("FIGHTLOG_DEBUG", raising=False)
        monkeypatch.setattr(Fight, "declare", fail)
        assert len(fightlog("do", log, "Aiko pass", code=code).stderr.splitlines()) <= 1


def test_a_closed_pipe_does_not_stop_the_fight():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "fightlog.engine.cli", "run", script(SETUP), "--log", "new.fightlog"]
    finished = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (0, b"")
    assert lines_in("new.fightlog") == SETUP.splitlines()


def test_do_imports_nothing_that_it_does_not_need(log):
    command = [sys.executable, "-v", "-m", "fightlog.engine.cli", "do", log, "Aiko pass"]
    trace = subprocess.run(command, capture_output=True, check=True).stderr.decode(errors="replace")
    imported = {line.split("'")[1] for line in trace.splitlines() if line.startswith("import '")}
    assert "fightlog.engine.cli.doing" in imported
    assert not imported & {
        "rich",
        "wcwidth",
        "charset_normalizer",
        "prompt_toolkit",
        "fightlog.engine.formats.sheets",
        "fightlog.engine.cli.playing",
    }
