"""Whole tables, row by row, against the figures as the books print them."""

import pytest

from fightlog.engine import Fight
from fightlog.engine.commands.figures import write_reach
from fightlog.engine.rules.basics import armory
from fightlog.events import HitLanded
from fightlog.events.gear import Damage

DAMAGE = """
1-2 1d-6 1d-5 | 3-4 1d-5 1d-4 | 5-6 1d-4 1d-3 | 7-8 1d-3 1d-2 | 9 1d-2 1d-1 | 10 1d-2 1d | 11 1d-1 1d+1
12 1d-1 1d+2 | 13 1d 2d-1 | 14 1d 2d | 15 1d+1 2d+1 | 16 1d+1 2d+2 | 17 1d+2 3d-1 | 18 1d+2 3d
19 2d-1 3d+1 | 20 2d-1 3d+2 | 21 2d 4d-1 | 22 2d 4d | 23 2d+1 4d+1 | 24 2d+1 4d+2 | 25 2d+2 5d-1
26 2d+2 5d | 27-28 3d-1 5d+1 | 29-30 3d 5d+2 | 31-32 3d+1 6d-1 | 33-34 3d+2 6d | 35-36 4d-1 6d+1
37-38 4d 6d+2 | 39-44 4d+1 7d-1 | 45-49 5d 7d+1 | 50-54 5d+2 8d-1 | 55-59 6d 8d+1 | 60-64 7d-1 9d
65-69 7d+1 9d+2 | 70-74 8d 10d | 75-79 8d+2 10d+2 | 80-84 9d 11d | 85-89 9d+2 11d+2 | 90-94 10d 12d
95-99 10d+2 12d+2 | 100-109 11d 13d | 110-119 12d 14d | 200-209 21d 23d
"""


@pytest.mark.parametrize("row", DAMAGE.strip().replace("\n", " | ").split(" | "))
def test_thrust_and_swing_by_st(row):
    span, *expected = row.split()
    ends = [int(st) for st in span.split("-")]
    for st in range(ends[0], ends[-1] + 1):
        assert [Damage("", *armory.st_damage(st, base)).roll for base in ("thr", "sw")] == expected


def test_basic_lift_is_in_whole_pounds_from_ten():
    assert [armory.lift_at(st) for st in (1, 7, 8, 10, 11, 13, 20)] == [0.2, 9.8, 13, 20, 24, 34, 80]


# Weight, Fast-Draw specialties, and modes: skill, name, damage, reach and Parry (or Acc and range), ST.
STARTERS = {
    "dagger": (
        0.25,
        "Knife",
        "Knife thrust thr-1 imp C -1 5",
        "Thrown Weapon (Knife) thrown thr-1 imp 0 x0.5/x1 5",
    ),
    "knife": (
        1,
        "Knife",
        "Knife swing sw-2 cut C,1 -1 6",
        "Knife thrust thr imp C -1 6",
        "Thrown Weapon (Knife) thrown thr imp 0 x0.8/x1.5 6",
    ),
    "shortsword": (2, "Sword", "Shortsword swing sw cut 1 0 8", "Shortsword thrust thr imp 1 0 8"),
    "broadsword": (3, "Sword", "Broadsword swing sw+1 cut 1 0 10", "Broadsword thrust thr+2 imp 1 0 10"),
    "rapier": (2.75, "Sword", "Rapier thrust thr+1 imp 1-2 0F 9"),
    "bastard-sword": (
        5,
        "Sword, Two-Handed Sword",
        "Broadsword swing sw+1 cut 1-2 0U 11",
        "Broadsword thrust thr+2 imp 2 0U 11",
        "Two-Handed Sword swing sw+2 cut 1-2 0 10†",
        "Two-Handed Sword thrust thr+3 imp 2 0 10†",
    ),
    "greatsword": (
        7,
        "Two-Handed Sword",
        "Two-Handed Sword swing sw+3 cut 1-2 0 12†",
        "Two-Handed Sword thrust thr+3 imp 2 0 12†",
    ),
    "force-sword": (2, "Force Sword", "Force Sword swing 8d(5) burn 1-2 0 3"),
    "axe": (4, "", "Axe/Mace swing sw+2 cut 1 0U 11"),
    "pick": (3, "", "Axe/Mace swing sw+1 imp 1 0U 10"),
    "great-axe": (8, "", "Two-Handed Axe/Mace swing sw+3 cut 1-2* 0U 12‡"),
    "glaive": (8, "", "Polearm swing sw+3 cut 2-3* 0U 11‡", "Polearm thrust thr+3 imp 1-3* 0U 11†"),
    "halberd": (12, "", "Polearm swing sw+5 cut 2-3* 0U 13‡", "Polearm thrust thr+3 imp 1-3* 0U 12†"),
    "spear": (
        4,
        "",
        "Spear thrust thr+2 imp 1* 0 9",
        "Thrown Weapon (Spear) thrown thr+3 imp 2 x1/x1.5 9",
        "Spear thrust thr+3 imp 1-2* 0 9†",
        "Staff swing sw+2 cr 1-2 2 9†",
        "Staff thrust thr+2 cr 1-2 2 9†",
    ),
    "quarterstaff": (4, "", "Staff swing sw+2 cr 1-2 2 7†", "Staff thrust thr+2 cr 1-2 2 7†"),
    "tonfa": (1.5, "Tonfa", "Tonfa swing sw cr 1 0 7", "Tonfa thrust thr cr C,1 0 7"),
    "kusari": (5, "Flexible", "Kusari swing sw+2 cr 1-4* -2U 11"),
    "shuriken": (0.1, "Shuriken", "Thrown Weapon (Shuriken) thrown thr-1 cut 1 x0.5/x1 5"),
    "bow": (2, "", "Bow shoot thr+1 imp 2 x15/x20 10†"),
    "arrow": (0.1, "Arrow"),
    "shield": (15, "", "Shield thrust thr cr 1 None 0"),
}


def written(mode):
    if ranged := mode.ranged:
        times = "x" * ranged.by_st
        figures = f"{ranged.acc} {times}{ranged.half:g}/{times}{ranged.far:g}"
    else:
        reach = write_reach(mode.reach) + "*" * mode.awkward
        figures = f"{reach} {mode.parry}{'U' * mode.unbalanced}{'F' * mode.fencing}"
    return f"{mode.skill} {mode.name} {mode.damage} {figures} {mode.st}{mode.mark}"


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_weapon(name):
    gear = armory.STARTERS[name]
    assert (gear.weight, ", ".join(armory.specialties(gear)), *map(written, gear.modes)) == STARTERS[name]
    assert gear.db == (2 if name == "shield" else 0)
    assert any(mode.sticks for mode in gear.modes) == (name == "pick")


def test_a_bow_is_bulky():
    assert armory.STARTERS["bow"].modes[0].ranged.bulk == -7


def test_every_random_hit_location():
    fight = Fight()
    for line in ("fighter Aiko DX=12", "fighter Bram", "begin", "Aiko attack Bram location=random roll=9"):
        fight.declare(line)
    found = []
    for total in range(3, 19):
        events = fight.declare(f"Bram take hit-location={total} which-side=4 damage=0").events
        found += [event.location for event in events if isinstance(event, HitLanded)]
        fight.undo()
    assert found == [
        *("skull", "skull", "face", "right-leg", "right-leg", "right-arm", "torso", "torso"),
        *("groin", "left-arm", "left-leg", "left-leg", "left-hand", "left-foot", "neck", "neck"),
    ]
