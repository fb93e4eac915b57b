"""A dict that cannot change, so that a state handed out stays as it was."""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(dict[K, V]):
    """Unlike a mapping proxy it can be hashed, copied and pickled, and it reads at a dict's speed."""

    __slots__ = ("_hash",)
    _hash: int

    def put(self, key: K, value: V) -> "FrozenMap[K, V]":
        copy = FrozenMap(self)
        dict.__setitem__(copy, key, value)
        return copy

    def without(self, key: K) -> "FrozenMap[K, V]":
        copy = FrozenMap(self)
        dict.pop(copy, key, None)
        return copy

    def where(self, test: Callable[[V], object]) -> list[V]:
        """The values that pass. Unlike a loop over all, it tells an export which of them matter."""
        return list(filter(test, self.values()))

    def __hash__(self) -> int:  # type: ignore[override]
        if not hasattr(self, "_hash"):
            self._hash = hash(frozenset(self.items()))
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (dict(self),)

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a FrozenMap cannot be changed")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


EMPTY: FrozenMap[Any, Any] = FrozenMap()
