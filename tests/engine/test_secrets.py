"""Secrets make no difference: red gets the same bytes from two fights that differ only in blue's."""

import asyncio
from itertools import count

import httpx
import pytest
from attrs import frozen
from click.testing import CliRunner

from fightlog.engine import Fight, Refused
from fightlog.engine.cli import COMMANDS, main
from fightlog.engine.commands import Attack
from fightlog.engine.formats.export import FORMATS, export
from fightlog.engine.history import drafter
from fightlog.engine.web.app import CALLS, make_app
from fightlog.engine.web.seats import Seat, Seats
from fightlog.engine.web.table import Table
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.stances import Precaution
from fightlog.events.store.entry import Entry
from fightlog.events.wounds import ConditionGained
from fightlog.projections.folds.registry import FOLDS
from fightlog.projections.narration import tell
from fightlog.projections.visibility.entries import SeenEntry
from fightlog.projections.visibility.hiding import without
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.view import GM, View

from support.paths import ROOT
from support.playing import played
from support.twins import NO_MAP, SETUP, Twins, haunted

# What red's player tries. Those that are accepted come last, since they move the fight on.
LINES = (
    "Aiko attack Orc disarm=zzz",
    "Aiko disarm Orc item=stiletto",
    "Aiko check DX against=Orc.Lockpickin",
    "Aiko carry vorpa",
    "Aiko attack Ghost",
    "Aiko attack Ghos",
    "Aiko attack Zzz",
    "Aiko pick-up glaiv",
    "Aiko move closer=spooks",
    'Aiko wait for=moves side=spooks do="attack mode=swing"',
    "dispute ambus",
    "dispute ambush",
    "Bram pass",
    "Aiko act",
    "roll 9",
    "Aiko dodge",
    "Aiko attack Orc mode=swing",
    "Aiko pass",
    "note hello",
)
LOOKED_UP = (
    "why",
    "why ambush",
    "why Orc.hp",
    "why Orc.vorpa.state",
    "why pending",
    "why turn",
    "why Ghost",
    "why Ghost.hidden",
    "why Aiko.distance",
    "audit",
    "diff 1 2",
    "help",
)
TYPED = ("", "Aiko ", "dispute ", "switch ", "Orc ready ", "Aiko attack Orc ")
# Each command's arguments, by the option that names a side or a player.
ARGUMENTS = {
    ("export", "--for"): [["red", "--as", name] for name, each in FORMATS.items() if each.told]
    + [["red", "--as", "discord", "--since", "3"], ["red", "--as", "jsonl", "--round", "2"]],
    ("odds", "--by"): [["Aiko", line, "--json"] for line in LINES[:5]],
    ("do", "--by"): [["Aiko", line, "--json"] for line in LINES] + [["Aiko", "note again", "Aiko pass"]],
}
WAIT = 'wait for=moves do="attack mode=swing"'


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    monkeypatch.setattr(drafter, "time", type("Clock", (), {"time_ns": lambda: 10**18}))


def bodies(table):
    """Each call's requests, made only when it is their turn."""
    last = table.fight.last
    recent = range(max(1, last - 1), last + 1)
    return {
        "overview": [{}],
        "moment": [{"at": at} for at in recent],
        "rows": [{"shown": [1, last], "missing": [1, last]}],
        "ruling": [{"entry": at} for at in recent],
        "controls": [{}, {"foe": "Ghost", "to": "0,-2"}],
        "link": [{}, {"fighter": "Orc"}],
        "revoke": [{"fighter": "Orc"}],
        "verbs": [{}],
        "settings": [{}],
        "draft": [{"picked": {"verb": [verb], "target": ["Orc"]}} for verb in ("disarm", "check", "snatch")],
        "complete": [{"text": text} for text in TYPED],
        "odds": [{"line": line} for line in LINES[:-2]],
        "look": [{"line": line} for line in LOOKED_UP],
        "why": [{"who": "Orc"}, *({"who": "Orc", "value": name} for name in ("hp", "maneuver"))],
        "charts": [{}],
        "export": [{"format": "markdown"}, {"format": "script"}, {"format": "jsonl", "side": "blue"}],
        "roll": [{"total": 99, "version": table.version}],
        "declare": ({"line": line, "after": table.fight.last} for line in LINES),
    }


def app_of(table):
    return make_app(table, frozenset({"localhost"}), map(bool, count()).__next__)


async def from_the_routes(fight):
    table = Table(fight, Seats(""))
    transport, token = httpx.ASGITransport(app_of(table)), table.seats.token("Aiko")
    headers, heard = {"authorization": f"Bearer {token}"}, []
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost", headers=headers) as page:
        heard.append(("events", (await page.get("/api/events")).text))
        heard.append(("upload", (await page.post("/api/upload")).text))
        for name, requests in bodies(table).items():
            for body in requests:
                response = await page.post(f"/api/{name}", json=body)
                assert response.status_code in (200, 403, 409, 422), response.text
                heard.append((name, body, response.status_code, response.text))
    return heard


def from_the_commands(log):
    for (name, option), uses in ARGUMENTS.items():
        for arguments in uses:
            result = CliRunner().invoke(main, [name, str(log), option, *arguments], catch_exceptions=False)
            assert result.exit_code in (0, 1, 2), result.output
            yield name, arguments, result.exit_code, result.output


@pytest.fixture
def alike(tmp_path):
    """Asserts that red hears the same of both, and returns it. Each front end gets a copy to declare to."""
    logs = (tmp_path / f"{number}.fightlog" for number in count())

    def heard_of(fight):
        for_page, for_commands = next(logs), next(logs)
        fight.save_as(for_page)
        fight.save_as(for_commands)
        with Fight.open(for_page) as copy:
            return [*asyncio.run(from_the_routes(copy)), *from_the_commands(for_commands)]

    def check(twins):
        first, second = map(heard_of, twins.fights)
        for one, other in zip(first, second, strict=True):
            assert one == other
        return str(first)

    return check


def test_every_way_to_ask_as_a_side_or_a_player_is_tried():
    options = {
        (name, option)
        for name in COMMANDS
        for parameter in main.get_command(None, name).params
        for option in parameter.opts
        if parameter.name in ("by", "side", "player") or parameter.metavar == "SIDE"
    }
    assert options == set(ARGUMENTS)
    table = Table(Fight(), Seats(""))
    assert set(bodies(table)) == set(CALLS)
    routes = {route.path for route in app_of(table)._app.routes}
    # test_page_portraits.py asks for pictures from each seat.
    routes.remove("/api/picture/{sha256}")
    assert routes == {"/", "/static/{name}", "/api/events", "/api/upload", "/api/{name}"}


@pytest.mark.parametrize(("seed", "stances"), [(1, "off"), (3, "on")])
def test_over_random_play(alike, seed, stances):
    twins = Twins(f"set stances {stances}", seed=seed)
    twins.play("begin turns=Aiko,Orc,Bram,Imp")
    if stances == "on":
        twins.declare(
            "gm set Aiko.initiative 90", "gm set Orc.initiative {60|65}", "gm set Bram.initiative 30"
        )
    for _ in range(35):
        twins.play()
    assert "Orc" in alike(twins)


AGUE = "condition ague damage=1 resisted-by=HT"
SITUATIONS = {
    "a Wait against a pass": ["begin", "Aiko pass", "Orc pass", "Bram pass", f"Imp {{pass|{WAIT}}}"],
    "whose Wait a ruling sets off": [
        *("begin", "Aiko pass", f"Orc {{pass|{WAIT}}}", "Bram pass", f"Imp {{{WAIT}|pass}}"),
        *("Aiko pass", 'fix 24 "Aiko move path=n"'),
    ],
    "marks, branches and a foe's total on a player's line": [
        *("begin", "mark {trap|bribe}", "Aiko pass", "undo to={trap|bribe}", "branch {doom|mercy}"),
        *("Aiko pass", "branch {plan|plot} from={trap|bribe}", "switch {doom|mercy}", "switch {plan|plot}"),
        *(AGUE, "gm afflict Orc ague", 'call "Aiko pass"', "roll {5|7}"),
    ],
    "which foe has a secret roll to make": [
        *("begin", "gm set {Orc|Imp}.hp 0", 'call "gm damage {Orc|Imp} {60|55} cr"'),
    ],
}


@pytest.mark.parametrize("situation", SITUATIONS)
def test_in_a_situation_that_random_play_seldom_reaches(alike, situation):
    assert "Orc" in alike(Twins(*SITUATIONS[situation]))


GHOST = "fighter Ghost hidden Speed=6.5 side=spooks hold=glaive"
HAUNTINGS = {
    "on a map, whoever's turn it is": (
        SETUP,
        *(haunted(f"{GHOST} at=0,-1"), haunted("set dice engine side=spooks")),
        *(haunted("fighter Wisp hidden count=2 Speed=1 side=blue at=3,3"), "begin", "Aiko pass"),
        *(
            haunted("Ghost move path=ne"),
            haunted("gm damage Ghost 3 cr"),
            "undo",
            haunted("Ghost drop glaive"),
        ),
        *("Orc pass", "Bram pass", "Imp pass", haunted("Wisp1 pass"), haunted(f"Wisp2 {WAIT}")),
    ),
    "with no map, and joining late": (
        NO_MAP,
        *("begin", haunted(GHOST.replace("6.5", "1")), haunted("distance Aiko Ghost 1")),
        *("distance all all 3", haunted("gm effect Ghost 2 eerie"), "Aiko move yards=2 closer=all"),
        *("Orc pass", 'fix 22 "{distance Aiko Ghost 2|Imp skill Stealth 13}"', "Bram pass", "Imp pass"),
        haunted("Ghost pass"),
    ),
}


@pytest.mark.parametrize("haunting", HAUNTINGS)
def test_a_hidden_fighter_makes_no_difference(alike, haunting):
    setup, *lines = HAUNTINGS[haunting]
    twins = Twins(*lines, setup=setup)
    assert ["Ghost" in fight.state.fighters for fight in twins.fights] == [True, False]
    assert "Orc" in alike(twins)


def test_a_hidden_fighters_turn_looks_like_the_next_but_holds_up_play():
    twins = Twins(haunted(f"{GHOST.replace('6.5', '9')} at=0,-1"), "begin")
    seat, line = Seat("Aiko", View("red")), "Aiko attack Orc mode=swing"
    first, second = (
        (
            table.overview(seat),
            table.controls(seat, "", {}, None),
            table.odds(seat, line),
            export(table.fight, "discord", side="red"),
        )
        for table in (Table(fight, Seats("")) for fight in twins.fights)
    )
    assert first == second
    with pytest.raises(Refused, match=r"^That cannot be done just now"):
        Table(twins.fights[0], Seats("")).declare(seat, line, twins.fights[0].last)


def test_a_side_hears_of_a_hidden_fighter_only_while_the_attack_stands():
    fight = Twins(f"{GHOST.replace('6.5', '9')} at=0,-3 facing=s", "begin").fights[0]

    def heard(line):
        fight.declare(line)
        overview = Table(fight, Seats("")).overview(Seat("Aiko", View("red")))
        return f"{overview} {export(fight, 'markdown', side='red').text}"

    assert "Ghost" not in heard('call "Ghost attack Aiko mode=thrust"')
    assert "Ghost is revealed at 0,-3" in heard("roll 8")
    assert "Ghost" not in heard(f'fix {fight.last} "Ghost pass"')
    assert "Ghost" in heard("undo")
    assert "Ghost" not in heard("undo")


def test_a_foe_at_no_hp_is_not_named_as_having_a_roll_to_make(alike):
    called = ("begin", "gm set Orc.hp {0|-1}", "Aiko pass", 'call "Orc concentrate"')
    stopped = ("begin", "Aiko pass", "Orc concentrate", 'insert 20 "gm set Orc.hp {0|-1}"')
    for lines in (called, stopped):
        heard = alike(Twins(*lines))
        assert [
            word
            for word in ("Orc has a roll", "Orc must roll", "stay conscious", "being rolled")
            if word in heard
        ] == []


def test_what_is_new_is_hidden_until_it_says_otherwise(monkeypatch):
    @frozen
    class Cursed(ConditionGained):
        pass

    class Tally(dict):
        def seen_by(self, own):
            return {name: self[name] for name in own}

    monkeypatch.setitem(FOLDS, Cursed, lambda state, event: state)
    fight = Twins("begin").fights[0]
    entry = Entry(fight.entry(fight.last).record, (Cursed("Orc", "cursed"),))
    seen = [len(SeenEntry(entry, fight.state, view).events) for view in (GM, View("blue"), View("red"))]
    assert seen == [1, 1, 0]
    slices = FrozenMap({"curses": ("Orc",), "tally": Tally(Aiko=1, Bram=2, Orc=3)})
    assert dict(seen_state(but(fight.state, slices=slices), View("red")).slices) == {
        "tally": {"Aiko": 1, "Bram": 2}
    }


def test_a_spell_that_goes_astray_does_not_find_a_hidden_fighter():
    fight = Fight()
    script = (ROOT / "fixtures/spells/critical-failures.fight").read_text()
    for line in script.replace("fighter Orc", "fighter Orc hidden").splitlines():
        if not line.startswith(("#", "expect")) and line:
            entry = fight.declare(line)
        if line.endswith("roll=18,6"):
            break
    told = " ".join(tell(entry, fight.timeline.state_before(entry), View(fight.get("Yara.side"))))
    assert "Salve goes wrong" in told
    assert "Orc" not in told


@pytest.mark.parametrize("name", ["broadsword", "ready", "standing", "attack", "torso", "parry"])
def test_a_hidden_fighter_spelled_like_a_word_of_the_game_takes_nothing_else_out_of_sight(name):
    def heard(hidden):
        fight = played(
            "fighter Aiko side=red hold=broadsword",
            "fighter Orc side=blue Speed=7 hold=broadsword",
            f"fighter {hidden} side=blue hidden Speed=1",
            "begin",
            "Orc attack Aiko mode=swing hit=5",
            "Aiko parry defense=12 damage=3",
        )
        story = [tell(entry, fight.timeline.state_before(entry), View("red")) for entry in fight.live()]
        return story, seen_state(fight.state, View("red"))

    assert heard(name) == heard("Ghost")


def test_a_declaration_that_is_kept_for_later_loses_its_hidden_target():
    precaution = Precaution(Attack("Aiko", target="Ghost"), paid=1, bonus=0, restraint=0)
    assert "Ghost" not in repr(without(precaution, frozenset({"Ghost"})))
