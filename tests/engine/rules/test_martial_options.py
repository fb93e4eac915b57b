"""An attack option is offered when it is both learned and legal."""

from fightlog.engine import Fight


def offered(fight, technique):
    return [option.line for option in fight.options() if f"technique={technique}" in option.line]


def play(fight, *lines):
    for line in lines:
        fight.declare(line)


def test_a_counterattack_is_offered_only_when_learned_and_after_a_defense():
    fight = Fight()
    play(fight, "fighter Aiko DX=14", "fighter Bram", "Aiko skill Karate 14", "Bram skill Karate 12", "begin")
    play(fight, "Aiko attack Bram roll=10", "Bram dodge roll=7", "Aiko end")
    assert offered(fight, "counterattack") == []
    play(fight, "Bram skill Counterattack 10")
    assert offered(fight, "counterattack") == ["Bram attack Aiko with=punch technique=counterattack"]
    play(fight, "Bram pass", "Aiko pass")
    assert offered(fight, "counterattack") == []
