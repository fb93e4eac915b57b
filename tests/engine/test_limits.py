"""Each limit, from both sides, in a process whose memory and processor time are capped."""

import json
import multiprocessing
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fightlog.engine import Fight, FightlogError, Invalid, LogDamaged, LogError, Refused, Unreadable, commands
from fightlog.engine.formats.scripts.script import play_file
from fightlog.engine.history.verify import verify
from fightlog.engine.queries.odds import odds
from fightlog.events.copying import but
from fightlog.events.rolls import DiceRolled, Roll
from fightlog.events.sheet import Character, Sheet
from fightlog.events.store import log, sqlite
from fightlog.events.store.codec import pack_command, pack_events
from fightlog.events.store.sqlite import SqliteLog

from support.maps import vtt
from support.mishaps import DUEL, records_of
from support.mutations import resealed
from support.paths import SHEETS
from support.playing import fightlog, played

resource = pytest.importorskip("resource")

MB = 2**20
MEMORY, SECONDS = 500 * MB, 30
PAIR = ("seed limits", "fighter A Speed=9", "fighter B")


def under_the_cap(test, folder, arguments):
    # The cap is on top of what the test runner already holds, which only Linux will tell.
    if (statm := Path("/proc/self/statm")).exists():
        held = int(statm.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (held + MEMORY, held + MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    test(folder, **arguments)


@pytest.fixture
def capped(tmp_path):
    def run(test, **arguments):
        child = multiprocessing.get_context("fork").Process(
            target=under_the_cap, args=(test, tmp_path, arguments)
        )
        child.start()
        child.join()
        return child.exitcode

    return run


def test_the_cap_on_memory_is_real(capped):
    if not Path("/proc/self/statm").exists():
        pytest.skip("memory is capped only on Linux")
    assert capped(lambda folder: bytearray(2 * MEMORY)) == 1


def text(length):
    return "x" * length


def hexes(row):
    return "terrain bad-footing " + " ".join(f"{q},{row}" for q in range(1000))


def nested(depth):
    return "A " + 'wait for=x do="' * depth + "attack B" + '"' * depth


GIANT = ("seed limits", "fighter A Move=100000 Speed=9 at=0,0 facing=s", "fighter B at=10000,-10000", "begin")

# What comes first, the most that is allowed, the least that is not, and what is said of that.
EDGES = {
    "line": (PAIR, "begin #" + text(9993), "begin #" + text(9994), "limit is 10,000"),
    "name": ((), "fighter " + text(80), "fighter " + text(81), "1 to 80"),
    "text": (PAIR, "begin reason=" + text(2000), "begin reason=" + text(2001), "limit is 2,000"),
    "number": (PAIR, "A skill Axe 1000000", "A skill Axe 1000001", "out of range"),
    "digits": (PAIR, "A skill Axe " + "0" * 9000, "A skill Axe " + "9" * 9000, "out of range"),
    "backslashes": (PAIR, 'begin reason="' + "\\" * 2000 + '"', 'begin "' + "\\" * 9990, "never closed"),
    "attribute": ((), "fighter A ST=100000", "fighter A ST=100001", "out of range"),
    "count": (PAIR, "A carry dagger count=200", "A carry dagger count=201", "1 to 200"),
    "fighters": (("fighter O count=199",), "fighter P", "fighter P count=2", "at most 200 fighters"),
    "dice": (PAIR, "gm damage B 200dx9999 cr", "gm damage B 201d cr", "at most 200 dice"),
    "multiplier": (PAIR, "gm damage B 1dx9999 cr", "gm damage B 1dx10000 cr", "is not damage"),
    "reach": (
        (),
        "weapon w skill=Axe damage=sw reach=1-30",
        "weapon w skill=Axe damage=sw reach=31",
        "up to 30",
    ),
    "hex": ((), "fighter A at=10000,-10000", "fighter A at=10001,0", "out of range"),
    "distance": (GIANT, "A move to=0,300", "A move to=0,301", "no further than 300"),
    "path": (GIANT, "A move path=s" + ",s" * 999, "A move path=s" + ",s" * 1000, "at most 1,000"),
    "nesting": ((*PAIR, "begin"), nested(1), nested(4), "at most 3 deep"),
}


def check_edge(folder, before, most, past, message):
    fight = played(*before)
    last = fight.last
    with pytest.raises((Invalid, Refused), match=message):
        fight.declare(past)
    assert fight.declare(most).number == last + 1
    assert fight.replay() == fight.state


@pytest.mark.parametrize("limit", EDGES)
def test_a_line_may_reach_each_limit_and_not_pass_it(capped, limit):
    before, most, past, message = EDGES[limit]
    assert capped(check_edge, before=before, most=most, past=past, message=message) == 0


def turned_down(fight, line, message, folder=None):
    last = fight.last
    with pytest.raises(FightlogError, match=message):
        fight.declare(line, folder=folder)
    assert fight.last == last


def rolls(entry, purpose):
    return [event for event in entry.events if isinstance(event, Roll) and event.purpose == purpose]


def the_most_items(folder):
    fight = played("fighter O count=50", "O* carry axe count=200", "begin", "O1 ready axe")
    assert len(fight.state.items) == 10_000
    turned_down(fight, "place axe", "at most 10000 items")


def the_most_terrain(folder):
    fight = played(*GIANT[:-1], *map(hexes, range(1, 51)))
    assert len(fight.state.terrain) == 50_000
    turned_down(fight, "terrain wall 0,-9", "at most 50000 hexes")


def a_goal_that_is_walled_in(folder):
    fight = played(*GIANT, "terrain wall 0,199 1,199 1,200 0,201 -1,201 -1,200")
    turned_down(fight, "A move to=0,200", "no way")


def fighters_at_the_ends_of_the_map(folder):
    corners = ("fighter A at=10000,10000 facing=se Speed=9 hold=spear", "fighter B at=-10000,-10000")
    fight = played(*corners, "terrain wall 1,0", "begin")
    turned_down(fight, "A attack B", "40000 yards away")
    turned_down(fight, "A attack B path=se", "off the map")


def every_fighter_waiting(folder):
    fight = played(
        "seed limits", "fighter O count=199 side=a hold=spear Speed=9", "fighter Z hold=spear", "begin"
    )
    fight.declare('O* wait for=attacks do="attack Z"')
    fight.declare("Z attack O1")
    assert len(fight.state.stack[-1].queue) == 199
    fight.declare("O* decline")
    assert fight.replay() == fight.state


def the_most_attacks(folder):
    fight = played(*PAIR, "A hold axe", 'A trait "Extra Attack" 1000000', "gm set B.hp 1000000", "begin")
    fight.declare("B defend-with none")
    assert len(rolls(fight.declare("A attack B attacks=200 hit=" + ",".join(["9"] * 20)), "hit")) == 20


def the_most_shots_of_the_most_dice(folder):
    gun = "weapon gun mode=shoot skill=Guns damage=200dx9999 type=pi range=999/999 rof=200 rcl=1 shots=999"
    fight = played(*PAIR, gun, "A skill Guns 1000000", "A hold gun loaded", "begin")
    turned_down(fight, "A shoot B shots=201 range=5", "1 to 200")
    fight.declare("A shoot B shots=200 range=5 hit=10")
    assert [roll.dice for roll in rolls(fight.declare("B take"), "damage")] == [200] * 200


def the_greatest_strength(folder):
    fight = played("seed limits", "fighter A ST=100000 Speed=9", "fighter B", "begin")
    assert "too many ways" in str(odds(fight, "A attack B with=punch", None))
    fight.declare("A attack B with=punch hit=8")
    assert rolls(fight.declare("B take"), "damage")[0].dice == 10_001
    assert fight.get("B.status") == "dead"


def a_sheet_of_huge_numbers(folder):
    sheet = json.loads((SHEETS / "maren.gcs").read_bytes(), parse_int=lambda _: 10**300) | {"version": 5}
    (folder / "huge.gcs").write_text(json.dumps(sheet))
    fight = played(*PAIR)
    fight.declare("fighter Maren from=huge.gcs", folder=folder)
    assert fight.state.fighters["Maren"].sheet.st == 100_000
    fight.declare("begin")
    assert fight.options()


def files_that_are_no_character(folder):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    skills = "<trait><level>9</level></trait>" * 1001
    files = {
        f'<!DOCTYPE gca5 [<!ENTITY e0 "ha">{laughs}]><gca5>&e12;</gca5>': "DTD or entities",
        '<!DOCTYPE gca5 [<!ENTITY e SYSTEM "beside.txt">]><gca5>&e;</gca5>': "DTD or entities",
        "<gca5>" + "<a/>" * (4 * MB) + "</gca5>": "500,000 XML tags",
        "<gca5>" + " " * (20 * MB) + "</gca5>": "20 MB",
        f"<gca5><character><traits><skills>{skills}</skills></traits></character></gca5>": "1,000 rows",
        json.dumps(
            {"name": "A", "data": {"attributes": {"ST": {"import": 9}}, "melee": [{"name": "a"}] * 99_000}}
        ): "1,000 attacks",
        "<a>" * 101 + "</a>" * 101: "nested too deeply",
        "<a>" * 100 + "</a>" * 100: "not a GCA 5 character",
        f'<gca5 xmlns="{text(8 * MB)}">'
        + "".join(f"<a{n}/>" for n in range(9000))
        + "</gca5>": "no character",
    }
    for content, reason in files.items():
        (folder / "a.gca5").write_text(content)
        with pytest.raises(Unreadable, match=reason):
            played(*PAIR).declare("fighter C from=a.gca5", folder=folder)


def test_foundry_and_gca_files_are_refused_past_their_limits(capped):
    assert capped(files_that_are_no_character) == 0


def sheets_that_hold_too_much(folder):
    def character(**parts):
        return json.dumps({"version": 5, "profile": {}, **parts})

    def skills(count):
        return character(skills=[{"name": f"s{n}", "calc": {"level": 9}} for n in range(count)])

    def deep(levels):
        return character(deep=[]).replace("[]", "[" * levels + "]" * levels)

    fight = Fight()
    for name, (most, past, message) in enumerate(
        [
            (character().ljust(20 * MB), character().ljust(20 * MB + 1), "limit is 20 MB"),
            (deep(99), deep(100), "nested too deeply"),
            (character(wide=[0] * 499_000), character(wide=[[]] * 3_000_000), "500,000 JSON values"),
            (skills(500), skills(501), "501 in `skills`, and the limit is 500"),
            (character(), deep(400_000), "nested too deeply"),
        ]
    ):
        (folder / "most").write_text(most)
        (folder / "past").write_text(past)
        turned_down(fight, "fighter X from=past", message, folder)
        fight.declare(f"fighter F{name} from=most", folder=folder)


def maps_that_hold_too_much(folder):
    def strokes(count, length):
        return [[(n % 150, n // 150), (n % 150 + length, n // 150)] for n in range(count)]

    for most, past, message in [
        ({"walls": strokes(20_000, 0.2)}, {"walls": strokes(20_001, 0.2)}, "20,000 lines"),
        ({"doors": strokes(1_000, 0.9)}, {"doors": strokes(1_001, 0.9)}, "1,000 doors"),
        ({"walls": strokes(1_000, 19)}, {"walls": strokes(1_500, 19)}, "20,000 yards"),
    ]:
        (folder / "most").write_bytes(vtt(size=(170, 140), **most))
        (folder / "past").write_bytes(vtt(size=(170, 140), **past))
        turned_down(fight := Fight(), "map past feet=3", message, folder)
        assert fight.declare("map most feet=3", folder=folder).number == fight.last


def the_longest_include(folder):
    (folder / "most").write_text("note x\n" * 20_000)
    (folder / "past").write_text("include most\n" * 99)
    turned_down(fight := Fight(), "include past", "at most 20,000 lines", folder)
    fight.declare("include most", folder=folder)
    assert sum(entry.line == "note x" for entry in fight.entries()) == 20_000


def files_without_end(folder):
    with (folder / "huge").open("wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(Unreadable, match="limit is 20 MB"):
        play_file(Fight(), folder / "huge")
    with pytest.raises(LogError, match="limit is 1 GB"):
        Fight.open(folder / "huge")
    assert "limit is 1 GB" in fightlog("recover", folder / "huge", "-o", folder / "new", code=None).output
    turned_down(Fight(), "fighter A from=/dev/zero", "limit is 20 MB", folder)


def an_entry_too_large_to_keep(folder):
    crowd = commands.Join("O", count=200, character=Character("O", Sheet(), left_out=(text(1000),) * 100))
    turned_down(Fight(), crowd, "over 16 MB")


def tampered(folder, statement):
    played(*DUEL).save_as(path := folder / "log")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)
    return path


def a_log_with_a_giant_blob(folder):
    with pytest.raises(LogDamaged, match=r"entry #3.*at most 16 MB"):
        Fight.open(tampered(folder, "UPDATE entries SET events = zeroblob(18000000) WHERE number = 3"))


def a_log_that_counts_too_many_entries(folder):
    with pytest.raises(LogDamaged, match="at most 1,000,000"):
        Fight.open(tampered(folder, "UPDATE tip SET number = 1000001"))


def sealed_entries_that_ask_for_too_much(folder):
    dice = DiceRolled(who="Aiko", purpose="damage", label="damage", total=3, dice=10**9, result=3)
    records = records_of(played(*DUEL[:7]))
    for name, events in enumerate(
        (b"\xdd\xff\xff\xff\xff", b"\x91" * 100_000 + b"\xc0", pack_events([dice]))
    ):
        SqliteLog.create(folder / str(name), resealed([*records[:6], records[6]._replace(events=events)]))
        assert verify(folder / str(name)).damage.entry == 7


def sealed_counts_without_end(folder):
    fight = played(*PAIR, "begin", "A attack B with=punch hit=9")
    *sound, last = records_of(fight)
    *events, paused = fight.entry(5).events
    *frames, defending = paused.frames
    hail = but(paused, frames=(*frames, but(defending, hit=but(defending.hit, hits=10**9))))
    flurry = but(fight.entry(5).command, rapid_strike=10**5)
    SqliteLog.create(folder / "flurry", resealed([*sound, last._replace(command=pack_command(flurry))]))
    SqliteLog.create(folder / "hail", resealed([*sound, last._replace(events=pack_events([*events, hail]))]))
    with pytest.raises(LogDamaged, match="entry #5"), Fight.open(folder / "hail") as forged:
        forged.declare("B take")
    assert verify(folder / "flurry").damage.entry == 5


@pytest.mark.parametrize(
    "worst",
    [
        *(
            the_most_items,
            the_most_terrain,
            a_goal_that_is_walled_in,
            every_fighter_waiting,
            the_most_attacks,
        ),
        *(the_most_shots_of_the_most_dice, the_greatest_strength, a_sheet_of_huge_numbers),
        *(sheets_that_hold_too_much, files_without_end, an_entry_too_large_to_keep, a_log_with_a_giant_blob),
        *(fighters_at_the_ends_of_the_map, maps_that_hold_too_much, the_longest_include),
        *(
            a_log_that_counts_too_many_entries,
            sealed_entries_that_ask_for_too_much,
            sealed_counts_without_end,
        ),
    ],
)
def test_the_worst_case_stays_under_the_cap(capped, worst):
    assert capped(worst) == 0


@pytest.mark.parametrize(
    ("module", "limit", "value"), [(log, "MAX_ENTRIES", 20), (sqlite, "MAX_LOG_BYTES", MB + 30_000)]
)
def test_a_full_log_takes_no_more_and_its_fighters_can_be_carried_over(
    tmp_path, monkeypatch, module, limit, value
):
    monkeypatch.setattr(module, limit, value)
    played(*DUEL).save_as(tmp_path / "full")
    with Fight.open(tmp_path / "full") as fight, pytest.raises(LogError, match="Carry the fighters"):
        for _ in range(20):
            fight.declare("gm set Aiko.fp 4 reason=" + text(2000))
    fight = Fight()
    fight.declare("fighter Aiko from=full", folder=tmp_path)
    assert fight.get("Aiko.fp") == 4


def test_a_rest_in_which_a_condition_would_roll_too_often_is_turned_down_whole():
    fight = Fight()
    for line in (
        "fighter Golem HP=100000",
        "condition rusting damage=1d every=1",
        "gm afflict Golem rusting",
    ):
        fight.declare(line)
    with pytest.raises(Invalid, match="rusting would act on Golem over 1,000 times"):
        fight.declare("gm rest Golem days=1")
    assert fight.last == 3
