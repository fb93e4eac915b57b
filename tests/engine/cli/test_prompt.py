"""The prompt on a terminal, driven key by key."""

import asyncio
from pathlib import Path

import click
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from fightlog.engine import Fight
from fightlog.engine.cli import prompt

SETUP = (
    "fighter Aiko ST=11 DX=13 HT=12 side=party",
    "fighter Orc HP=20 count=3 hold=axe side=foes",
    "Aiko skill Broadsword 16",
    "Aiko hold broadsword",
    "set dice table",
    "begin",
)
ENTER, TAB, UP, CTRL_C, CTRL_D = "\r", "\t", "\x1b[A", "\x03", "\x04"


@pytest.fixture(autouse=True)
def history(tmp_path, monkeypatch):
    monkeypatch.setattr(click, "get_app_dir", lambda name: str(tmp_path / "data" / name))
    return tmp_path / "data" / "fightlog" / "history"


@pytest.fixture
def fight(tmp_path):
    with Fight.open(tmp_path / "ford.fightlog", create=True) as fight:
        for line in SETUP:
            fight.declare(line)
        yield fight


def press(fight, keys, then=None):
    """The lines declared. `then` gets the prompt's buffer as it waits, and gives the keys that follow."""
    before = fight.last
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        keyboard = prompt.Prompt(fight)
        pipe.send_text(keys)
        if then is None:
            pipe.close()
        else:
            app, watch = keyboard._lines.app, keyboard._start_watching

            async def go_on():
                try:
                    pipe.send_text(await asyncio.wait_for(then(app.current_buffer), 30))
                finally:
                    pipe.close()

            def start():
                keyboard._start_watching = watch
                watch()
                app.create_background_task(go_on())

            keyboard._start_watching = start
        keyboard.run()
    return [entry.line for entry in fight.entries()][before:]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


@pytest.mark.parametrize("keys", ["att orc3 sw neck 9\rdod 12 6\r", "att orc3 sw neck\r9\rdod\r12\r6\r"])
def test_an_attack_and_its_defense_with_table_dice_take_at_most_30_keys(fight, capsys, keys):
    assert len(keys) <= 30
    fight.declare("gm set Orc3.hp 40")
    fight.declare("Orc3 armor neck 2")
    attack, defense = press(fight, keys)
    assert attack.startswith("Aiko attack Orc3 mode=swing location=neck") and defense.startswith("Orc3 dodge")
    assert fight.get("Orc3.hp") == 40 - (6 - 2) * 2
    assert "> Aiko attack Orc3 mode=swing location=neck" in capsys.readouterr().out


def test_each_question_says_who_rolls_what_against_what(fight, capsys):
    press(fight, "att o1 sw\r9\rdod\r12\r4\r")
    asked = [line for line in capsys.readouterr().out.splitlines() if " rolls " in line]
    assert asked == [
        "Aiko rolls 3d for Broadsword, against 16.",
        "Orc1 rolls 3d for Dodge, against 8.",
        "Aiko rolls 1d+2 cut damage.",
    ]


def test_with_one_side_at_the_table_only_that_side_is_asked(fight, capsys):
    press(fight, "seed 1\rset dice engine\rset dice table side=party\rpass\rcheck dx\rai check dx\r9\r")
    shown = capsys.readouterr().out
    assert "Orc1 rolls DX" in shown and "Aiko rolls DX: 9" in shown
    assert shown.count("rolls 3d") == 1


def test_ctrl_c_drops_a_line_or_a_half_answered_one(fight):
    keys = f"pass{CTRL_C}att o1 sw 9\rdod\r12\r{CTRL_C}dod 5\r"
    assert press(fight, keys) == ["Aiko attack Orc1 mode=swing hit=9", "Orc1 dodge defense=5"]


@pytest.mark.parametrize("keys", ["", "att ai\r"])
def test_ctrl_d_leaves_with_everything_kept(fight, tmp_path, keys):
    assert press(fight, f"pass\r{keys}{CTRL_D}pass\r") == ["Aiko pass"]
    with Fight.open(tmp_path / "ford.fightlog") as reopened:
        assert reopened.state.turn == "Orc1"


def test_tab_completes_a_word(fight):
    async def then(buffer):
        await until(lambda: buffer.text == "Aiko evaluate ")
        return f"Orc2{ENTER}"

    assert press(fight, f"Aiko ev{TAB}", then) == ["Aiko evaluate Orc2"]


def test_pasted_lines_stop_at_the_first_that_fails(fight):
    assert press(fight, "\x1b[200~pass\npass\nfly\npass\x1b[201~\r") == ["Aiko pass", "Orc1 pass"]


def test_history_outlasts_the_prompt_but_never_holds_a_seed(fight, history):
    press(fight, "note the bell rings\rseed swordfish\rsee swordfish\rsed swordfish\r")
    assert "the bell" in history.read_text() and "swordfish" not in history.read_text()

    async def then(buffer):
        await until(lambda: buffer.history.get_strings())
        return UP + ENTER

    assert press(fight, "", then) == ["note the bell rings"]


def test_play_goes_on_where_no_history_can_be_kept(fight, history):
    Path(history.parent.parent).write_text("a file, where the folder would be")
    assert press(fight, "pass\r") == ["Aiko pass"]


def test_what_another_process_appends_shows_up_unasked(fight, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(prompt, "POLL_SECONDS", 0.01)

    async def then(buffer):
        with Fight.open(tmp_path / "ford.fightlog") as other:
            other.declare("Aiko attack Orc2 mode=swing hit=9")
        await until(lambda: "Orc2 must answer" in capsys.readouterr().out)
        return "dod 5\r"

    assert press(fight, "", then)[-1] == "Orc2 dodge defense=5"


def test_the_status_line_has_the_round_the_turn_and_what_is_pending(fight):
    assert prompt.status_line(fight) == "Round 1 | Aiko's turn"
    fight.declare("Aiko attack Orc2 mode=swing hit=9")
    assert "Orc2 must answer" in prompt.status_line(fight)
    fight.declare("Orc2 dodge defense=5")
    fight.declare("dispute 7 by=Orc2")
    assert prompt.status_line(fight).endswith("maneuver taken, Orc1 is next | disputed: #7")
