"""Battle maps: no wall leaks, no doorway is sealed, and doors open."""

import json
from cmath import rect
from functools import cache
from itertools import pairwise, product
from math import radians, sqrt

import pytest

from fightlog.engine import Fight
from fightlog.engine.errors import Invalid, Refused, Unreadable
from fightlog.engine.history.verify import verify
from fightlog.engine.rules.basics.hexes import CLOCKWISE, neighbor
from fightlog.events.words import Hex

from support.maps import DOOR, ROOMS, image, vtt
from support.paths import SAMPLES
from support.playing import fightlog, played, scripted

REAL = {"red-tower-base": 4, "green-tower-base": 4, "headmasters-quarters": 6}
# A corridor one square wide between two rooms, with a door at each end and one in its side.
CORRIDOR = [
    [(4, 4), (4, 2), (1, 2), (1, 7), (4, 7), (4, 5), (6, 5)],
    [(7, 5), (9, 5), (9, 7), (12, 7), (12, 2), (9, 2), (9, 4), (4, 4)],
]
CORRIDOR_DOORS = [[(4, 4), (4, 5)], [(9, 4), (9, 5)], [(6, 5), (7, 5)]]


@cache
def middle(at):
    return complex(at.q * sqrt(3) / 2, at.r + at.q / 2)


def crosses(a, b, c, d):
    def side(start, end, point):
        return ((point - start) / (end - start)).imag

    return side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) < -1e-6


def check_fit(data, state):
    """Against the file's own lines, and with none of the reader's geometry."""
    document, placed = json.loads(data), state.placed
    origin, size = (complex(*document["resolution"][key].values()) for key in ("map_origin", "map_size"))
    square, corner = placed.yards / size.real, complex(placed.x, placed.y)

    def lines(outlines):
        points = [[(complex(p["x"], p["y"]) - origin) * square + corner for p in each] for each in outlines]
        return [(a, b) for each in points for a, b in pairwise(each) if a != b]

    def inside(point, margin=0.0):
        point = (point - corner) / square
        return -margin <= point.real <= size.real + margin and -margin <= point.imag <= size.imag + margin

    walls = [line for line in lines(document["line_of_sight"]) if any(inside(end, 9) for end in line)]
    doors = [line for line in lines(each["bounds"] for each in document["portals"]) if inside(sum(line) / 2)]
    ground = {at for at in map(Hex._make, product(range(-3, 48), range(-25, 44))) if inside(middle(at), 0.2)}

    def steps(at, barred, opened=()):
        around = (neighbor(at, way) for way in CLOCKWISE)
        return [to for to in around if to not in barred or to in opened]

    def parted(a, b, barriers):
        return any(crosses(*line, middle(a), middle(b)) for line in barriers)

    for at in ground - set(placed.walls):
        here = middle(at)
        near = [(a, b) for a, b in walls if abs(here - a) + abs(here - b) < abs(a - b) + 2.1]
        for to in ground.intersection(steps(at, placed.walls)[:3]):
            assert not parted(at, to, near), f"a wall leaks from {at} to {to}"
            closed = at in state.terrain or to in state.terrain
            assert closed or not parted(at, to, doors), f"a door leaks from {at} to {to}"
    for at in placed.walls:
        near = [*walls, *doors]
        assert any(gap(middle(at), *line) <= 1.001 for line in near), f"no line runs by {at}"
    assert len(placed.doors) == len(doors)
    for line, door in zip(doors, placed.doors, strict=True):
        # With only this door open, there is a way through it from open floor to open floor.
        ways = [(at, to) for at in door for to in steps(at, state.terrain, door) if parted(at, to, [line])]
        floor = {to for at in door for to in steps(at, state.terrain) if len(steps(to, state.terrain)) > 0}
        sides = {((middle(at) - line[0]) / (line[1] - line[0])).imag > 0 for at in floor}
        assert (bool(ways), sides) == (True, {True, False}), f"the doorway at {door} is sealed"


def gap(point, a, b):
    return abs(point - (a + (b - a) * min(1, max(0, ((point - a) / (b - a)).real))))


def reached(state, start):
    """With every door open, and never far from the picture."""
    seen, edge = {start}, [start]
    for at in edge:
        for to in (neighbor(at, way) for way in CLOCKWISE):
            if to not in seen and state.terrain.get(to) != "wall" and abs(middle(to) - 12 - 12j) < 18:
                seen.add(to)
                edge.append(to)
    return seen


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("options", ["", "x=0.3 y=-0.2"])
def test_real_maps_fit(name, options):
    path = SAMPLES.parent / "imports" / "maps" / f"{name}.dd2vtt"
    if not path.exists():
        pytest.skip("there are no sample maps")
    state = played(f"map {path.name} {options}", folder=path.parent).state
    assert (len(state.placed.doors), state.placed.pinched) == (REAL[name], ())
    check_fit(path.read_bytes(), state)


@pytest.mark.parametrize(("degrees", "shift"), [*product((0, 17, 45, 90), (0, 0.35))])
def test_a_corridor_stays_open_and_tight_at_any_angle(tmp_path, degrees, shift):
    def turn(x, y):
        return (complex(x, y) - (6.5 + 4.5j)) * rect(1, radians(degrees)) + 7 + 7j

    def turned(lines):
        return [[(turn(*point).real, turn(*point).imag) for point in line] for line in lines]

    def hex_at(x, y):
        spot = turn(x, y) * 5 / 3 + complex(shift, shift)
        return min(map(Hex._make, product(range(30), range(-15, 25))), key=lambda at: abs(middle(at) - spot))

    def laid(doors):
        data = vtt(
            turned(CORRIDOR + CORRIDOR_DOORS[doors:]), turned(CORRIDOR_DOORS[:doors]), (14, 14), (3, 20)
        )
        (tmp_path / "a.uvtt").write_bytes(data)
        state = played(f"map a.uvtt x={shift} y={shift}", folder=tmp_path).state
        check_fit(data, state)
        return reached(state, hex_at(2.5, 4.5))

    assert {hex_at(10.5, 4.5), hex_at(6.5, 7)} <= laid(3)
    assert {hex_at(10.5, 4.5), hex_at(6.5, 7)} & laid(2) == {hex_at(10.5, 4.5)}


@pytest.fixture
def cellar(tmp_path):
    (tmp_path / "cellar.dd2vtt").write_bytes(vtt())
    return lambda *lines: played("seed 1", "map cellar.dd2vtt", *lines, folder=tmp_path)


PAIR = (
    "fighter Aiko side=red at=9,0 facing=se hold=spear",
    "fighter Bram side=blue at=11,0 facing=nw",
    "begin",
)


def test_a_closed_door_is_a_wall_until_a_ready_opens_it(cellar):
    fight = cellar(*PAIR)
    assert fight.state.terrain[Hex(10, 0)] == "door"
    for line, why in (("Aiko move path=se", "closed door at 10,0"), ("Aiko evaluate Bram", "door hides")):
        with pytest.raises(Refused, match=why):
            fight.declare(line)
    fight.declare("Aiko open the door path=se", by="Aiko")
    assert (fight.get("Aiko.at"), fight.state.fighters["Aiko"].turn.maneuver) == (Hex(10, 0), "ready")
    for line in ("Bram close", "door close 10,0"):
        with pytest.raises(Refused, match="Aiko is in the way of that door"):
            fight.declare(line)
    with pytest.raises(Refused, match="Only the GM"):
        fight.declare("door close 10,0", by="Bram")
    fight.undo()
    assert fight.state.terrain[Hex(10, 0)] == "door"


def test_a_hidden_fighter_opens_a_door_unseen_and_is_found_by_closing_it(cellar, tmp_path):
    fight = cellar(*PAIR, "gm set Aiko.hidden yes", "Aiko open path=se", "Aiko end")
    fight.save_as(log := tmp_path / "log")
    story = fightlog("export", log, "--as", "markdown", "--for", "blue").output
    assert ("door at 10,0 is now open" in story, "opens a door" in story) == (True, False)
    fight.declare("Bram close", by="Bram")
    assert (fight.state.fighters["Aiko"].hidden, fight.state.terrain[Hex(10, 0)]) == (False, "open-door")


def test_walls_move_with_the_picture_and_leave_what_was_painted(cellar):
    fight = cellar("terrain wall 40,40", "door open 10,0")
    before = fight.state.terrain
    fight.declare("map y=1")
    moved = {Hex(at.q, at.r + 1): kind for at, kind in before.items() if at != (40, 40)}
    assert fight.state.terrain == {**moved, Hex(40, 40): "wall"}
    fight.declare("map feet=10")
    check_fit(vtt(), fight.state)
    fight.declare("map none")
    assert (fight.state.terrain, fight.state.drawing) == ({Hex(40, 40): "wall"}, None)
    fight.undo(3)
    assert fight.state.terrain == before


def test_a_wall_goes_round_whoever_stands_on_its_line(cellar):
    assert cellar().state.terrain[Hex(2, 2)] == "wall"
    state = cellar("map none", "fighter Aiko at=2,2", "map cellar.dd2vtt").state
    assert Hex(2, 2) not in state.terrain
    check_fit(vtt(), state)


def test_a_door_with_no_room_is_wall_and_is_told(tmp_path):
    slits = [[(5, y / 10), (5, y / 10 + 0.1)] for y in range(25, 35)]
    (tmp_path / "a.uvtt").write_bytes(vtt(ROOMS, slits))
    state = played("map a.uvtt", folder=tmp_path, log=tmp_path / "log").state
    assert "There is no room for" in " ".join(fightlog("replay", tmp_path / "log").output.split())
    assert (state.terrain[Hex(10, 0)], state.doors) == ("wall", {})


def test_a_passage_that_cannot_be_kept_is_told(tmp_path):
    (tmp_path / "a.uvtt").write_bytes(vtt([[(0, y), (10, y)] for y in range(1, 6)], ()))
    played("map a.uvtt", folder=tmp_path, log=tmp_path / "log")
    assert "A narrow way is closed at" in fightlog("replay", tmp_path / "log").output


def test_a_map_outlasts_its_file_through_rulings_and_exports(cellar, tmp_path):
    cellar(*PAIR, "Aiko open", "Bram pass", "map y=0.05").save_as(log := tmp_path / "log")
    (tmp_path / "cellar.dd2vtt").rename(tmp_path / "secret.dd2vtt")
    with Fight.open(log) as fight:
        fight.declare('insert 2 "terrain bad-footing 5,0"')
        fight.declare('fix 2 "map secret.dd2vtt x=0.01"', folder=tmp_path)
        (tmp_path / "secret.dd2vtt").unlink()
        assert (fight.state.placed.x, fight.state.terrain[Hex(10, 0)]) == (0.01, "open-door")
        terrain, doors = fight.state.terrain, fight.state.doors
    assert not verify(log).drift
    script = fightlog("export", log, "--as", "script").output
    assert "does not rebuild" not in script
    again = scripted(script).state
    assert (again.terrain, again.doors) == (terrain, doors)
    assert ": open door" in fightlog("show", log).output
    story = fightlog("export", log, "--as", "markdown", "--for", "blue").output
    assert ("Aiko opens a door" in story, "dd2vtt" in story) == (True, False)
    assert "data:image/webp" in fightlog("export", log, "--as", "html", "--for", "blue").output


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_plain_picture_needs_its_width(tmp_path, kind):
    (tmp_path / "cave").write_bytes(image(kind=kind))
    for line, why in (("map cave", "how wide"), ("map cave feet=5", "no squares"), ("map x=1", "no map yet")):
        with pytest.raises(Refused, match=why):
            played(line, folder=tmp_path)
    state = played("map cave yards=30", "map x=-2", folder=tmp_path).state
    assert (state.placed.yards, state.placed.x, state.terrain) == (30, -2, {})


def test_a_portal_that_lets_light_through_starts_open(tmp_path):
    (tmp_path / "a.uvtt").write_bytes(vtt(ROOMS, [DOOR, DOOR[::-1]], closed=False))
    assert played("map a.uvtt", folder=tmp_path).state.terrain[Hex(10, 0)] == "open-door"


BAD = {
    "an SVG": b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    "is not a PNG": b"PK\3\4",
    "is empty": b"",
    "text before": b"// cellar\n" + vtt(),
    "cut short": vtt()[:200],
    "not a Universal VTT": b'{"version": 5}',
    "JSON, but not": b'{"a":' * 100_000,
    "lacks 'map_size'": vtt(resolution={}),
    "no picture": vtt(image=""),
    "image in a.uvtt is not": vtt(image="aGVsbG8="),
    "sound x and y": vtt([[(0, 0), (float("nan"), 1)]]),
    "size, wall or door": vtt(line_of_sight=7),
    "20,000 lines": vtt([[(x % 2, 1) for x in range(20_002)]]),
    "20,000 yards": vtt([[(x % 2 * 10, 1) for x in range(2_000)]]),
    "limit is 1,000": vtt(size=(700, 1)),
}


@pytest.mark.parametrize("why", BAD)
def test_a_bad_file_is_turned_down(tmp_path, why):
    (tmp_path / "a.uvtt").write_bytes(BAD[why])
    with pytest.raises((Unreadable, Refused), match=why):
        played("map a.uvtt", folder=tmp_path)


def test_no_file_is_read_where_paths_are_forbidden():
    with pytest.raises(Invalid, match="by path"):
        played("map cellar.dd2vtt", folder=None)
