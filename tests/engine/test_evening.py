"""An evening as a GM runs it: the bundled one, its guide, play by post and the week after."""

import json
import re
import shlex
from pathlib import Path

import pytest

from fightlog.engine import Fight, Invalid, Unreadable
from fightlog.engine.cli.playing import Keyboard
from fightlog.engine.formats.scripts.fixtures import check_fixture
from fightlog.events import LogError

from support.paths import ROOT
from support.playing import fightlog, played

EVENING = ROOT / "engine" / "examples" / "evening.fight"
MAREN = ROOT / "tests" / "sheets" / "maren.gcs"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_bundled_evening_gives_its_recorded_events():
    assert check_fixture(EVENING) == "matched"


def test_the_guide_can_be_followed_line_by_line(capsys):
    guide = (ROOT / "docs" / "gm-guide.md").read_text("utf-8")
    log, typed = None, 0
    for kind, block in re.findall(r"```(console|text)\n(.*?)```", guide, re.DOTALL):
        if kind == "console":
            for line in block.splitlines():
                args = shlex.split(line.removeprefix("$ fightlog "))
                fightlog(*args)
                log = args[1] if args[0] == "play" else log
            continue
        rows = [re.fullmatch(r"(\w*[>?] )?(.*)", line).groups() for line in block.splitlines()]
        keys = [row for row in rows if row[0]]
        typed += len(keys)
        with Fight.open(log) as fight:
            follow(Keyboard(fight), keys)
        shown = capsys.readouterr()
        assert shown.err == ""
        assert [text for label, text in rows if not label and text.strip() not in shown.out] == []
    assert typed > 20


def follow(keyboard, keys):
    def read(label=None):
        if not keys:
            raise EOFError
        expected, line = keys.pop(0)
        assert (label or keyboard.label()) == expected, line
        return line

    keyboard.read_line = keyboard.read_total = read
    keyboard.run()


def test_the_lines_that_the_guide_says_to_copy_set_up_a_fight():
    guide = (ROOT / "docs" / "gm-guide.md").read_text("utf-8")
    section = guide.partition("## Setting up")[2].partition("\n## ")[0]
    assert played(*re.findall(r"^\| `(.*?)` \|", section, re.MULTILINE)).state.turn == "Orc1"


def test_opening_a_crowded_log_tells_all_that_is_open_in_80_columns():
    script = EVENING.read_text("utf-8").partition("Orc1 attack Ines")[0]
    more = "Kofi defend-with dodge,retreat\ndispute arrow by=Kofi\nOrc1 attack Ines path=n mode=swing hit=9\n"
    fightlog("play", "ford.fightlog", input=script + more)
    shown = fightlog("play", "ford.fightlog", input="").output
    summary = shown[shown.index("Round 1, Orc1's turn") :]
    assert max(map(len, shown.splitlines())) < 80 and len(summary.splitlines()) < 23
    assert re.findall(r"^.  (\w+) +(?:party|foes)", summary, re.MULTILINE)[2:5] == ["Hale", "Yara", "Orc1"]
    for fact in (
        "22/24",
        "Hale waits for=reach",
        "Kofi defends with dodge, retreat",
        '"river mist": -2 on attacks for everyone, until Ines\'s turn in round 2',
        "Kofi disputes",
        "Ines must answer",
    ):
        assert fact in summary
    assert "stowed  arrow x" in fightlog("play", "ford.fightlog", input="show kofi").output
    assert "is finished" in fightlog("play", "ford.fightlog", input="par 5\nfinish\nshow").output


def test_short_forms_are_for_play_and_never_for_scripts_or_do():
    played("fighter Aiko", "fighter Bram", "begin", log="duel.fightlog")
    fightlog("do", "duel.fightlog", "att br 9", code=2)
    Path("short.fight").write_text("fighter Aiko\nbegin\npass\n")
    fightlog("run", "short.fight", code=2)
    assert (
        "> Aiko attack Bram hit=9"
        in fightlog("play", "duel.fightlog", input="att br 9\nexpect pending Bram").output
    )


@pytest.mark.parametrize("charset", ["ascii", "cp437"])
def test_a_console_that_cannot_print_a_dagger_or_a_name_still_plays(charset):
    Path("a.fight").write_text(
        "fighter Łucja ST=13\nŁucja hold glaive\nweapon maul damage=sw ST=12‡", "utf-8"
    )
    assert "ST=12**" in fightlog("run", "a.fight", "--log", "a.fightlog", charset=charset).output
    assert "?ucja" in fightlog("play", "a.fightlog", input="help move\nshow", charset=charset).output


SECRETS = ("swordfish", "73", "19", "1d+", "heirloom", "poisons", "bell", "hex", "conscious", "retreat")
POST = (
    "seed swordfish",
    "fighter Bram DX=12 HP=73 side=blue",
    "fighter Aiko side=red",
    "Bram skill Axe/Mace 19",
    "Bram skill Poisons 12",
    "Bram hold axe",
    "Bram carry knife as=heirloom",
    "gm effect Bram -1 hex",
    "begin",
)
WAITING = ('Bram wait for=attacks if="the bell" do=attack',)
FADING = (
    "gm set Bram.hp 0",
    "Bram pass",
    "Aiko pass",
    "Bram pass",
    "Bram defend-with dodge",
    "set dice table",
)
STRUCK = ("Bram attack Aiko hit=9", "set dice table side=blue")


@pytest.mark.parametrize(
    ("before", "line", "code", "said"),
    [
        (WAITING, "Aiko attack Bram", 0, "The other side has a decision"),
        (("Bram pass",), "Aiko attack Bram hit=9", 0, "Bram must answer."),
        (("Bram defend-with dodge,retreat",), "note hello", 0, "hello"),
        (STRUCK, "Aiko take", 1, "Bram rolls for damage."),
        (STRUCK, "Aiko take damage=99", 2, "The other side cannot roll that total."),
        (FADING, "Aiko attack Bram hit=9", 1, "ask the GM"),
        (("set dice table side=blue",), "Aiko check DX vs=Bram.DX", 1, "Bram rolls for check."),
        ((), "Aiko check DX vs=Bram.Poison", 2, "no attribute or skill"),
        ((), "Aiko disarm Bram heirlom", 2, "no item"),
        ((), "Bram ready heirlom", 2, "no item"),
        ((), "gm set Bram.xyz.state ready", 2, "no item"),
    ],
)
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_nothing_that_a_player_is_told_gives_a_secret_away(before, line, code, said, form):
    played(*POST, *before, log="post.fightlog")
    told = fightlog("do", "post.fightlog", line, "--by", "Aiko", *form, code=code).output
    told = re.sub(r'"time": ".*"', "", told).lower()
    assert said.lower() in told
    assert [secret for secret in SECRETS if secret in told] == []


def test_a_player_cannot_tell_a_foes_skill_from_one_that_they_lack():
    played(*POST, log="post.fightlog")
    has, lacks = (
        fightlog("do", "post.fightlog", f"Bram check {skill}", "--by", "Aiko", code=2).output.replace(
            skill, ""
        )
        for skill in ("Poisons", "Cooking")
    )
    assert has == lacks


LAST_WEEK = (
    "fighter Aiko ST=11 HP=14 side=party",
    "fighter Bram",
    "Aiko skill Broadsword 15",
    "Aiko carry dagger as=Thorn at=boot count=2",
    "Aiko hold broadsword",
    "begin",
    "gm set Aiko.hp 5",
    "gm set Aiko.fp -=3",
    "gm set Aiko.crippled left-arm",
    "gm set Bram.status dead",
    "gm heal Aiko 4",
    "undo",
    "finish",
)


def test_a_fighter_comes_over_from_last_week_with_wounds_and_gear():
    played(*LAST_WEEK, log="last-week.fightlog")
    before = Path("last-week.fightlog").read_bytes()
    state = played("fighter Aiko from=last-week.fightlog", folder=".").state
    aiko = state.fighters["Aiko"]
    assert (aiko.hp, aiko.sheet.hp, aiko.fp, aiko.side) == (5, 14, 7, "party")
    assert (list(aiko.crippled), aiko.skills["broadsword"]) == (["left-arm"], 15)
    gear = [(item.name, item.place, item.state) for item in state.owned_by(aiko)]
    assert gear[:2] == [("thorn", "boot", "stowed")] * 2 and gear[2][::2] == ("broadsword", "stowed")
    assert Path("last-week.fightlog").read_bytes() == before


@pytest.mark.parametrize(("name", "error", "said"), [("Bram", Unreadable, "dead"), ("Aika", Invalid, "Aiko")])
def test_a_dead_or_unknown_fighter_does_not_come_over(name, error, said):
    played(*LAST_WEEK, log="last-week.fightlog")
    with pytest.raises(error, match=said):
        played(f"fighter {name} from=last-week.fightlog", folder=".")


@pytest.mark.parametrize("damage", [lambda data: data[:5000], lambda data: data.replace(b"hp 5", b"hp 9")])
def test_nobody_comes_over_from_a_damaged_log(damage):
    played(*LAST_WEEK, log="last-week.fightlog")
    Path("bad.fightlog").write_bytes(damage(Path("last-week.fightlog").read_bytes()))
    fight = Fight()
    with pytest.raises(LogError):
        fight.declare("fighter Aiko from=bad.fightlog")
    assert fight.last == 0


def test_joining_and_sheet_both_list_what_has_no_effect():
    document = json.loads(MAREN.read_bytes())
    document["traits"].append({"name": "Fear of Geese"})
    document["spells"] = [{"name": "Summon Gander"}]
    Path("maren.gcs").write_text(json.dumps(document))
    found = json.loads(fightlog("sheet", "maren.gcs", "--json").output)
    assert "Fear of Geese" in found["inert_traits"] and found["left_out"]
    for told in (
        fightlog("sheet", "maren.gcs").output,
        fightlog("play", "a.fightlog", input="fighter M from=maren.gcs").output,
    ):
        told = " ".join(told.split())
        assert "no effect here" in told and "spell" in told.lower()
        assert [part for part in (*found["inert_traits"], *found["left_out"]) if part not in told] == []


def test_stance_figures_are_carried_over_with_a_fresh_pool(tmp_path):
    with Fight.open(tmp_path / "old.fightlog", create=True) as old:
        for line in ("set stances on", "fighter Aiko SC=31 striker=fast", "begin", "gm set Aiko.sc 2"):
            old.declare(line)
    fight = Fight()
    for line in ("set stances on", "fighter Aiko from=old.fightlog REF=15"):
        fight.declare(line, folder=tmp_path)
    sheet = fight.state.fighters["Aiko"].stamina.sheet
    assert (fight.get("Aiko.sc"), sheet.striker, sheet.ref) == (31, "fast", 15)
