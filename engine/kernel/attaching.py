"""A hook: a named point at which rules attach. Their order never depends on the order of imports."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from fightlog.events.registry import CORE
from fightlog.projections.state import State, is_on

P = ParamSpec("P")
T = TypeVar("T")


class Hook(Generic[P, T]):
    """The core rules come first, then each pack's that is on, by name. Within those, `place` decides."""

    def __init__(self) -> None:
        self._attached: list[tuple[str, int, str, Callable[P, T]]] = []
        # The last answer, and the settings that it was for. Those seldom change.
        self._last: tuple[object, list[Callable[P, T]]] = (None, [])

    def attach(self, *, place: int = 0, pack: str = CORE) -> Callable[[Callable[P, T]], Callable[P, T]]:
        def attach(function: Callable[P, T]) -> Callable[P, T]:
            self._attached.append((pack, place, function.__module__, function))
            self._attached.sort(key=lambda each: each[:3])
            self._last = (None, [])
            return function

        return attach

    def each(self, state: State) -> list[Callable[P, T]]:
        settings, functions = self._last
        if settings is not state.settings:
            functions = [function for pack, _, _, function in self._attached if is_on(state, pack)]
            self._last = (state.settings, functions)
        return functions
