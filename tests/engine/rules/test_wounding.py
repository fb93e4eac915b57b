"""Rules can attach to each step of a wound, and what counts as low HP comes from its rule."""

import pytest

from fightlog.engine import Fight
from fightlog.engine.kernel import hooks
from fightlog.engine.queries import scenes
from fightlog.engine.rules.basics.fighters import REELING
from fightlog.events.copying import but
from fightlog.projections.visibility.view import GM, View

CUT = (
    "weapon blade mode=swing damage=10 type=cut",
    "fighter Aiko DX=14 side=red",
    "fighter Bram HP=100 side=blue",
    "Aiko hold blade",
    "begin",
    "Aiko attack Bram roll=9",
    "Bram take",
)


def after(*lines):
    fight = Fight()
    for line in lines:
        fight.declare(line)
    return fight.state


@pytest.mark.parametrize(
    ("point", "step", "hp", "shock"),
    [
        (hooks.STRUCK, lambda r, wound: wound, 85, 1),
        (hooks.STRUCK, lambda r, wound: but(wound, part="neck"), 80, 2),
        (hooks.DR_MET, lambda r, wound: 4, 91, 0),
        (hooks.WOUNDING, lambda r, wound: but(wound, multiplier=3.0, most=25), 75, 2),
        (hooks.WOUNDING, lambda r, wound: but(wound, double_shock=True), 85, 2),
    ],
)
def test_a_rule_can_change_a_wound(point, step, hp, shock, monkeypatch):
    each = point.each
    monkeypatch.setattr(point, "each", lambda state: [*each(state), step])
    bram = after(*CUT).fighters["Bram"]
    assert (bram.hp, bram.shock) == (hp, shock)


def test_hp_shows_as_low_when_the_rule_says_so_and_not_to_the_other_side(monkeypatch):
    def low(hp, view=GM):
        return scenes.moment(after(*CUT, f"gm set Bram.hp {hp}"), view)["fighters"][1].get("low")

    assert low(34) == {"hp": False, "fp": False}
    assert low(33) == {"hp": True, "fp": False}
    assert not low(33, View("red"))
    monkeypatch.setattr(REELING.defaults, "share", 2)
    assert low(49)["hp"]
