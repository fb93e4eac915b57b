"""Short forms and completion, with no terminal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightlog.engine import Ambiguous, Fight, Invalid
from fightlog.engine.notation import verbs
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.engine.queries.shortcuts.shorthand import expand

SETUP = (
    "fighter Aiko ST=11 DX=13 HT=12 side=party",
    "fighter Orc count=3 hold=axe side=foes",
    'fighter "Old Dara" DX=8 side=party',
    "Aiko skill Broadsword 16",
    "Aiko hold broadsword",
    "Aiko carry dagger",
    "Orc1 carry knife as=heirloom",
    "begin",
)
HIT = "Aiko attack Orc3 mode=swing hit=9"
MISS = "Aiko attack Orc3 mode=thrust hit=17"
ROUND = ("Aiko attack Orc3 mode=thrust hit=9", "Orc3 dodge defense=5", "Orc* pass", '"Old Dara" pass')
WAIT = ("Aiko wait for=attacks do=attack", "Orc1 attack Aiko")
MAP = (
    "fighter Aiko DX=13 at=0,0 facing=s",
    "fighter Orc1 side=foes at=0,1",
    "fighter Orc2 side=foes at=0,5",
    "Aiko hold axe",
    "begin",
)


def after(*lines, setup=SETUP):
    fight = Fight()
    for line in (*setup, *lines):
        fight.declare(line)
    return fight


@pytest.mark.parametrize(
    ("before", "short", "full"),
    [
        ((), "att orc3 sw neck 9", "Aiko attack Orc3 mode=swing location=neck hit=9"),
        ((), "ai a o3 thr all str", "Aiko attack Orc3 mode=thrust all-out=strong"),
        (
            (),
            "att o3 sw loc=sk dec=1  # risky",
            "Aiko attack Orc3 mode=swing location=skull deceptive=1  # risky",
        ),
        ((), "att o3 kick", "Aiko attack Orc3 with=kick"),
        ((), "rea dag off", "Aiko ready dagger hands=off"),
        ((), "give broad old", 'Aiko give broadsword to="Old Dara"'),
        ((), "p", "Aiko pass"),
        ((), "lib arms.eqp", "library arms.eqp"),
        ((), "check dx-2 9", "Aiko check dx-2 check=9"),
        ((), "check 14 9", "Aiko check 14 check=9"),
        ((), "conc Fireball 3", "Aiko concentrate Fireball 3"),
        ((), "gm h ai,o2 4", "gm heal Aiko,Orc2 4"),
        ((), "gm set ai.post kn", "gm set Aiko.posture kneeling"),
        ((), "dispute #8 by=ai", "dispute 8 by=Aiko"),
        ((HIT,), "dod 12 6", "Orc3 dodge defense=12 damage=6"),
        ((HIT,), "d 12 6 11", "Orc3 dodge defense=12 damage=6 knockdown=11"),
        ((HIT,), "p ret 5 6", "Orc3 parry retreat defense=5 roll=6"),
        ((HIT,), "dod def=12 6", "Orc3 dodge defense=12 damage=6"),
        ((HIT, "Orc3 dodge defense=5"), "fix 9 att o2 sw 8", 'fix 9 "Aiko attack Orc2 mode=swing hit=8"'),
        (WAIT, "act sw 9", "Aiko act mode=swing hit=9"),
        # Once the maneuver is taken.
        ((MISS,), "att ai", "Orc1 attack Aiko"),
        ((MISS,), "pass", "Orc1 pass"),
        ((MISS,), "end", "Aiko end"),
        ((MISS,), "fast-d dag", "Aiko fast-draw dagger"),
        # The last mode is in the log, so it goes with an undo.
        (ROUND, "att o1", "Aiko attack Orc1 mode=thrust"),
        (ROUND, "Aiko attack Orc1", "Aiko attack Orc1 mode=thrust"),
        (ROUND, "att o1 sw", "Aiko attack Orc1 mode=swing"),
        ((*ROUND, "undo 4"), "att o1", "Aiko attack Orc1"),
    ],
)
def test_a_short_form_is_written_out(before, short, full):
    fight = after(*before)
    last = fight.last
    assert expand(fight, short) == full
    assert fight.last == last


@pytest.mark.parametrize(
    "line",
    [
        HIT,
        " aiko  ATTACK orc3 mode = sw  # so",
        "Orc1 pass",
        "undo 2",
        "library arms.eqp",
        "note att o3",
        "",
        "# att o3",
    ],
)
def test_a_line_that_is_valid_as_it_stands_is_never_changed(line):
    assert expand(after(*ROUND), line) == line


def test_a_bare_damage_total_includes_its_adds():
    fight = after(HIT)
    fight.declare(expand(fight, "dod 12 4"))
    assert fight.get("Orc3.hp") == 4


def test_the_last_of_two_weapons_is_remembered():
    fight = after("Aiko hold dagger hands=off", "Aiko attack Orc3 with=dagger hit=9", *ROUND[2:])
    assert expand(fight, "att o1") == "Aiko attack Orc1 with=dagger"


def test_a_number_after_an_attack_is_not_spent_on_staying_conscious():
    fight = after("gm set Orc1.hp 0", MISS)
    assert expand(fight, "att ai 9") == "Orc1 attack Aiko hit=9"
    assert expand(fight, "evaluate ai 9") == "Orc1 evaluate Aiko consciousness=9"


def test_on_a_map_reach_breaks_a_tie_and_steps_are_bare():
    fight = after(setup=MAP)
    assert expand(fight, "att orc") == "Aiko attack Orc1"
    assert expand(fight, "att o1 se") == "Aiko attack Orc1 path=se"
    assert expand(fight, "mo n ne") == "Aiko move path=n,ne"
    assert expand(fight, "mo 2,-1") == "Aiko move to=2,-1"


@pytest.mark.parametrize(
    ("short", "choices"),
    [
        ("att orc sw", {"Orc1", "Orc2", "Orc3"}),
        ("att o3 sw det", {"all-out=determined", "committed=determined"}),
        ("s o3", {"shove", "slam", "switch"}),
    ],
)
def test_an_ambiguous_short_form_lists_its_choices(short, choices):
    with pytest.raises(Ambiguous) as error:
        expand(after(), short)
    assert choices <= {word for choice in error.value.choices for word in choice.split()}


def test_a_refused_maneuver_never_turns_into_the_end_of_the_fight():
    with pytest.raises(Ambiguous):
        expand(after("gm set Aiko.stunned yes"), "f")


@pytest.mark.parametrize(
    ("short", "column", "nearest"),
    [("att o3 sw nekc", 11, "neck"), ("att o3 loc=nekc", 8, "neck"), ("Aiko atack Orc3", 6, "attack")],
)
def test_a_mistake_is_pointed_at_in_the_line_as_typed(short, column, nearest):
    with pytest.raises(Invalid) as error:
        expand(after(), short)
    assert (error.value.column, error.value.nearest) == (column, nearest)


@pytest.mark.parametrize("short", ["move 3", "resume 9"])
def test_a_number_that_no_roll_could_take_is_not_dropped(short):
    with pytest.raises(Invalid):
        expand(after(), short)


def test_a_players_subject_is_their_own_fighter():
    assert expand(after(), "defend-w dod", by="orc2") == "Orc2 defend-with dodge"


def offered(fight, text, by=None):
    return [each.text for each in complete(fight, text, by)]


def test_legal_verbs_come_first_then_the_gms():
    on_turn, answering = offered(after(), ""), offered(after(HIT), "")
    assert on_turn[0] == "attack" and on_turn.index("concentrate") < on_turn.index("undo")
    assert not {"dodge", "begin", "shoot"} & set(on_turn)
    assert answering[:3] == ["dodge", "parry", "take"] and not {"attack", "block"} & set(answering)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("att ", ["Orc1", "Orc2", "Orc3"]),
        ('att "ol', ['"Old Dara"']),
        ("Aiko attack Orc1 mode=", ["mode=swing", "mode=thrust"]),
        ("att o1 sw nec", ["location=neck", "technique=neck-snap"]),
        ("att o1 tele", ["telegraphic"]),
        ("Aiko ready d", ["dagger"]),
        ("gm he", ["heal"]),
        ("gm heal Aiko,o2", ["Aiko,Orc2"]),
        ("gm set Aiko.posture kn", ["kneeling"]),
        ("set dice table side=p", ["side=party"]),
        ("att o1 # nec", []),
    ],
)
def test_names_options_and_values_are_completed(text, expected):
    assert offered(after(), text) == expected


def test_a_completion_replaces_the_word_at_the_cursor():
    assert [(each.start, each.hint) for each in complete(after(), "att orc2")] == [(4, "foes")]


def test_the_next_fighters_maneuvers_are_offered_once_this_ones_is_taken():
    assert offered(after(MISS), "sheathe ") == ["axe"]


def test_nothing_of_stances_is_offered_until_they_are_on():
    def found(fight):
        return (
            offered(fight, "stanc") + offered(fight, "fighter X striker") + offered(fight, "pass waive=warr")
        )

    assert found(after()) == []
    assert {"stance", "striker="} < set(found(after(setup=("set stances on", *SETUP))))


def test_a_player_is_offered_no_gm_verb_and_none_of_a_foes_gear():
    fight = after()
    assert "heirloom" in offered(fight, "Orc1 ready h")
    assert offered(fight, "Orc1 ready h", "Aiko") == []
    assert offered(fight, "disarm Orc1 heir", "Aiko") == []
    assert not {"undo", "gm"} & set(offered(fight, "", "Aiko"))
    assert offered(fight, "att o1 waiv", "Aiko") == []


SCRAPS = 'a d o o3 o* * ai sw 9 -1 0,1 n,s , = loc= with=a " "" # gm Aiko.hp a.b do=att'
WORDS = [*verbs(), *SCRAPS.split()]
FIGHTS = [after(), after(HIT), after(*WAIT), after(setup=MAP), Fight()]


@settings(max_examples=200)
@given(st.sampled_from(FIGHTS), st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join))
def test_any_words_give_a_line_that_is_final_or_a_plain_error(fight, line):
    assert all(0 <= each.start <= len(line) for each in complete(fight, line))
    try:
        full = expand(fight, line)
    except (Invalid, Ambiguous):
        return
    assert expand(fight, full) == full
