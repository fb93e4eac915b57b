"""What a script cannot say of conditions: bad definitions, and what each side is shown."""

import pytest

from fightlog.engine import Fight
from fightlog.engine.errors import Invalid
from fightlog.engine.notation import parse, write
from fightlog.projections.reports.summary import Lasting, summarize
from fightlog.projections.state import State
from fightlog.projections.visibility.view import GM, View


@pytest.mark.parametrize(
    "option", ["dodg=-1", "hit=-2", "Knife=lots", "Knife=-101", "resisted-by=luck", "damage=sw", "interval=0"]
)
def test_a_bad_option_is_named_and_not_taken_for_a_skill(option):
    with pytest.raises(Invalid):
        Fight().declare(f"condition odd {option}")


def test_skills_are_written_as_they_are_read():
    command = parse('condition stiff Broadsword=-2 fast-draw=1 "Axe/Mace"=-3 DX=-1', State())
    assert len(command.skills) == 3
    assert parse(write(command), State()) == command


def test_a_foe_sees_only_the_name_of_what_is_obvious():
    fight = Fight()
    for line in ("fighter Aiko side=red", "fighter Orc side=blue", "begin"):
        fight.declare(line)
    fight.declare("gm afflict Orc drunk rounds=2")
    fight.declare("gm afflict Orc on fire")
    own, foes = (summarize(fight.state, view).fighters[1] for view in (GM, View("red")))
    assert own.lasting == (
        Lasting("drunk", "until Aiko's turn in round 3"),
        Lasting("on-fire", "until doused"),
    )
    assert (foes.conditions, foes.lasting) == (("on-fire",), ())
