"""A copy of something frozen, but with some of its fields changed."""

from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["but"]

if TYPE_CHECKING:
    from attrs import evolve as but
else:

    def but(old: Any, /, **changes: Any) -> Any:
        """Skips `__init__`, most of a fold's cost. Only a class with slots gets `__setstate__`."""
        if hasattr(old, "__setstate__"):
            return attrs.evolve(old, **changes)
        new = object.__new__(old.__class__)
        object.__setattr__(new, "__dict__", old.__dict__ | changes)
        return new
