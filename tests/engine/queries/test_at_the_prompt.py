"""Whose line it is, where bare numbers go, and what is shown of one fighter."""

import pytest

from fightlog.engine import Fight, Invalid, Refused
from fightlog.engine.cli.profile import profile_rows
from fightlog.engine.queries.shortcuts.shorthand import expand
from fightlog.projections.reports.summary import summarize
from fightlog.projections.reports.text_map import draw_map
from fightlog.projections.visibility.view import GM

SETUP = (
    "fighter Aiko DX=13 side=party",
    "fighter Bram DR=2 side=foes",
    "Aiko hold broadsword",
    "Aiko hold dagger hands=off",
    "Bram hold dagger",
    "Bram carry knife",
    "Bram skill Knife 14",
    "Bram skill Fast-Draw 12",
    "begin",
)
MISS = "Aiko attack Bram with=broadsword mode=swing hit=16"


def after(*lines):
    fight = Fight()
    for line in lines:
        fight.declare(line)
    return fight


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("drop dagger", "Bram drop dagger"),
        ("drop broadsword", "Aiko drop broadsword"),
        ("drop dagger off", "Aiko drop dagger hands=off"),
        ("end", "Aiko end"),
        ("dist a foes 3", "distance Aiko foes 3"),
        ("move clo=a", "Bram move closer=Aiko"),
    ],
)
def test_a_line_is_for_the_one_in_the_prompt_or_else_whoever_can(short, full):
    assert expand(after(*SETUP, MISS), short) == full


def test_a_spare_number_is_not_called_a_second_roll_to_hit():
    fight = after(*SETUP, MISS, "gm set Bram.hp 0")
    assert expand(fight, "att Aiko thr 10").endswith("hit=10")
    with pytest.raises(Invalid, match="no roll for 9"):
        expand(fight, "att Aiko thr 10 9")


def test_a_fighter_is_shown_with_defenses_dr_and_skills():
    rows = profile_rows(after(*SETUP, "Bram skill jump-kick 11").state, "Bram")
    assert rows == {
        "Dodge": "8",
        "Parry": "9 with dagger; 8 with bare hand",
        "Block": "none",
        "DR": "4 skull; 2 elsewhere",
        "skills": "fast-draw=12, knife=14",
        "techniques": "jump-kick=11",
    }


def test_a_letter_on_the_map_outlasts_the_order_of_turns_and_a_namesake():
    fight = after("fighter Abe at=0,0", "fighter Aiko DX=14 at=0,2")
    for line in ("note ready", "begin", "gm set Abe.status fled"):
        fight.declare(line)
        assert any(row.startswith("[Ai] Aiko") for row in draw_map(summarize(fight.state, GM)))


@pytest.mark.parametrize(
    "line", ["distance Aiko Bram 1", "Aiko throw dagger Bram range=1", "Aiko throw dagger range=1"]
)
def test_a_player_cannot_say_how_far_against_the_gm(line):
    with pytest.raises(Refused, match=r"[Oo]nly the GM"):
        after(*SETUP, "distance party foes 7").declare(line, by="Aiko")
