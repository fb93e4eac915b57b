"""A class that is built on first use behaves as if attrs had built it at once."""

import pickle
import subprocess
import sys

import attrs
import pytest

from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.events.rolls import Modifier


def family():
    @frozen
    class Base:
        who: str

    @frozen(kw_only=True)
    class Child(Base):
        hp: int = 3

    return Base, Child


def test_making_a_child_builds_it_and_its_base():
    _, child = family()
    made = child("Aiko")
    assert made == child("Aiko", hp=3) != child("Aiko", hp=4)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        made.hp = 4


def test_its_fields_are_known_before_any_is_made():
    assert list(attrs.fields_dict(family()[1])) == ["who", "hp"]


def test_a_copy_of_a_packs_subclass_keeps_what_is_in_its_slots():
    @attrs.frozen
    class Own(family()[0]):
        mana: int

    assert but(Own("Aiko", 5), who="Bram") == Own("Bram", 5)


def test_one_can_be_unpickled_by_a_process_that_has_made_none():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    modifier = Modifier(2, "slope", "gm.modifier")
    shown = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(modifier))
    assert shown.decode().strip() == repr(modifier)
