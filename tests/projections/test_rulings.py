"""The referee's working behind `why`."""

import json

from attrs import asdict

from fightlog.engine import Fight
from fightlog.projections.reports.rulings import Wound, ruling_lines, ruling_of
from fightlog.projections.visibility.view import GM, View

DUEL = (
    "seed sesame",
    "fighter Aiko ST=11 DX=13 HT=12 side=red",
    "fighter Bram DR=2 side=blue",
    "Aiko skill Broadsword 16",
    'Aiko skill "Fast-Draw (Knife)" 14',
    "Aiko hold broadsword",
    "Aiko carry dagger count=2",
    "begin",
)
SECOND_DRAW = (
    "Aiko fast-draw dagger hands=off roll=9",
    "Aiko drop dagger",
    "Aiko fast-draw dagger hands=off roll=12",
)
SWING = "Aiko attack Bram mode=swing"
IN_SMOKE = f'{SWING} location=neck modifier=-2 waive=hit.location reason="smoke" roll=9'


def ruling(*lines, view=GM, **options):
    fight = Fight()
    for line in (*DUEL, *lines):
        entry = fight.declare(line)
    return ruling_of(entry, fight.timeline.state_before(entry), view, **options)


def test_a_failed_draw_is_worked_modifier_by_modifier():
    standings = {"fast-draw.roll": "book", "fast-draw.failure": "reading", "fast-draw.repeat": "house"}
    assert ruling_lines(ruling(*SECOND_DRAW, standings=standings)) == [
        "#11 Aiko tries to Fast-Draw the dagger with the off hand",
        "    14  Fast-Draw (Knife)                      fast-draw.roll",
        "    -4  off hand                               fast-draw.off-hand",
        "    -2  second draw with that hand             fast-draw.repeat (house rule)",
        "     8  needed; rolled 12 (table dice): failure by 4.",
        "        Aiko draws the dagger the slow way.    fast-draw.failure (our reading)",
        "        Aiko's turn ends.                      fast-draw.failure (our reading)",
    ]


def test_a_ruling_is_plain_data():
    (roll,) = json.loads(json.dumps(asdict(ruling(*SECOND_DRAW))))["rolls"]
    assert [(term["value"], term["rule"]["id"]) for term in roll["modifiers"]] == [
        (-4, "fast-draw.off-hand"),
        (-2, "fast-draw.repeat"),
    ]
    figures = [roll[key] for key in ("who", "base", "target", "total", "source", "margin", "outcome")]
    assert figures == ["Aiko", 14, 8, 12, "table", -4, "failure"]


def test_damage_is_worked_through_armor_to_injury():
    why = ruling(f"{SWING} roll=9", "Bram take roll=3")
    assert [each.wound for each in why.consequences if each.wound] == [Wound(5, "cut", "torso", 2, 1.5, 4)]
    assert [line.split()[0] for line in ruling_lines(why)[1:8]] == ["3", "+2", "5", "5", "-2", "x1.5", "4"]


def test_each_consequence_follows_its_roll_and_names_its_rule():
    why = ruling(f"{SWING} roll=9", "Bram dodge roll=12,6,13")
    assert [roll.purpose for roll in why.rolls] == ["defense", "damage", "knockdown"]
    assert [(each.after, each.rule.id) for each in why.consequences] == [
        (2, "injury.wounding"),
        (2, "injury.shock"),
        (3, "injury.knockdown"),
        (3, "injury.knockdown"),
    ]


def test_a_17_fails_with_no_talk_of_a_margin():
    lines = ruling_lines(ruling(f"{SWING} modifier=3 roll=17"))
    assert "    19  needed; rolled 17 (table dice): failure, whatever the target." in lines


def test_the_gm_s_hand_is_on_the_record():
    why = ruling(IN_SMOKE)
    assert ([rule.id for rule in why.waived], why.modifier, why.reason) == (["hit.location"], -2, "smoke")
    assert why.rolls[0].target == 14
    assert [" ".join(line.split()) for line in ruling_lines(why)[-3:]] == [
        "GM waived this rule hit.location",
        "GM gave a modifier of -2",
        'GM gave the reason "smoke"',
    ]


def test_the_headline_is_what_was_declared_and_not_the_turn_it_began():
    why = ruling(f"{SWING} location=neck roll=14", "gm set Bram.hp 0", "Bram attack Aiko roll=9,14")
    assert why.headline == "Bram throws a punch at Aiko"
    assert [roll.purpose for roll in why.rolls] == ["consciousness", "hit"]


def test_a_player_learns_only_the_outcome_of_another_side_s_roll():
    why = ruling(IN_SMOKE, view=View("blue"))
    assert ruling_lines(why) == [
        "#9 Aiko swings the broadsword at Bram's neck",
        "        Aiko's hit roll: success.",
    ]
    assert not any(secret in json.dumps(asdict(why)) for secret in ("16", "14", "smoke", "Broadsword"))


def test_a_player_sees_their_own_damage_but_not_the_armor_it_met():
    why = ruling(f"{SWING} roll=9", "Bram take roll=3", view=View("red"))
    assert [roll.result for roll in why.rolls] == [5]
    assert [(each.text, each.wound) for each in why.consequences] == [("Bram is wounded in the torso.", None)]
