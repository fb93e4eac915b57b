"""`attrs.frozen`, put off until a class is first used. A process uses few of them, and each takes a while."""

from functools import partial
from threading import RLock
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]

# Making one, asking for its fields, and unpickling one.
_FIRST_USES = ("__init__", "__attrs_attrs__", "__setstate__")
_BUILDING = RLock()


class _Unbuilt:
    """Stands in for one attribute of a class, until attrs has written the real one."""

    def __init__(self, kind: type, name: str, options: dict[str, Any]) -> None:
        self.kind, self.name, self.options = kind, name, options

    def __get__(self, instance: object, owner: type) -> Any:
        with _BUILDING:
            if vars(self.kind).get(self.name) is self:
                # With slots attrs would make a new class, and this one is already in use.
                attrs.frozen(self.kind, slots=False, init=True, getstate_setstate=False, **self.options)
                del self.kind.__setstate__
        return getattr(owner if instance is None else instance, self.name)


if TYPE_CHECKING:
    from attrs import frozen
else:

    def frozen(kind: type | None = None, **options: Any) -> Any:
        if kind is None:
            return partial(frozen, **options)
        for name in _FIRST_USES:
            setattr(kind, name, _Unbuilt(kind, name, options))
        return kind
