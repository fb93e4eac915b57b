"""The summary and the map that `show` prints."""

from attrs import asdict

from fightlog.engine import Fight
from fightlog.projections.reports.summary import summarize
from fightlog.projections.reports.text_map import draw_map
from fightlog.projections.visibility.view import GM, View


def summary_of(*lines, view=GM):
    fight = Fight()
    for line in lines:
        fight.declare(line)
    return summarize(fight.state, view)


WAITING = (
    "fighter Bram side=blue",
    "fighter Aiko DX=13 HP=37 side=red",
    "Aiko hold glaive reach=2",
    "Aiko carry dagger count=3",
    "begin",
    'Aiko wait for="the bell rings" do="attack with=glaive mode=swing"',
)


def test_a_summary_has_fighters_in_turn_order_with_hands_gear_and_waits():
    aiko, bram = summary_of(*WAITING).fighters
    assert (aiko.name, bram.name) == ("Aiko", "Bram")
    assert [(item.name, item.hands, item.state, item.reach) for item in aiko.held] == [
        ("glaive", "both", "ready", 2)
    ]
    assert [(item.name, item.count) for item in aiko.stowed] == [("dagger", 3)]
    assert (aiko.maneuver, aiko.wait.text, aiko.wait.response) == ("wait", "the bell rings", "attack")


def test_another_side_sees_what_is_in_hand_but_no_number_wait_or_stowed_item():
    secrets = ("37", "dagger", "bell", "wait")

    def told(side):
        aiko = asdict(summary_of(*WAITING, view=View(side)).fighters[0])
        return [word for word in ("glaive", *secrets) if word in str(list(aiko.values()))]

    assert told("red") == ["glaive", *secrets]
    assert told("blue") == ["glaive"]


def test_a_fight_without_hexes_has_no_map():
    assert draw_map(summary_of(*WAITING)) == []


PICTURE = r"""
        ______        ______
 ______/ 0,-1 \______/ 2,-2 \
/ -1,0 \______/######\______/
\______/[A]se \######/ 2,-1 \
/ -1,1 \______/[An]nw\______/
\______/ 0,1  \______/ (An) \
/ -1,2 \~~*~~~/ 1,1  \______/
\______/      \______/

[A] Aiko at 0,0, facing se
[An] Anna at 1,0 and 2,0, facing nw
[X]ne is X, facing ne; (X) is the second hex of X; # wall; ~ bad footing; * an item
"""


def test_the_map_shows_facing_lying_terrain_and_items():
    summary = summary_of(
        "fighter Aiko at=0,0 facing=se",
        "fighter Anna at=1,0 facing=nw",
        "terrain wall 1,-1",
        "terrain bad-footing 0,1",
        "place axe at=0,1",
        "gm set Anna.posture prone",
    )
    assert draw_map(summary) == PICTURE.splitlines()[1:]


def test_far_flung_fighters_do_not_make_the_map_huge():
    summary = summary_of(*(f"fighter Orc{n} at={n * 90},{-n * 70} facing=n" for n in range(10)))
    lines = draw_map(summary)
    assert len(lines) < 50 and max(map(len, lines)) < 80
    assert "[O9] Orc9 at 810,-630, facing n (too far off to draw)" in lines
    assert sum("[O1]n" in line for line in lines) == 1


def test_a_long_wall_is_drawn_only_as_far_as_a_terminal_is_wide():
    wall = " ".join(f"{q},{-q // 2}" for q in range(1, 60))
    lines = draw_map(summary_of("fighter Aiko at=0,0 facing=n", f"terrain wall {wall}"))
    assert 60 < max(map(len, lines)) < 80
    assert "beyond what is drawn" in lines[-1]
