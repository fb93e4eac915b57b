"""Exports: scripts that rebuild the fight, and posts that give nothing away."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fightlog.engine import Fight, FightlogError, Invalid, Unreadable
from fightlog.engine.commands.quoting import quote
from fightlog.engine.formats.export import FORMATS, export
from fightlog.engine.formats.export.prose import plain
from fightlog.engine.rules.basics import armory
from fightlog.events.copying import but

from support.paths import DOCS, SAMPLES
from support.playing import fightlog, scripted
from support.replays import record_in
from support.simulation import tables
from support.simulation.player import Player

TOLD = [name for name, each in FORMATS.items() if each.told]

DUEL = """\
seed swordfish
fighter Aiko ST=11 DX=13 side=red
fighter Bram HP=37 side=blue
Aiko skill Broadsword 15
Aiko hold broadsword
Bram skill Axe/Mace 29
Bram hold axe
begin
mark opening
Aiko attack Bram mode=swing hit=9
Bram take damage=4
Bram wait for="the password" do="attack with=axe"
Aiko attack Bram mode=thrust hit=10
"""
HOSTILE = (
    "**b** _i_ ~~s~~ ||x|| `c` [a](http://e.com) <b>h</b> <@123> @everyone :smile: www.e.com a@e.com &amp; \\"
)


def rebuilt(fight):
    text, warning = export(fight, "script")
    assert not warning
    again = scripted(text, folder=Path("nowhere"))
    assert again.state == fight.state
    assert list(again.state.items) == list(fight.state.items)
    return again


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scripted(DUEL).save_as("duel.fightlog")
    return Path("duel.fightlog")


@settings(max_examples=15)
@given(st.integers(0, 2**32), st.booleans())
def test_random_play_and_refereeing_export_to_a_script_that_rebuilds_it(seed, stances):
    rng = random.Random(seed)
    fight = tables.set_up(Fight(), rng, stances)
    player = Player(rng, fight)
    for _ in range(6):
        list(player.play(10))
        player.try_line(player.line_of_refereeing())
    assert rebuilt(fight).timeline.seed == fight.timeline.seed


def importing(path):
    return f"library {quote(str(path))}" if path.suffix == ".eqp" else f"fighter A from={quote(str(path))}"


@pytest.mark.parametrize("folder", [tables.SHEETS, SAMPLES], ids=["ours", "others"])
def test_the_notation_says_all_that_a_sheet_or_library_brings_in(folder):
    if not folder.is_dir():
        pytest.skip("there are no other sheets here")
    for path in sorted([*folder.rglob("*.gcs"), *folder.rglob("*.eqp")]):
        try:
            fight = scripted(importing(path))
        except Exception as error:
            assert isinstance(error.cause, Unreadable) and path.name.startswith("v1-")
        else:
            rebuilt(fight)


@pytest.mark.parametrize("stances", ["off", "on"])
def test_a_crowd_from_one_sheet_can_join_a_fight_under_way(stances):
    rebuilt(
        scripted(
            f"set stances {stances}\nlibrary armory.eqp\nfighter Aiko at=0,0\nbegin\n"
            "fighter Guard from=torvald.gcs count=3 hold=dagger,shield mook side=foes at=0,3 HP=9"
        )
    )


def test_a_sheet_can_join_while_a_defense_is_pending():
    assert rebuilt(scripted(f"{DUEL}fighter Maren from=maren.gcs")).state.pending == "Bram"


def test_a_fighter_from_last_week_comes_with_wounds_and_gear(tmp_path):
    scripted(
        "fighter Maren from=maren.gcs\nMaren carry dagger as=sting at=boot quality=fine\nbegin\n"
        "gm set Maren.hp 3\ngm set Maren.fp 4\ngm set Maren.crippled left-leg,left-arm"
    ).save_as(tmp_path / "last.fightlog")
    rebuilt(scripted("fighter Maren from=last.fightlog\nbegin", folder=tmp_path))


def test_one_word_for_a_group_can_mean_a_different_item_for_each():
    group = "A,B ready blade roll=9 # at last"
    rebuilt(
        scripted(f"fighter A\nfighter B\nA carry axe as=big-blade\nB carry axe as=old-blade\nbegin\n{group}")
    )


def test_an_overruled_fight_keeps_its_live_marks_and_rolls_on_the_same():
    fight = scripted(
        f"{DUEL}Bram dodge\nmark late\nbranch other\nundo\nBram take\nmark lost\nswitch main\n"
        'overrule 10 modifier=-2 reason="dark"'
    )
    again = rebuilt(fight)
    assert list(again.timeline.marks) == ["opening", "late"]
    assert again.state_at("late") == fight.state_at("late")
    assert again.declare("Aiko check DX").events == fight.declare("Aiko check DX").events


def test_an_empty_fight_is_still_a_script(tmp_path):
    export(Fight(), "script", tmp_path / "empty.fight")
    fightlog("run", tmp_path / "empty.fight")


def test_a_script_says_where_a_change_of_rules_makes_it_stray(log, monkeypatch):
    monkeypatch.setitem(armory.STARTERS, "axe", but(armory.STARTERS["axe"], weight=99.0))
    result = fightlog("export", log, "--as", "script", code=1)
    assert "from #7 on" in result.stderr and "Bram hold axe" in result.stdout
    fightlog("export", log, "--as", "fixture", "-o", "a.fight", code=2)
    assert not Path("a.fight").exists()


def test_an_exported_fixture_passes_until_it_is_tampered_with(log):
    fightlog("export", log, "--as", "fixture", "-o", "duel.fight")
    assert "1 passed." in fightlog("test", "duel.fight").stdout
    text = Path("duel.fight").read_text()
    assert "expect Bram.hp 31\n" in text and "expect pending Bram\n" in text
    Path("duel.fight").write_text(text.replace("roll=9", "roll=8"))
    assert "The events differ" in fightlog("test", "duel.fight", code=1).stderr


def test_a_copy_of_the_log_has_the_same_chain(log):
    fightlog("export", log, "--as", "log", "-o", "copy.fightlog")
    with Fight.open(log) as fight, Fight.open("copy.fightlog") as copy:
        assert [entry.hash for entry in copy.entries()] == [entry.hash for entry in fight.entries()]


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_overwrites_a_log(log, format):
    stored = log.read_bytes()
    for name in ("other.txt", "beside.events"):
        Path(name).write_bytes(stored)
    Path("damaged.fightlog").write_text("damaged")
    for name in (log, "other.txt", "damaged.fightlog", *(["beside.fight"] * (format == "fixture"))):
        assert "never overwritten" in fightlog("export", log, "--as", format, "-o", name, code=2).stderr
    assert {Path(name).read_bytes() for name in (log, "other.txt", "beside.events")} == {stored}
    assert len(list(Path().iterdir())) == 4


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--as log", "needs -o"),
        ("--as script --for red", "--for does not go with"),
        ("--as fixture --round 1", "--round does not go with"),
        ("--as log -o a.fightlog --since 0", "--since does not go with"),
        ("--as discord --for green", 'no side "green"'),
        ("--as jsonl --since 99", "no entry #99"),
        ("--as fixture -o a.txt", "ends in .fight"),
        ("--as markdown -o nowhere/a.md", "cannot be written"),
        ("--as markdown -o .", "cannot be written"),
    ],
)
def test_what_makes_no_sense_is_one_clear_error(log, options, says):
    assert says in fightlog("export", log, *options.split(), code=2).stderr
    assert list(Path().iterdir()) == [log]


def test_a_script_is_never_made_for_one_side():
    with pytest.raises(Invalid, match="whole fight"):
        export(scripted(DUEL), "script", side="red")


def test_a_piped_script_is_utf_8_whatever_the_console(log):
    fightlog("do", log, "fighter Mög", "weapon pike damage=thr ST=12‡")
    piped = fightlog("export", log, "--as", "script", charset="ascii").stdout_bytes.decode()
    assert "fighter Mög" in piped and "ST=12‡" in piped


@pytest.mark.parametrize("format", TOLD)
def test_the_seed_is_in_nothing_that_is_told(format):
    seeded, unseeded = scripted(DUEL), scripted(DUEL.partition("\n")[2] + "Bram take")
    for fight in (seeded, unseeded):
        for side in (None, "red"):
            assert fight.timeline.seed.seed not in export(fight, format, side=side).text


@pytest.mark.parametrize("format", TOLD)
def test_a_side_sees_neither_the_numbers_nor_the_waits_of_another(format):
    fight = scripted(DUEL + 'Bram check Axe/Mace\nbranch what-if\nnote "an ambush"\nswitch main')
    texts = [export(fight, format, side=side).text for side in ("blue", "Red")]
    if format == "html":
        texts = [json.dumps(record_in(text)) for text in texts]
    # Times and page citations hold digits too.
    own, other = (re.sub(r'"(time|page)": ?"[^"]*"', "", text) for text in texts)
    for secret in ("37", "31", "29", "password"):
        assert secret in own and secret not in other
    assert "9 against 15" in other and "ambush" not in own


def test_jsonl_has_each_entry_with_the_fields_that_the_docs_list():
    fight = scripted(DUEL + "undo")
    entries = list(map(json.loads, export(fight, "jsonl").text.splitlines()))
    assert [entry["number"] for entry in entries] == list(range(1, 15))
    assert [entry["number"] for entry in entries if not entry["live"]] == [13]
    documented = (
        (DOCS / "export.md").read_text(encoding="utf-8").partition("## JSON")[2].partition("\n## ")[0]
    )
    assert list(entries[0]) == re.findall(r"^\| `(\w+)`", documented, re.MULTILINE)


def numbers_in(text):
    return [int(number) for number in re.findall(r"`#(\d+)`", text)]


def test_a_post_can_be_one_round_or_only_the_news():
    fight = scripted(DUEL)
    assert numbers_in(export(fight, "discord", round=1).text) == [8, 10, 11, 12]
    assert numbers_in(export(fight, "markdown", since=11).text) == [12, 13]
    assert export(fight, "discord", since=13).text.startswith("**Next:** Bram must answer Aiko's hit")
    assert export(fight, "discord", side="red").text.endswith("**Next:** Bram must answer.\n")
    scripted("undo\nAiko pass", fight)
    assert numbers_in(export(fight, "discord", since=13).text) == [14, 15]
    assert numbers_in(export(fight, "discord", since=12).text) == [15]
    assert export(fight, "discord").text.endswith("**Next:** Bram is to act.\n")


def test_a_long_post_comes_in_parts_that_each_fit():
    notes = ["*" * 2000, "😀@" * 1000, *["word " * 60] * 12]
    parts = export(scripted(DUEL + "\n".join(f'note "{note}"' for note in notes)), "discord").text.split(
        "\n\n"
    )
    assert [part.partition("\n")[0] for part in parts] == [
        f"`Part {number} of {len(parts)}`" for number in range(1, len(parts) + 1)
    ]
    assert all(len(part.encode("utf-16-le")) < 4000 for part in parts)
    lines = "\n".join(parts).splitlines()
    assert all(line.startswith(("`", "**")) and not line.endswith("\\") for line in lines)
    assert sum(line.count("\\*") for line in lines) == 2000


@given(st.text("\\`*_~|[]()<>#&;!$=-+.:/@ \"'wa1é", min_size=1))
def test_escaped_text_is_shown_as_it_was_typed(text):
    (inline,) = MarkdownIt("commonmark").enable("strikethrough").parseInline(f"- {plain(text)}")
    assert [token.type for token in inline.children] == ["text"]
    assert inline.children[0].content[2:].replace("\u200b", "") == " ".join(text.split())


@pytest.mark.parametrize("format", ["markdown", "discord"])
def test_names_and_notes_bring_no_markup_links_or_mentions(format):
    name = "# > @here|<i>x.com"
    fight = scripted(f"fighter {quote(name)} side=@all\nbegin\nnote {quote(HOSTILE)}")
    text = export(fight, format).text
    assert not re.search(r"@\w|://|\w\.com|:\w+:|(?<!\\)(<|\|\|)", text)
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    ours = {"h2", "ul", "li", "p", "code", "strong", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", html)) <= ours
    assert set(re.findall(r"<strong>(.*?)<", html)) <= {"Setup", "Round 1", "Next:"}
    assert "**b** _i_ ~~s~~ ||x|| `c` [a](http://e.com)" in html.replace("\u200b", "")


def test_the_docs_example_runs_a_folder_of_fixtures_under_pytest(log):
    page = (DOCS / "fixtures.md").read_text(encoding="utf-8")
    Path("fights").mkdir()
    Path("fights/neck.fight").write_text(re.search(r"```text\n(.*?)```", page, re.DOTALL)[1])
    for command in re.findall(r"^fightlog (.*?)(?: +#.*)?$", page, re.MULTILINE):
        fightlog(*command.split())
    Path("fights/wrong.fight").write_text("fighter Aiko\nexpect Aiko.hp 9\n")
    pytest_run = [sys.executable, "-m", "pytest", "-q", "--fightlog"]
    result = subprocess.run(pytest_run, capture_output=True, text=True, check=False)
    assert "1 failed, 3 passed" in result.stdout and "Expected Aiko.hp to be 9" in result.stdout


def test_a_story_is_not_written_over_a_script(tmp_path):
    (tmp_path / "duel.fight").write_text("begin")
    with pytest.raises(FightlogError, match="named like a script"):
        export(Fight(), "markdown", tmp_path / "duel.fight")
    assert (tmp_path / "duel.fight").read_text() == "begin"


def test_a_round_that_was_never_played_is_named(log):
    assert "There is no round 99" in fightlog("export", log, "--as", "markdown", "--round", 99, code=2).stderr
