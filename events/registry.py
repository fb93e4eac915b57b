"""A table in which every entry has one owner, and none can take another's place."""

from collections.abc import Mapping
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

# The owner of whatever is in no pack.
CORE = ""
# So that a pack that fails half-way through loading can be taken out of them all.
REGISTRIES: list["Registry[Any, Any]"] = []


class Clash(TypeError):
    def __init__(self, what: str, first: str, second: str) -> None:
        super().__init__(f"The {what} is claimed by both {first} and {second}.")


class Registry(dict[K, V]):
    """`what` an entry is called. `owners` has the name of each one's pack."""

    def __init__(self, what: str, core: Mapping[K, V] | None = None) -> None:
        super().__init__(core or {})
        self.what = what
        self.owners = dict.fromkeys(self, CORE)
        REGISTRIES.append(self)

    def add(self, key: K, value: V, pack: str = CORE) -> V:
        if key in self and not _is_remade(self[key], value):
            first, second = owner_of(self.owners[key], self[key]), owner_of(pack, value)
            raise Clash(f"{self.what} {getattr(key, 'tag', key)}", first, second)
        self[key], self.owners[key] = value, pack
        return value

    def add_all(self, entries: Mapping[K, V], pack: str = CORE) -> None:
        for key, value in entries.items():
            self.add(key, value, pack)


def owner_of(pack: str, value: object = None) -> str:
    return f"the pack {pack}" if pack else value.__module__ if isinstance(value, type) else "the core"


def _is_remade(old: object, new: object) -> bool:
    """attrs makes a class twice to give it slots, and the second takes the first one's place."""
    if not (isinstance(old, type) and isinstance(new, type)):
        return False
    alike = (old.__module__, old.__name__) == (new.__module__, new.__name__)
    return alike and "__attrs_attrs__" in vars(new) and "__attrs_attrs__" not in vars(old)
