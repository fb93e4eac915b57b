"""A side as a target: in short forms, in completion, and under a corrected setup."""

from fightlog.engine import Fight
from fightlog.engine.queries.shortcuts.completion import complete


def played(*lines):
    fight = Fight()
    for line in ("fighter Aiko side=party", "fighter Kofi side=party", "fighter Orc side=foes", *lines):
        fight.declare(line)
    return fight


def entry_of(fight, start):
    return [entry.number for entry in fight.timeline.entries if entry.line.startswith(start)][-1]


def test_a_side_is_whoever_is_on_it_after_each_correction():
    fight = played("gm damage party 2", "gm set party.fp 4")
    fight.declare(f'overrule {entry_of(fight, "fighter Kofi")} instead="fighter Kojo side=party"')
    fight.declare(f'overrule {entry_of(fight, "fighter Orc")} instead="fighter Orc side=party"')
    fight.declare(f'overrule {entry_of(fight, "fighter Aiko")} instead="fighter Aiko side=foes"')
    found = {name: (fighter.hp, fighter.fp) for name, fighter in fight.state.fighters.items()}
    assert found == {"Aiko": (10, 10), "Kojo": (8, 4), "Orc": (8, 4)}


def test_completion_offers_sides_and_all():
    fight = played()
    assert [c.text for c in complete(fight, "gm heal ")] == ["Aiko", "Kofi", "Orc", "party", "foes", "all"]
    assert [c.text for c in complete(fight, "gm set party.fp")] == ["party.fp"]
