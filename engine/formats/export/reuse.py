"""Working something out for state after state, and again only when what it read has changed.

A card may depend on any part of the state, as the rules and packs please. So reads are noted, not listed.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar, cast

from attrs import Factory, define

from fightlog.projections.state import State

T = TypeVar("T")

# A field of the state, or a field and one of its keys.
Place = str | tuple[str, str]
Test = Callable[[Any], object]

_BY_KEY = ("fighters", "items")
_DERIVED = ("pending", "held_by", "owned_by")
# Any other use of a state, such as copying it, counts as reading all of it.
_WHOLE = "*"


@define
class _Reads:
    """`tests` are those given to `where`, by field. A part that comes to pass one is news as well."""

    places: set[Place] = Factory(set)
    tests: list[tuple[str, Test]] = Factory(list)


class Reuse(Generic[T]):
    """`work` is a pure function of a state as it is seen, the whole state, and a fighter's name."""

    def __init__(self, work: Callable[[State, State, str], T]) -> None:
        self._work, self._seen, self._whole = work, State(), State()
        self._kept: dict[str, tuple[T, _Reads]] = {}

    def for_each(self, seen: State, whole: State, names: list[str]) -> list[T]:
        changed = {*_changes(self._seen, seen), *_changes(self._whole, whole)}
        self._seen, self._whole = seen, whole
        fresh: dict[str, list[Any]] = {field: [] for field in _BY_KEY}
        for place in changed:
            if isinstance(place, tuple):
                field, key = place
                fresh[field] += filter(None, (getattr(state, field).get(key) for state in (seen, whole)))
        self._kept = {
            name: (found, reads)
            for name, (found, reads) in self._kept.items()
            if changed.isdisjoint(reads.places)
            and not [part for field, test in reads.tests for part in fresh[field] if test(part)]
        }
        for name in names:
            if name not in self._kept:
                reads = _Reads()
                as_seen, as_whole = (cast(State, _NotedState(state, reads)) for state in (seen, whole))
                self._kept[name] = self._work(as_seen, as_whole, name), reads
        return [self._kept[name][0] for name in names]


def _changes(old: State, new: State) -> Iterator[Place]:
    yield _WHOLE
    for field, now in vars(new).items():
        was = getattr(old, field)
        if was is now:
            continue
        if field in _BY_KEY:
            yield field
            yield from ((field, key) for key in was.keys() - now.keys())
            for key, part in now.items():
                # A side's view of a foe is made afresh for each state, so it is equal at best.
                if (before := was.get(key)) is not part and before != part:
                    yield field, key
        elif was != now:
            yield field


class _NotedMap(Mapping[str, Any]):
    def __init__(self, field: str, parts: Mapping[str, Any], reads: _Reads) -> None:
        self._field, self._parts, self._reads = field, parts, reads

    def __getitem__(self, key: str) -> Any:
        self._reads.places.add((self._field, key))
        return self._parts[key]

    def where(self, test: Test) -> list[Any]:
        self._reads.tests.append((self._field, test))
        return [self[key] for key, part in self._parts.items() if test(part)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._whole())

    def __len__(self) -> int:
        return len(self._whole())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._whole(), name)

    def _whole(self) -> Mapping[str, Any]:
        self._reads.places.add(self._field)
        return self._parts


class _NotedState:
    """It passes for the state, also where a rule copies it with `but`."""

    def __init__(self, state: State, reads: _Reads) -> None:
        self._noting = state, reads

    def __getattribute__(self, name: str) -> Any:
        state, reads = object.__getattribute__(self, "_noting")
        if name in _BY_KEY:
            return _NotedMap(name, getattr(state, name), reads)
        if name in _DERIVED:
            return vars(State)[name].__get__(self)
        reads.places.add(name if name in vars(state) else _WHOLE)
        return getattr(state, name)
