"""A line that a refusal suggests can be typed as it stands."""

import re

import pytest

from fightlog.engine import Fight, Refused


def test_a_suggested_line_quotes_a_name_of_several_words():
    fight = Fight()
    fight.declare("fighter Aiko at=0,0")
    fight.declare('fighter "Orc, Warrior"')
    with pytest.raises(Refused) as refusal:
        fight.declare("begin")
    fight.declare(re.findall("`(.*?)`", str(refusal.value))[0].replace("Q,R", "0,2"))
    assert fight.state.fighters["Orc, Warrior"].at == (0, 2)
