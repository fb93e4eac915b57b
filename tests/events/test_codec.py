import copy
import pickle
from typing import Any, get_args, get_origin

import attrs
import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightlog.engine.commands.combat import Pass
from fightlog.events import Injured, LogDamaged, LogTooNew, Moved
from fightlog.events.frames import Action, Frame, Step, Walk
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.shapes import SHAPES, Command, Shape
from fightlog.events.store import upcasters
from fightlog.events.store.codec import from_data, pack_events, to_data, unpack_events
from fightlog.events.words import Hex

PLAIN = {
    int: st.integers(-(2**63), 2**63 - 1),
    float: st.floats(allow_nan=False, allow_infinity=False),
    str: st.text(max_size=4),
    bool: st.booleans(),
    type(None): st.none(),
    Hex: st.builds(Hex, st.integers(-9, 9), st.integers(-9, 9)),
    Command: st.builds(Pass, st.text(max_size=4)),
    Step: st.builds(Walk),
    Frame: st.builds(Action, st.text(max_size=4)),
}


def anything_of(kind: Any):
    name, parts = getattr(get_origin(kind), "__name__", ""), get_args(kind)
    if not name:
        if kind in PLAIN:
            return PLAIN[kind]
        return st.builds(
            kind, **{field.name: anything_of(field.type) for field in attrs.fields(kind) if field.init}
        )
    return {
        "Annotated": lambda: anything_of(parts[0]),
        "Literal": lambda: st.sampled_from(parts),
        "tuple": lambda: st.lists(anything_of(parts[0]), max_size=1).map(tuple),
        "FrozenMap": lambda: st.dictionaries(PLAIN[str], anything_of(parts[1]), max_size=2).map(FrozenMap),
    }.get(name, lambda: st.one_of(*map(anything_of, parts)))()


@pytest.mark.parametrize("tag", sorted(SHAPES))
@settings(max_examples=3)
@given(st.data())
def test_every_stored_shape_survives_the_codec(tag, data):
    shape = data.draw(anything_of(SHAPES[tag]))
    assert from_data(msgpack.unpackb(msgpack.packb(to_data(shape))), Shape) == shape


@pytest.mark.parametrize(
    "event",
    [
        ["injured.1", {"who": "Aiko", "hp": 3.9}],
        ["injured.1", {"who": "Aiko", "hp": "3"}],
        ["injured.1", {"who": "Aiko", "hp": True}],
        ["injured.1", {"who": None, "hp": 3}],
        ["injured.1", {"who": "Aiko"}],
        ["injured.1", {"who": "Aiko", "hp": 3, "luck": 1}],
        ["injured.1", {"who": "Aiko", "hp": 3, "type": "psychic"}],
        ["injured.1", ["Aiko", 3]],
        ["turn-order-set.1", {"order": "Aiko"}],
        ["wait-ended.1", {"who": "Aiko", "acted": "false"}],
        ["moved.1", {"who": "Aiko", "to": [1, 2, 3]}],
        ["pass.1", {"who": "Aiko"}],
        "injured.1",
    ],
)
def test_odd_data_is_an_error_and_never_coerced(event):
    with pytest.raises(LogDamaged):
        unpack_events(msgpack.packb([event]))


def test_an_event_is_stored_under_its_tag_without_its_defaults():
    assert msgpack.unpackb(pack_events([Moved("Aiko", Hex(1, -2))])) == [
        ["moved.1", {"who": "Aiko", "to": [1, -2]}]
    ]


def test_an_unknown_tag_is_named_as_a_later_release():
    with pytest.raises(LogTooNew, match=r"injured\.9"):
        unpack_events(msgpack.packb([["injured.9", {}]]))


def test_old_shapes_are_upcast_through_a_chain(monkeypatch):
    monkeypatch.setitem(upcasters.UPCASTERS, "hurt.1", lambda old: ("hurt.2", {**old, "hp": -old["hp"]}))
    monkeypatch.setitem(upcasters.UPCASTERS, "hurt.2", lambda old: ("injured.1", {**old, "who": "Aiko"}))
    assert unpack_events(msgpack.packb([["hurt.1", {"hp": -4}]])) == (Injured("Aiko", 4),)


def test_a_frozen_map_cannot_change_but_can_be_copied():
    skills = FrozenMap({"knife": 12})
    for change in (lambda: skills.update(knife=1), skills.clear, lambda: skills.__setitem__("axe", 1)):
        with pytest.raises(TypeError):
            change()
    assert skills.put("axe", 9) == {"knife": 12, "axe": 9}
    assert skills == copy.deepcopy(skills) == pickle.loads(pickle.dumps(skills)) == {"knife": 12}
