"""A path, such as `Aiko.hp`: a value that can be read, expected, and perhaps set by the GM."""

from collections.abc import Callable
from typing import Any

from fightlog.engine.kernel.referee import Referee
from fightlog.events.freezing import frozen
from fightlog.events.registry import Registry
from fightlog.events.words import Hex

Value = int | str | bool | Hex | None


@frozen
class Path:
    """`kind` is `number`, `flag`, `hex`, `reach`, `word`, or the words allowed. Without `set`: derived."""

    get: Callable[..., Value]
    kind: str | tuple[str, ...] = "word"
    set: Callable[[Referee, Any, Any], None] | None = None
    # Where `+=` stops.
    full: Callable[[Any], int] | None = None


# The core's are added by the rules, and a pack's by `Pack.path`.
FIGHTER: Registry[str, Path] = Registry("path")
