"""`play` with someone at the keyboard."""

import pytest

from fightlog.engine import Fight
from fightlog.engine.cli.playing import Keyboard

SETUP = ["fighter Aiko DX=13", "fighter Bram", "Aiko skill Broadsword 15", "Aiko hold broadsword", "begin"]


@pytest.fixture
def fight(tmp_path):
    with Fight.open(tmp_path / "duel.fightlog", create=True) as fight:
        for line in SETUP:
            fight.declare(line)
        yield fight


def type_in(fight, *keys):
    """Each key is a line, an exception for a control key, or a function that gives the line. Then Ctrl-D."""
    pending = list(keys)

    def read(label=None):
        key = pending.pop(0) if pending else EOFError()
        if isinstance(key, BaseException):
            raise key
        return key() if callable(key) else key

    keyboard = Keyboard(fight)
    keyboard.read_line = keyboard.read_total = read
    keyboard.run()
    return [entry.line for entry in fight.entries()][len(SETUP) :]


def test_no_error_ends_the_session_but_quit_does(fight, capsys):
    errors = ["Aiko fly", "Bram pass", "why 99", "help fly", "expect round 4", KeyboardInterrupt()]
    assert type_in(fight, *errors, "Aiko pass", "quit", "Bram pass") == ["Aiko pass"]
    kinds = [line.split(":")[0] for line in capsys.readouterr().err.splitlines() if line[0] != " "]
    assert kinds == ["Invalid", "Refused", "Invalid", "Invalid", "Failed"]


def test_table_dice_are_asked_for_and_a_mistyped_total_loses_nothing(fight, capsys):
    type_in(fight, "set dice table", "Aiko attack Bram mode=swing", "9", "Bram dodge", "14", "x", "99", "2")
    shown = capsys.readouterr().out
    assert "against 15" in shown and "cannot roll 99" in shown
    assert fight.get("Bram.hp") == 7


@pytest.mark.parametrize("key", ["", KeyboardInterrupt()])
def test_giving_no_total_declares_nothing(fight, key):
    kept = type_in(fight, "set dice table", "Aiko attack Bram mode=swing", key, "Aiko pass")
    assert kept == ["set dice table", "Aiko pass"]


def test_what_someone_else_declared_is_told_before_a_line_is_taken(fight, tmp_path, capsys):
    def meanwhile():
        with Fight.open(tmp_path / "duel.fightlog") as other:
            other.declare("Aiko drop broadsword")
        return "Aiko pass"

    assert type_in(fight, meanwhile) == ["Aiko drop broadsword"]
    shown = capsys.readouterr()
    assert "moved on" in shown.err and "#6   > Aiko drop broadsword" in shown.out


def test_why_alone_explains_the_last_roll(fight, capsys):
    type_in(fight, "Aiko attack Bram mode=swing hit=16", "Bram pass", "why")
    assert "15  needed; rolled 16" in capsys.readouterr().out


def test_a_fighter_may_be_named_like_a_lookup(fight):
    assert type_in(fight, "fighter Show", "Show skill Knife 12", "show") == [
        "fighter Show",
        "Show skill Knife 12",
    ]
