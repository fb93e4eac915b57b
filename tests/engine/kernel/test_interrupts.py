"""Nested interrupts resume exactly, after the log is reopened and after an undo."""

import pytest

from fightlog.engine import Fight

SETUP = """
seed 11
fighter Aiko ST=11 DX=14 HT=12 HP=30 side=red at=0,0 facing=s
fighter Cato DX=13 HP=30 side=blue at=1,0 facing=nw
fighter Dara DX=12 HP=30 side=red at=1,1 facing=n
fighter Bram HP=30 side=blue at=0,5 facing=n
Aiko skill Rapier 14
Aiko hold rapier
Cato skill Broadsword 14
Cato hold broadsword
Dara skill Broadsword 14
Dara hold broadsword
Bram skill Broadsword 16
Bram hold broadsword
begin
"""

# Each line, then who must answer after it. Damage is left to the engine's dice.
PLAYS = {
    "a defense within a wait within a wait within a path": """
        Aiko wait for=reach do="attack" -> none
        Cato wait for=attacks who=Aiko do="attack" -> none
        Dara wait for=attacks who=Cato do="attack" -> none
        Bram attack Aiko mode=swing move-and-attack to=0,1 -> Aiko
        Aiko act -> Cato
        Cato act mode=swing rapid-strike -> Dara
        Dara act mode=thrust hit=10 -> Cato
        gm set Dara.fp 5 -> Cato
        Cato take hit=8 -> Aiko
        Aiko parry defense=9 hit=8 -> Aiko
        Aiko dodge defense=14 hit=10 -> Bram
        Bram take hit=9 -> Aiko
        Aiko dodge retreat defense=9 -> none
    """,
    "a stop hit that the gm confirms": """
        Aiko wait for=attacks if="he means it" do="attack" stop-hit -> none
        Cato pass -> none
        Dara wait for=moves do="attack" -> none
        Bram attack Aiko mode=swing move-and-attack to=0,1 -> Dara
        Dara decline -> Aiko
        gm trigger Aiko -> Aiko
        Aiko act roll=10,8 -> Bram
        Bram take -> Aiko
        Aiko parry defense=9 -> none
    """,
    "a cascade with a tie": """
        Aiko wait for=reach do="attack" -> none
        Cato wait for=attacks who=Aiko do="attack mode=swing" -> none
        Dara wait for=attacks who=Aiko do="attack Cato mode=swing" -> none
        Bram move to=0,1 -> Aiko
        Aiko act -> Cato
        Cato act cascade -> Dara
        Dara act roll=12,11,8,10 -> Cato
        Cato dodge roll=6,10,10 -> Bram
        Bram take -> Aiko
        Aiko dodge defense=14 -> none
    """,
}


@pytest.fixture(params=PLAYS)
def play(request):
    return [line.strip().split(" -> ") for line in PLAYS[request.param].strip().splitlines()]


def set_up():
    fight = Fight()
    for line in SETUP.strip().splitlines():
        fight.declare(line)
    return fight


def straight_through(fight, play):
    """Each line with its entry and the state that it leaves, played without a break."""
    record = []
    for line, asked in play:
        entry = fight.declare(line)
        assert (fight.state.pending or "none") == asked, line
        record.append((line, entry, fight.state))
    assert str(fight.get("Bram.at")) == "0,1"
    return record


def test_reopening_the_log_before_every_entry_changes_nothing(play, tmp_path):
    log = tmp_path / "fight.fightlog"
    set_up().save_as(log)
    for line, entry, state in straight_through(set_up(), play):
        with Fight.open(log) as fight:
            assert fight.declare(line).events == entry.events, line
        with Fight.open(log, read_only=True) as fight:
            assert fight.state == state, line


def test_undoing_to_any_entry_and_declaring_again_ends_the_same_way(play):
    for kept in range(len(play) - 1):
        fight = set_up()
        record = straight_through(fight, play)
        _, entry, state = record[kept]
        fight.declare(f"undo to={entry.number}")
        assert fight.state == state
        for line, entry, state in record[kept + 1 :]:
            assert fight.declare(line).events == entry.events, line
            assert fight.state == state, line
        assert fight.replay() == fight.state


def test_undo_and_redo_pass_through_every_pause_in_a_reopened_log(play, tmp_path):
    log, fight = tmp_path / "fight.fightlog", set_up()
    states = [state for _, _, state in straight_through(fight, play)]
    fight.save_as(log)
    for step, expected in ((Fight.undo, states[-2::-1]), (Fight.redo, states[1:])):
        for state in expected:
            with Fight.open(log) as fight:
                step(fight)
                assert fight.state == state


def test_every_answer_on_offer_in_a_pause_is_accepted(play):
    fight = set_up()
    for line, asked in play:
        entry = fight.declare(line)
        offers = fight.options() if asked != "none" else []
        assert offers or asked == "none"
        for offer in offers:
            fight.declare(offer.line)
            fight.declare(f"undo to={entry.number}")
            assert fight.state.pending == asked
