"""Long loops say here how far they have come. Only a front end that someone is watching listens."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

Watcher = Callable[[Iterable[Any], int, str], Iterable[Any]]

WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def tracked(items: Iterable[T], count: int, doing: str) -> Iterable[T]:
    watcher = WATCHER.get()
    return items if watcher is None else watcher(items, count, doing)
