"""Shapes to bytes and back. Nothing is coerced and nothing is dropped: odd data is an error."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from math import isfinite
from typing import Any, TypeVar, cast, get_args, get_origin

import attrs
import msgpack
from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from fightlog.events.errors import LogDamaged, LogTooNew
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.house import HOUSE_EVENTS
from fightlog.events.packs import UNREAD, PackUsed, installed, unread
from fightlog.events.shapes import SHAPES, Command, Event, Shape
from fightlog.events.store.upcasters import upcast
from fightlog.events.words import Hex

S = TypeVar("S", bound=Shape)
Reader = Callable[[Any, Any], Any]

_converter = Converter(forbid_extra_keys=True, omit_if_default=True, detailed_validation=False)


def _exactly(kind: type) -> Reader:
    def read(value: Any, _: Any = None) -> Any:
        if type(value) is not kind:
            raise TypeError(f"expected {kind.__name__}, found {type(value).__name__}")
        return value

    return read


_a_list, _a_dict, _an_int, _a_str = _exactly(list), _exactly(dict), _exactly(int), _exactly(str)


def _read_float(value: Any, _: Any) -> float:
    if type(value) is not float or not isfinite(value):
        raise TypeError(f"expected a finite float, found {value!r}")
    return value


def _read_hex(value: Any, _: Any) -> Hex:
    return Hex(*(_an_int(part, int) for part in _a_list(value, list)))


def _tuple_reader(kind: Any) -> Reader:
    member = get_args(kind)[0]
    read = _converter.get_structure_hook(member)
    return lambda value, _: tuple([read(part, member) for part in _a_list(value, list)])


def _tuple_writer(kind: Any) -> Callable[[Any], Any]:
    write = _converter.get_unstructure_hook(get_args(kind)[0])
    return lambda value: [write(part) for part in value]


def _map_reader(kind: Any) -> Reader:
    member = get_args(kind)[1]
    read = _converter.get_structure_hook(member)
    return lambda value, _: FrozenMap(
        {_a_str(key, str): read(part, member) for key, part in _a_dict(value, dict).items()}
    )


@cache
def _fields_reader(kind: Any) -> Reader:
    read = make_dict_structure_fn(kind, _converter, _cattrs_forbid_extra_keys=True)
    return lambda value, _: read(_a_dict(value, dict), kind)


@cache
def _fields_writer(kind: Any) -> Callable[[Any], Any]:
    return make_dict_unstructure_fn(kind, _converter, _cattrs_omit_if_default=True)


def to_data(shape: Shape) -> list[Any]:
    """`[tag, fields]`, in plain types. Fields at their default are left out."""
    if isinstance(shape, UNREAD):
        return list(msgpack.unpackb(shape.stored))
    kind: type = type(shape)
    return [shape.tag, _fields_writer(kind)(shape)]


def from_data(data: Any, base: type[S]) -> S:
    """A pack's shape that cannot be read here is passed over, since the rest of the log can do without it."""
    tag, fields = _a_list(data, list)
    if pack := _a_str(tag, str).rpartition("/")[0]:
        with suppress(Exception):  # cattrs's errors share no base class
            return _read_shape(tag, fields, base)
        return cast(S, unread(base, pack, msgpack.packb(data), _a_dict(fields, dict)))
    shape = _read_shape(tag, fields, base)
    if isinstance(shape, PackUsed):
        installed.load_if_sound(shape.name)
    elif isinstance(shape, HOUSE_EVENTS) and "/" in shape.of:
        installed.load_if_sound(shape.of.partition("/")[0])
    return shape


def _read_shape(tag: str, fields: Any, base: type[S]) -> S:
    if tag not in SHAPES:
        tag, fields = upcast(tag, fields)
    kind = SHAPES.get(tag)
    if kind is None:
        raise LogTooNew(f"This log holds {tag!r:.80}, from a later release of fightlog. Upgrade to open it.")
    stored: type = kind
    shape = _fields_reader(stored)(fields, stored)
    if not isinstance(shape, base):
        raise TypeError(f"{tag} is not a kind of {base.__name__}")
    return shape


def _is_a(collection: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is collection


def _is_shape(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Shape)


for _kind in (int, str, bool):
    _converter.register_structure_hook(_kind, _exactly(_kind))
_converter.register_structure_hook(float, _read_float)
_converter.register_structure_hook(
    int | str, lambda value, _: value if type(value) is int else _a_str(value, str)
)
_converter.register_structure_hook_factory(
    lambda kind: isinstance(kind, type) and attrs.has(kind), _fields_reader
)
_converter.register_structure_hook_factory(_is_a(tuple), _tuple_reader)
_converter.register_unstructure_hook_factory(_is_a(tuple), _tuple_writer)
_converter.register_structure_hook_factory(_is_a(FrozenMap), _map_reader)
_converter.register_structure_hook_func(lambda kind: kind is Hex, _read_hex)
_converter.register_unstructure_hook_func(lambda kind: kind is Hex, list)
_converter.register_structure_hook_func(_is_shape, from_data)
_converter.register_unstructure_hook_func(_is_shape, to_data)


def survives_storing(shape: Shape) -> bool:
    try:
        return _read_shape(shape.tag, msgpack.unpackb(msgpack.packb(to_data(shape)[1])), Shape) == shape
    except Exception:  # cattrs and msgpack share no base class
        return False


def pack_events(events: Sequence[Event]) -> bytes:
    return msgpack.packb([to_data(event) for event in events])


def pack_command(command: Command) -> bytes:
    return msgpack.packb(to_data(command))


def unpack_events(packed: bytes, known: dict[bytes, Event] | None = None) -> tuple[Event, ...]:
    """A fight repeats itself and events never change, so those in `known` are shared and not read again."""
    known = {} if known is None else known
    events = []
    try:
        for part in _parts(packed):
            event = known.get(part)
            if event is None:
                event = known[part] = from_data(msgpack.unpackb(part), Event)
            events.append(event)
    except LogTooNew:
        raise
    except Exception as error:  # cattrs and msgpack share no base class
        raise LogDamaged(f"its events cannot be read ({error!r:.200})") from error
    return tuple(events)


def _parts(packed: bytes) -> list[bytes]:
    """The members of a packed array, still packed."""
    unpacker = msgpack.Unpacker(max_buffer_size=len(packed))
    unpacker.feed(packed)
    count, start, parts = unpacker.read_array_header(), unpacker.tell(), []
    for _ in range(count):
        unpacker.skip()
        parts.append(packed[start : (start := unpacker.tell())])
    if start != len(packed):
        raise ValueError("there is more after the events")
    return parts


def unpack_command(packed: bytes) -> Command:
    try:
        return from_data(msgpack.unpackb(packed), Command)
    except LogTooNew:
        raise
    except Exception as error:
        raise LogDamaged(f"its command cannot be read ({error!r:.200})") from error
