"""The exported page holds what the live one would be sent, although it works out far less."""

import json

import pytest

from fightlog.engine import Fight
from fightlog.engine.formats.export import export
from fightlog.engine.formats.scripts.script import play_file
from fightlog.engine.queries import scenes
from fightlog.engine.queries.stops import stops
from fightlog.projections.visibility.view import View

from support.hosting import DUEL
from support.paths import EXAMPLES
from support.replays import record_in

# In each, a card changes although its own fighter does not.
BY_OTHERS = (
    *DUEL,
    "gm set Aiko.at 0,1",
    "gm set Aiko.at 0,0",
    "Aiko attack Bram mode=swing hit=9",
    "Bram parry defense=5",
    "Bram feint Aiko beat roll=4,16",
    "Aiko pass",
    "Bram pass",
    "Aiko pass",
)


def check_moments(fight, side):
    record = record_in(export(fight, "html", side=side).text)
    moment, wanted = record["opening"], list(stops(fight.timeline))
    assert record["now"] == len(wanted)
    for held, (entry, shown) in zip(record["entries"], wanted, strict=False):
        moment |= held["moment"]
        cards = [record["cards"][place] for place in moment["fighters"]]
        live = json.loads(json.dumps(scenes.moment(fight.state_at(shown), View(side))))
        assert (held["row"]["number"], moment | {"fighters": cards}) == (entry.number, live)


@pytest.mark.parametrize("as_player", [False, True])
def test_every_moment_of_an_evening_is_the_live_pages(as_player):
    fight = Fight()
    list(play_file(fight, EXAMPLES / "evening.fight"))
    check_moments(fight, scenes.sides(fight.state)[0] if as_player else None)


def test_a_card_follows_what_others_do():
    fight = Fight()
    for line in BY_OTHERS:
        fight.declare(line)
    check_moments(fight, None)


@pytest.mark.parametrize(
    "exchange",
    [
        ("Aiko attack Bram mode=swing hit=9", "Bram parry defense=5"),
        ("Aiko pass", "Bram feint Aiko roll=4,16", "Idle0 pass"),
    ],
)
def test_no_cards_are_worked_out_for_those_who_only_stand_by(exchange, monkeypatch):
    fight, drawn, card = Fight(), [], scenes.card
    crowd = (f"fighter Idle{n} side=blue at={n},5 hold=broadsword,shield" for n in range(3))
    for line in (*DUEL[:-1], *crowd, "begin", *exchange):
        fight.declare(line)
    monkeypatch.setattr(scenes, "card", lambda *given: drawn.append(given[-1]) or card(*given))
    export(fight, "html", since=fight.last - len(exchange))
    assert (drawn.count("Idle2"), drawn.count("Bram") > 1) == (1, True)
