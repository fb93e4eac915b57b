"""What the server lets each seat see and do, whatever page or program is asking."""

import json
import os
import re
import signal
import subprocess
import sys

import httpx
import pytest
from click.testing import CliRunner

from fightlog.engine import Fight
from fightlog.engine.cli import main
from fightlog.engine.formats.export import export
from fightlog.engine.web.server import LOOPBACK, listen

from support.hosting import DUEL, declare, lines_in
from support.paths import SHEETS
from support.replays import record_in

SHEET = SHEETS / "torvald.gcs"

SECRETS = ("seedling", "7717", "6619", "5503", "4409", "lockpicking", "stiletto", "whistles")
AMBUSH = (
    "seed seedling",
    "fighter Aiko DX=13 side=red at=0,0 facing=s hold=broadsword",
    "fighter Ogre HP=7717 FP=6619 Speed=9 side=foes at=0,2 facing=n hold=broadsword",
    "Ogre skill Broadsword 5503",
    "Ogre skill Lockpicking 4409",
    "Ogre carry dagger as=stiletto",
    "begin",
    'Ogre wait for=reach if="the chief whistles" do="attack mode=swing"',
)


class Visitor:
    def __init__(self, link):
        address, _, token = link.partition("#")
        headers = {"authorization": f"Bearer {token}"}
        self.http = httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=30)

    def call(self, name, **fields):
        return self.http.post(f"api/{name}", json=fields)

    def overview(self):
        return self.call("overview").json()

    def declare(self, line):
        return self.call("declare", line=line, after=self.overview()["last"])

    def roll(self, total):
        return self.call("roll", total=total, version=self.overview()["version"])

    def everything(self):
        last = self.overview()["last"]
        yield self.call("overview")
        yield self.call("controls")
        yield self.call("rows", shown=[1, last], missing=[1, last])
        yield self.call("moment", at=last)
        yield self.call("ruling", entry=last)


def secrets_in(responses):
    text = " ".join(response.text for response in responses).lower()
    return {secret for secret in SECRETS if secret in text}


def test_no_answer_to_a_player_holds_the_seed_a_foes_numbers_or_a_wait(host, log):
    seats = host(*AMBUSH)
    gm, aiko = Visitor(seats.link()), Visitor(seats.link("Aiko"))
    slips = ("Ogre ready zzz", "Aiko disarm Ogre zzz", "Aiko disarm Ogre stil", "Aiko check DX vs=Ogre.zzz")
    slips += ('fix 8 "Ogre ready zzz"', "Ogre check zzz", "Aiko ready stilett", "Ogre ready stil")
    starts = (
        "",
        "Ogre ready ",
        "Aiko disarm Ogre ",
        "Aiko check DX vs=",
        "Aiko check DX vs=Ogre.",
        "gm set O",
    )

    def heard_by(visitor):
        yield from visitor.everything()
        for line in (*slips, "Aiko attack Ogre mode=swing path=s", "Aiko feint Ogre path=s"):
            yield visitor.call("odds", line=line)
        yield from (visitor.call("complete", text=text) for text in starts)

    told, heard = list(heard_by(gm)), [*heard_by(aiko), *map(aiko.declare, slips)]
    for visitor, line in (
        (aiko, "Aiko move path=s"),
        (gm, "gm trigger Ogre"),
        (gm, "Ogre act hit=10"),
        (gm, "set dice table side=foes"),
        (aiko, "Aiko take"),
        (gm, 'fix 4 "Ogre skill Broadsword 4409"'),
    ):
        answer = visitor.declare(line)
        assert answer.status_code == 200, line
        (heard if visitor is aiko else told).append(answer)
        heard += [*aiko.everything(), aiko.call("complete", text="Aiko ")]
        told += gm.everything()
    numbers = range(1, len(lines_in(log)) + 1)
    past = [aiko.call("moment", at=n) for n in numbers] + [aiko.call("ruling", entry=n) for n in numbers]
    heard += past
    assert 500 not in {each.status_code for each in heard}
    assert secrets_in(heard) == set()
    assert secrets_in(told) == set(SECRETS) - {"seedling"}
    assert [each.text for each in past if re.search(r'(?i)wait(?!":null)', each.text)] == []
    with Fight.open(log) as fight:
        for side, expected in ((None, set(SECRETS) - {"seedling"}), ("red", set())):
            record = str(record_in(export(fight, "html", side=side).text)).lower()
            assert {secret for secret in SECRETS if secret in record} == expected


@pytest.mark.parametrize(
    ("setting", "lines"),
    [
        (
            "engine",
            ["undo", "Bram pass", "gm heal Aiko 1", "Aiko pass modifier=2", "seed 5", "overrule 3 roll=3"],
        ),
        (
            "engine",
            ["Aiko attack Bram mode=swing hit=3", "Aiko attack Bram mode=swing roll=3", "att bram sw 3"],
        ),
        ("table side=red", ["Aiko attack Bram mode=swing roll=3,3,6,18", "Aiko check DX Bram.check=18"]),
    ],
)
def test_a_player_has_no_gm_verbs_and_gives_no_dice_that_the_engine_rolls(host, log, setting, lines):
    aiko = Visitor(host(*DUEL, f"set dice {setting}").link("Aiko"))
    for line in lines:
        assert aiko.declare(line).json()["breaches"][0]["rule"] == "log.player", line
    assert aiko.http.post("api/upload?after=7", content=SHEET.read_bytes()).status_code == 403
    assert "links" not in aiko.overview()
    assert len(lines_in(log)) == 7


def test_a_players_total_goes_only_to_their_own_roll(host, log):
    aiko = Visitor(host(*DUEL, "set dice table side=red").link("Aiko"))
    aiko.declare("Aiko check DX vs=Bram check=9 check=18")
    with Fight.open(log) as fight:
        rolls = [(e.who, e.source) for e in fight.entry(8).events if hasattr(e, "source")]
    assert rolls == [("Aiko", "table"), ("Bram", "engine")]


def test_a_table_die_is_asked_of_whoever_rolls_it(host, log):
    seats = host(*DUEL, "set dice table", "Aiko attack Bram mode=swing hit=9")
    aiko, bram = Visitor(seats.link("Aiko")), Visitor(seats.link("Bram"))
    bram.declare("Bram take")
    assert bram.overview()["die"]["question"] == "Aiko has a roll to make at the table."
    assert "1d+2" in aiko.overview()["die"]["question"]
    assert (bram.roll(3).status_code, aiko.roll(None).status_code, aiko.roll(99).status_code) == (
        403,
        403,
        422,
    )
    assert aiko.call("roll", total=3, version="8.0").status_code == 409
    aiko.roll(3)
    assert lines_in(log)[-1] == "Bram take Aiko.damage=3"
    assert bram.overview()["die"] == {}


def test_no_line_makes_the_server_read_a_file(host, log):
    gm = Visitor(host(*DUEL).link())
    for line in (
        f'fighter T from="{SHEET}" at=5,5',
        f'library "{SHEET}"',
        f'fix 4 "fighter Bram from={SHEET}"',
    ):
        assert "cannot be read by path" in gm.declare(line).json()["message"]
        assert gm.call("odds", line=line).status_code in (200, 422)
    assert gm.http.get("static/..%2Fapp.py").status_code == 404
    assert len(lines_in(log)) == len(DUEL)


def test_foundry_and_gca_characters_are_uploaded_too(host):
    gm = Visitor(host().link())
    for n, name in enumerate(("odile.json", "brannoc.gca5")):
        gm.http.post(f"api/upload?after={n}&file={name}", content=(SHEETS / name).read_bytes())
    assert [Visitor(each["link"]).overview()["seat"]["fighter"] for each in gm.overview()["links"]] == [
        "Odile",
        "Brannoc",
    ]


def test_uploads_join_under_their_own_names_and_get_links(host):
    gm = Visitor(host().link())
    files = (SHEET.read_bytes(), SHEET.read_bytes(), SHEET.with_name("armory.eqp").read_bytes(), b"nonsense")
    answers = [gm.http.post(f"api/upload?after={n}&file=a.gcs", content=data) for n, data in enumerate(files)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 422]
    seated = [Visitor(each["link"]).overview()["seat"]["fighter"] for each in gm.overview()["links"]]
    assert seated == ["Torvald Reedcutter", "Torvald Reedcutter1"]


def test_bad_requests_are_turned_away_and_change_nothing(host, log):
    seats = host(*DUEL)
    gm, fields = Visitor(seats.link()), {"line": "Aiko pass", "after": 6}
    for headers, status in (
        ({"authorization": ""}, 401),
        ({"authorization": f"Bearer {seats.token('Nobody')}"}, 401),
        ({"authorization": "Bearer é".encode()}, 401),
        ({"host": "elsewhere.example"}, 403),
        ({"host": "[oops"}, 403),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "null"}, 403),
    ):
        assert gm.http.post("api/declare", json=fields, headers=headers).status_code == status
        assert gm.http.get("api/events", headers=headers).status_code == status
    bodies = (b"{", b"[]", b"\xff", b"[" * 50_000, json.dumps({**fields, "after": True}).encode())
    assert {gm.http.post("api/declare", content=body).status_code for body in bodies} == {400}
    for call, name, sound, odd_ones in (
        ("moment", "at", {}, (None, "1", 1.0, [1])),
        ("complete", "text", {}, (None, 1, ["a"])),
        ("roll", "total", {"version": ""}, (True, "9")),
        ("rows", "shown", {"missing": [1, 2]}, (None, 1, "12", [1], [1, 2, 3], [1, True], [1, 10**10])),
        ("controls", "picked", {}, ([], "a", 1, {"a": "b"}, {"a": None})),
    ):
        for odd in odd_ones:
            answer = gm.http.post(f"api/{call}", json={**sound, name: odd})
            assert answer.status_code == 400 and f"needs {name}, as" in answer.json()["message"], odd
    assert gm.http.post("api/declare", content=iter([b" " * 70_000])).status_code == 413
    assert gm.call("declare", line="Aiko pass", after=5).status_code == 409
    for call, odd in (("moment", {"at": -1}), ("ruling", {"entry": 99}), ("controls", {"to": "1,x"})):
        assert gm.call(call, **odd).status_code == 422
    assert len(lines_in(log)) == len(DUEL)
    assert (
        gm.http.get("")
        .headers["content-security-policy"]
        .startswith("default-src 'none'; script-src 'self';")
    )


def test_only_the_missing_rows_are_sent_with_the_fates_of_all(host):
    gm = Visitor(host(*DUEL, "Aiko pass", "undo").link())
    answer = gm.call("rows", shown=[1, 8], missing=[8, 8]).json()
    assert ([row["number"] for row in answer["rows"]], answer["fates"]) == ([8], {"7": "undone"})


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")
def test_serve_creates_the_log_streams_what_others_append_and_stops_on_ctrl_c(log):
    command = [sys.executable, "-m", "fightlog.engine.cli", "serve", str(log), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
            assert link.startswith("http://127.0.0.1:")
            with Visitor(link).http.stream("GET", "api/events") as stream:
                events = filter(None, stream.iter_lines())
                assert next(events) == "data: 0.0"
                declare(log, "fighter Aiko")
                assert next(events) == "data: 1.0"
                server.send_signal(signal.SIGINT)
                assert list(events) == []
            assert (server.wait(30), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def test_a_port_that_is_taken_gets_one_error_and_no_log(log):
    with listen(LOOPBACK, 0) as taken:
        done = CliRunner().invoke(main, ["serve", str(log), "--port", str(taken.getsockname()[1])])
    assert (done.exit_code, log.exists()) == (2, False)
    assert "Cannot listen on 127.0.0.1" in done.stderr


def test_called_dice_outlast_the_server_and_a_second_click_is_a_conflict(host, log):
    seats = host(*DUEL, "set dice table", "Aiko attack Bram mode=swing hit=9")
    gm, aiko, bram = (Visitor(seats.link(name)) for name in (None, "Aiko", "Bram"))
    bram.declare("Bram dodge")
    shown = bram.overview()["version"]
    assert gm.declare("Bram take").status_code == 409
    assert aiko.declare("dispute 8 reason=why").status_code == 200
    assert bram.call("roll", total=16, version=shown).status_code == 200
    assert bram.call("roll", total=3, version=shown).status_code == 409
    assert bram.roll(None).status_code == 403
    aiko = Visitor(host().link("Aiko"))
    assert "1d+2" in aiko.overview()["die"]["question"]
    aiko.roll(3)
    assert lines_in(log)[-1] == "Bram dodge Bram.defense=16 Aiko.damage=3"


def test_a_stopped_replay_asks_the_page_for_its_die_and_offers_no_defense(host, log):
    played = ("set dice table", "Aiko attack Bram mode=swing hit=9", "Bram dodge defense=6")
    seats = host(*DUEL, *played, "overrule 9 modifier=-4")
    aiko, bram = Visitor(seats.link("Aiko")), Visitor(seats.link("Bram"))
    assert bram.call("controls").json()["controls"] == []
    assert [each.overview()["stopped"]["needs"] for each in (aiko, bram)] == ["die", "ruling"]
    assert bram.declare("Bram take").json()["breaches"][0]["rule"] == "log.resume"
    assert aiko.roll(3).status_code == 200
    assert lines_in(log)[-1] == "Bram dodge modifier=-4"


def test_an_uploaded_campaign_file_is_included_whole_and_reads_no_path(host, tmp_path):
    gm = Visitor(host().link())
    script = tmp_path / "more.fight"
    script.write_text("fighter Elf")
    for line in (f'include "{script}"', f'fighter Elf from="{SHEET}"', f'library "{SHEET}"'):
        answer = gm.http.post("api/upload?after=0&file=ours.fight", content=f"fighter Orc\n{line}")
        assert "ours.fight:2: Files cannot be read by path" in answer.json()["message"]
    assert "cannot be read by path" in gm.declare(f'include "{script}"').json()["message"]
    gm.http.post("api/upload?after=0&file=ours.fight", content="house injury.shock most=2\nfighter Orc")
    assert gm.overview()["last"] == 2
