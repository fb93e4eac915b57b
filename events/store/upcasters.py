"""Old stored shapes, rewritten as they are read. The file itself never changes.

To change a shape, raise the version in its tag and add a step here from the old tag.
"""

from collections.abc import Callable
from typing import Any

Fields = dict[str, Any]

UPCASTERS: dict[str, Callable[[Fields], tuple[str, Fields]]] = {}


def upcast(tag: str, fields: Fields) -> tuple[str, Fields]:
    while tag in UPCASTERS:
        tag, fields = UPCASTERS[tag](fields)
    return tag, fields
