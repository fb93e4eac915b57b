"""Holds and throws, where a script cannot say it: what is offered, and what is shown."""

from fightlog.engine import Fight
from fightlog.projections.reports.summary import summarize
from fightlog.projections.visibility.view import GM


def after(*lines):
    fight = Fight()
    for line in ("fighter Aiko side=red", "fighter Bram side=blue", "Aiko skill Judo 14", "begin", *lines):
        fight.declare(line)
    return fight


def offered(fight):
    return {getattr(option.command, "technique", "") for option in fight.options()} - {""}


def test_a_parry_opens_the_lock_and_the_throw_for_one_turn():
    always = {"choke-hold", "sweep", "sweeping-kick"}
    assert offered(after()) == always
    fight = after("Aiko pass", "Bram attack Aiko roll=9", "Aiko parry roll=8", "Bram end")
    assert offered(fight) == always | {"arm-lock", "judo-throw"}
    fight.declare("Aiko pass")
    fight.declare("Bram pass")
    assert offered(fight) == always


def test_a_hold_offers_what_suits_its_part():
    fight = after("Aiko grapple Bram location=neck roll=8", "Bram take", "Bram pass")
    assert offered(fight) & {"strangle", "neck-snap", "wrench-limb"} == {"strangle", "neck-snap"}


def test_the_summary_names_the_hold():
    (hold,) = summarize(after("Aiko attack Bram technique=choke-hold roll=8", "Bram take").state, GM).holds
    assert (hold.technique, hold.location, hold.choking) == ("choke-hold", "neck", True)
