"""A copy of something frozen, but with some of its fields changed."""

from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["but"]

if TYPE_CHECKING:
    from attrs import evolve as but
else:

    def but(old: Any, /, **changes: Any) -> Any:
        """The state's classes have no slots, so that this can skip `__init__`: most of a fold's cost."""
        if not hasattr(old, "__dict__"):
            return attrs.evolve(old, **changes)
        new = object.__new__(old.__class__)
        new.__dict__.update(old.__dict__, **changes)
        return new
