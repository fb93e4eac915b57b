"""House rules at the command line: how they are shown, and `impact`."""

import json

import pytest
from click.testing import CliRunner

from fightlog.engine import Fight
from fightlog.engine.cli import main

DUEL = [
    *("fighter Aiko ST=11 DX=13", "fighter Bram HP=12", "Aiko skill Broadsword 14", "Aiko hold broadsword"),
    *("begin", "Aiko attack Bram mode=swing telegraphic hit=10", "Bram dodge retreat defense=13"),
]


def run(*words, code=0):
    result = CliRunner().invoke(main, list(map(str, words)))
    assert result.exit_code == code, result.output
    return result


def log_of(path, *lines):
    fight = Fight()
    for line in lines:
        fight.declare(line)
    fight.save_as(path)
    return path


def impact(tmp_path, rules, *paths):
    (tmp_path / "rules.txt").write_text(rules)
    return json.loads(run("impact", tmp_path / "rules.txt", *paths, "--json").stdout)


def test_a_house_rule_is_marked_wherever_it_counted(tmp_path):
    house = ("house option.telegraphic to-hit=3", "house injury.knockdown off", "house injury.shock most=2")
    later = ("gm damage Bram 7 cr", "house option.telegraphic to-hit=default")
    log = log_of(tmp_path / "a.fightlog", *house, *DUEL, *later)
    attack, wound = run("why", log, 9).output, run("why", log, 11).output
    assert "option.telegraphic (house rule: to-hit=3)" in attack
    assert "injury." not in attack
    assert "injury.shock (house rule: most=2)" in wound
    assert "injury.knockdown (house rule: off)" in wound
    assert "House rules: injury.knockdown off; injury.shock most=2." in run("show", log).output
    assert "injury.shock most=2" in run("odds", log, "Bram", "attack", "Aiko").output
    assert "at most -2" in run("rules", "injury.shock", "--log", log).output
    assert run("audit", log).output.count("house rule by GM") == 4


def test_the_index_in_json_has_the_names_that_are_typed():
    (rule,) = json.loads(run("rules", "option.telegraphic", "--json").output)
    assert (rule["id"], rule["numbers"]) == ("option.telegraphic", {"to-hit": 4, "to-defend": 2})


@pytest.mark.parametrize(
    ("rules", "entries", "words"),
    [
        ("house retreat.bonus dodge=4", [7], "13 against 14"),
        ("house retreat.bonus dodge=2", [7], "another roll"),
        ("set option telegraphic-attack off", [6], "refused"),
        ("house injury.shock most=2\nset dice table", [], ""),
    ],
)
def test_impact_lists_what_would_differ_in_logs_and_scripts(tmp_path, rules, entries, words):
    log = log_of(tmp_path / "a.fightlog", *DUEL)
    (tmp_path / "b.fight").write_text("\n".join(DUEL))
    before = log.read_bytes()
    found = impact(tmp_path, rules, tmp_path)
    assert (found["changed"], found["fights"]) == (2 * len(entries), 2)
    assert [change["entry"] for change in found["changes"]] == 2 * entries
    assert all(words in " ".join(change["would_be"]) for change in found["changes"])
    assert log.read_bytes() == before


def test_impact_can_take_a_fights_own_house_rule_back_and_names_what_it_does_not_try(tmp_path):
    log = log_of(tmp_path / "a.fightlog", "house retreat.bonus dodge=4", *DUEL)
    found = impact(tmp_path, "house retreat.bonus dodge=default\nset stances on", log)
    assert (found["changed"], found["not_tried"]) == (1, ["set stances on"])


def test_impact_names_the_line_of_a_bad_rule(tmp_path):
    rules = tmp_path / "rules.fight"
    rules.write_text("# Ours\nhouse retreat.bonus doge=2")
    assert f"{rules}:2" in run("impact", rules, tmp_path, code=2).output
