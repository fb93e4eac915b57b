"""A hook: a named point at which rules attach. Their order never depends on the order of imports."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from fightlog.engine.kernel.rulebook import Setting
from fightlog.projections.state import State

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """The core rules come first, then each layer's while it is on. Within those, `place` decides."""

    def __init__(self) -> None:
        self._attached: list[tuple[tuple[bool, int, str], Setting | None, Callable[P, T]]] = []

    def attach(
        self, layer: Setting | None = None, *, place: int = 0
    ) -> Callable[[Callable[P, T]], Callable[P, T]]:
        def attach(function: Callable[P, T]) -> Callable[P, T]:
            self._attached.append(((layer is not None, place, function.__module__), layer, function))
            self._attached.sort(key=lambda each: each[0])
            return function

        return attach

    def each(self, state: State) -> list[Callable[P, T]]:
        return [function for _, layer, function in self._attached if layer is None or layer.on(state)]
