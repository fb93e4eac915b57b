"""`insert`, `omit` and corrections to the setup. Single situations are in fixtures/rulings."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from fightlog.engine import DiceNeeded, Fight, Invalid, Refused
from fightlog.engine.commands.quoting import quote
from fightlog.engine.dice import GENERATOR
from fightlog.engine.formats.export import export
from fightlog.engine.formats.scripts.script import play_file
from fightlog.engine.queries.screen import question_for
from fightlog.engine.queries.shortcuts.shorthand import expand
from fightlog.events import Roll, SeedSet
from fightlog.events.copying import but
from fightlog.projections.narration import tell
from fightlog.projections.reports.audit import audit_of
from fightlog.projections.visibility.view import GM, View

from support.paths import EXAMPLES, SHEETS
from support.playing import as_json, fightlog, played
from support.rulings_table import EXCHANGE, duel, saved
from support.simulation import tables
from support.simulation.invariants import check_no_roll_is_a_copy, check_verifies
from support.simulation.player import Player

EVENING = EXAMPLES / "evening.fight"
seeds = st.integers(0, 2**32)


def fight_of(*lines):
    fight = Fight()
    fight.timeline.seed = SeedSet("1", GENERATOR)
    for line in lines:
        fight.declare(line, folder=SHEETS)
    return fight


def told(fight, entry, view=GM):
    return " ".join(tell(entry, fight.timeline.state_before(entry), view))


def with_an_insertion(seed):
    rng = Random(seed)
    player = Player(rng, tables.set_up(Fight(), rng, seed % 3 == 0))
    player.fight.declare(f"seed {seed}")
    list(player.play(40))
    before, entry = player.fight.state, rng.choice(list(player.fight.live())[-20:])
    return (
        player.fight,
        before,
        player.try_line(f"insert {entry.number} {quote(player.forgotten_line(entry))}"),
    )


@settings(max_examples=25)
@given(seeds)
@example(231)
def test_insert_then_omit_gives_an_equal_state(seed):
    fight, before, ruling = with_an_insertion(seed)
    if ruling:
        fight.declare(f"omit {ruling.number + 1}")
    assert (fight.state, fight.timeline.queue) == (before, ())
    check_no_roll_is_a_copy(fight)
    check_verifies(fight)


@settings(max_examples=25)
@given(seeds)
def test_a_fight_with_a_line_inserted_equals_one_that_had_it_all_along(seed):
    fight, again = with_an_insertion(seed)[0], Fight()
    for entry in fight.live():
        totals = tuple(event.total for event in entry.events if isinstance(event, Roll))
        again.declare(but(entry.command, roll=totals, called=()))
    assert again.state == fight.state


def test_an_insertion_and_an_omission_are_told_audited_and_undone_in_one_step():
    fight = duel(*EXCHANGE, "dispute 10")
    start = fight.state
    inserted = fight.declare('insert 7 "Bram armor torso 2" reason="It is on his sheet."')
    assert fight.get("Bram.hp") == 14
    assert "It reads: Bram armor torso 2" in told(fight, inserted)
    assert "armor" not in told(fight, inserted, View("red"))
    omitted = fight.declare("omit 10")
    assert not fight.timeline.open_disputes()
    assert fight.timeline.fate(omitted.number - 1) == f"omitted by #{omitted.number}"
    kinds = [each.kind for each in audit_of(fight.timeline).interventions]
    assert kinds == ["dispute", "insertion", "omission"]
    fight.undo(2)
    assert (fight.state, list(fight.timeline.open_disputes())) == (start, [11])
    fight.redo(2)
    assert fight.get("Bram.hp") == 14


def test_an_omitted_entry_takes_its_answers_with_it_and_leaves_the_asides():
    fight = duel(EXCHANGE[0], "note the torch gutters", EXCHANGE[1])
    assert fight.declare("omit 8").events[0].answers == (10,)
    assert [entry.line for entry in fight.live()][7:] == ["note the torch gutters"]


def test_an_inserted_line_asks_for_its_own_table_dice():
    fight = duel("set dice table", *EXCHANGE)
    with pytest.raises(DiceNeeded) as needed:
        fight.declare('insert 9 "gm damage Aiko 1d cr"')
    assert "needs a new roll" in told(fight, fight.declare('insert 9 "gm damage Aiko 1d cr" preview'))
    assert fight.last == 11
    fight.declare(f'insert 9 "gm damage Aiko 1d cr" {needed.value.answer(1)}')
    assert fight.get("Aiko.hp") == 10


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('insert 99 "note x"', Refused),
        ("omit 99", Refused),
        ("omit 0", Refused),
        ("omit #8", Invalid),
        ("omit 8 modifier=2", Invalid),
        ("undo waive=injury.shock", Invalid),
        ('insert 8 "note x waive=log.live"', Refused),
        ('call "note x waive=log.live"', Refused),
        ('insert 8 "Bram pass"', Refused),
        ('insert 8 "Bram fly"', Invalid),
        ('insert 8 ""', Invalid),
        ('insert 8 "undo"', Refused),
        ('insert 1 "fighter Bram"', Refused),
        ('fix 1 "fighter bram"', Refused),
        ('fix 2 "fighter Aiko"', Refused),
    ],
)
def test_bad_input_leaves_the_log_as_it_was(line, error):
    fight = duel(*EXCHANGE)
    with pytest.raises(error):
        fight.declare(line)
    assert fight.last == 10


PLAY = """fighter Aiko DX=13 hold=broadsword
fighter {name} HP=30 hold=broadsword
set dice table side={name}
fighter Cato DX=9 side={name}
Aiko skill Broadsword 16
begin
gm effect {name},Cato -1 fog
gm set {name}.fp -=2
Aiko check DX vs={name}.Will roll=9,11
Aiko attack {name} mode=swing all-out=double then={name} hit=10
{name} dodge defense=17 damage=4 hit=11
{name} parry defense=5
{name} wait for=attacks who=Aiko do="attack Aiko mode=swing"
Cato pass
gm set turn {name}"""


def test_every_mention_follows_a_new_name():
    fight = fight_of(*PLAY.format(name="Barm").splitlines())
    ruling = fight.declare('fix 2 "fighter Bram HP=30 hold=broadsword"')
    assert fight.state == fight_of(*PLAY.format(name="Bram").splitlines()).state
    assert not [entry.line for entry in fight.live() if "barm" in entry.line.lower()]
    assert ruling.events[1].rolls == ()
    assert "Bram: name is Bram, not Barm" in told(fight, ruling)


def test_a_new_name_reaches_what_is_still_queued():
    fight = duel("Aiko attack Bram mode=swing roll=15", "Bram evaluate Aiko")
    for line in ("overrule 8 modifier=1", 'fix 2 "fighter Bran HP=20"', "Bran dodge roll=5", "resume"):
        fight.declare(line)
    assert (fight.timeline.queue, fight.state.fighters["Bran"].turn.maneuver) == ((), "evaluate")


def crowd(line, stem="Orc"):
    return (line, f"{stem}* skill Brawling 12", "fighter Aiko", "begin", f"gm damage {stem}* 2 cr")


@pytest.mark.parametrize("was", ["fighter Orc", "fighter Orc count=2", "fighter Orc count=5"])
@pytest.mark.parametrize("stem", ["Orc", "Goblin"])
def test_a_group_line_is_about_the_crowd_as_it_now_is(was, stem):
    fight = fight_of(*crowd(was))
    fight.declare("overrule 5 modifier=0")
    fight.declare('fix 1 "fighter Orc count=2"')
    fight.declare(f'fix 1 "fighter {stem} count=3"')
    assert fight.state == fight_of(*crowd(f"fighter {stem} count=3", stem)).state


def test_reinforcements_are_numbered_on_and_their_lines_follow():
    fight = fight_of("fighter Orc count=2", "fighter Orc count=1 HP=30", "gm damage Orc3 4 cr")
    fight.declare('fix 1 "fighter Orc count=3"')
    assert (fight.get("Orc3.hp"), fight.get("Orc4.hp")) == (10, 26)
    fight.declare("gm damage Orc3 1 cr")
    fight.declare('fix 1 "fighter Orc count=2"')
    assert fight.get("Orc3.hp") == 26
    assert "no longer in the fight" in fight.timeline.entry(fight.last - 3).events[1].stopped


def test_later_lines_mean_what_is_on_the_right_sheet(tmp_path):
    text = (SHEETS / "maren.gcs").read_text("utf-8")
    (tmp_path / "right.gcs").write_text(
        text.replace('"description": "Broadsword"', '"description": "Old Broadsword"')
    )
    later = (
        "fighter Foe",
        "Hero hold broadsword",
        "begin",
        "Hero attack Foe with=broadsword mode=swing hit=17",
    )
    right = f"fighter Hero from={quote(str(tmp_path / 'right.gcs'))}"
    fight = fight_of("fighter Hero from=maren.gcs", *later)
    fight.declare(f"fix 1 {quote(right)}")
    assert fight.state == fight_of(right, *later).state
    assert [item.name for item in fight.state.items.values() if "sword" in item.name] == ["old-broadsword"]
    assert export(fight, "script").warning == ""


@pytest.mark.parametrize("stances", ["off", "on"])
@pytest.mark.parametrize("at_once", [True, False])
def test_the_turns_can_stay_as_they_were_played(stances, at_once):
    rounds = ("Aiko evaluate Bram", "Bram pass", "fighter Cato DX=9 Initiative=1", "Aiko pass", "Bram pass")
    setup = (
        f"set stances {stances}",
        "fighter Aiko DX=13 Initiative=20",
        "fighter Bram Initiative=10",
        "begin",
    )
    fight = fight_of(*setup, *rounds)
    before, fix = fight.state, 'fix 3 "fighter Bram DX=14 Initiative=30"'
    fight.declare(f"{fix} waive=turn.order" if at_once else fix)
    if not at_once:
        assert "`resume waive=turn.order`" in question_for(fight, GM)
        fight.declare("resume waive=turn.order")
    assert (fight.state.round, fight.state.turn, fight.state.order) == (2, "Cato", before.order)
    fight.declare("Cato pass")
    assert fight.state.order == ("Bram", "Aiko", "Cato")
    check_verifies(fight)
    assert export(fight, "script").warning == ""


def test_someone_who_was_forgotten_gets_their_first_turn_in_the_next_round():
    fight = fight_of("fighter Orc count=2", "begin", "Orc* pass", "Orc1 pass")
    fight.declare('fix 1 "fighter Orc count=3" waive=turn.order')
    assert (fight.state.round, fight.state.turn) == (2, "Orc2")
    fight.declare("Orc2 pass")
    assert fight.state.order == ("Orc1", "Orc2", "Orc3")


def test_an_undo_into_a_replay_says_all_that_it_took_back_and_so_does_redo():
    fight = duel(*EXCHANGE, 'fix 3 "Aiko skill Broadsword 15"')
    text = told(fight, fight.declare("undo to=4"))
    assert (
        text == "A ruling has replaced #4, and still stands. "
        "6 entries, from #14 to #19, are undone, and play goes back to #13."
    )
    assert told(fight, fight.redo()) == "6 entries, from #14 to #19, are redone."


@pytest.mark.parametrize("verdict", ["uphold 8", "overrule 8 modifier=-2", "omit 8"])
def test_a_dispute_that_is_settled_on_a_what_if_stays_open_on_main(verdict):
    fight = duel(*EXCHANGE, "dispute 8", "branch maybe", verdict, "branch further")
    assert not fight.timeline.open_disputes()
    fight.declare("switch main")
    assert list(fight.timeline.open_disputes()) == [11]


def test_the_new_verbs_take_no_line_and_no_short_form_from_anyone():
    fight = fight_of("fighter Omit DX=13", "fighter Callum", "fighter Insert DX=9", "begin")
    assert expand(fight, "omit p") == "Omit pass"
    assert expand(fight, "call ev omit") == "Callum evaluate Omit"
    assert expand(fight, "ca knife") == "Omit carry knife"
    assert expand(fight, "omit 4") == "omit 4"
    assert expand(duel(*EXCHANGE), "ins 7 bram arm torso 2") == 'insert 7 "Bram armor torso 2"'


def test_the_bundled_evening_is_mended_with_each_verb_and_verifies(tmp_path):
    fight = Fight()
    list(play_file(fight, EVENING))
    orcs = next(entry for entry in fight.live() if entry.line.startswith("fighter Orc"))
    begin = next(entry for entry in fight.live() if entry.line == "begin")
    inserted = fight.declare(f'insert {begin.number} "Hale armor torso 6"')
    fight.declare(f"fix {orcs.number} {quote(orcs.line.replace('Orc', 'Goblin', 1))}")
    fight.declare(f"omit {inserted.number + 1}")
    assert not fight.timeline.queue
    assert "Goblin5" in fight.state.fighters
    log = saved(fight, tmp_path)
    assert as_json("verify", log, "--strict")["ok"]
    assert "The GM omits" in fightlog("replay", log).output


def test_a_second_blow_gets_its_die_back_when_the_ruling_that_put_it_off_is_omitted():
    fight = played("seed 4", "fighter Aiko DX=4", "fighter Bram", "begin", "Bram pass")
    fight.declare("Aiko attack Bram with=punch all-out=double hit=9")
    before = fight.state, [event.total for event in fight.entry(6).events if isinstance(event, Roll)]
    ruling = fight.declare('insert 6 "gm effect Aiko 6 luck"')
    assert fight.state.pending == "Bram"
    fight.declare(f"omit {ruling.number + 1}")
    blows = [event for event in fight.entry(fight.last).events if isinstance(event, Roll)]
    assert (fight.state, [blow.total for blow in blows]) == before
