"""Every fixture in fixtures/, and the machinery that runs them."""

import re

import pytest

from fightlog.engine import Unreadable
from fightlog.engine.formats.scripts.fixtures import EventsDiffer, check_fixture, find_fixtures
from fightlog.engine.queries import reference
from fightlog.events import FightlogError

from support.paths import FIXTURES

SCRIPTS = sorted(FIXTURES.rglob("*.fight"))

DUEL = """\
fighter Aiko DX=13
fighter Bram
Aiko skill "Fast-Draw (Sword)" 14
Aiko carry broadsword
begin
Bram pass   # too soon
expect refused
Aiko fast-draw broadsword
"""


@pytest.mark.parametrize(
    "script", SCRIPTS, ids=lambda path: path.relative_to(FIXTURES).with_suffix("").as_posix()
)
def test_a_fixture_gives_its_recorded_events(script):
    assert check_fixture(script) == "matched", f"Record its events: fightlog test --update {script}"


def test_no_recording_has_lost_its_script():
    assert [path for path in FIXTURES.rglob("*.events") if path.with_suffix(".fight") not in SCRIPTS] == []


def test_a_fixture_claims_only_rules_that_exist():
    comments = (
        re.findall(r"^\s*# rules:(.*)", script.read_text("utf-8"), re.MULTILINE) for script in SCRIPTS
    )
    claimed = {id for found in comments for id in " ".join(found).replace(",", " ").split()}
    assert claimed <= {rule.id for rule in reference.rules()}


@pytest.fixture
def duel(tmp_path):
    script = tmp_path / "duel.fight"
    script.write_text(DUEL)
    return script


def recorded(script):
    check_fixture(script, update=True)
    return script.with_suffix(".events").read_text("utf-8")


def test_a_recording_has_each_line_then_its_events(duel):
    text = recorded(duel)
    assert (
        '> Aiko skill "Fast-Draw (Sword)" 14\n  SkillLearned who=Aiko skill="Fast-Draw (Sword)" level=14\n'
        in text
    )
    assert "> Bram pass\n  Refused turn.order\n> Aiko fast-draw broadsword\n" in text
    assert "expect" not in text


def test_a_script_with_no_seed_rolls_the_same_each_time(duel):
    assert check_fixture(duel) == "unrecorded"
    assert check_fixture(duel, update=True) == "recorded"
    assert [check_fixture(duel, update=True) for _ in range(5)] == ["matched"] * 5


def test_a_recording_checked_out_with_windows_line_ends_still_matches(duel):
    duel.with_suffix(".events").write_bytes(recorded(duel).replace("\n", "\r\n").encode())
    assert check_fixture(duel) == "matched"


def test_a_changed_event_is_shown_under_its_line(duel):
    duel.with_suffix(".events").write_text(recorded(duel).replace("target=14", "target=15"), "utf-8")
    with pytest.raises(EventsDiffer) as caught:
        check_fixture(duel)
    lines = str(caught.value).splitlines()
    assert lines[1] == "  > Aiko fast-draw broadsword"
    assert [line[:17] for line in lines if line[0] in "+-"] == ["-   SuccessRolled", "+   SuccessRolled"]
    assert "Changed: target=15  ->  target=14" in lines


@pytest.mark.parametrize(
    ("edit", "shown"),
    [
        (lambda text: text + "  TurnEnded who=Nobody\n", "-   TurnEnded who=Nobody"),
        (lambda text: text.replace("  Refused turn.order\n", ""), "+   Refused turn.order"),
        (lambda text: "", "+ > fighter Aiko DX=13"),
    ],
)
def test_an_event_that_is_only_on_one_side_is_a_difference(duel, edit, shown):
    duel.with_suffix(".events").write_text(edit(recorded(duel)), "utf-8")
    with pytest.raises(EventsDiffer) as caught:
        check_fixture(duel)
    assert [line for line in str(caught.value).splitlines() if line[0] in "+-"] == [shown]


def test_a_failed_expectation_is_never_recorded(duel):
    before = recorded(duel)
    duel.write_text(DUEL + "Aiko drop broadsword\nexpect Aiko.hp 1\n")
    with pytest.raises(FightlogError):
        check_fixture(duel, update=True)
    assert duel.with_suffix(".events").read_text("utf-8") == before


def test_folders_are_searched_to_any_depth_and_finding_nothing_is_an_error(tmp_path):
    deep = tmp_path / "a" / "b"
    deep.mkdir(parents=True)
    for nothing in (tmp_path, tmp_path / "missing"):
        with pytest.raises(Unreadable):
            find_fixtures(nothing)
    (deep / "duel.fight").write_text(DUEL)
    assert find_fixtures(tmp_path) == [deep / "duel.fight"]
