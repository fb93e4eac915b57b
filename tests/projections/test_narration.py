"""The story, as the GM and as a player read it."""

import random
import re

import pytest

from fightlog.engine import Fight
from fightlog.events.setup import SheetPartLeftOut
from fightlog.events.shapes import SHAPES, Event
from fightlog.projections.narration import tell
from fightlog.projections.narration.scene import TELLERS
from fightlog.projections.narration.sentences import some
from fightlog.projections.reports.rulings import ruling_lines, ruling_of
from fightlog.projections.visibility.entries import SeenEntry
from fightlog.projections.visibility.view import GM, View, printable

from support.paths import SHEETS
from support.playing import played

RED, BLUE = View("red"), View("Blue")
DUEL = (
    "seed sesame",
    "fighter Aiko ST=11 DX=13 HT=12 side=red",
    "fighter Bram side=blue",
    "Aiko skill Broadsword 16",
    'Aiko skill "Fast-Draw (Knife)" 16',
    "Aiko hold broadsword",
    "Aiko carry dagger count=4",
    "Bram hold axe",
    "begin",
)
ON_A_MAP = (
    "fighter Aiko DX=13 side=red at=0,0 facing=s",
    "fighter Bram side=blue at=0,5 facing=n",
    "Aiko hold rapier",
    "begin",
)
SWING = "Aiko attack Bram mode=swing"


def last_of(*lines):
    fight = played(*lines)
    entry = fight.entry(fight.last)
    return entry, fight.timeline.state_before(entry)


def story(*lines, view=GM):
    return tell(*last_of(*lines), view)


def test_every_stored_event_is_told_or_silenced_on_purpose():
    stored = {kind for kind in SHAPES.values() if issubclass(kind, Event)}
    ours = {kind for kind in stored if kind.__module__.startswith("fightlog.")}
    assert sorted(kind.__name__ for kind in ours - set(TELLERS)) == []


def test_an_attack_and_its_roll_are_one_sentence():
    assert story(*DUEL, f"{SWING} location=neck roll=9") == [
        "Aiko swings the broadsword at Bram's neck: 9 against 11, a hit."
    ]


def test_a_failed_dodge_is_followed_through_to_the_fall():
    assert story(*DUEL, f"{SWING} roll=9", "Bram dodge roll=12,4,13") == [
        "Bram tries to dodge: 12 against 8, a failure.",
        "Bram takes 9 HP to the torso (6 cut, DR 0, x1.5), and is at 1 of 10.",
        "Shock puts Bram at -4 next turn.",
        "Bram rolls against knockdown: 13 against 10, a failure.",
        "Bram is stunned, falls prone and drops the axe.",
    ]


def test_the_attacker_sees_the_wound_but_not_its_size():
    assert story(*DUEL, f"{SWING} roll=9", "Bram dodge roll=12,4,13", view=RED) == [
        "Bram tries to dodge: a failure.",
        "Aiko rolls 1d+2 cut damage: 6.",
        "Bram is wounded in the torso.",
        "Bram rolls against knockdown: a failure.",
        "Bram is stunned, falls prone and drops the axe.",
    ]


def test_a_miss_by_one_at_the_neck_is_not_called_a_miss():
    assert story(*DUEL, f"{SWING} location=neck roll=12")[0].endswith("a near miss that strikes the torso.")
    assert story(*DUEL, f"{SWING} location=neck roll=13")[0].endswith("a miss.")


def test_a_wound_to_a_limb_says_that_it_was_capped():
    told = story(*DUEL, f"{SWING} location=arm roll=9", "Bram take roll=6,9")
    assert told[:2] == [
        "Bram does not defend.",
        "Bram takes 6 HP to the right arm (8 cut, DR 0, x1.5, capped), and is at 4 of 10.",
    ]


def test_a_new_round_says_whose_turn_it_is():
    assert story(*DUEL, "Aiko pass", "Bram pass") == [
        "Bram does nothing.",
        "Round 2 begins.",
        "It is Aiko's turn.",
    ]


def test_like_items_are_counted():
    assert story(*DUEL, "Aiko drop broadsword", "Aiko fast-draw dagger count=4 roll=7") == [
        "Aiko tries to Fast-Draw 4 daggers: 7 against 8, a success.",
        "Aiko has 4 daggers ready.",
    ]


@pytest.mark.parametrize(
    ("count", "noun", "said"),
    [
        (1, "axe", "an axe"),
        (2, "knife", "2 knives"),
        (3, "Arrows", "3 Arrows"),
        (2, "torch (lit)", "2 torches (lit)"),
    ],
)
def test_plurals(count, noun, said):
    assert some(count, noun) == said


def test_a_move_of_several_hexes_is_one_sentence():
    assert story(*ON_A_MAP, "Aiko move path=s,s,s") == ["Aiko moves 3 yards to 0,3."]


def test_picking_up_from_the_ground_says_how_to_stand_again():
    fight = played("fighter Aiko", "place axe on=ground", "begin")
    before = fight.state
    advice = re.search("`(.*)`", " ".join(tell(fight.declare("Aiko pick-up axe"), before, GM)))[1]
    fight.declare(f"Aiko {advice}")
    assert (fight.get("Aiko.posture"), fight.get("Aiko.axe.state")) == ("standing", "ready")


def test_a_sheet_is_summed_up_for_its_side_and_kept_from_the_other():
    fight = Fight()
    before = fight.state
    entry = fight.declare("fighter Maren from=maren.gcs side=red", folder=SHEETS)
    told = " ".join(tell(entry, before, RED))
    assert f"knows {len(fight.state.fighters['Maren'].skills)} skills" in told
    assert all(event.what in told for event in entry.events if isinstance(event, SheetPartLeftOut))
    assert "Left out: " in told
    assert tell(entry, before, BLUE) == ["Maren joins side red."]


@pytest.mark.parametrize(
    "line", ["Bram skill Knife 17", 'Bram trait "Combat Reflexes"', "Bram carry knife", "gm set Bram.hp 3"]
)
def test_what_only_a_sheet_would_show_is_kept_from_the_other_side(line):
    entry, before = last_of(*DUEL, line)
    assert (tell(entry, before, RED), SeenEntry(entry, before, RED).line) == ([], "")
    assert tell(entry, before, BLUE) == tell(entry, before, GM) != []
    assert SeenEntry(entry, before, BLUE).line == line


def test_a_trait_with_no_effect_is_said_to_have_none():
    assert story(*DUEL, 'Bram trait "Bad Temper"') == ["Bram has Bad Temper, which has no effect here."]


def test_a_wait_is_secret_from_the_other_side():
    wait = 'Aiko wait for=reach do="attack with=rapier"'
    entry, before = last_of(*ON_A_MAP, wait)
    assert tell(entry, before, RED) == [
        "Aiko waits for a foe to come into reach, and will then attack with the rapier."
    ]
    assert (tell(entry, before, BLUE), SeenEntry(entry, before, BLUE).line) == (
        ["Aiko does nothing.", "It is Bram's turn."],
        "",
    )


def test_declining_does_not_give_the_trigger_away():
    entry, before = last_of(
        *DUEL, 'Aiko wait for=attacks do="attack"', "Bram attack Aiko", "Aiko decline roll=15"
    )
    assert tell(entry, before, RED)[0] == "Aiko lets the chance go by."
    assert [sentence for sentence in tell(entry, before, BLUE) if sentence.startswith("Aiko")] == []


@pytest.mark.parametrize("view", [GM, RED])
def test_nobody_is_shown_the_seed(view):
    entry, before = last_of("seed sesame")
    assert tell(entry, before, view) == ["The dice are seeded."]
    assert SeenEntry(entry, before, view).line == ""
    assert "sesame" not in repr(ruling_of(entry, before, view))


def test_undo_redo_and_marks_are_told():
    turns = (*DUEL, "Aiko pass", "Bram pass")
    assert story(*turns, "undo 2") == ["Entries #10 and #11 are undone, and play goes back to #9."]
    assert story(*turns, "undo", "redo") == ["Entry #11 is redone."]
    assert story(*turns, "mark lull") == ['The mark "lull" is set at #11.']
    assert SeenEntry(*last_of(*turns, "undo 2"), RED).line == "undo 2"


def test_dice_that_were_not_needed_are_reported():
    assert story(*DUEL, f"{SWING} location=neck roll=14,5")[-1] == "Dice given and not used: 5."


@pytest.mark.parametrize("seed", range(3))
def test_an_onlooker_to_a_random_fight_is_told_no_number_but_the_round_and_distances(seed):
    fight, choose = played(*DUEL, f"seed {seed}"), random.Random(seed).choice
    for _ in range(25):
        if options := fight.options():
            fight.declare(choose([option for option in options if " attack " in option.line] or options).line)
    onlooker, shown = View("crowd"), []
    for entry in fight.entries():
        before = fight.timeline.state_before(entry)
        shown += tell(entry, before, onlooker)
        shown += ruling_lines(ruling_of(entry, before, onlooker))
    assert any(line.endswith(("a hit.", "a miss.")) for line in shown)
    in_plain_sight = r"^#\d+|Round \d+|\d+ (yards?|ft|in|daggers|minutes)\b"
    assert [line for line in shown if re.search(r"\d", re.sub(in_plain_sight, "", line))] == []


def test_text_that_could_drive_a_terminal_is_made_visible():
    assert printable("a\x1b[2Jb\u202ec\x9b\rd\udc80") == "a\ufffd[2Jb\ufffdc\ufffd\ufffdd\ufffd"
    assert printable("Åsa\t愛子 †\nשלום") == "Åsa\t愛子 †\nשלום"
