"""Parsed data that may be of any shape. A field of the wrong type reads as a missing one."""

import math
import re
from collections.abc import Callable, Iterator, Mapping

from fightlog.engine.formats.sheets.text import clean, shorten
from fightlog.events.words import slug

LIMIT = 100_000
MAX_TEXT = 1000

_TEMPLATE = re.compile(r"@([^@]+)@")
_MOST_TEMPLATES = 8


def whole(number: float) -> int:
    return int(max(-LIMIT, min(LIMIT, number)))


def rounded(number: float) -> float:
    return round(float(max(-LIMIT, min(LIMIT, number))), 3) + 0.0  # Adding 0.0 clears a negative zero.


class Node:
    def __init__(self, value: object = None) -> None:
        self._fields: Mapping[str, object] = value if isinstance(value, dict) else {}

    def __bool__(self) -> bool:
        return bool(self._fields)

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __contains__(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def __getitem__(self, key: str) -> "Node":
        return Node(self._fields.get(key))

    def flag(self, key: str) -> bool:
        return self._fields.get(key) is True

    def denies(self, key: str) -> bool:
        return self._fields.get(key) is False

    def over(self, other: "Node") -> "Node":
        """These fields, and the other's where these are missing or empty."""
        return Node({**other._fields, **{k: v for k, v in self._fields.items() if v not in (None, "")}})

    def text(self, key: str) -> str:
        value = self._fields.get(key)
        if isinstance(value, dict):  # Newer defaults have {"compare": "is", "qualifier": "Bow"}.
            value = value.get("qualifier")
        if isinstance(value, float) and math.isfinite(value):
            return f"{value:g}"
        return clean(value[:MAX_TEXT]) if isinstance(value, str) else ""

    def uncut(self, key: str) -> str:
        value = self._fields.get(key)
        return value if isinstance(value, str) else ""

    def texts(self, key: str) -> list[str]:
        return [clean(value[:MAX_TEXT]) for value in self._list(key) if isinstance(value, str)]

    def number(self, key: str) -> float | None:
        """Format 2 writes some numbers as strings."""
        value = self._fields.get(key)
        if isinstance(value, str) and re.fullmatch(r"[+-]?\d{1,9}(\.\d{1,9})?", value):
            value = float(value)
        return rounded(value) if isinstance(value, float) and math.isfinite(value) else None

    def integer(self, key: str) -> int:
        """GCS omits zeros."""
        return whole(self.number(key) or 0)

    def integers(self, key: str) -> list[int]:
        return [
            whole(value) for value in self._list(key) if isinstance(value, float) and math.isfinite(value)
        ]

    def strays(self, key: str) -> int:
        """How much is there that `rows` passes over."""
        if key in self and not isinstance(self._fields[key], list):
            return 1
        return len(self._list(key)) - len(self.rows(key))

    def rows(self, key: str) -> list["Node"]:
        return [Node(value) for value in self._list(key) if isinstance(value, dict)]

    def entries(self, key: str) -> list["Node"]:
        """The rows of a list, or of an object that is keyed by number or id."""
        return self.rows(key) or [row for each in sorted(self[key]) if (row := self[key][each])]

    def walk(self, key: str, keep: Callable[["Node"], bool] = bool) -> Iterator["Node"]:
        """Rows and their descendants. A row that is not kept takes its children with it."""
        for row in filter(keep, self.rows(key)):
            yield row
            yield from row.walk("children", keep)

    def enabled(self, key: str) -> list["Node"]:
        """The traits or modifiers in force, without their containers."""
        return [row for row in self.walk(key, lambda row: not row.flag("disabled")) if not row.is_container]

    @property
    def is_container(self) -> bool:
        if "type" in self:
            return self.text("type").endswith("_container") or bool(self.rows("children"))
        # From format 5, the id's first letter is the row's kind. Older ids are lower case.
        return self.text("id").startswith(tuple("TSPEMF")) or bool(self.rows("children"))

    @property
    def notes(self) -> str:
        return self.text("local_notes") or self.text("notes")

    def fill(self, text: str) -> str:
        """A name, with this row's answers in place of its @templates@."""
        answers = self["replacements"]
        filled = _TEMPLATE.sub(lambda found: answers.text(found[1]) or found[1], text, _MOST_TEMPLATES)
        return shorten(clean(filled[:MAX_TEXT]))

    def name(self, key: str = "name") -> str:
        name = self.fill(self.text(key))
        return name if slug(name) else ""

    def _list(self, key: str) -> list[object]:
        value = self._fields.get(key)
        return value if isinstance(value, list) else []
