"""What the page is told that takes the rules to work out."""

import pytest

from fightlog.engine.queries import board
from fightlog.engine.queries.controls import actors, controls
from fightlog.events.words import Hex

from support.hosting import DUEL
from support.playing import played


@pytest.mark.parametrize(
    "lines",
    [DUEL, (*DUEL, "Aiko attack Bram mode=swing hit=9"), ("fighter A hold=spear", "fighter B", "begin")],
)
def test_the_controls_that_can_be_used_are_the_fights_options(lines):
    fight = played(*lines)
    usable = {each.line for each in controls(fight.state, actors(fight.state)[0]) if not each.breaches}
    # On a map, a move is chosen by its hex.
    assert usable == {option for option in fight.options() if " move path=" not in option}


def test_whoever_is_next_has_controls_once_the_maneuver_is_taken():
    assert actors(played(*DUEL).state) == ["Aiko"]
    fight = played(*DUEL, "Aiko evaluate Bram")
    assert actors(fight.state) == ["Aiko", "Bram"]
    swing = next(each for each in controls(fight.state, "Bram") if each.title == "Swing")
    assert (swing.target, swing.chance) == (12, 160 / 216)
    assert fight.declare(swing.line, by="Bram").number == 8


def test_a_foe_beyond_the_nearest_eight_can_be_aimed_at():
    crowd = "fighter Orc count=9 side=blue at=0,6"
    fight = played("fighter Kofi DX=14 at=0,0", "Kofi hold bow loaded", crowd, "gm set Orc9.at 0,20", "begin")
    shots = [each for each in controls(fight.state, "Kofi", "Orc9") if each.title == "Aim"]
    assert [(each.line, each.breaches) for each in shots] == [("Kofi aim Orc9 with=bow", ())]


def test_a_route_goes_round_a_wall_and_pays_for_bad_footing():
    fight = played(*DUEL, "gm set Bram.at 5,5", "terrain wall 0,1 -1,1", "terrain bad-footing 1,1")
    route = board.route(fight.state, fight.state.fighters["Aiko"], Hex(0, 2))
    assert (route.hexes, route.cost, route.points) == (((0, 0), (1, 0), (1, 1), (0, 2)), 4, 6)
    assert board.route(fight.state, fight.state.fighters["Aiko"], Hex(0, 1)) is None


def test_a_long_weapon_reaches_an_arc_in_front_but_not_through_a_wall():
    def reached(fight):
        return {zone.at for zone in board.zones(fight.state, fight.state.fighters["A"]) if zone.reached}

    fight = played("fighter A at=0,0 facing=n", "A hold glaive reach=2")
    assert reached(fight) == {(-2, 1), (-2, 0), (-1, -1), (0, -2), (1, -2), (2, -2), (2, -1)}
    fight.declare("terrain wall 0,-1")
    assert (0, -2) not in reached(fight)
