"""A duel to rule on."""

from support.playing import played

SETUP = """\
fighter Aiko ST=11 DX=13 HT=12 side=red
fighter Bram HP=20 side=blue
Aiko skill Broadsword 14
Aiko hold broadsword
Bram skill Broadsword 14
Bram hold broadsword
begin
"""
# Entries 8 to 10. Bram takes 9, and misses for the shock.
EXCHANGE = (
    "Aiko attack Bram mode=swing roll=13",
    "Bram dodge roll=12,4",
    "Bram attack Aiko mode=swing roll=13",
)


def duel(*lines):
    return played(*SETUP.splitlines(), *lines)


def saved(fight, folder):
    path = folder / "duel.fightlog"
    fight.save_as(path)
    return path
