"""Reads a battle map: a Universal VTT file, or a plain picture. The contents decide which."""

import json
from base64 import b64decode
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from fightlog.engine.errors import Unreadable
from fightlog.engine.formats.pictures import read_picture
from fightlog.engine.formats.sheets.text import check_size, decode
from fightlog.events.maps import Drawing
from fightlog.projections.visibility.view import printable

LONGEST_SIDE = 4096
MAX_VALUES = 500_000
MAX_LINES = 20_000
MAX_DOORS = 1_000
MAX_SQUARES = 100_000
SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
_MARK = b'"pixels_per_grid"'
# In squares. A wall along the picture's edge can lie just outside it.
_MARGIN = 0.25

Line = tuple[complex, complex]


def is_map(data: bytes, name: str) -> bool:
    """For a file that came with no line to say what it is."""
    return name.lower().endswith(SUFFIXES) or _MARK in data


def read_map(data: bytes, name: str) -> Drawing:
    """Raises only Unreadable."""
    name = printable(name)
    check_size(data, name)
    if not data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
        if not data:
            raise Unreadable(f"{name} is empty.")
        if _MARK in data:
            raise Unreadable(f"{name} has other text before its JSON. Remove that, or export it again.")
        return Drawing(read_picture(data, name, LONGEST_SIDE))
    document = _parse(decode(data) or "", name)
    if "resolution" not in document:
        raise Unreadable(f"{name} is JSON, but not a Universal VTT map.")
    try:
        return _drawing(document, name)
    except KeyError as error:
        raise Unreadable(f"{name} is not a whole Universal VTT map: it lacks {error}.") from None
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise Unreadable(f"{name} has a size, wall or door that is not given in sound x and y.") from None


def _parse(text: str, name: str) -> Any:
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise Unreadable(f"{name} holds too much: the limit is {MAX_VALUES:,} JSON values.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"{name} is JSON that is damaged or cut short, at line {error.lineno}.") from None
    except (RecursionError, ValueError):
        raise Unreadable(f"{name} is JSON, but not a Universal VTT map.") from None


def _point(given: Any) -> complex:
    point = complex(float(given["x"]), float(given["y"]))
    if not abs(point) <= MAX_SQUARES:
        raise ValueError
    return point


def _drawing(document: dict[str, Any], name: str) -> Drawing:
    resolution = document["resolution"]
    size, origin = _point(resolution["map_size"]), _point(resolution.get("map_origin") or {"x": 0, "y": 0})
    if min(size.real, size.imag) < 1:
        raise Unreadable(f"{name} is less than one square across.")

    def on_picture(points: list[Any]) -> Iterator[tuple[float, ...]]:
        """A crop keeps the lines of the whole drawing."""
        for line in pairwise(_point(point) - origin for point in points):
            if part := _clipped(line, size):
                yield tuple(round(each, 4) + 0.0 for end in part for each in (end.real, end.imag))

    outlines = [*(document.get("line_of_sight") or ()), *(document.get("objects_line_of_sight") or ())]
    walls = tuple(line for points in outlines for line in on_picture(points))
    portals = [(line, each) for each in document.get("portals") or () for line in on_picture(each["bounds"])]
    # A door that is drawn twice is one door.
    doors = {frozenset((line[:2], line[2:])): (line, each) for line, each in portals}.values()
    if len(walls) > MAX_LINES or len(doors) > MAX_DOORS:
        raise Unreadable(f"{name} has over {MAX_LINES:,} lines of wall or {MAX_DOORS:,} doors.")
    return Drawing(
        read_picture(_image(document.get("image"), name), f"The image in {name}", LONGEST_SIDE),
        size.real,
        walls,
        tuple(line for line, _ in doors),
        tuple(number for number, (_, portal) in enumerate(doors) if not portal.get("closed", True)),
    )


def _image(text: object, name: str) -> bytes:
    if not text or not isinstance(text, str):
        raise Unreadable(f"{name} has no picture in it. Export it again, with its image.")
    try:
        return b64decode(text.rpartition(",")[2])
    except ValueError:
        raise Unreadable(f"The image in {name} is damaged or cut short.") from None


def _clipped(line: Line, size: complex) -> Line | None:
    start, run = line[0], line[1] - line[0]
    first, last = 0.0, 1.0
    for at, by, side in ((start.real, run.real, size.real), (start.imag, run.imag, size.imag)):
        if by:
            enters, leaves = sorted(((-_MARGIN - at) / by, (side + _MARGIN - at) / by))
            first, last = max(first, enters), min(last, leaves)
        elif not -_MARGIN <= at <= side + _MARGIN:
            return None
    return (start + run * first, start + run * last) if run and first < last else None
