"""Stunts and defensive techniques, where a script cannot say it: what is offered, and the odds."""

from fractions import Fraction

import pytest

from fightlog.engine import Fight
from fightlog.engine.queries import controls
from fightlog.engine.queries.odds import odds
from fightlog.engine.queries.shortcuts.shorthand import expand


def after(*lines):
    fight = Fight()
    for line in ("fighter Aiko DX=12 side=red", "fighter Bram side=blue", *lines):
        fight.declare(line)
    return fight


@pytest.mark.parametrize(
    ("training", "line"),
    [
        (("Bram skill Acrobatics 12",), "Bram dodge acrobatic"),
        (("Bram skill Karate 12", 'Bram skill "Aggressive Parry" 9'), "Bram parry aggressive"),
        (("Bram skill Judo 12", "Bram skill Trip 9"), "Bram parry trip"),
        (("Bram hold shortsword", "Bram hold knife hands=off"), "Bram parry cross"),
    ],
)
def test_a_defense_is_offered_once_it_is_learned(training, line):
    slam = ("begin", "Aiko slam Bram yards=1 hit=10")
    assert line not in after(*slam).options()
    fight = after(*training, *slam)
    assert line in fight.options()
    assert line.split()[-1] in {
        word for picker in controls.pickers(fight.state, "Bram") for word in picker.words
    }


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        (("Bram skill Broadsword 12",), True),
        (("Bram skill Broadsword 11",), False),
        (("Bram skill Broadsword 12", "set option riposte off"), False),
    ],
)
def test_a_riposte_is_offered_where_it_leaves_parry_8(lines, offered):
    fight = after("Bram hold broadsword", *lines, "begin", "Aiko attack Bram hit=10")
    assert ("Bram parry with=broadsword riposte" in fight.options()) is offered


def test_the_odds_of_an_acrobatic_dodge_weigh_both_rolls():
    fight = after("Bram skill Acrobatics 10", "begin")
    lands = {each.answer: each.lands for each in odds(fight, "Aiko attack Bram", None).landings}
    critical, plain_hit = Fraction(4, 216), Fraction(156, 216)
    dodged = (Fraction(108, 216) + Fraction(20, 216)) / 2
    assert lands["dodge acrobatic"] == critical + plain_hit * (1 - dodged)
    fight.declare("Aiko attack Bram hit=10")
    found = odds(fight, "Bram dodge acrobatic", None)
    assert (found.roll.target, [each.label for each in found.on_the_way]) == (10, ["Acrobatics"])


def test_stunts_are_offered_to_those_with_the_skills():
    fight = after("Aiko skill Acrobatics 12", "Aiko skill Evade 14", "Aiko skill Jumping 12", "begin")
    offered = " ".join(fight.options())
    for word in ("acrobatic=tumble", "acrobatic=vault", "evade=Bram", "acrobatic-attack", "flying-attack"):
        assert word in offered
        assert word not in " ".join(after("begin").options())


def test_the_foe_is_offered_the_answers_that_suit():
    fight = after("Bram hold broadsword", "begin", "Aiko move yards=2 evade")
    assert set(fight.options()) == {"Bram obstruct with=broadsword", "Bram decline"}
    grapple = ("begin", "Aiko grapple Bram hit=10", "Bram take", "Bram pass", "Aiko takedown Bram")
    assert set(after("set option sprawl-choice on", *grapple).options()) == {"Bram sprawl", "Bram decline"}
    assert after(*grapple).state.pending is None


@pytest.mark.parametrize(
    ("short", "line"),
    [
        ("Bram defend-with t", "Bram defend-with take"),
        ("Bram defend-with tr,d,t", "Bram defend-with trip,dodge,take"),
        ("dodge acro", "Bram dodge acrobatic"),
        ("parry aggr", "Bram parry aggressive"),
    ],
)
def test_short_forms_have_one_meaning(short, line):
    assert expand(after("begin", "Aiko attack Bram hit=10"), short) == line
