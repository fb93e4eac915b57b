"""Sparing dry runs never costs an option."""

import pytest

from fightlog.engine import Fight
from fightlog.engine.queries.futility import Futility
from fightlog.engine.queries.options import survey

FOES = """
fighter Near side=foes at=0,1 hold=shortsword
fighter Mid side=foes at=1,1 hold=knife
fighter Behind side=foes at=0,-2
fighter Poleman side=foes at=-3,3 hold=spear
fighter Far side=foes at=0,4
fighter Farther side=foes at=5,0
"""


@pytest.mark.parametrize("hero", ["hold=broadsword,shield", "hold=halberd", "hold=spear SM=2", ""])
def test_the_options_are_those_of_trying_everything(hero, monkeypatch):
    fight = Fight()
    fight.declare(f"fighter Aiko DX=15 ST=15 side=party at=0,0 facing=s {hero}")
    for line in (*FOES.strip().splitlines(), "Aiko skill Acrobatics 14", "Aiko skill Jumping 14", "begin"):
        fight.declare(line)
    states = [fight.state]
    fight.declare("Aiko evaluate Near")
    states.append(fight.state)
    spared = [dict(survey(state, next_too=True)) for state in states]
    monkeypatch.setattr(Futility, "rules_out", lambda self, command: False)
    for state, fewer in zip(states, spared, strict=True):
        everything = dict(survey(state, next_too=True))
        assert [line for line in fewer if not fewer[line]] == [o for o in everything if not everything[o]]
        assert len(fewer) < len(everything)
