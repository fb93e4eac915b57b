"""Pictures. Commands and events name one by its hash, and the log keeps its bytes once, apart from them."""

from collections.abc import Iterator
from hashlib import sha256
from typing import Any

from attrs import field, frozen

MEDIA_TYPE = "image/webp"


@frozen
class Picture:
    """`data` is never stored with it, so only one that has just been read from a file has any."""

    sha256: str
    width: int
    height: int
    data: bytes = field(default=b"", init=False, eq=False, repr=False)

    @classmethod
    def of(cls, data: bytes, width: int, height: int) -> "Picture":
        picture = cls(hash_of(data), width, height)
        object.__setattr__(picture, "data", data)
        return picture

    def named(self) -> "Picture":
        """As an event has it, and as it is read back."""
        return Picture(self.sha256, self.width, self.height)


def hash_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def pictures_in(value: Any) -> Iterator[Picture]:
    """In a command or an event, at any depth."""
    if isinstance(value, Picture):
        yield value
        return
    parts = value if type(value) is tuple else [getattr(value, each.name) for each in value.__attrs_attrs__]
    for part in parts:
        if part and (type(part) is tuple or hasattr(part, "__attrs_attrs__")):
            yield from pictures_in(part)
