"""Odds, against every total of every die thrown at a real fight."""

import json
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from fightlog.engine import Fight, Invalid, Refused
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.referee import Total
from fightlog.engine.notation import parse
from fightlog.engine.queries.odds import first_roll, odds, odds_lines
from fightlog.events.combat import Feinted, HitLanded
from fightlog.events.wounds import Injured

from support.playing import fightlog
from support.simulation import tables
from support.simulation.player import Player

DUEL = """
fighter Aiko ST=11 DX=13 side=red
fighter Bram HP=17 DR=2 side=blue
Aiko skill Broadsword 15
Aiko skill Guns 14
Bram skill Broadsword 12
Bram hold broadsword
"""
SWORD = "Aiko hold broadsword\nbegin"
SWING = "Aiko attack Bram mode=swing"
NO_TABLES = "set option critical-tables off\n"


def duel(more=SWORD):
    fight = Fight()
    for line in filter(None, (DUEL + more).splitlines()):
        fight.declare(line)
    return fight


def gun(damage, more=""):
    figures = f"damage={damage} type=pi range=500/3200 rof=200 rcl=2 shots=300"
    return duel(f"{more}weapon gun mode=shoot skill=Guns {figures}\nAiko hold gun\nbegin")


def landings(fight, line):
    return {landing.answer: landing for landing in odds(fight, line, None).landings}


@cache
def totals(dice):
    ways = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return {total: Fraction(count, 6**dice) for total, count in ways.items()}


class Needed(Exception):
    pass


class Listed:
    """Dice that follow a list. What comes after a wound, or befalls a fumbler, is all tens."""

    def __init__(self, listed):
        self.left = list(listed)

    def roll(self, ask):
        if ask.purpose in ("knockdown", "death", "balance", "consciousness") or "miss table" in ask.label:
            return Total(10, "table")
        if not self.left:
            raise Needed(ask.dice)
        return Total(self.left.pop(0), "table")


def every_way(state, lines):
    """Each way that the lines can go, with its chance. An answer is given only if it is asked for."""
    command, branches = parse(lines[0], state), [((), Fraction(1))]
    while branches:
        listed, chance = branches.pop()
        try:
            events, after = decide(state, command, Listed(listed))
        except Needed as needed:
            branches += [((*listed, total), chance * p) for total, p in totals(needed.args[0]).items()]
            continue
        for p, more in every_way(after, lines[1:]) if after.pending and lines[1:] else [(1, [])]:
            yield chance * p, events + more


def by_brute_force(fight, *lines):
    lands = injury = 0
    for chance, events in every_way(fight.state, lines):
        lands += chance * any(isinstance(event, HitLanded) for event in events)
        injury += chance * sum(e.hp for e in events if isinstance(e, Injured) and e.who == "Bram")
    return lands, injury


@pytest.mark.parametrize(
    ("setup", "options", "answer"),
    [
        ("", "", "parry retreat with=broadsword"),
        ("Bram armor neck 3\n", "location=neck", "dodge"),
        ("", "location=skull modifier=8", "take"),
        ("", "location=hand all-out=strong", "take"),
        (NO_TABLES + "Bram armor arm 2\n", "location=random modifier=-8", "take"),
    ],
)
def test_a_blow_lands_and_wounds_as_often_as_every_throw_of_the_dice_says(setup, options, answer):
    fight, line = duel(setup + SWORD), f"{SWING} {options}"
    landing = landings(fight, line)[answer]
    assert (landing.lands, landing.injury) == by_brute_force(fight, line, f"Bram {answer}")


def test_a_dodge_escapes_only_some_of_a_burst():
    fight, line = gun("1d", NO_TABLES), "Aiko shoot Bram shots=2 modifier=-7"
    landing = landings(fight, line)["dodge"]
    assert (landing.lands, landing.injury) == by_brute_force(fight, line, "Bram dodge")


def test_a_double_defense_gets_its_second_chance():
    fight = duel(f"{SWORD}\nAiko pass\nBram all-out-defense double")
    # Of 216 throws, Dodge 8 fails on 156, before a retreating Parry of 10. On 4 more he falls, and it is 7.
    both_fail = Fraction(156 * 108 + 4 * 181, 216**2)
    lands = Fraction(10, 216) + Fraction(196, 216) * both_fail
    assert landings(fight, SWING)["dodge, then the best other"].lands == lands


def test_the_target_comes_with_its_modifiers_and_exact_chances():
    found = odds(duel(), f"{SWING} location=neck", None)
    roll = found.roll
    assert (roll.base, [(m.value, m.rule) for m in roll.modifiers]) == (15, [(-5, "hit.location")])
    assert (roll.target, roll.success, roll.critical) == (10, Fraction(1, 2), Fraction(4, 216))
    # An 11 misses the neck by one, and strikes the torso.
    assert found.landings[-1].lands == Fraction(135, 216)
    assert [(landing.answer, landing.target) for landing in found.landings] == [
        ("dodge", 8),
        ("dodge retreat", 11),
        ("parry with=broadsword", 9),
        ("parry retreat with=broadsword", 10),
        ("parry with=hand", 5),
        ("parry retreat with=hand", 6),
        ("take", None),
    ]


def test_a_foe_who_went_all_out_has_no_defense():
    fight = duel(f"{SWORD}\nAiko pass\nBram attack Aiko mode=swing all-out=strong hit=16")
    (landing,) = odds(fight, SWING, None).landings
    assert (landing.answer, landing.lands) == ("no defense", Fraction(206, 216))


def test_a_standing_answer_is_the_only_one_counted():
    asked = landings(duel(), SWING)["dodge"]
    (landing,) = odds(duel(f"{SWORD}\nBram defend-with dodge"), SWING, None).landings
    assert landing.answer == "dodge (standing answer)"
    assert (landing.target, landing.lands, landing.injury) == (8, asked.lands, asked.injury)


def test_a_feint_wins_as_often_as_it_leaves_a_penalty():
    fight, line = duel(), "Aiko feint Bram mode=swing modifier=-4"
    ways = every_way(fight.state, [line])
    wins = sum(p for p, events in ways if any(isinstance(e, Feinted) and e.penalty for e in events))
    contest = odds(fight, line, None).contest
    assert (contest.who, contest.target, contest.wins) == ("Bram", 12, wins)


def test_only_the_first_of_two_attacks_is_counted_and_it_says_so():
    fight = duel()
    double = odds(fight, f"{SWING} all-out=double", None)
    assert double.landings == odds(fight, SWING, None).landings
    assert double.notes == ("Only the first attack of this maneuver is counted.",)


def test_a_roll_on_the_way_is_listed_apart():
    found = odds(duel(f"{SWORD}\nAiko pass\nBram move yards=1\ngm set Aiko.hp 0"), SWING, None)
    assert [(each.label, each.success) for each in found.on_the_way] == [("HT to stay conscious", 0.5)]
    assert found.roll.label == "Broadsword"


def test_a_pending_defense_has_odds_of_its_own():
    fight = duel(f"{SWORD}\n{SWING} hit=10")
    assert odds(fight, "Bram dodge retreat", None).roll.success == Fraction(135, 216)
    assert odds(fight, "Bram take", None).roll is None


def test_two_hundred_dice_are_estimated_closely():
    found = odds(gun("200d", NO_TABLES), "Aiko shoot Bram", None)
    take = found.landings[-1]
    assert not found.exact and "about" in odds_lines(found)[-1]
    assert take.lands == Fraction(196, 216)
    assert take.injury == pytest.approx(take.lands * (700 - 2), rel=0.001)


def test_a_hail_of_bullets_still_has_its_chance_to_land():
    found = odds(gun("9d"), "Aiko shoot Bram shots=200 location=random modifier=100", None)
    assert (found.landings[-1].lands, found.landings[-1].injury) == (Fraction(212, 216), None)
    assert found.notes == ("It can wound in too many ways to count the injury.",)


def test_a_player_learns_nothing_of_the_other_side():
    waiting = duel(f'{SWORD}\nAiko pass\nBram wait for=attacks do="attack mode=swing with=broadsword"')
    tougher = duel(f"Bram armor torso 9\nBram skill Broadsword 20\n{SWORD}\nAiko pass\nBram move yards=1")
    for line in (SWING, "Aiko feint Bram mode=swing"):
        assert odds(waiting, line, by="Aiko") == odds(tougher, line, by="Aiko")
        assert odds(waiting, line, by="Aiko").roll.target == 15
    assert "Bram can interrupt this, and is taken to decline." in odds(waiting, SWING, None).notes
    with pytest.raises(Refused, match=r"log\.player"):
        odds(waiting, SWING, by="Bram")


def test_asking_neither_seeds_nor_appends():
    fight = duel(f"set dice table\n{SWORD}")
    before = fight.last, fight.state
    assert odds(fight, f"{SWING} hit=3", None).roll.success == Fraction(206, 216)
    assert (fight.last, fight.state, fight.timeline.seed) == (*before, None)
    with pytest.raises(Invalid):
        odds(fight, "Aiko attack Nobody", None)


@pytest.mark.parametrize("seed", range(4))
def test_any_option_in_random_play_has_odds_that_agree_with_its_first_roll(seed):
    rng = random.Random(seed)
    fight = tables.set_up(Fight(), rng, stances=seed % 2)
    for _ in Player(rng, fight).play(25):
        rolls = {option: first_roll(fight.state, option.command) for option in fight.options()}
        rolling = [option for option, roll in rolls.items() if roll]
        if rolling and rng.random() < 0.4:
            option = rng.choice(rolling)
            found = odds(fight, option, None)
            assert rolls[option] == (
                found.roll.label,
                found.roll.target,
                found.roll.modifiers,
                found.roll.success,
            )
            assert all(0 <= each.lands <= found.landings[-1].lands <= 1 for each in found.landings)


def test_the_command_and_the_prompt_give_odds_and_leave_the_log_alone(tmp_path):
    log = tmp_path / "duel.fightlog"
    duel().save_as(log)
    stored = log.read_bytes()

    assert "needed: success 95.4%, critical 4.6%" in fightlog("odds", log, SWING).stdout
    assert "needed: success 95.4%" in fightlog("play", log, input=f"odds {SWING}\n").stdout
    data = json.loads(fightlog("odds", log, *SWING.split(), "--json").stdout)
    assert data["roll"]["success"] == {"value": 103 / 108, "exact": "103/108"}
    assert "dodge" not in fightlog("odds", log, SWING, "--by", "Aiko").stdout
    fightlog("odds", log, "Bram attack Aiko mode=swing", code=1)
    fightlog("odds", log, "Aiko atack", code=2)
    assert log.read_bytes() == stored
