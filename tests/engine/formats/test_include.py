"""`include`: a script's lines or a log's side, all or none."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from fightlog.engine import Fight, FightlogError, Invalid, Refused, Unreadable
from fightlog.engine.cli import main
from fightlog.engine.formats.scripts.script import Unmet
from fightlog.engine.history.verify import verify


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *lines, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\r\n".join(lines), encoding=encoding)


def played(*lines):
    fight = Fight()
    for line in lines:
        fight.declare(line)
    return fight


def cli(*arguments, **options):
    result = CliRunner().invoke(main, arguments, **options)
    assert result.exit_code == 0, result.output
    return result.output


def test_lines_become_entries_and_paths_start_at_the_including_file():
    write("camp/table.fight", "# Ours", "house injury.shock most=2", "include foes/orcs.fight", "fighter Zoë")
    write("camp/foes/orcs.fight", "fighter Orc count=2", "expect Orc2.hp 10", encoding="utf-16")
    fight = played("include camp/table.fight")
    lines = ["house injury.shock most=2", "fighter Orc count=2", "fighter Zoë"]
    assert [entry.line for entry in fight.entries()] == lines
    assert fight.state == fight.replay() == played(*lines).state
    fight.undo()
    assert list(fight.state.fighters) == ["Orc1", "Orc2"]


@pytest.mark.parametrize(
    ("lines", "kind", "told"),
    [
        (["fighter Orc"], Refused, "a.fight:2: There is already"),
        (["", "figter Elf"], Invalid, "a.fight:3, column 1: .* Did you mean"),
        (["expect Orc.hp 3"], Unmet, "a.fight:2: Expected"),
        (["include ./a.fight"], Unreadable, "a.fight:2: a.fight includes itself"),
        (["include b.fight"], Unreadable, r"b.fight:1 \(included from a.fight:2\): a.fight includes itself"),
        (["include gone.fight"], Unreadable, "a.fight:2: gone.fight does not exist"),
        (["set dice table", "begin", "Aiko attack Orc"], Invalid, "a.fight:4: .* add Aiko.hit=TOTAL"),
        (['fix 1 "fighter Elf"'], Invalid, "a.fight:2: .* Name a `mark`"),
        (["mark here", "omit here preview"], Invalid, "a.fight:3: A preview"),
        (["note x"] * 20_000, Unreadable, "a.fight:20001: .* at most 20,000 lines"),
        (["include c.fight"] * 100, Unreadable, "a.fight:101: .* at most 100 files"),
    ],
)
def test_a_failing_line_is_named_and_nothing_is_appended(lines, kind, told):
    write("a.fight", "fighter Orc", *lines)
    write("b.fight", "include a.fight")
    write("c.fight", "note x")
    with Fight.open("x.fightlog", create=True) as fight:
        fight.declare("fighter Aiko DX=14")
        with pytest.raises(kind, match=told):
            fight.declare("include a.fight")
        assert (fight.last, fight.refresh(), list(fight.state.fighters)) == (1, False, ["Aiko"])


def test_files_nest_eight_deep():
    for depth in range(1, 9):
        write(f"{depth}.fight", f"include {depth + 1}.fight")
    write("9.fight", "fighter Orc")
    assert played("include 2.fight").last == 1
    with pytest.raises(Unreadable, match="at most 8 deep"):
        played("include 1.fight")


@pytest.mark.parametrize(
    ("line", "options", "told"),
    [
        ("include a.fight", {"folder": None}, "cannot be read by path"),
        ("include a.fight", {"by": "Aiko"}, "Only the GM"),
        ("include a.fight side=red", {}, "for a log"),
        ("include a.fight waive=turn.order", {}, "takes only"),
        ('insert 1 "include a.fight"', {}, "`insert` each line"),
        ('call "include a.fight"', {}, "cannot be called"),
    ],
)
def test_where_it_is_turned_down(line, options, told):
    write("a.fight", "fighter Orc")
    fight = played("fighter Aiko")
    with pytest.raises(FightlogError, match=told):
        fight.declare(line, **options)
    assert fight.last == 1


def test_a_fighter_called_include_keeps_their_lines():
    write("a.fight", "fighter Include", "Include skill Brawling 12", "begin", "Include pass")
    assert played("include a.fight").last == 4


def test_the_log_and_its_script_need_no_other_file():
    write("a.fight", "fighter Aiko DX=14", "fighter Orc", "begin", "Aiko attack Orc")
    Fight().save_as("x.fightlog")
    assert "Included 4 entries. `undo 4`" in cli("play", "x.fightlog", input="include a.fight\nundo 4\n")
    cli("do", "x.fightlog", "include a.fight")
    Path("a.fight").unlink()
    assert verify("x.fightlog").passes(strict=True)
    write("out.fight", cli("export", "x.fightlog", "--as", "script"))
    with Fight.open("x.fightlog") as fight:
        assert played("include out.fight").state == fight.state


def test_a_side_comes_back_with_weapons_in_hand():
    earlier = played(
        "fighter Aiko ST=12 side=party",
        "Aiko hold broadsword as=biter grip=reversed hands=off",
        "Aiko carry dagger",
        "fighter Bram ST=13 side=party",
        "Bram hold halberd reach=2",
        "fighter Cato side=party",
        "fighter Orc side=foes",
        "gm set Bram.hp 4",
        "gm set Cato.status dead",
    )
    earlier.save_as("last.fightlog")
    fight = played("include last.fightlog side=Party at=0,0")
    assert list(fight.state.fighters) == ["Aiko", "Bram"]
    for path in ("Aiko.biter.grip", "Aiko.biter.hands", "Aiko.dagger.state", "Bram.halberd.reach", "Bram.hp"):
        assert fight.get(path) == earlier.get(path)
    assert len(fight.state.items) == 3
    assert fight.get("Aiko.at") != fight.get("Bram.at")
    assert "Cato is dead" in fight.entry(1).events[-1].what
    for line, told in [
        ("include last.fightlog", "party, foes"),
        ("include last.fightlog side=prty", 'Did you mean "party"'),
        ("fighter party from=last.fightlog", "include last.fightlog side=party"),
        ("include last.fightlog side=party", "already a fighter called Aiko"),
    ]:
        with pytest.raises(FightlogError, match=told):
            fight.declare(line)
    assert fight.last == 4
