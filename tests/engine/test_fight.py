from collections import Counter

import attrs
import pytest

from fightlog.engine import Conflict, DiceNeeded, Fight, Invalid, Refused
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.readiness import Ready
from fightlog.engine.dice import generate
from fightlog.engine.kernel.referee import Ask
from fightlog.events import DiceLeftOver, Injured, Roll, SeedSet

SETUP = (
    "fighter Aiko ST=11 DX=13 side=red",
    "fighter Bram HP=30 side=blue",
    "Aiko skill Broadsword 14",
    "Aiko hold broadsword",
    "Bram carry axe",
    "begin",
)
SWING = "Aiko attack Bram mode=swing"


def duel(*lines, fight=None):
    fight = fight or Fight()
    for line in (*SETUP, *lines):
        fight.declare(line)
    return fight


def totals(entry):
    return [(event.purpose, event.total, event.source) for event in entry.events if isinstance(event, Roll)]


def test_a_typed_command_does_what_its_line_does():
    typed = duel().declare(Attack("aiko", "bram", mode="swing", roll=(9,)))
    assert typed.events == duel().declare(f"{SWING} roll=9").events
    assert typed.line == "aiko attack bram mode=swing roll=9"


@pytest.mark.parametrize("command", [Ready("Cato", "axe"), Ready("Aiko", "broadsword", grip="loose")])
def test_a_typed_command_is_checked_like_a_line(command):
    with pytest.raises(Invalid):
        duel().declare(command)


def test_quitting_in_the_middle_of_a_defense_resumes_there(tmp_path):
    with Fight.open(tmp_path / "duel", create=True) as fight:
        state = duel(f"{SWING} roll=9", fight=fight).state
    with Fight.open(tmp_path / "duel") as fight:
        assert (fight.state, fight.get("pending")) == (state, "Bram")
        fight.declare("Bram take damage=6")
        assert fight.get("Bram.hp") == 21


def test_undo_is_an_entry_and_new_play_clears_redo():
    fight = duel("Aiko pass", "Bram pass", "undo 2", "redo")
    assert (fight.last, fight.get("turn")) == (10, "Bram")
    assert fight.get("round", at=8) == 2
    fight.declare("Bram ready axe")
    with pytest.raises(Refused, match="nothing to redo"):
        fight.redo()


def test_a_projection_of_ones_own_folds_only_what_is_live():
    fight = duel(f"{SWING} roll=9", "Bram take damage=8", "undo", "Bram take damage=4")

    def wounds(taken, event):
        return taken + Counter({event.who: event.hp}) if isinstance(event, Injured) else taken

    assert fight.fold(Counter(), wounds) == {"Bram": 6}


def test_a_state_handed_out_never_changes():
    state = duel().state
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        state.fighters["Bram"].hp = 1
    with pytest.raises(TypeError):
        del state.fighters["Bram"]
    assert hash(state) == hash(duel().state)


def test_after_names_the_entry_that_a_declaration_follows():
    fight = duel()
    fight.declare("Aiko pass", after=6)
    with pytest.raises(Conflict):
        fight.declare("Bram pass", after=6)
    assert fight.last == 7


def test_the_generator_is_frozen():
    rolls = [generate("7", Ask("Aiko", "hit", "", serial, False)) for serial in range(8)]
    assert rolls == [10, 7, 12, 11, 12, 12, 12, 8]


def test_the_generator_is_fair():
    faces = Counter(generate("7", Ask("Aiko", "hit", "", serial, False, dice=1)) for serial in range(6000))
    # Chi-squared with five degrees of freedom, at 0.1%.
    assert sum((faces[face] - 1000) ** 2 / 1000 for face in range(1, 7)) < 20.5


def test_undoing_and_slipping_in_another_action_gives_the_same_roll():
    fight = duel("mark start")
    first = totals(fight.declare(SWING))
    for line in ("undo to=start", "Aiko flip broadsword roll=4"):
        fight.declare(line)
    assert totals(fight.declare(SWING))[0] == first[0]


def test_an_unset_seed_is_128_bits_and_survives_undo():
    fight = duel()
    (seeded,) = [event for event in fight.declare(SWING).events if isinstance(event, SeedSet)]
    fight.undo()
    assert len(bytes.fromhex(seeded.seed)) == 16
    assert not any(isinstance(event, SeedSet) for event in fight.declare(SWING).events)


def test_called_damage_includes_its_adds_and_bare_damage_does_not():
    for given in ("damage=6", "roll=4", "Aiko.damage=6"):
        assert totals(duel(f"{SWING} hit=9").declare(f"Bram take {given}")) == [("damage", 4, "table")]


@pytest.mark.parametrize("given", ["damage=2", "damage=9", "roll=7", "roll=0"])
def test_an_impossible_total_is_invalid_and_appends_nothing(given):
    fight = duel(f"{SWING} hit=9")
    with pytest.raises(Invalid, match="cannot roll"):
        fight.declare(f"Bram take {given}")
    assert fight.last == 7


def test_totals_left_over_are_reported():
    assert duel().declare(f"{SWING} roll=15,4 damage=6").events[-1] == DiceLeftOver(("4", "damage=6"))


def test_with_table_dice_each_roll_is_asked_for():
    fight = duel("set dice table side=red")
    with pytest.raises(DiceNeeded) as needed:
        fight.declare(SWING)
    assert str(needed.value) == "Aiko rolls 3d for Broadsword, against 14."
    fight.declare(f"{SWING} {needed.value.answer(9)}")
    with pytest.raises(DiceNeeded, match=r"Aiko rolls 1d\+2"):
        fight.declare("Bram dodge defense=15")


@pytest.mark.parametrize(
    "line",
    ["Bram ready axe", "undo", "gm set Bram.hp 0", "Aiko skill Knife 30", "Aiko pass modifier=4", "* pass"],
)
def test_a_player_acts_only_for_their_own_fighter(line):
    fight = duel()
    with pytest.raises(Refused) as refusal:
        fight.declare(line, by="aiko")
    assert refusal.value.rules == ("log.player",)
    assert fight.declare("Aiko pass", by="aiko").author == "Aiko"


def test_a_players_totals_are_taken_in_order_and_marked_as_table_dice():
    entry = duel("Bram defend-with dodge").declare(f"{SWING} roll=9,18", by="Aiko")
    assert [source for _, _, source in totals(entry)[:3]] == ["table", "table", "engine"]


def test_a_settled_dispute_stays_settled_on_a_branch_without_its_entry():
    fight = duel(f"{SWING} hit=13", "dispute 7", "overrule 7 modifier=-2", "branch other from=6")
    assert not fight.timeline.open_disputes()
