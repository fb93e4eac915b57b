"""Hex geometry, and `to=` against a search of every path."""

import random
from functools import cache

import pytest

from fightlog.engine import Fight, Refused
from fightlog.engine.rules.basics import hexes
from fightlog.events.turns import Moved
from fightlog.events.words import Hex

ORIGIN = Hex(0, 0)
WAYS = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}
COMPASS = list(WAYS)


def within(radius):
    span = range(-radius, radius + 1)
    return [Hex(q, r) for q in span for r in span if abs(q + r) <= radius]


def test_each_direction_leads_to_its_axial_neighbor_and_back():
    for way, offset in WAYS.items():
        there = hexes.neighbor(ORIGIN, way)
        assert there == Hex(*offset)
        assert hexes.toward(ORIGIN, there) == way
        assert hexes.neighbor(there, hexes.turned(way, 3)) == ORIGIN


def test_distance_is_the_fewest_hexes_walked():
    reached = {ORIGIN}
    for yards in range(1, 6):
        ring = {hexes.neighbor(at, way) for at in reached for way in WAYS} - reached
        assert {hexes.distance(ORIGIN, at) for at in ring} == {yards}
        reached |= ring


@pytest.mark.parametrize("facing", COMPASS)
def test_three_neighbors_are_in_front_two_at_the_sides_and_one_behind(facing):
    around = [hexes.neighbor(ORIGIN, hexes.turned(facing, hexsides)) for hexsides in range(6)]
    arcs = [hexes.arc_of(ORIGIN, facing, at) for at in around]
    assert arcs == ["front", "front", "right", "back", "left", "front"]


def test_a_hex_on_the_edge_of_an_arc_counts_as_the_one_nearer_the_front():
    edges = [Hex(2, -1), Hex(-2, 1), Hex(1, 1), Hex(-1, 2)]
    assert [hexes.arc_of(ORIGIN, "n", at) for at in edges] == ["front", "front", "right", "left"]


def test_a_line_is_unbroken_and_the_same_from_either_end():
    for far in within(6):
        for line in hexes.lines(ORIGIN, far) if far != ORIGIN else ():
            assert {hexes.distance(a, b) for a, b in zip([ORIGIN, *line], [*line, far], strict=True)} == {1}
            assert line[::-1] in hexes.lines(far, ORIGIN)


class Field:
    """A random map, with the costs of movement worked out afresh."""

    def __init__(self, seed, posture):
        dice = random.Random(seed)
        spots = dice.sample([at for at in within(3) if at != ORIGIN], 18)
        self.friend, self.foe, self.walls, self.mud = spots[0], spots[1], spots[2:9], spots[9:]
        self.facing, self.posture = dice.choice(COMPASS), posture

    def fight(self, move):
        fight = Fight()
        fight.declare(f"fighter Aiko DX=14 Move={move} side=red at=0,0 facing={self.facing}")
        fight.declare(f"fighter Cato side=red at={self.friend}")
        fight.declare(f"fighter Bram side=blue at={self.foe}")
        fight.declare(f"terrain wall {' '.join(map(str, self.walls))}")
        fight.declare(f"terrain bad-footing {' '.join(map(str, self.mud))}")
        fight.declare("begin")
        fight.declare(f"gm set Aiko.posture {self.posture}")
        return fight

    def ends(self, points, *, forward_only=False):
        """Each hex, facing and cost that some string of turns and paces comes to."""
        found = set()

        @cache
        def go(at, facing, spent):
            if spent > points:
                return
            found.add((at, facing, spent))
            for side in (-1, 1):
                go(at, (facing + side) % 6, spent + 1)
            for way, (q, r) in enumerate(WAYS.values()):
                to, ahead = Hex(at.q + q, at.r + r), (way - facing) % 6 in (5, 0, 1)
                if at == self.foe or to in self.walls or (forward_only and not ahead):
                    continue
                cost = (1 if ahead else 2) + (to in self.mud) + (to == self.friend)
                go(to, way if ahead else facing, spent + cost + (self.posture == "crouching") / 2)

        go(ORIGIN, COMPASS.index(self.facing), 0)
        return found


def is_legal(fight, line):
    try:
        fight.check(line)
    except Refused:
        return False
    return True


FAR = [at for at in within(4) if hexes.distance(ORIGIN, at) > 1]


@pytest.mark.parametrize(("seed", "posture"), [(1, "standing"), (2, "standing"), (3, "crouching")])
def test_the_cost_of_going_to_a_hex_is_the_least_of_any_path(seed, posture):
    field = Field(seed, posture)
    fight, ends = field.fight(move=1), field.ends(18)
    for goal in FAR:
        costs = [spent for at, _, spent in ends if at == goal]
        with pytest.raises(Refused, match=f"needs {min(costs):g} movement" if costs else "no way"):
            fight.check(f"Aiko move to={goal}")


@pytest.mark.parametrize("seed", [4, 5])
def test_a_hex_and_a_facing_are_reached_whenever_any_path_would_do(seed):
    field, move = Field(seed, "standing"), 6
    fight, possible = field.fight(move), set()
    for at, facing, spent in field.ends(move):
        free = range(6) if 2 * spent <= move else (-1, 0, 1)
        possible |= {(at, COMPASS[(facing + hexsides) % 6]) for hexsides in free}
    asked = {(goal, facing) for goal in FAR for facing in COMPASS[::2]}
    allowed = {(at, facing) for at, facing in asked if is_legal(fight, f"Aiko move to={at} facing={facing}")}
    assert allowed == asked & possible
    assert allowed and allowed != asked


def test_a_run_that_must_go_forward_never_backs_or_sidles():
    field = Field(6, "standing")
    fight = field.fight(move=5)
    possible = {at for at, _, _ in field.ends(5, forward_only=True)}
    assert {at for at in FAR if is_legal(fight, f"Aiko jump high to={at}")} == possible & set(FAR)


def test_the_path_taken_goes_hex_by_hex_around_walls_and_foes():
    field = Field(1, "standing")
    fight = field.fight(move=20)
    for goal in {at for at, _, _ in field.ends(20)} & set(FAR):
        path = [
            event.to for event in fight.declare(f"Aiko move to={goal}").events if isinstance(event, Moved)
        ]
        assert path[-1] == goal
        assert {hexes.distance(a, b) for a, b in zip([ORIGIN, *path], path, strict=False)} == {1}
        assert not set(path[:-1]) & {*field.walls, field.foe}
        fight.undo()


def test_a_long_way_round_a_wall_is_found():
    fight = Fight()
    fight.declare("fighter Aiko Move=40 at=0,0 facing=s")
    fight.declare(f"terrain wall {' '.join(f'{q},1' for q in range(-14, 15))}")
    fight.declare("begin")
    fight.declare("Aiko move to=0,2")
    assert fight.get("Aiko.at") == Hex(0, 2)


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("move path=n,n,n,n", "needs 8 movement points. A Move gives Aiko 6"),
        ("evaluate Bram path=s,s", "2 hexes. A step allows Aiko 1"),
        ("attack Bram all-out=strong path=s,s,s,s", "needs 4 movement points. All-Out Attack gives Aiko 3"),
        ("attack Bram committed=strong path=s,s after=n", "3 hexes. A Committed Attack allows Aiko 2"),
        ("attack Bram move-and-attack path=s,s", "3 yards away, and Aiko's rapier reaches 1"),
    ],
)
def test_a_refusal_gives_the_numbers_and_nothing_moves(line, numbers):
    fight = Fight()
    for setup in ("fighter Aiko DX=14 at=0,0 facing=s", "fighter Bram at=0,5", "Aiko hold rapier", "begin"):
        fight.declare(setup)
    before, last = fight.state, fight.last
    with pytest.raises(Refused, match=f"(?i){numbers}"):
        fight.declare(f"Aiko {line}")
    assert (fight.state, fight.last) == (before, last)
