"""A hook: a named point at which rules attach. Their order never depends on the order of imports."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from fightlog.events.registry import CORE
from fightlog.projections.state import State, is_on

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """The core rules come first, then each pack's, in the order of `pack` lines. Then `place` decides."""

    def __init__(self) -> None:
        self._attached: list[tuple[str, int, str, Callable[P, T]]] = []
        # The last answer, and the settings and packs that it was for. Those seldom change.
        self._last: tuple[object, object, list[Callable[P, T]]] = (None, None, [])

    def attach(self, *, place: int = 0, pack: str = CORE) -> Callable[[Callable[P, T]], Callable[P, T]]:
        def attach(function: Callable[P, T]) -> Callable[P, T]:
            self._attached.append((pack, place, function.__module__, function))
            self._attached.sort(key=lambda each: each[:3])
            self._last = (None, None, [])
            return function

        return attach

    def each(self, state: State) -> list[Callable[P, T]]:
        settings, packs, functions = self._last
        if settings is not state.settings or packs is not state.packs:
            order = {pack: place for place, pack in enumerate(state.packs, 1)}
            attached = sorted(self._attached, key=lambda each: order.get(each[0], 0))
            functions = [function for pack, _, _, function in attached if is_on(state, pack)]
            self._last = (state.settings, state.packs, functions)
        return functions
